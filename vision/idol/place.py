"""Finds Vul-Kar in the photos of his facings: he is what differs between most of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.images import Image, Point

_WIDTH = 480  # he is searched for at this width
_ABOVE_NOISE = 2.5  # times the median difference
_SHARE_OF_PEAK = 0.15
_SMALLEST = 12  # pixels across, at that width


@dataclass(frozen=True)
class Place:
    """A square round him, in pixels of the photos."""

    middle: Point
    side: float


def shrink(photo: Image) -> Image:
    """All that `find_place` needs of a photo. The slow changes of light and shadow are taken out."""
    scale = min(1, _WIDTH / photo.shape[1])
    small = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    levels = np.log(small.astype(np.float32) + 40)
    detail: Image = cv2.GaussianBlur(levels, (0, 0), 1.2) - cv2.GaussianBlur(levels, (0, 0), 5)
    return detail


def find_place(shrunk: Sequence[Image], width: int) -> Place | None:
    """`width` is that of the whole photos. None if nothing stands out from their noise."""
    apart = np.array([np.abs(photo - shrunk[index - 1]).max(2) for index, photo in enumerate(shrunk)])
    apart = np.array([cv2.GaussianBlur(each, (0, 0), 2.5) for each in apart])
    # A hand in one photo spoils two pairs, so the two largest differences are left out where that leaves any.
    usual = np.sort(apart, 0)[max(0, len(apart) - 3)] if len(apart) > 3 else apart.min(0)
    noise, peak = float(np.median(usual)) + 1e-3, float(usual.max())
    if peak < _ABOVE_NOISE * noise:
        return None
    mask = (usual > max(1.8 * noise, noise + _SHARE_OF_PEAK * (peak - noise))).view(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((15, 15))))
    strongest = 1 + np.bincount(labels.ravel(), (usual * mask).ravel())[1:].argmax()
    left, top, across, down = stats[strongest, :4].tolist()
    scale = width / usual.shape[1]
    return Place(((left + across / 2) * scale, (top + down / 2) * scale), max(across, down, _SMALLEST) * scale)
