"""The camera over a practice table: a sensor's noise, in light that drifts."""

import math
import random
from functools import cache

import cv2
import numpy as np

from vision.images import Image, encode

_SHIFTS = 64  # each frame takes its noise from one of this many rows on


@cache
def _noise(height: int, width: int) -> tuple[Image, Image]:
    """What is added and what is taken away, since bytes add many times faster than signed numbers."""
    noise = np.rint(3 * np.random.default_rng(2).standard_normal((height + _SHIFTS, width, 3), np.float32))
    return np.maximum(noise, 0).astype(np.uint8), np.maximum(-noise, 0).astype(np.uint8)


class Sensor:
    """Turns a drawing into what a camera would send."""

    def __init__(self, rng: random.Random) -> None:
        self._random, self._phase = rng, rng.uniform(0, math.tau)
        self._lamp = False

    def switch_lamp(self) -> None:
        self._lamp = not self._lamp

    def photograph(self, picture: Image, clock: float) -> bytes:
        """A JPEG of a drawing, which is spoilt, at this many seconds."""
        light = 0.9 + 0.12 * math.sin(clock / 23 + self._phase) + self._random.gauss(0, 0.004)
        light, warmth = light * (1 + 0.14 * self._lamp), 0.06 * math.sin(clock / 37) + 0.07 * self._lamp
        cv2.transform(picture, np.diag([light * (1 - warmth), light, light * (1 + warmth)]), picture)
        top = self._random.randrange(_SHIFTS)
        rise, fall = (part[top : top + len(picture)] for part in _noise(*picture.shape[:2]))
        return encode(cv2.subtract(cv2.add(picture, rise, picture), fall, picture), 85)
