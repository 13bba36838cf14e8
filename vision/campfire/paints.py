"""The colours of the pieces, as they may look on a lit, shaded or shining face."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.images import Image

_LEVELS = 44
_DARK = 34  # added before logarithms are taken, so that noise in the dark stays small
_LOW, _HIGH = np.log(_DARK), np.log(255 + _DARK)
_STEP = (_HIGH - _LOW) / (_LEVELS - 1)
_CODES = np.rint((np.log(np.arange(256) + _DARK) - _LOW) / _STEP).astype(np.uint8)
_AXES = np.array([[0.2, 0.5, 0.3], [0, -1, 1], [-1, 0.6, 0.4]]) / np.array([[0.13], [0.08], [0.14]])
UNLIKE = 7.0  # the most that a colour can cost


class Paints:
    def __init__(self, tops: Sequence[Image], sharpness: float = 0.6) -> None:
        """`tops` are the BGR colours of the pieces' upper faces, the log's first. `sharpness` is their outlines'."""
        self.sharpness = sharpness
        self.log_brightness = max(float(np.max(tops[0])), 1)
        palette = (np.indices((_LEVELS,) * 3).reshape(3, -1).T * _STEP + _LOW) @ _AXES.T
        self._costs = [_costs(palette.astype(np.float32), top) for top in tops]

    def costs(self, image: Image) -> list[Image]:
        """For each kind of piece, how unlike it each pixel is."""
        steps = np.array([[_LEVELS**2, _LEVELS, 1]], np.float32)
        codes = cv2.transform(cv2.LUT(image, _CODES).astype(np.float32), steps).astype(np.intp)
        return [costs.take(codes) for costs in self._costs]


def _costs(palette: Image, top: Image) -> Image:
    linear = (np.asarray(top, float) / 255) ** 2.2
    least = np.full(len(palette), np.inf, np.float32)
    shades = np.arange(-3.2, 1.0, 0.35)[:, None]
    rarity = np.maximum(0, -shades - 1.8) * 0.8 + np.maximum(0, shades - 0.3) * 2
    # The upper face that was shown may itself have had a sheen, which the sides, or another lamp, do not give.
    for sheen, cost in ((-0.92, 0.4), (-0.8, 0.2), (-0.6, 0), (-0.3, 0), (0, 0), (0.3, 0.2), (0.8, 0.7), (1.6, 1.6)):
        white = sheen * (min(linear.min(), 0.06) if sheen < 0 else 0.03)
        colours = np.log(_DARK + 255 * np.clip((linear + white) * np.exp(shades), 0, 1) ** (1 / 2.2)) @ _AXES.T
        own = np.square(colours).sum(1, keepdims=True) / 2 + rarity + cost
        np.minimum(least, (own.astype(np.float32) - colours.astype(np.float32) @ palette.T).min(0), out=least)
    return np.asarray(np.minimum(least + np.square(palette).sum(1) / 2, np.float32(UNLIKE)))
