"""One frame, laid over the empty board and lit like it."""

from functools import cached_property

import numpy as np

from vision import light
from vision.hands import find_hands
from vision.images import Image
from vision.island.perspective import Perspective
from vision.registration import Placement, Pyramid, Tracker, project, sample

_LIGHT_WIDTH = 44  # plan pixels: about five figures, so that none is mistaken for a shadow


class View:
    def __init__(self, tracker: Tracker, frame: Pyramid, placement: Placement) -> None:
        self.tracker, self.frame, self.placement = tracker, frame, placement
        self._unlit, self.shown = tracker.straighten(frame, placement)
        self._gains = light.gains(self._unlit, tracker.plan, self.shown, _LIGHT_WIDTH)
        self.plan = light.relight(self._unlit, self._gains)
        self.zoom = tracker.zoom(placement)
        self.perspective = Perspective(project(placement.homography, tracker.outline), frame.size)

    @cached_property
    def hands(self) -> Image:
        return find_hands(self._unlit, self.tracker.plan, self.tracker.board, self.shown)

    def of_frame(self, points: Image, spacing: float) -> tuple[Image, Image]:
        """This frame and the empty board, sampled at rows of points in the frame."""
        on_board = self.placement.to_reference(points)
        return self._relit(points, on_board, spacing), self.tracker.reference.sample(on_board, spacing / self.zoom)

    def of_board(self, points: Image, spacing: float) -> Image:
        """This frame, sampled at rows of points in the empty photo."""
        return self._relit(self.placement.to_frame(points), points, spacing * self.zoom)

    def _relit(self, points: Image, on_board: Image, spacing: float) -> Image:
        gain = sample(self._gains, (project(self.tracker.to_plan, on_board) + 0.5) / light.SHRINK - 0.5)
        return light.relight(self.frame.sample(points, spacing), gain)


def square(side: int) -> Image:
    """The pixels of a square picture, as points about its centre."""
    return np.dstack(np.mgrid[:side, :side][::-1]).astype(np.float32) - (side - 1) / 2
