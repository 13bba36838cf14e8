"""Judging pictures for a lock: whether there is light to lock on, and whether locking has blurred them."""

import cv2
import numpy as np

_KEPT = 0.6  # of the sharpness under autofocus
_BLACK = 20  # of 255, on average


def is_black(picture: bytes) -> bool:
    grey = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_REDUCED_GRAYSCALE_8)
    return grey is None or cv2.mean(grey)[0] < _BLACK


def is_as_sharp(locked: bytes, automatic: bytes) -> bool:
    return _sharpness(locked) >= _KEPT * _sharpness(automatic)


def _sharpness(picture: bytes) -> float:
    """The strongest edges against the brightness. Shrinking first takes out most of the sensor's noise."""
    grey = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_REDUCED_GRAYSCALE_2)
    if grey is None:
        return 0
    return float(np.percentile(np.abs(cv2.Laplacian(grey, cv2.CV_32F)), 99) / (cv2.mean(grey)[0] + 1))
