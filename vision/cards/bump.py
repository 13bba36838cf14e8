"""How the picture shifted when the camera was bumped."""

import cv2
import numpy as np

from vision.cards.outline import filled, grown
from vision.images import Image

_MOST = 0.12  # of a place's photo; a larger shift is for `camera_shift` to take out first
_STILL = 0.6  # pixels of a thumbnail


def _grey(photo: Image) -> Image:
    return cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY).astype(np.float32)


def _evened(photo: Image) -> Image:
    """The picture with its lighting taken out, since optical flow assumes constant brightness."""
    grey = _grey(photo)
    return cv2.convertScaleAbs(cv2.divide(grey, cv2.blur(grey, (25, 25)) + 8), alpha=128)


def _tracks(before: Image, after: Image, count: int) -> tuple[Image, Image] | None:
    """Corner points of the earlier picture, and where optical flow finds them in the later one."""
    points = cv2.goodFeaturesToTrack(_grey(before), count, 0.002, 10)
    if points is None or len(points) < 12:
        return None
    one, other = _evened(before), _evened(after)
    moved, found, _ = cv2.calcOpticalFlowPyrLK(one, other, points, points.copy(), winSize=(15, 15), maxLevel=3)
    kept = found.ravel() > 0
    return (points.reshape(-1, 2)[kept], moved.reshape(-1, 2)[kept]) if kept.sum() >= 12 else None


def place_shift(before: Image, after: Image) -> Image | None:
    """The small shift that carries most of a place's earlier photo onto the later one, if it is any shift at all."""
    if (tracks := _tracks(before, after, 120)) is None:
        return None
    warp, agreeing = cv2.estimateAffinePartial2D(*tracks, ransacReprojThreshold=0.7)
    if warp is None or agreeing.sum() < 12:
        return None
    corners = np.array([[(0, 0), before.shape[1::-1]]], np.float32)
    shift = np.abs(cv2.transform(corners, warp) - corners).max()
    return np.asarray(warp, np.float32) if 0.4 < shift < _MOST * max(before.shape) else None


def camera_shift(before: Image, after: Image, place: Image) -> Image | None:
    """The homography between two thumbnails of the whole table, if all of it moved, the place in this outline too."""
    if before.shape != after.shape or (tracks := _tracks(before, after, 150)) is None:
        return None
    starts, ends = tracks
    still = np.linalg.norm(ends - starts, axis=1) < _STILL
    if still.mean() > 0.15:
        return None
    shift, inliers = cv2.findHomography(starts, ends, cv2.RANSAC, _STILL)
    if shift is None or inliers.sum() < max(20, 0.3 * len(starts)):
        return None
    growth = cv2.contourArea(cv2.perspectiveTransform(place[None], shift)[0]) / cv2.contourArea(place)
    # A board that is pushed may have all the marks, but it leaves the table and the pile where they were.
    near = filled(grown(place, 0.3), before.shape)
    return shift if 0.7 < growth < 1.4 and carries_better(shift, before, after, near) else None


def carries_better(shift: Image, before: Image, after: Image, where: Image) -> bool:
    """Whether a homography explains a masked part of the later picture about as well as no movement does, or better."""
    then, now = _evened(before), _evened(after)
    carried = cv2.warpPerspective(then, shift, then.shape[::-1], now.copy(), borderMode=cv2.BORDER_TRANSPARENT)
    shifted, unshifted = (cv2.norm(picture, now, cv2.NORM_L1, where) for picture in (carried, then))
    return shifted < 1.05 * unshifted
