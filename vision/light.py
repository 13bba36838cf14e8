"""Measures how the light has changed between two pictures of the same thing."""

import cv2
import numpy as np

from vision.images import Image

SHRINK = 4  # a map of gains is this many times smaller than the pictures
_LINEAR = ((np.arange(256, dtype=np.float32) + 1) / 256) ** 2
_STEPS = 64  # of a byte, for each factor of e


def gains(seen: Image, bare: Image, known: Image, width: int) -> Image:
    """What to multiply `seen` by to light it like `bare`. Anything under half of `width` pixels across is ignored."""
    size = (seen.shape[1] // SHRINK, seen.shape[0] // SHRINK)
    now, before = (cv2.resize(p, size, interpolation=cv2.INTER_AREA).astype(np.float32) + 3 for p in (seen, bare))
    ratio = np.log(before / now)
    usable = cv2.resize(known, size, interpolation=cv2.INTER_NEAREST) > 0
    overall = np.sort(ratio[usable].T.copy())[:, usable.sum() // 2] if usable.any() else np.zeros(3, np.float32)
    coded = np.clip((ratio - overall) * _STEPS + 128.5, 0, 255).astype(np.uint8)
    coded[~usable] = 128
    local = cv2.medianBlur(coded, min(99, width // SHRINK | 1)).astype(np.float32)
    return np.asarray(np.exp((cv2.blur(local, (3, 3)) - 128) / _STEPS + overall), np.float32)


def relight(image: Image, gain: Image) -> Image:
    if gain.shape != image.shape:
        gain = cv2.resize(gain, image.shape[1::-1])
    return cv2.multiply(image, gain, dtype=cv2.CV_8U)


def gains_and_sheen(seen: Image, bare: Image, known: Image, width: int) -> tuple[Image, Image]:
    """As `gains`, with the white reflection that the board has gained or lost, which no gain can stand in for.

    Fits seen = tint * (brightness * bare + sheen) in linear light, round each point, ignoring what fits badly.
    """
    size = (seen.shape[1] // SHRINK, seen.shape[0] // SHRINK)
    now, before = (cv2.resize(cv2.LUT(p, _LINEAR), size, interpolation=cv2.INTER_AREA) for p in (seen, bare))
    usable = cv2.resize(known, size, interpolation=cv2.INTER_NEAREST).astype(np.float32)
    gain = gains(seen, bare, known, width) ** 2
    fitted, tint = before / gain, np.ones_like(now)
    reach, trust = width / SHRINK / 3, 1 / (before + np.float32(0.03))
    for again in range(3):
        error = _total((np.sqrt(now) - np.sqrt(fitted)) ** 2 * gain)
        weight = _thrice((usable + 0.001) / (1 + error / 0.008) ** 2)
        lit, expected = (cv2.blur(weight * p, (width // 2 | 1,) * 2) for p in (now, fitted / tint if again else before))
        tint = (lit + 1e-7) / (expected + 1e-7)
        w, y = weight * trust, now / tint
        n, sx, sy, sxx, sxy = (
            cv2.GaussianBlur(_total(p), (0, 0), reach)
            for p in (w, w * before, w * y, w * before * before, w * before * y)
        )
        n = n * 1.04  # where the art is too plain to tell the two apart, prefer brightness to sheen
        brightness = np.clip((n * sxy - sx * sy) / (n * sxx - sx * sx + 1e-12), 0.2, 5)
        sheen = (sy - brightness * sx) / n
        fitted = tint * np.maximum(_thrice(brightness) * before + _thrice(sheen), np.float32(1e-4))
    return 1 / np.sqrt(tint * _thrice(brightness)), sheen / brightness


def _thrice(plane: Image) -> Image:
    """NumPy is several times slower when it must spread a plane over three colours itself."""
    return cv2.merge([plane] * 3)


def _total(image: Image) -> Image:
    return cv2.transform(image, np.ones((1, 3)))


def glaze(image: Image, sheen: Image) -> Image:
    """The picture with a sheen added, or taken off as far as it safely can be."""
    if sheen.shape != image.shape[:2]:
        sheen = cv2.resize(sheen, image.shape[1::-1])
    linear = cv2.LUT(image, _LINEAR)
    return cv2.convertScaleAbs(cv2.sqrt(cv2.max(linear + _thrice(sheen), linear * 0.1)), alpha=255)
