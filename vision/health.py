"""Tells when a camera's picture is too dark, grey, washed out or blurred to be trusted."""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from vision.images import Image

Trouble = Literal["dark", "grey", "washed_out", "out_of_focus"]

ADVICE: dict[Trouble, str] = {
    "dark": "The picture is too dark. Switch on a light, or uncover the camera.",
    "grey": "The picture has lost its colour. Switch on more light, or turn the camera's night mode off.",
    "washed_out": "The picture is washed out. Shade the table, dim the lamp, or unlock the camera's exposure.",
    "out_of_focus": "The picture is out of focus. Wipe the lens, or focus the camera on the table again.",
}

_WIDTH = 320  # every picture is measured at this width, so that a thumbnail and its frame agree
_BLACK = 20  # grey levels: with no highlight above this, there is nothing to see
_DIM = (56, 0.3)  # highlights under this level, and under this share of the photo's, are mostly noise
_LEAST_COLOUR = 0.02  # a photo with less was grey already
_FADED = (0.05, 0.2)  # colour under this, and under this share of the photo's, is gone
_CLIPPED = 250  # grey levels
_BURNT = 0.1  # share of the pixels, or of the detail, that has newly clipped: more than a lamp's reflection covers
_FLOODED = 0.35  # share of the pixels that has newly clipped: more than a white sleeve covers
_BRIGHTER, _FAR_BRIGHTER = 1.3, 1.6  # times the photo's median level
_VEILED = 0.3  # of the photo's contrast
_WHITE = 0.98  # share of clipped pixels that is trouble on any table
_LEAST_SHARPNESS = 0.3  # a photo with less has nothing to lose
_SOFTENED = 0.42  # of the photo's sharpness: about a blur of sigma 0.7 pixels at _WIDTH
_PROBE = 1.5  # sigma of the blur by which the sharpness of edges is measured
_TILES = (8, 6)  # sharpness is measured in each
_LEAST_SLOPE = 4.0  # grey levels over two pixels: a tile with less has no edge to measure
_FEWEST_TILES = 3
_NOISE = 3.0  # times the lower quartile of the curvature
_SHARPEST = 0.93  # the rank, among the tiles, of the one that speaks for the picture


@dataclass(frozen=True)
class _Measures:
    highlights: float  # grey levels
    median: float
    contrast: float  # from the shadows to the highlights, as a share of the highlights
    colour: float  # how far the most colourful parts are from the picture's overall tint
    clipped: float  # share of the pixels
    burnt: float  # share of the detail
    sharpness: float  # of the sharpest edges; 0 without edges


class Health:
    """Judges frames against good photos of the same table, such as its calibration photo.

    With several photos, a frame is in trouble only when it is worse than all of them. With none, only a black
    or a white picture is.

        Health(empty_board).check(frame)  # "dark", or None for a sound picture
    """

    def __init__(self, *photos: Image) -> None:
        self._good = [_measure(photo) for photo in photos]

    def add(self, photo: Image) -> None:
        self._good.append(_measure(photo))

    def check(self, image: Image) -> Trouble | None:
        now, good = _measure(image), self._good
        if now.highlights < _BLACK:
            return "dark"
        if now.clipped > _WHITE:
            return "washed_out"
        if not good:
            return None
        if all(now.highlights < min(_DIM[0], _DIM[1] * then.highlights) for then in good):
            return "dark"
        if all(_washed_out(now, then) for then in good):
            return "washed_out"
        if all(_faded(now, then) for then in good):
            return "grey"
        if all(_blurred(now, then) for then in good):
            return "out_of_focus"
        return None


def _washed_out(now: _Measures, then: _Measures) -> bool:
    """Overexposed, or veiled by light that falls into the lens."""
    clipped = now.clipped - then.clipped
    if now.median < min(_BRIGHTER * then.median, _CLIPPED):
        return clipped > _FLOODED
    burnt = now.burnt - then.burnt if now.median > _FAR_BRIGHTER * then.median else 0
    return max(burnt, clipped) > _BURNT or now.contrast < _VEILED * then.contrast


def _faded(now: _Measures, then: _Measures) -> bool:
    return then.colour > _LEAST_COLOUR and now.colour < min(_FADED[0], _FADED[1] * then.colour)


def _blurred(now: _Measures, then: _Measures) -> bool:
    return then.sharpness > _LEAST_SHARPNESS and now.sharpness < _SOFTENED * then.sharpness


def _shrink(image: Image) -> Image:
    height, width = image.shape[:2]
    if width <= _WIDTH:
        return image
    size = (_WIDTH, max(2, round(height * _WIDTH / width)))
    if width > 2 * _WIDTH:  # averaging every pixel of a large frame would cost more than all the rest
        image = cv2.resize(image, (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(image, size, interpolation=cv2.INTER_LINEAR)


def _ranked(plane: Image, *shares: float) -> list[float]:
    """Percentiles of bytes."""
    below = np.cumsum(cv2.calcHist([plane], [0], None, [256], [0, 256]))
    return [float(level) for level in np.searchsorted(below, np.multiply(shares, plane.size))]


def _slope(grey: Image) -> Image:
    return cv2.magnitude(cv2.Sobel(grey, cv2.CV_32F, 1, 0, ksize=1), cv2.Sobel(grey, cv2.CV_32F, 0, 1, ksize=1))


def _measure(image: Image) -> _Measures:
    small = _shrink(image)
    blue, green, red = cv2.split(small)
    brightest, grey = cv2.max(cv2.max(blue, green), red), cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    shadows, median, highlights = _ranked(brightest, 0.005, 0.5, 0.995)
    clipped = (brightest >= _CLIPPED).view(np.uint8)
    blurred = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), _PROBE)
    slope = _slope(blurred)
    detail = cv2.multiply(slope, slope)
    return _Measures(
        highlights=highlights,
        median=median,
        contrast=(highlights - shadows) / (highlights + 1),
        colour=_colour(small) / (highlights + 1),
        clipped=cv2.countNonZero(clipped) / clipped.size,
        burnt=cv2.mean(detail, clipped)[0] * cv2.countNonZero(clipped) / (cv2.sumElems(detail)[0] + 1e-6),
        sharpness=_sharpness(grey, blurred, slope, detail),
    )


def _colour(small: Image) -> float:
    """A camera that sees by infrared tints everything alike, so the overall tint is no colour."""
    coarse = cv2.resize(small, ((small.shape[1] + 1) // 2, (small.shape[0] + 1) // 2), interpolation=cv2.INTER_LINEAR)
    tint = np.array(cv2.mean(coarse)[:3]) + 1
    tint /= np.linalg.norm(tint)
    blue, green, red = cv2.split(cv2.transform(coarse.astype(np.float32), np.eye(3) - np.outer(tint, tint)))
    return _ranked(cv2.convertScaleAbs(cv2.magnitude(cv2.magnitude(blue, green), red)), 0.997)[0]


def _sharpness(grey: Image, blurred: Image, slope: Image, detail: Image) -> float:
    """A sharp edge loses much of its curvature when it is blurred, and one that was blurred already loses little.

    Only the sharpest parts of the picture count: a moving arm blurs its own part, and a lens blurs all.
    """
    bends, soft_bends = (np.abs(cv2.Laplacian(plane, cv2.CV_32F)) for plane in (grey, blurred))
    weight, slopes, before, after = (
        cv2.resize(plane * detail, _TILES, interpolation=cv2.INTER_AREA) for plane in (1, slope, bends, soft_bends)
    )
    # A sensor's noise is as sharp as ever behind a blurred lens.
    noise = _NOISE * _ranked(cv2.convertScaleAbs(bends), 0.25)[0] * weight
    before = np.sqrt(np.maximum(before**2 - noise**2, 0))
    edged = (slopes > _LEAST_SLOPE * weight) & (after > 0)
    if edged.sum() < _FEWEST_TILES:
        return 0
    losses = np.sort(before[edged] / after[edged])
    return float(losses[int(_SHARPEST * len(losses))]) - 1
