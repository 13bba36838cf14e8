"""One frame, laid over the empty board and lit like it."""

import copy
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

import cv2
import numpy as np

from vision import light
from vision.images import Image
from vision.island.perspective import Perspective
from vision.registration import Placement, Pyramid, Tracker, pixels, project

_LIGHT_WIDTH = 44  # plan pixels: about five figures, so that none is mistaken for a shadow
_SAME_LEVEL = 10  # grey levels by which noise may change a pixel of the plan
_PIECES = 0.025  # share of the board that moving a few pieces may change
_COMPASS = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]], np.float32)
Mapping = Callable[[Image], Image]


@dataclass(frozen=True)
class Window:
    """A small square picture's place in a larger one."""

    centre: Image
    axes: Image  # rows: a pixel to the right, and a pixel down
    side: int

    def through(self, mapping: Mapping) -> "Window":
        return through([self], mapping)[0]

    def cut(self, image: Image, shrunk: int = 1) -> Image:
        (x, y), ((a, b), (c, d)), half = self.centre.tolist(), self.axes.tolist(), (self.side - 1) / 2
        matrix = np.array([[a, c, x - half * (a + c)], [b, d, y - half * (b + d)]]) / shrunk
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(image, matrix, (self.side, self.side), flags=flags, borderMode=cv2.BORDER_REPLICATE)

    def photograph(self, pyramid: Pyramid) -> Image:
        return self.cut(*pyramid.level(math.hypot(*self.axes[0].tolist())))


def through(windows: Sequence[Window], mapping: Mapping) -> list[Window]:
    """The same windows in another picture. Each is small enough for any mapping to be nearly affine."""
    reach = np.array([window.side / 4 for window in windows], np.float32)[:, None, None]
    centres, axes = np.array([window.centre for window in windows]), np.array([window.axes for window in windows])
    points = mapping(centres[:, None] + reach * (_COMPASS @ axes))
    centres, axes = points.sum(1) / 4, (points[:, :2] - points[:, 2:]) / (2 * reach)
    return [Window(centre, pair, window.side) for window, centre, pair in zip(windows, centres, axes, strict=True)]


class AlignedFrame:
    """A frame with its place over the empty board, and the change of light between the two."""

    def __init__(self, tracker: Tracker, frame: Pyramid, placement: Placement) -> None:
        self.tracker, self.frame, self.placement = tracker, frame, placement
        self.unlit, self.shown = tracker.straighten(frame, placement)
        self._gains, self._sheen = light.gains_and_sheen(self.unlit, tracker.plan, self.shown, _LIGHT_WIDTH)
        self._plan_gains = cv2.resize(self._gains, self.unlit.shape[1::-1])
        self.plan = light.relight(self.unlit, self._plan_gains)
        self.zoom = tracker.zoom(placement)
        self.perspective = Perspective(project(placement.homography, tracker.outline), frame.size)

    @cached_property
    def empty_plan(self) -> Image:
        return light.glaze(self.tracker.plan, self._sheen)

    def carried_to(self, frame: Pyramid) -> "AlignedFrame | None":
        """Another frame with this one's place and light, if so little differs that only pieces can have moved."""
        if frame.size != self.frame.size:
            return None
        unlit = self.tracker.straighten(frame, self.placement)[0]
        same = cv2.inRange(cv2.absdiff(unlit, self.unlit), (0, 0, 0), (_SAME_LEVEL,) * 3)
        if cv2.mean(same, self.tracker.board)[0] < 255 * (1 - _PIECES):
            return None
        view = copy.copy(self)
        view.empty_plan = self.empty_plan
        view.frame, view.unlit, view.plan = frame, unlit, light.relight(unlit, self._plan_gains)
        return view

    def of_frame(self, windows: Sequence[Window], earlier: Sequence["AlignedFrame | None"] = ()) -> tuple[Image, Image]:
        """What windows of one size on this frame show, and what each would on the empty board or in an earlier frame.

        They are lit together, as one tall picture, since a call costs more than the pixels of one window.
        """
        on_board = through(windows, self.placement.to_reference)
        cells = through(on_board, self._cells)
        seen, gains, bare, sheens = [], [], [], []
        for window, there, cell, then in zip_longest(windows, on_board, cells, earlier):
            seen.append(window.photograph(self.frame))
            gains.append(cell.cut(self._gains))
            bare.append(then.of_board(there) if then else there.photograph(self.tracker.reference))
            sheens.append(cell.cut(self._sheen - then._sheen if then else self._sheen))
        lit = light.relight(np.concatenate(seen), np.concatenate(gains))
        shape = (len(windows), *seen[0].shape)
        return lit.reshape(shape), light.glaze(np.concatenate(bare), np.concatenate(sheens)).reshape(shape)

    def of_board(self, window: Window) -> Image:
        """What a window on the empty photo shows in this frame."""
        seen = window.through(self.placement.to_frame).photograph(self.frame)
        return light.relight(seen, window.through(self._cells).cut(self._gains))

    def _cells(self, on_board: Image) -> Image:
        return (project(self.tracker.to_plan, on_board) + 0.5) / light.SHRINK - 0.5


def square(side: int) -> Image:
    """The pixels of a square picture, as points about its centre."""
    return pixels(side, side) - (side - 1) / 2
