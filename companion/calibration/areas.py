"""Four-cornered areas of a picture, as fingers mark them."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.games.errors import Malformed
from vision.images import Image, Point
from vision.preview import in_order

_NARROWEST = 50  # pixels; no card can be read in less


def _polygon(corners: Sequence[Point]) -> Image:
    return np.array(corners, np.float32)


def checked(corners: Sequence[Point], size: tuple[int, int], what: str) -> list[Point]:
    """Clockwise, whatever order they were tapped in. `what` names the area in a refusal."""
    if len(corners) != 4 or not cv2.isContourConvex(_polygon(in_order(corners))):
        raise Malformed(f"Those four corners do not go round {what}.")
    if (_polygon(corners) < 0).any() or (_polygon(corners) > size).any():
        raise Malformed(f"A corner of {what} is outside the picture.")
    if min(cv2.minAreaRect(_polygon(corners))[1]) < _NARROWEST:
        raise Malformed(f"That is too small to be {what}.")
    return in_order(corners)


def overlap(one: Sequence[Point], other: Sequence[Point]) -> float:
    """The share of the smaller area that lies in both."""
    shared, _ = cv2.intersectConvexConvex(_polygon(one), _polygon(other))
    return shared / min(cv2.contourArea(_polygon(one)), cv2.contourArea(_polygon(other)))


def enlarged(corners: Sequence[Point], by: float) -> Image:
    middle = _polygon(corners).mean(axis=0)
    return np.asarray(middle + (_polygon(corners) - middle) * by, np.float32)
