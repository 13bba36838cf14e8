"""Carries points from one picture of a board to another: by the board's art, or by a few landmarks."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from vision.errors import VisionError
from vision.images import Image, Point
from vision.registration import Pyramid, Tracker, project

Carry = Callable[[Sequence[Point]], list[Point]]

FEWEST_LANDMARKS = 4


def _rounded(points: Image) -> list[Point]:
    return [(round(x, 1), round(y, 1)) for x, y in points.tolist()]


def around(points: Sequence[Point]) -> list[Point]:
    """A generous outline for a board of which only the spaces are known."""
    hull = cv2.convexHull(np.array(points, np.float32)).reshape(-1, 2)
    middle = (hull.min(axis=0) + hull.max(axis=0)) / 2
    return _rounded(middle + (hull - middle) * 1.15)


def by_photo(source: Image, outline: Sequence[Point], target: Image) -> Carry | None:
    """None when the outlined board cannot be recognised in the target. It allows for the relief's parallax."""
    try:
        tracker = Tracker(source, outline)
    except VisionError:
        return None
    scale = target.shape[1] / source.shape[1]
    picture = Pyramid(target)
    placement = tracker.follow(picture, tracker.flat(np.diag([scale, scale, 1.0])))
    if placement is None:
        return None
    settled = tracker.follow(picture, placement) or placement
    return lambda points: _rounded(settled.to_frame(points))


def by_landmarks(pairs: Sequence[tuple[Point, Point]], extent: Sequence[Point]) -> Carry:
    """Each pair is a place in the source and the same place in the target. `extent` is what must be carried.

    Four landmarks fix the perspective. Each further one also bends the map near it, as a hill does.
    """
    if len(pairs) < FEWEST_LANDMARKS:
        raise VisionError(f"Match at least {FEWEST_LANDMARKS} places.")
    sources, targets = np.array(pairs, np.float64).transpose(1, 0, 2)
    for points in (sources, targets):
        spread = np.linalg.svd(points - points.mean(axis=0), compute_uv=False)
        if spread[1] <= 0.1 * spread[0]:
            raise VisionError("Those places lie in a line. Pick some on each side of the board.")
    homography, _ = cv2.findHomography(sources, targets)
    mismatch = VisionError("Those places do not match up. Check each pair, and pick them far apart.")
    if homography is None:
        raise mismatch
    depths = np.column_stack([[*extent, *sources], np.ones(len(extent) + len(sources))]) @ homography[2]
    depths *= np.sign(np.linalg.det(homography))  # negative where the map would be mirrored
    misses = targets - project(homography, sources)
    if depths.min() <= depths.max() / 6 or depths.max() <= 0 or np.abs(misses).max() > 0.15 * np.ptp(targets, 0).max():
        raise mismatch
    reach = np.ptp(sources, axis=0).max() / 4

    def pull(points: Image) -> Image:
        return np.asarray(np.exp(-0.5 * (np.linalg.norm(points[:, None] - sources, axis=2) / reach) ** 2))

    bends = np.linalg.solve(pull(sources) + 0.01 * np.eye(len(sources)), misses)
    return lambda points: _rounded(project(homography, points) + pull(np.array(points)) @ bends)
