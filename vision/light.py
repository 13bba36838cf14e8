"""Measures how the light has changed between two pictures of the same thing."""

import cv2
import numpy as np

from vision.images import Image

SHRINK = 4  # a map of gains is this many times smaller than the pictures
_STEPS = 64  # of a byte, for each factor of e


def gains(seen: Image, bare: Image, known: Image, width: int) -> Image:
    """What to multiply `seen` by to light it like `bare`. Anything under half of `width` pixels across is ignored."""
    size = (seen.shape[1] // SHRINK, seen.shape[0] // SHRINK)
    now, before = (cv2.resize(p, size, interpolation=cv2.INTER_AREA).astype(np.float32) + 3 for p in (seen, bare))
    ratio = np.log(before / now)
    usable = cv2.resize(known, size, interpolation=cv2.INTER_NEAREST) > 0
    overall = np.median(ratio[usable], 0) if usable.any() else np.zeros(3, np.float32)
    coded = np.clip((ratio - overall) * usable[..., None] * _STEPS + 128.5, 0, 255).astype(np.uint8)
    local = cv2.medianBlur(coded, min(99, width // SHRINK | 1)).astype(np.float32)
    return np.asarray(np.exp((cv2.blur(local, (3, 3)) - 128) / _STEPS + overall), np.float32)


def relight(image: Image, gain: Image) -> Image:
    if gain.shape != image.shape:
        gain = cv2.resize(gain, image.shape[1::-1])
    return cv2.multiply(image, gain, dtype=cv2.CV_8U)
