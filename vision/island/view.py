"""One frame, laid over the empty board and lit like it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision import light
from vision.images import Image
from vision.island.perspective import Perspective
from vision.registration import Placement, Pyramid, Tracker, pixels, project

_LIGHT_WIDTH = 44  # plan pixels: about five figures, so that none is mistaken for a shadow
_COMPASS = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]], np.float32)


@dataclass(frozen=True)
class Window:
    """A small square picture's place in a larger one."""

    centre: Image
    axes: Image  # rows: a pixel to the right, and a pixel down
    side: int

    def through(self, mapping: Callable[[Image], Image]) -> "Window":
        """The same window in another picture. It is small enough for any mapping to be nearly affine."""
        reach = self.side / 4
        points = mapping(self.centre + reach * _COMPASS @ self.axes)
        return Window(points.sum(0) / 4, (points[:2] - points[2:]) / (2 * reach), self.side)

    def cut(self, image: Image, shrunk: int = 1) -> Image:
        corner = self.centre - (self.side - 1) / 2 * (self.axes[0] + self.axes[1])
        matrix = np.column_stack([self.axes.T, corner]) / shrunk
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(image, matrix, (self.side, self.side), flags=flags, borderMode=cv2.BORDER_REPLICATE)

    def photograph(self, pyramid: Pyramid) -> Image:
        return self.cut(*pyramid.level(float(np.hypot(*self.axes[0]))))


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

    def of_frame(self, window: Window, earlier: "View | None" = None) -> tuple[Image, Image]:
        """What a window on this frame shows, and what it would on the empty board or in an earlier frame."""
        on_board = window.through(self.placement.to_reference)
        cells = on_board.through(self._cells)
        seen = light.relight(window.photograph(self.frame), cells.cut(self._gains))
        if earlier:
            return seen, light.glaze(earlier.of_board(on_board), cells.cut(self._sheen - earlier._sheen))
        return seen, light.glaze(on_board.photograph(self.tracker.reference), cells.cut(self._sheen))

    def of_board(self, window: Window) -> Image:
        """What a window on the empty photo shows in this frame."""
        seen = window.through(self.placement.to_frame).photograph(self.frame)
        return light.relight(seen, window.through(self._cells).cut(self._gains))

    def _cells(self, on_board: Image) -> Image:
        return (project(self.tracker.to_plan, on_board) + 0.5) / light.SHRINK - 0.5


def square(side: int) -> Image:
    """The pixels of a square picture, as points about its centre."""
    return pixels(side, side) - (side - 1) / 2
