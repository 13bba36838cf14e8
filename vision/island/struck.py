"""Whether a figure that still seems to stand has another outline than before a marble passed it.

One that falls straight away from the camera looks much like one that stands, but not like itself a moment earlier.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.colours import log_colour
from vision.images import Image, Point
from vision.island.observation import Observation, Sighting, in_frame

_SIDE = 64  # pixels, to which each patch is scaled
_TINT, _SHADE = 0.3, 0.7  # how far a pixel's colour and its brightness may be from the figure's, as logarithms
_NEAR, _REACH = 0.12, 0.04  # shares of the board's width: from a marble, and from a figure's middle to beyond it
_SAME = 0.8  # share of two outlines that overlaps, at best, when a figure was only nudged


def _patch(image: Image, at: Point, reach: float) -> Image:
    side = 2 * round(reach) + 1
    return log_colour(cv2.resize(cv2.getRectSubPix(image, (side, side), at), (_SIDE, _SIDE)))


def _outline(patch: Image) -> Image:
    """What is of the colour in the middle, and joined to it."""
    middle = slice(_SIDE // 2 - 3, _SIDE // 2 + 3)
    apart = patch - np.median(patch[middle, middle].reshape(-1, 3), 0)
    shade = apart.mean(2)
    alike = (np.linalg.norm(apart - shade[..., None], axis=2) < _TINT) & (np.abs(shade) < _SHADE)
    count, labels = cv2.connectedComponents(alike.astype(np.uint8))
    own = np.bincount(labels[middle, middle][alike[middle, middle]], minlength=count).argmax()
    return np.asarray((labels == own) & alike, np.float32)


def overlap(before: Image, was_at: Point, after: Image, now_at: Point, reach: float) -> float:
    """Of the two outlines, laid on each other as well as they go. `reach` is from a figure's middle to beyond it."""
    one, other = _outline(_patch(before, was_at, reach)), _outline(_patch(after, now_at, reach))
    shared = float(cv2.matchTemplate(np.pad(other, _SIDE // 6), one, cv2.TM_CCORR).max())
    return shared / max(1.0, float(one.sum() + other.sum()) - shared)


@dataclass(frozen=True)
class Earlier:
    """A frame from before the marble, and the figures in it."""

    at: float
    image: Image
    figures: Mapping[str, Sighting]


def in_the_line(seen: Observation, width: float, within: float = _NEAR) -> set[str]:
    """The standing figures near which a marble rolled. `width` is the board's, in pixels of the empty photo."""
    return {
        name
        for name, figure in seen.figures.items()
        if figure.pose == "standing"
        and figure.on_board
        and any(math.dist(roll[1:], figure.on_board) < within * width for roll in seen.rolls)
    }


def struck(seen: Observation, image: Image, earlier: Sequence[Earlier], width: float) -> frozenset[str]:
    """The figures whose outline has changed since an earlier frame, though no fingers have come near them."""

    def reshaped(name: str, then: Earlier) -> bool:
        before, now = then.figures.get(name), seen.figures[name]
        if not (before and before.sure and before.pose == "standing"):
            return False
        if not (before.at and before.on_board and now.at and now.on_board):
            return False
        tips = [tip[1:] for reach in seen.reaches for tip in reach.path if tip[0] > then.at]
        touched = any(math.dist(tip, now.on_board) < _REACH * width for tip in tips)
        if touched or math.dist(before.on_board, now.on_board) > _NEAR * width:
            return False
        x, y = now.on_board
        reach = math.dist(in_frame(seen, (x, y)), in_frame(seen, (x + _REACH * width, y)))
        return overlap(then.image, before.at, image, now.at, reach) < _SAME

    return frozenset(name for name in in_the_line(seen, width) if any(reshaped(name, then) for then in earlier))
