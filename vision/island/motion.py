"""Telling an arm from a marble, on thumbnails."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.images import Image, Point
from vision.stillness import changed

# Sizes are shares of the board's area or width, so they hold for any camera.
_MARGIN = 0.05  # figures at the far edge stick out beyond the outline
_LARGE = 0.02  # of the area: more than a few marbles and the figures that they hit, less than a hand
_FINGERTIPS = 0.0025  # of the area
_GAP = 0.04  # patches this close belong to one thing, as fingers and what they carry do
_LONGEST_ROLL = 2.5  # board widths a second
_SHORTEST_TRIP = 0.095  # further than a glint on Vul-Kar travels as he turns
_SHORTEST_PUSH = 0.04  # from a finger
_LEAST_SPOT = 4  # pixels
STEP_SECONDS = 0.09  # long enough for a slow marble to leave its own outline
_TRAIL_SECONDS = 0.45


class Board:
    """The part of a thumbnail where movement matters. People fidget beside the board all game long."""

    def __init__(self, shape: Sequence[int], outline: Image | None = None) -> None:
        self.mask: Image = np.ones(shape[:2], np.uint8)
        inside: Image = self.mask
        if outline is not None:
            drawn = cv2.fillPoly(np.zeros_like(self.mask), [np.round(outline).astype(np.int32)], (1,))
            inside = drawn if drawn.any() else inside
        self.area = int(inside.sum())
        self.width = math.sqrt(self.area)
        self.middle: Image = np.argwhere(inside).mean(0)[::-1]
        self.mask = _grow(inside, _MARGIN * self.width)
        self._inside = inside
        self.outside = cv2.erode(self.mask, np.ones((5, 5), np.uint8), borderValue=(0,)) == 0
        # Where the board all but fills the picture, an arm may show nothing of itself against the strip of table.
        rim = 2 * round(_MARGIN * self.width) + 1
        cramped = cv2.erode(np.ones_like(inside), np.ones((rim, rim), np.uint8), borderValue=(0,)) == 0
        self.outside |= cramped & (_grow(1 - inside, 1) > 0)

    def touched(self, change: Image) -> bool:
        return bool((change & self.mask).any())

    def arms(self, change: Image) -> Image:
        """The changed patches that are large, or that reach in from beyond the board, with some room round them."""
        count, labels = cv2.connectedComponents(_grow(change, _GAP * self.width / 2))
        hit = change > 0
        large = np.bincount(labels[hit], minlength=count) > _LARGE * self.area
        reaching = np.bincount(labels[hit & self.outside], minlength=count) > 0
        mask: Image = (large | reaching).astype(np.uint8)[np.asarray(labels, np.intp)]
        return mask

    def hand(self, change: Image) -> Image | None:
        """The mask of something new that lies over the board and leads off it. Vul-Kar turning does not."""
        count, labels = cv2.connectedComponents(_grow(change, _GAP * self.width / 2))
        hit = change > 0
        over = np.bincount(labels[hit & (self._inside > 0)], minlength=count) > _FINGERTIPS * self.area
        reaching = np.bincount(labels[hit & self.outside], minlength=count) > 0
        mask: Image = (over & reaching).astype(np.uint8)[np.asarray(labels, np.intp)]
        return mask if mask.any() else None

    def mostly_under(self, mask: Image) -> bool:
        """A bumped camera or a nudged board changes nearly everything, which no hand does."""
        return bool((mask & self._inside).sum() > self.area / 2)


@dataclass(frozen=True)
class _Trail:
    start: Point
    end: Point
    at: float
    pushed: bool  # it began beside a hand that was still


class MarbleSpotter:
    """Looks for something small that is at a place for one moment only, and then further on, away from any arm."""

    def __init__(self) -> None:
        self._frames: list[tuple[Image, float, Image]] = []
        self._trails: list[_Trail] = []
        self.spots: list[tuple[float, Point]] = []  # when and where something was seen that was surely rolling

    def rolled(self, thumbnail: Image, at: float, new: Image, board: Board) -> bool:
        """Takes each frame while the table moves. `new` is where it differs from the table at rest."""
        if self._frames and at - self._frames[-1][1] < STEP_SECONDS:
            return False
        self._frames = [*self._frames[-2:], (thumbnail, at, new)]
        if len(self._frames) < 3:
            return False
        when = self._frames[1][1]
        earlier = [trail for trail in self._trails if when - trail.at <= _TRAIL_SECONDS]
        self._trails, known = list(earlier), len(self.spots)
        for spot, by_a_finger in self._passing(board):
            reached = (t for t in earlier if math.dist(t.end, spot) <= _LONGEST_ROLL * board.width * (when - t.at))
            trail = max(reached, key=lambda each: math.dist(each.start, spot), default=None)
            start, pushed = (trail.start, trail.pushed) if trail else (spot, by_a_finger)
            if (
                math.dist(start, spot)
                >= (_SHORTEST_PUSH if pushed and not by_a_finger else _SHORTEST_TRIP) * board.width
            ):
                self.spots += [(when, start), (when, spot)]
            self._trails.append(_Trail(start, spot, when, pushed))
        return len(self.spots) > known

    def _passing(self, board: Board) -> list[tuple[Point, bool]]:
        """Each spot, and whether it is beside a hand."""
        (first, _, new_first), (middle, _, new), (last, _, new_last) = self._frames
        # What a hand leaves behind, or takes away, stays changed; a marble moves on.
        spots = new & (1 - new_first) & (1 - new_last) & board.mask
        if spots.any():
            spots &= 1 - _grow(new_first & new_last, 1)
        if cv2.countNonZero(spots) < _LEAST_SPOT:
            return []
        came, went = changed(first, middle), changed(middle, last)
        # An arm that holds still, having let a marble go, hides only what is under it.
        spots &= came & went & (1 - board.arms(came | went))
        _, _, stats, centres = cv2.connectedComponentsWithStats(spots)
        found = [
            (x, y) for (x, y), area in zip(centres[1:], stats[1:, cv2.CC_STAT_AREA], strict=True) if area >= _LEAST_SPOT
        ]
        hand = _grow(board.arms(new_first & new_last), _GAP * board.width / 2) if found else spots
        return [((x, y), bool(hand[round(y), round(x)])) for x, y in found]


def _grow(mask: Image, pixels: float) -> Image:
    return cv2.dilate(mask, np.ones((2 * round(pixels) + 1,) * 2, np.uint8))
