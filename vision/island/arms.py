"""Tells a hand that is in the way from an arm, or a box lid, that has come to rest over the island's edge."""

import cv2
import numpy as np

from vision.hands import Surface, find_hands, room_for_a_hand
from vision.images import Image
from vision.island.aligned_frame import AlignedFrame
from vision.registration import Tracker

_PATIENCE = 2  # readings for which something must lie unmoved before play goes on around it
_MOST_COVERED = 0.15  # of the board


class Arms:
    """Finds what covers the board, and says whether play can go on around it."""

    def __init__(self, tracker: Tracker) -> None:
        self._board = tracker.board
        self._empty = Surface(tracker.plan)
        self._clear: AlignedFrame | None = None
        self._resting, self._readings = np.zeros_like(tracker.board), 0

    def cover(self, view: AlignedFrame) -> Image:
        """A mask in the plan. What the last clear frame also had is the light's doing, and no hand."""
        if self._clear and not room_for_a_hand(view.unlit, self._clear.unlit, self._board & view.shown):
            return np.zeros(self._board.shape, np.uint8)
        surface = Surface(view.unlit)
        cover = find_hands(surface, self._empty, self._board, view.shown)
        if self._clear and cover.any():
            recent = find_hands(surface, Surface(self._clear.unlit), self._board, view.shown & self._clear.shown)
            return cover if (recent & cover).any() else np.zeros_like(cover)
        return cover

    def in_the_way(self, cover: Image) -> bool:
        small = cv2.countNonZero(cover & self._board) < _MOST_COVERED * cv2.countNonZero(self._board)
        return bool(cover.any()) and not (small and self._readings >= _PATIENCE and self._unmoved(cover))

    def remember(self, view: AlignedFrame, cover: Image) -> None:
        if not cover.any():
            self._clear = view
        if self._unmoved(cover):
            self._readings += 1
        else:
            self._resting, self._readings = cover, 1

    def _unmoved(self, cover: Image) -> bool:
        over, before = cover & self._board, self._resting & self._board
        return cv2.countNonZero(over & before) > 0.8 * cv2.countNonZero(over | before)
