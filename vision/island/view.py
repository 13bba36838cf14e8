"""One frame, laid over the empty board and lit like it."""

from functools import cached_property

import numpy as np

from vision import light
from vision.images import Image
from vision.island.perspective import Perspective
from vision.registration import Placement, Pyramid, Tracker, project, sample

_LIGHT_WIDTH = 44  # plan pixels: about five figures, so that none is mistaken for a shadow


class View:
    def __init__(self, tracker: Tracker, frame: Pyramid, placement: Placement) -> None:
        self.tracker, self.frame, self.placement = tracker, frame, placement
        self.unlit, self.shown = tracker.straighten(frame, placement)
        self._gains, self._sheen = light.gains_and_sheen(self.unlit, tracker.plan, self.shown, _LIGHT_WIDTH)
        self.plan = light.relight(self.unlit, self._gains)
        self.zoom = tracker.zoom(placement)
        self.perspective = Perspective(project(placement.homography, tracker.outline), frame.size)

    @cached_property
    def empty_plan(self) -> Image:
        return light.glaze(self.tracker.plan, self._sheen)

    def of_frame(self, points: Image, spacing: float, earlier: "View | None" = None) -> tuple[Image, Image]:
        """This frame and the empty board, or an earlier frame, sampled at rows of points in this frame."""
        on_board = self.placement.to_reference(points)
        cells = self._cells(on_board)
        seen = light.relight(self.frame.sample(points, spacing), sample(self._gains, cells))
        if earlier:
            bare, sheen = earlier.of_board(on_board, spacing / self.zoom), self._sheen - earlier._sheen
        else:
            bare, sheen = self.tracker.reference.sample(on_board, spacing / self.zoom), self._sheen
        return seen, light.glaze(bare, sample(sheen, cells))

    def of_board(self, points: Image, spacing: float) -> Image:
        """This frame, sampled at rows of points in the empty photo."""
        seen = self.frame.sample(self.placement.to_frame(points), spacing * self.zoom)
        return light.relight(seen, sample(self._gains, self._cells(points)))

    def _cells(self, on_board: Image) -> Image:
        return (project(self.tracker.to_plan, on_board) + 0.5) / light.SHRINK - 0.5


def square(side: int) -> Image:
    """The pixels of a square picture, as points about its centre."""
    return np.dstack(np.mgrid[:side, :side][::-1]).astype(np.float32) - (side - 1) / 2
