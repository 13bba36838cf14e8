"""Compares colours in a way that forgives shading and sheen."""

import cv2
import numpy as np

from vision.images import Image

_LOG = np.log(np.arange(256, dtype=np.float32) + 20)
# White light that glossy plastic may add, as a share of full brightness, and the distance that it costs.
_SHEENS, _COSTS = np.array([(0, 0), (0.008, 0.05), (0.02, 0.15), (0.045, 0.35), (0.09, 0.8)], np.float32).T


def log_colour(pixels: Image) -> Image:
    """A change of light adds to these values. The offset keeps noise in dark channels small."""
    return cv2.LUT(pixels, _LOG) if pixels.dtype == np.uint8 else np.log(pixels + 20, dtype=np.float32)


def unlikeness(blue: Image, green: Image, red: Image) -> Image:
    """Squared distance for a difference of log colours. Shading is forgiven more than hue."""
    light = (blue + green + red) * np.float32(1 / 3)
    distance: Image = (blue * blue + green * green + red * red - np.float32(2.8) * light * light) * np.float32(16)
    return distance


def distances(colours: Image, other: Image) -> Image:
    """From each of some BGR colours to another, when either may have a sheen on it."""
    these, that = _with_sheens(colours), _with_sheens(other).reshape(len(_SHEENS), *(1,) * (colours.ndim - 1), 3)
    either = np.minimum(unlikeness(*(these - that[0]).T), unlikeness(*(these[0] - that).T))
    return np.asarray((either + _COSTS).min(-1)).T


def _with_sheens(colours: Image) -> Image:
    added = _SHEENS.reshape(-1, *(1,) * colours.ndim) * 255**2
    return log_colour(np.sqrt(np.square(colours, dtype=np.float32) + added))


def colour_distance(one: Image, other: Image) -> float:
    return float(distances(one, other))


def two_colours(pixels: Image, weights: Image) -> Image:
    """The two BGR colours, as rows, that sum up some pixels: two paints, or the lit and the shaded side of one."""
    pixels, weights = pixels.astype(np.float32), weights.astype(np.float32) + np.float32(1e-9)
    logs = log_colour(pixels)
    logs -= np.float32(0.25) * logs.sum(1, keepdims=True)  # hue counts for more than shade
    logs -= weights @ logs / weights.sum()
    along = logs @ np.linalg.eigh((logs.T * weights) @ logs)[1][:, -1]
    cut = 0.0
    for _ in range(3):
        sides = np.array([along > cut, along <= cut]) * weights + np.float32(1e-12)
        sides /= sides.sum(1, keepdims=True)
        cut = float((sides @ along).mean())
    return np.asarray(sides @ pixels, np.float32)


def palette() -> Image:
    """Every colour of five bits a channel. A table over these is far cheaper than a sum for each pixel."""
    return np.indices((32, 32, 32), np.float32).reshape(3, -1).T * 8 + 4


def palette_codes(image: Image) -> Image:
    """Each pixel's place in the palette."""
    return cv2.transform((image >> 3).astype(np.uint16), np.array([[1024, 32, 1]])).astype(np.intp)
