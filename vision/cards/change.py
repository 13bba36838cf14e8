"""What differs between two still photos of a place, once the light and a bump of the camera are allowed for."""

import math
from functools import cached_property

import cv2
import numpy as np

from vision.cards.bump import place_shift
from vision.cards.outline import filled, grown
from vision.images import Image

_LEAST = 20.0  # grey levels
_NEAR = np.ones((3, 3), np.uint8)
_GRAIN = (13, 13)
_FINGERTIP = 200  # pixels
_RIM = 7  # pixels along the edge of what is watched
_FINGER = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
_SLIP = 4  # pixels by which a card may be pushed by one that lands on it


class Change:
    """The pixels that differ between two photos of a place. `zone` masks the place and a little table round it."""

    def __init__(self, before: Image, after: Image, zone: Image) -> None:
        self._zone = zone
        self._rim = zone - cv2.erode(zone, np.ones((2 * _RIM + 1, 2 * _RIM + 1)), borderValue=(0,))
        self._warp: Image = np.eye(2, 3, dtype=np.float32)
        before, after = (cv2.GaussianBlur(photo, (3, 3), 0.8).astype(np.float32) for photo in (before, after))
        self._photos = _relit(before, after, zone)
        self._gap = _gap(*self._photos)
        # Only the table around the place can tell a bumped camera from a pile that was pushed.
        stirred = self._stirred(self._gap)
        if stirred > 0.01 and (warp := place_shift(before, after)) is not None:
            carried = cv2.warpAffine(before, warp, before.shape[1::-1], after.copy(), borderMode=cv2.BORDER_TRANSPARENT)
            photos = _relit(carried, after, zone)
            shared = cv2.warpAffine(np.ones_like(zone), warp, before.shape[1::-1], flags=cv2.INTER_NEAREST)
            gap = _gap(*photos) * cv2.erode(shared, _NEAR)
            if self._stirred(gap) < 0.5 * stirred:
                self._warp, self._photos, self._gap = warp, photos, gap
        mask = (self._gap > _LEAST).view(np.uint8) & zone
        self.mask: Image = mask & (cv2.boxFilter(mask, -1, (3, 3), normalize=False) >= 4)

    @cached_property
    def solid(self) -> Image:
        """The mask without what is only shadow or glare, through which the same grain and print still show."""
        greys = (cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY) for photo in self._photos)
        one, other = (cv2.subtract(grey, cv2.blur(grey, (7, 7))) for grey in greys)
        shared, first, second = (cv2.blur(a * b, _GRAIN) for a, b in ((one, other), (one, one), (other, other)))
        return np.asarray(self.mask & (shared < 0.65 * np.sqrt(np.abs(first * second)) + 0.05))

    def carried(self, corners: Image) -> Image:
        """Where corners in the earlier photo are in the later one."""
        return np.asarray(cv2.transform(corners[None], self._warp)[0])

    def within(self, region: Image) -> int:
        """How many pixels of a region changed."""
        return int(np.count_nonzero(self.mask & region))

    def share(self, region: Image) -> float:
        return self.within(region) / max(30, cv2.countNonZero(region))

    def replaced(self, region: Image) -> int:
        """How many pixels of a region show something else, and not just other light."""
        return int(np.count_nonzero(self.solid & region))

    def slipped(self, region: Image) -> bool:
        """Whether what was in a region is still there, a few pixels aside."""
        x, y, width, height = cv2.boundingRect(region)
        before, inside = self._photos[0][y : y + height, x : x + width], region[y : y + height, x : x + width]
        after = cv2.copyMakeBorder(self._photos[1], _SLIP, _SLIP, _SLIP, _SLIP, cv2.BORDER_REPLICATE)
        after = after[y : y + height + 2 * _SLIP, x : x + width + 2 * _SLIP]
        errors = {
            (down, across): cv2.norm(before, after[down : down + height, across : across + width], cv2.NORM_L1, inside)
            for down in range(2 * _SLIP + 1)
            for across in range(2 * _SLIP + 1)
        }
        down, across = min(errors, key=lambda shift: errors[shift])
        gap = _gap(before, after[down : down + height, across : across + width])
        return bool((gap[inside > 0] > _LEAST).mean() < 0.08)

    def brought_something(self) -> bool:
        """Whether what changed is a thing that has come, and not a shadow or a thing that has gone."""
        mask = cv2.morphologyEx(self.solid, cv2.MORPH_OPEN, _FINGER)
        if cv2.countNonZero(mask) < 0.025 * cv2.countNonZero(self._zone) or not self._sharp(mask, self._zone):
            return False
        before, after = (
            cv2.norm(cv2.morphologyEx(p, cv2.MORPH_GRADIENT, _NEAR), cv2.NORM_L1, mask) for p in self._photos
        )
        return after > 0.6 * before

    def reaching_in(self, cards: list[Image]) -> Image:
        """A mask of what comes in over the edge, as a hand does, and is none of these cards."""
        table = self._zone.copy()
        for corners in cards:
            table[filled(grown(corners, 0.12), table.shape) > 0] = 0
        # Where an arm is cut off by a card or by the zone's edge, it has no outline of its own to judge.
        mask: Image = self.solid & table
        inside = cv2.erode(table, _FINGER, borderValue=(0,))
        hands = np.zeros_like(mask)
        if (mask & self._rim).any():
            blobs = cv2.connectedComponents(cv2.morphologyEx(mask, cv2.MORPH_OPEN, _FINGER))[1]
            for label in np.unique(blobs[(self._rim > 0) & (blobs > 0)]):
                blob = (blobs == label).view(np.uint8)
                if blob.sum() > 0.6 * self._zone.sum() or (blob.sum() > _FINGERTIP and self._sharp(blob, inside)):
                    hands |= blob
        return hands

    def _sharp(self, blob: Image, where: Image) -> bool:
        """Whether a patch has a sharp outline, as an object has and a shadow or a gleam has not."""
        edge: Image = cv2.morphologyEx(blob, cv2.MORPH_GRADIENT, _NEAR) & where
        steep = cv2.morphologyEx(self._gap, cv2.MORPH_GRADIENT, _NEAR) > 0.7 * _LEAST
        return bool(np.count_nonzero(steep[edge > 0]) > 0.35 * np.count_nonzero(edge))

    def _stirred(self, gap: Image) -> float:
        return float((gap[self._rim > 0] > 0.3 * _LEAST).mean())


def _gain(before: Image, after: Image, zone: Image) -> Image:
    """How much brighter each pixel is lit: a tint, times a slope across the place."""
    step = 6
    rows, columns = np.nonzero(zone[::step, ::step])
    ratio = np.log((after[::step, ::step] + 4) / (before[::step, ::step] + 4))[rows, columns]
    tint = np.median(ratio, axis=0)
    basis = np.stack([np.ones(len(rows)), columns * step, rows * step], axis=1)
    slope = np.zeros(3)
    for tolerance in (0.15, 0.08, 0.04):
        weight = 1 / (1 + (np.abs(ratio - tint - (basis @ slope)[:, None]).max(axis=1) / tolerance) ** 4)
        slope = np.linalg.lstsq(basis * weight[:, None], (ratio - tint).mean(axis=1) * weight, rcond=None)[0]
    field = np.outer(np.exp(slope[2] * np.arange(zone.shape[0])), np.exp(slope[1] * np.arange(zone.shape[1])))
    return np.dstack([(field * math.exp(slope[0] + shade)).astype(np.float32) for shade in tint])


def _relit(before: Image, after: Image, zone: Image) -> tuple[Image, Image]:
    """The darker photo is brightened and clipped, as the camera would have clipped it."""
    gain = _gain(before, after, zone)
    return np.minimum(before * np.maximum(gain, 1), 255), np.minimum(after / np.minimum(gain, 1), 255)


def _gap(one: Image, other: Image) -> Image:
    """Edges shimmer with the least tremor of the camera. Only those in both photos are excused."""
    edges = cv2.min(*(cv2.morphologyEx(photo, cv2.MORPH_GRADIENT, _NEAR) for photo in (one, other)))
    blue, green, red = cv2.split(cv2.scaleAdd(edges, -0.3, cv2.absdiff(one, other)))
    return np.asarray(np.maximum(cv2.max(cv2.max(blue, green), red), 0))
