"""The colours of the pieces, as they may look on a lit, shaded or shining face."""

from collections.abc import Sequence
from itertools import product

import cv2
import numpy as np

from vision.images import Image

_LEVELS = 44
_DARK = 34  # added before logarithms are taken, so that noise in the dark stays small
_LOW, _HIGH = np.log(_DARK), np.log(255 + _DARK)
_STEP = (_HIGH - _LOW) / (_LEVELS - 1)
_CODES = np.rint((np.log(np.arange(256) + _DARK) - _LOW) / _STEP).astype(np.uint8)
_AXES = np.array([[0.2, 0.5, 0.3], [0, -1, 1], [-1, 0.6, 0.4]]) / np.array([[0.13], [0.08], [0.14]])
_SHIFTS = np.array(list(product((-0.3, -0.15, 0, 0.15), (-0.3, -0.15, 0, 0.15, 0.3), (-0.12, -0.06, 0, 0.06, 0.12))))
_LIGHTS = _SHIFTS @ np.array([(1, 1, 1), (1, 0, 0), (0, 0, 1)])  # brightness, blue and red, as logarithms
_LIGHT_COSTS = np.square(_SHIFTS) @ (1, 2, 8)
_LIKELIER = 0.4  # a cube in deep shade looks much like a log, and there are more logs
UNLIKE = 7.0  # the most that a colour can cost


class Paints:
    """Lookup tables of how unlike each kind of piece a colour is, in any likely light."""

    def __init__(self, faces: Sequence[Image], sharpness: float = 0.6) -> None:
        """`faces` are the BGR colours of each kind's faces, the log's first. `sharpness` is their outlines'."""
        self.sharpness = sharpness
        self.log_brightness = max(float(np.mean(faces[0].max(1))), 1)
        palette = (np.indices((_LEVELS,) * 3).reshape(3, -1).T * _STEP + _LOW) @ _AXES.T
        self._costs = [np.min([_costs(palette.astype(np.float32), face) for face in kind], 0) for kind in faces]

        for cube in self._costs[1:]:
            cube += _LIKELIER

    def corrected(self, image: Image, fire: Image) -> Image:
        """The picture in the light that best suits the pieces in it. Glare on the card misleads a first guess."""
        known = image[::5, ::5][fire[::5, ::5] > 0]
        known = known[known.max(1) > self.log_brightness / 2]
        if len(known) < 30:
            return image
        known = known[:: len(known) // 250 + 1]
        tried = np.clip(known * np.exp(_LIGHTS)[:, None], 0, 255).astype(np.uint8)
        costs = np.minimum(np.min(self.costs(tried), 0), 3).mean(1) + _LIGHT_COSTS
        weights = np.exp((costs.min() - costs) / 0.04)
        return cv2.transform(image, np.diag(np.exp(weights @ _LIGHTS / weights.sum())))

    def costs(self, image: Image) -> list[Image]:
        """For each kind of piece, how unlike it each pixel is."""
        steps = np.array([[_LEVELS**2, _LEVELS, 1]], np.float32)
        codes = cv2.transform(cv2.LUT(image, _CODES).astype(np.float32), steps).astype(np.intp)
        return [costs.take(codes) for costs in self._costs]


def _costs(palette: Image, face: Image) -> Image:
    linear = (np.asarray(face, float) / 255) ** 2.2
    least = np.full(len(palette), np.inf, np.float32)
    shades = np.arange(-3.2, 1.5, 0.35)[:, None]
    rarity = np.maximum(0, -shades - 1.8) * 0.8 + np.maximum(0, shades - 0.4) * 1.5
    # The face that was shown may itself have had a sheen, which another lamp does not give.
    for sheen, cost in ((-0.9, 0.8), (-0.72, 0.4), (-0.4, 0.1), (0, 0), (0.4, 0.2), (1, 0.7), (2, 1.5)):
        white = sheen * (linear.min() if sheen < 0 else 0.02 + 0.08 * linear.max())
        colours = np.log(_DARK + 255 * np.clip((linear + white) * np.exp(shades), 0, 1) ** (1 / 2.2)) @ _AXES.T
        own = np.square(colours).sum(1, keepdims=True) / 2 + rarity + cost
        np.minimum(least, (own.astype(np.float32) - colours.astype(np.float32) @ palette.T).min(0), out=least)
    return np.asarray(np.minimum(least + np.square(palette).sum(1) / 2, np.float32(UNLIKE)))
