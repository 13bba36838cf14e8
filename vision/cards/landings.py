"""Watches the free table for a card that lands where no pile is known."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.outline import area, find_outlines
from vision.images import Image, decode
from vision.stillness import changed

_EVERY_SECONDS = 0.3  # between looks; what is unchanged from one to the next is at rest
_BUSY_SECONDS = 2.0  # between comparisons with the background, while something is moving
_PATIENCE_SECONDS = 4.0  # something that reaches in from the picture's edge and lies still this long is no arm
_AREAS = (0.001, 0.08)  # shares of the picture that a card may cover
_NARROWEST = 36  # pixels across a card; no smaller one can be read
_Box = tuple[int, int, int, int]  # left, top, width and height
_JOIN = np.ones((5, 5), np.uint8)


@dataclass(frozen=True)
class Landing:
    """Something shaped like a card has come to rest."""

    corners: Image  # in shares of the picture's width and height
    before: bytes  # a frame from before it came


class Landings:
    """Compares thumbnails a few times a second, and decodes a frame only for a new patch of a card's size."""

    def __init__(self) -> None:
        self._looked_at = -math.inf
        self._settled = False  # nothing has moved since the last comparison with the background
        self._last: Image | None = None
        self._background: tuple[Image, bytes] | None = None  # the thumbnail and frame of the table at rest
        self._tried: list[_Box] = []  # boxes of the patches that were looked into since then
        self._moved_at = self._compared_at = -math.inf

    def due(self, at: float) -> bool:
        return not 0 <= at - self._looked_at < _EVERY_SECONDS - 1e-6

    def look(self, jpeg: bytes, at: float, thumbnail: Image, free: Callable[[], Image]) -> list[Landing]:
        """`free` gives a mask of where a card's middle may be."""
        last, self._last, self._looked_at = self._last, thumbnail, at
        if last is None or self._background is None or last.shape != thumbnail.shape:
            self._background = thumbnail, jpeg
            return []
        motion = changed(last, thumbnail)
        if motion.any():
            self._settled, self._moved_at = False, at
            if 0 <= at - self._compared_at < _BUSY_SECONDS:
                return []
        elif self._settled:
            if at - self._moved_at > _PATIENCE_SECONDS:  # keeps up with the light, and with things that come slowly
                self._settled, self._moved_at = False, at
            return []
        self._compared_at = at
        patches, arm = _patches(changed(self._background[0], thumbnail), motion, free())
        patches = [box for box in patches if all(np.abs(np.subtract(box, old)).max() > 2 for old in self._tried)]
        self._tried += patches
        frame = decode(jpeg) if patches else thumbnail
        cards = (_card_in(frame, np.array(box) * frame.shape[1] / thumbnail.shape[1]) for box in patches)
        found = [Landing(card / frame.shape[1::-1], self._background[1]) for card in cards if card is not None]
        if not motion.any() and (not arm or at - self._moved_at > _PATIENCE_SECONDS):
            self._background, self._tried, self._settled = (thumbnail, jpeg), [], True
        del self._tried[:-20]
        return found


def _patches(new: Image, motion: Image, free: Image) -> tuple[list[_Box], bool]:
    """The boxes of new patches that are at rest and could be cards, and whether something reaches in from outside."""
    height, width = new.shape
    _, _, stats, middles = cv2.connectedComponentsWithStats(cv2.morphologyEx(new, cv2.MORPH_CLOSE, _JOIN))
    boxes, arm = [], False
    for (left, top, across, down, size), (x, y) in zip(stats[1:].tolist(), middles[1:].astype(int), strict=True):
        if size < _AREAS[0] * new.size:
            continue
        if min(left, top, width - left - across, height - top - down) == 0:
            arm = True
        elif size < _AREAS[1] * new.size and free[y, x] and not motion[top : top + down, left : left + across].any():
            boxes.append((left, top, across, down))
    return boxes, arm


def _card_in(frame: Image, box: Image) -> Image | None:
    """The corners of a card that fills much of a box, given as left, top, width and height."""
    low = np.maximum(box[:2] - 0.3 * box[2:].max(), 0).astype(int)
    high = (box[:2] + box[2:] + 0.3 * box[2:].max()).astype(int)
    corners = find_outlines(frame[low[1] : high[1], low[0] : high[0]]).top()
    if corners is None or area(corners) < 0.3 * box[2] * box[3] or min(cv2.minAreaRect(corners)[1]) < _NARROWEST:
        return None
    return np.asarray(corners + low + 0.5)
