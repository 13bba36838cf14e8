"""How much two flat, aligned pictures of cards differ, once light, glare and focus are allowed for."""

from functools import cache

import cv2
import numpy as np

from vision.cards.thresholds import CARDS
from vision.images import Image

_GREY = np.full((1, 3), 1 / 3, np.float32)
_CURL = (27, 27)  # far wider than a digit
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


class Print:
    """A flattened card in linear light, scaled so that its brightest ink is about 1."""

    def __init__(self, flat: Image) -> None:
        soft: Image = cv2.GaussianBlur(flat.astype(np.float32), (5, 5), 0.8)
        soft /= max(20.0, float(np.percentile(soft[::4, ::4].max(axis=2), 90)))
        self.light = soft * soft
        self.coarse = cv2.resize(self.light, (flat.shape[1] // 3, flat.shape[0] // 3), interpolation=cv2.INTER_AREA)


def _grey(image: Image) -> Image:
    return cv2.transform(image, _GREY)


def _thrice(grey: Image) -> Image:
    return cv2.merge([grey] * 3)


@cache
def _inner(shape: tuple[int, ...]) -> Image:
    """Weights that fade at the rim, and more at the rounded corners, where the table may show."""
    down, across = (np.minimum(np.arange(side), np.arange(side)[::-1]) for side in shape)
    return np.asarray(np.outer(np.minimum(0.4 + 0.15 * down, 1), np.minimum(0.4 + 0.15 * across, 1)))


def _lighting(one: Image, other: Image) -> tuple[Image, Image, Image]:
    """The tint, and the smooth gain and veil, that turn one print into the other.

    Light may tint the whole card, and shade or glare may dim or veil a broad part, but neither can change one ink.
    """
    bright = _thrice(_grey(one) * _grey(other))
    tint = np.divide(cv2.sumElems(other * bright)[:3], np.add(cv2.sumElems(one * bright)[:3], 1e-6)) + 1e-6
    weight = 1 / (one + other + 0.1)  # the eye and the camera both see more in the dark

    def nearby(image: Image) -> Image:
        return cv2.GaussianBlur(_grey(image * weight), (0, 0), 2.6, borderType=cv2.BORDER_REFLECT)

    total = nearby(np.ones_like(one))
    for last in (False, True):
        tinted = cv2.transform(one, np.diag(tint))
        mean_one, mean_other = nearby(tinted) / total + 1e-4, nearby(other) / total + 1e-4
        spread_one = np.maximum(nearby(tinted * tinted) / total - mean_one**2, 0) + 0.006 * mean_one**2
        spread_other = np.maximum(nearby(other * other) / total - mean_other**2, 0) + 0.006 * mean_other**2
        gain = np.sqrt(spread_other / spread_one)
        # Glare only adds light. Contrast that is lost with nothing gained is lost from the card.
        shade = mean_other / mean_one
        usual = np.sort(gain, axis=None)[gain.size // 2]
        gain = gain.clip(np.minimum(shade, 0.85 * usual), np.maximum(shade, 1.2 * usual))
        veil = mean_other - gain * mean_one
        if not last:
            unveiled, lit = cv2.sumElems((other - _thrice(veil)) * bright), cv2.sumElems(one * _thrice(gain) * bright)
            tint = np.maximum(unveiled[:3], 1e-6) / np.add(lit[:3], 1e-6)
    return tint, gain, veil


def _evened(face: Print, seen: Print) -> tuple[Image, Image, Image]:
    """Both prints in the same lighting, and the share of their contrast that glare has left."""
    tint, gain, veil = _lighting(face.coarse, seen.coarse)
    size = face.light.shape[1::-1]
    gain, veil = cv2.resize(gain, size), cv2.resize(veil / gain, size)
    # The clearer one is veiled. Clearing the other would magnify its noise.
    one = cv2.sqrt(face.light + cv2.transform(_thrice(np.maximum(veil, 0)), np.diag(1 / tint)))
    other = cv2.sqrt(cv2.transform(seen.light / _thrice(gain) + _thrice(np.maximum(-veil, 0)), np.diag(1 / tint)))
    veil = np.abs(veil)
    return one, other, (cv2.sqrt(veil + 0.6) - cv2.sqrt(veil + 0.06)) / 0.53


def _excused(gap: Image, middle: Image) -> Image:
    """A difference in brightness, less the part that blur or a slightly curled card explains."""
    across, down = (cv2.Sobel(middle, cv2.CV_32F, x, 1 - x, scale=1 / 8) for x in (1, 0))
    # A lens blurs light, so it also makes dark lines thinner.
    for effect, most in (
        (cv2.Laplacian(cv2.GaussianBlur(middle, (3, 3), 0.7), cv2.CV_32F), 1.2),
        ((across * across + down * down) / (middle + 0.1), 1.0),
    ):
        gap = gap - effect * np.clip(np.vdot(gap, effect) / (np.vdot(effect, effect) + 1e-6), -most, most)
    for slope in (across, down):
        shift = cv2.blur(gap * slope, _CURL) / (cv2.blur(slope * slope, _CURL) + 1e-4)
        gap = gap - slope * np.clip(cv2.blur(shift, (9, 9)), -0.8, 0.8)
    return gap


def difference(face: Print, seen: Print) -> float:
    """0 for the same picture. `CARDS.same` and `CARDS.alike` give the scale."""
    one, other, clarity = _evened(face, seen)
    greys = _grey(one), _grey(other)
    middle = (greys[0] + greys[1]) / 2
    shade = _excused(greys[1] - greys[0], middle)
    hue = other - one - _thrice(greys[1] - greys[0])
    hue -= np.clip(cv2.blur(hue, (21, 21)), -0.04, 0.04)  # shadows and glare have colours of their own

    # Edges never lie exactly on each other. Only those in both pictures are excused.
    edges = cv2.min(*(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, _CROSS) for grey in greys))
    near = cv2.blur(edges * edges, (13, 13))
    # Beside other print a faint mark may make another digit. On blank card it is a shadow's edge or a gleam.
    weight = (0.5 + 0.5 * np.minimum(cv2.sqrt(np.abs(near)) / 0.1, 1)) / clarity
    fine = shade - np.clip(cv2.blur(shade, (13, 13)), -0.05, 0.05)
    spot = cv2.GaussianBlur(np.maximum(np.abs(fine) - 0.15 * edges, 0), (0, 0), 1.2) * weight
    patch = cv2.GaussianBlur(hue, (0, 0), 2)
    patch = cv2.sqrt(_grey(patch * patch)) / clarity

    detail = middle - cv2.blur(middle, (13, 13))
    ink = np.linalg.norm(cv2.sumElems(hue * _thrice(detail))) / (np.vdot(detail, detail) + 1e-6)

    broad = cv2.GaussianBlur(shade, (0, 0), 1.5)
    pattern = np.sqrt(abs(np.vdot(near, broad * broad)) / (abs(np.vdot(near, detail * detail)) + 1e-9))

    inner = _inner(spot.shape)
    ways = (
        (spot * inner).max() / CARDS.spot,
        (patch * inner).max() / CARDS.patch,
        ink / CARDS.ink,
        pattern / CARDS.pattern,
    )
    return float(np.linalg.norm(ways, 4))
