"""From which side the arm came that laid a card."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from vision.images import Image
from vision.stillness import changed

_MOST_COVERED = 0.3  # of the picture: more than an arm, such as a bumped camera


def arm_side(table: Image, frames: Iterable[Image], place: Image) -> float | None:
    """In degrees, from the place to where the arm leaves the picture. None if no arm was seen over the place.

    `table` is a thumbnail of the table at rest, `frames` are those in which the place stirred, and `place` is a mask.
    """
    best, side = 0, None
    middle = np.argwhere(place).mean(0) if place.any() else np.zeros(2)
    rim = np.ones(place.shape, bool)
    rim[2:-2, 2:-2] = False
    for frame in frames:
        if frame.shape != table.shape:
            continue
        new = changed(table, frame)
        # A sleeve can match the table for a stretch.
        count, labels = cv2.connectedComponents(cv2.dilate(new, np.ones((7, 7), np.uint8)))
        over = np.bincount(labels[(new & place) > 0], minlength=count)
        arm = (labels == over.argmax()) & (new > 0)
        way_out = np.argwhere(arm & rim)
        if len(way_out) and over.max() > best and arm.mean() < _MOST_COVERED:
            best, side = over.max(), round(math.degrees(math.atan2(*(np.median(way_out, 0) - middle))) % 360)
    return side
