"""What differs between two still photos of a place, once the light and a bump of the camera are allowed for."""

import math

import cv2
import numpy as np

from vision.cards.outline import filled, grown
from vision.images import Image

_LEAST = 20.0  # grey levels
_NEAR = np.ones((3, 3), np.uint8)
_RIM = 7  # pixels along the edge of what is watched
_FINGER = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
_BUMP = 0.12  # of the photo's size; a camera that moved further has to be calibrated again


class Change:
    """`zone` is a mask of what is watched: the place, and a little of the table around it."""

    def __init__(self, before: Image, after: Image, zone: Image) -> None:
        self._zone = zone
        self._rim = zone - cv2.erode(zone, np.ones((2 * _RIM + 1, 2 * _RIM + 1)), borderValue=(0,))
        self._warp: Image = np.eye(2, 3, dtype=np.float32)
        before, after = (cv2.GaussianBlur(photo, (3, 3), 0.8).astype(np.float32) for photo in (before, after))
        self._gap, self.mask = _differing(before, after, zone)
        if self.mask.any() and (warp := _bump(before, after, self._rim)) is not None:
            size = before.shape[1::-1]
            shared = zone & cv2.warpAffine(np.ones_like(zone), warp, size, flags=cv2.INTER_NEAREST)
            gap, mask = _differing(cv2.warpAffine(before, warp, size, borderMode=cv2.BORDER_REPLICATE), after, shared)
            if mask.sum() < 0.9 * self.mask.sum():
                self._warp, self._gap, self.mask = warp, gap, mask

    def carried(self, corners: Image) -> Image:
        """Where corners in the earlier photo are in the later one."""
        return np.asarray(cv2.transform(corners[None], self._warp)[0])

    def within(self, region: Image) -> int:
        """How many pixels of a region changed."""
        return cv2.countNonZero(self.mask & region)

    def reaching_in(self, cards: list[Image]) -> Image:
        """A mask of what comes in over the edge, as a hand does, and is none of these cards."""
        mask = self.mask.copy()
        for corners in cards:
            mask[filled(grown(corners, 0.12), mask.shape) > 0] = 0
        count, blobs = cv2.connectedComponents(cv2.morphologyEx(mask, cv2.MORPH_OPEN, _FINGER))
        hands = np.zeros_like(mask)
        if count > 1:
            # A shadow or a gleam comes in over the edge too, but it has no sharp outline.
            sharp = cv2.morphologyEx(self._gap, cv2.MORPH_GRADIENT, _NEAR) > 0.7 * _LEAST
            for label in np.unique(blobs[(self._rim > 0) & (blobs > 0)]):
                blob = (blobs == label).view(np.uint8)
                edge = (cv2.morphologyEx(blob, cv2.MORPH_GRADIENT, _NEAR) & self._zone) > 0
                if not edge.any() or sharp[edge].mean() > 0.35 or blob.sum() > 0.6 * self._zone.sum():
                    hands |= blob
        return hands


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
    return cv2.merge([(field * math.exp(slope[0] + shade)).astype(np.float32) for shade in tint])


def _differing(before: Image, after: Image, zone: Image) -> tuple[Image, Image]:
    gain = _gain(before, after, zone)
    # The darker photo is brightened and clipped, as the camera would have clipped it.
    one, other = np.minimum(before * np.maximum(gain, 1), 255), np.minimum(after / np.minimum(gain, 1), 255)
    edges = cv2.min(*(cv2.morphologyEx(photo, cv2.MORPH_GRADIENT, _NEAR) for photo in (one, other)))
    blue, green, red = cv2.split(np.abs(one - other) - 0.3 * edges)
    gap = cv2.max(cv2.max(cv2.max(blue, green), red), np.zeros_like(red))
    mask = (gap > _LEAST).view(np.uint8) & zone
    return gap, mask & (cv2.boxFilter(mask, -1, (3, 3), normalize=False) >= 4)


def _bump(before: Image, after: Image, rim: Image) -> Image | None:
    """The shift that carries most of the earlier photo onto the later one, if it is any shift at all."""
    one, other = (cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY) for photo in (before, after))
    points = cv2.goodFeaturesToTrack(one, 120, 0.002, 10)
    if points is None or len(points) < 12:
        return None
    # Brightness is evened out, since the tracker takes it to be constant.
    one, other = (cv2.convertScaleAbs(g / (cv2.blur(g, (25, 25)) + 8), alpha=128) for g in (one, other))
    moved, found, _ = cv2.calcOpticalFlowPyrLK(one, other, points, points.copy(), winSize=(15, 15), maxLevel=3)
    if found.sum() < 12:
        return None
    warp, agreeing = cv2.estimateAffinePartial2D(points[found > 0], moved[found > 0], ransacReprojThreshold=0.7)
    if warp is None or agreeing.sum() < 12:
        return None
    corners = np.array([[(0, 0), rim.shape[::-1]]], np.float32)
    shift = np.abs(cv2.transform(corners, warp) - corners).max()
    return np.asarray(warp, np.float32) if 0.4 < shift < _BUMP * max(rim.shape) else None
