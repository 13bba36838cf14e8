"""A cheap look at what changed between two frames, blind to noise, flicker and drifting light."""

from collections import deque
from typing import Literal

import cv2
import numpy as np

from vision.images import Image, decode

WIDTH = 320  # a marble is still about four pixels across

_LOG_STEPS = 40.0  # grey levels to one unit of natural logarithm
_LOG = (np.log(np.arange(256) + 2.0) * _LOG_STEPS).astype(np.float32)
# JPEG's own axes. It keeps colour less exactly than brightness, so colour counts for less.
_BRIGHTNESS_AND_COLOUR = np.array([[0.114, 0.587, 0.299], [-0.07, -0.33, 0.4], [0.4, -0.27, -0.13]], np.float32)
_LOCAL_TINT = 0.1 * _LOG_STEPS
_UNEVEN = 0.3 * _LOG_STEPS  # between the brighter and the darker parts of a row's change
_CELL = 6  # light is judged on a coarse grid, by the median of 5 x 5 cells: far wider than any piece
_LEAST_CHANGE = 13.0  # grey levels; JPEG's own errors stay below this at this size
_EDGE_SHARE = 0.25
_FINE = 2  # differences are bytes, in halves of a grey level
_NOISE_MARGIN = 5.5  # times the median difference
_MOST_NOISE = 12.0  # grey levels; a larger median means that the whole picture has moved
_recent: deque[tuple[Image, Image, Image]] = deque(maxlen=8)  # pairs of thumbnails, and their masks


class Shrinker:
    """Decodes JPEGs straight to thumbnails, at the largest reduction that leaves enough pixels."""

    def __init__(self) -> None:
        self._shrink: Literal[1, 2, 4, 8] = 8

    def thumbnail(self, jpeg: bytes) -> Image:
        image = decode(jpeg, self._shrink, "A frame from the camera")
        width = image.shape[1] * self._shrink
        best: Literal[1, 2, 4, 8] = (
            8 if width >= 8 * WIDTH else 4 if width >= 4 * WIDTH else 2 if width >= 2 * WIDTH else 1
        )
        if best != self._shrink:
            self._shrink = best
            image = decode(jpeg, best, "A frame from the camera")
        height = max(_CELL, round(image.shape[0] * WIDTH / image.shape[1]))
        # Up to a halving, the cheap way loses no pixel either.
        gentle = image.shape[1] <= 2 * WIDTH
        small = cv2.resize(image, (WIDTH, height), interpolation=cv2.INTER_LINEAR if gentle else cv2.INTER_AREA)
        small.flags.writeable = False  # it is shared between the watchers
        return small


def changed(before: Image, after: Image) -> Image:
    """A mask, 1 where two thumbnails differ by more than light and noise explain."""
    if before.flags.writeable or after.flags.writeable:
        return _compare(before, after)
    # Several watchers ask about the same pair of a `Shrinker`'s thumbnails, which cannot have been altered since.
    mask = next((mask for one, other, mask in _recent.copy() if one is before and other is after), None)
    if mask is None:
        _recent.append((before, after, mask := _compare(before, after)))
    return mask.copy()


def _compare(before: Image, after: Image) -> Image:
    if cv2.norm(before, after, cv2.NORM_INF) <= _LEAST_CHANGE:
        return np.zeros(before.shape[:2], np.uint8)
    gain = _light_gain(before, after)
    # The darker picture is brightened and clipped, as the camera would have clipped it.
    brighter = cv2.max(gain, np.ones_like(gain))
    apart = _lit(before, brighter)
    apart -= _lit(after, brighter / gain)
    brightness, redness, blueness = cv2.split(
        cv2.convertScaleAbs(cv2.transform(apart, _BRIGHTNESS_AND_COLOUR, apart), alpha=_FINE)
    )
    difference = cv2.max(cv2.max(brightness, redness), blueness)
    # Measured on each pair, so a noisy camera at dusk needs no setting.
    ranked = np.sort(difference[::5, ::5], axis=None, kind="stable")
    noise = float(ranked[2 * len(ranked) // 5 : 3 * len(ranked) // 5 + 1].mean())  # a median, between whole bytes
    overall = float(np.mean(cv2.mean(gain)[:3]))
    least = max(_FINE * _LEAST_CHANGE * max(overall, 1 / overall), _NOISE_MARGIN * min(noise, _FINE * _MOST_NOISE))
    # Edges shimmer with JPEG's errors and the least tremor of the camera. Only those in both pictures are excused.
    edges = cv2.min(_edges(before), _edges(after))
    mask = (difference > cv2.convertScaleAbs(edges, alpha=_FINE * _EDGE_SHARE, beta=least - 0.5)).view(np.uint8)
    # Lone pixels are noise: anything real covers at least three in a small square.
    neighbours = cv2.boxFilter(mask, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
    solid: Image = mask & (neighbours >= 3)
    return solid


def _lit(thumbnail: Image, gain: Image) -> Image:
    """In place where it can be: at this size, new arrays cost as much as the arithmetic."""
    lit = cv2.resize(gain, thumbnail.shape[1::-1], interpolation=cv2.INTER_LINEAR)
    cv2.multiply(lit, thumbnail, lit, dtype=cv2.CV_32F)
    return cv2.threshold(lit, 255, 0, cv2.THRESH_TRUNC, lit)[1]


def _median(values: Image) -> Image:
    """Along the last axis. On arrays this small, NumPy's own spends most of its time on checks."""
    return np.sort(values)[..., values.shape[-1] // 2]


def _edges(thumbnail: Image) -> Image:
    grey = cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY)
    return cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))


def _bands(ratio: Image) -> Image:
    """Each row's gain. An arm along a row can cover most of it, but leaves it uneven, which light does not."""
    ranked, count = np.sort(ratio), ratio.shape[1]
    low, middle, high = ranked[:, count // 8], ranked[:, count // 2], ranked[:, -1 - count // 8]
    usual = _median(middle)
    by_an_arm = (high - low > _UNEVEN) & (np.abs(middle - usual) > _UNEVEN / 2)
    return np.where(by_an_arm, np.clip(usual, low, high), middle)


def _light_gain(before: Image, after: Image) -> Image:
    """How much brighter each cell of each row is lit: bands across the rows, as from mains light, times a field."""
    height, columns = len(before), np.arange(_CELL // 2, before.shape[1], _CELL)
    ratio = cv2.LUT(after.take(columns, 1), _LOG) - cv2.LUT(before.take(columns, 1), _LOG)
    bands = _bands(ratio[:, :, 1])[:, None, None].repeat(ratio[0].size, 1).reshape(ratio.shape)
    coarse = cv2.resize(ratio - bands, (ratio.shape[1], max(1, height // _CELL)), interpolation=cv2.INTER_AREA)
    # Mirrored, or something small at the picture's edge would pass for light.
    smooth = cv2.medianBlur(cv2.copyMakeBorder(coarse, 2, 2, 2, 2, cv2.BORDER_REFLECT_101), 5)[2:-2, 2:-2]
    # Light changes colour much alike over the whole table. A patch that does so alone is a hand.
    level = smooth[:, :, 1:2]
    tint = _median((smooth - level).reshape(-1, 3).T)
    smooth = level + np.clip(smooth - level, tint - _LOCAL_TINT, tint + _LOCAL_TINT)
    field = cv2.resize(smooth, (ratio.shape[1], height), interpolation=cv2.INTER_LINEAR) + bands
    gain: Image = cv2.exp(field / _LOG_STEPS)
    return gain
