"""Pieces as boxes in millimetres. Many at once are the rows of an array, so that they can be tried together."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.campfire.camera import Camera
from vision.images import Image

# The columns of a row. Z is the underside's height; LONG, WIDE and TALL are whole lengths.
X, Y, Z, TURN, LONG, WIDE, TALL, KIND = range(8)
LOG = 0  # the first kind; the others are cubes

# Corners, turned so that the camera sees the faces at +x, +y and the top.
_CORNERS = np.array([(x, y, z) for z in (0, 1) for y in (-0.5, 0.5) for x in (-0.5, 0.5)])
EDGES = np.array([(1, 3), (2, 3), (1, 5), (2, 6), (4, 5), (4, 6), (3, 7), (5, 7), (6, 7)])  # the outline's six first
FACES = np.array([(7, 5, 6, 4), (7, 5, 3, 1), (7, 6, 3, 2)])  # a corner, its two neighbours, its opposite
_EASED = 0.04  # of its width: a piece's edges are rounded, so it looks a little smaller than it stacks
_FINE = 4  # bits of a pixel's fraction in what is drawn


def corners(rows: Image, camera: Camera) -> Image:
    """Pixel and depth of each box's eight corners."""
    cos, sin = np.cos(rows[:, TURN]), np.sin(rows[:, TURN])
    dx, dy = camera.eye[0] - rows[:, X], camera.eye[1] - rows[:, Y]
    eased = rows[:, WIDE] * _EASED
    long = np.copysign(rows[:, LONG] - eased, dx * cos + dy * sin)
    wide = np.copysign(rows[:, WIDE] - eased, dy * cos - dx * sin)
    axes = np.zeros((len(rows), 3, 3))
    axes[:, 0, 0], axes[:, 0, 1], axes[:, 1, 0], axes[:, 1, 1] = long * cos, long * sin, -wide * sin, wide * cos
    axes[:, 2, 2] = rows[:, TALL] - eased
    places = _CORNERS @ axes + rows[:, None, :3]
    places[..., 2] += eased[:, None] / 2
    return camera.project(places)


def middles(rows: Image, camera: Camera) -> Image:
    """The pixel of each box's middle."""
    places = rows[:, :3].copy()
    places[:, 2] += rows[:, TALL] / 2
    return camera.project(places)[:, :2]


def slid(rows: Image, heights: Image | float, camera: Camera) -> Image:
    """The boxes moved along their lines of sight, until their undersides are at these heights."""
    moved = rows.copy()
    moved[:, :2] = camera.at_height(middles(rows, camera), heights + rows[:, TALL] / 2)[:, :2]
    moved[:, Z] = heights
    return moved


def spots(rows: Image, shares: Image) -> Image:
    """Places under each box, given as shares of its length and width from its middle."""
    cos, sin = np.cos(rows[:, TURN, None]), np.sin(rows[:, TURN, None])
    along, across = shares[:, 0] * rows[:, LONG, None], shares[:, 1] * rows[:, WIDE, None]
    return np.stack([rows[:, X, None] + along * cos - across * sin, rows[:, Y, None] + along * sin + across * cos], -1)


def outside(places: Image, rows: Image) -> Image:
    """How far each place lies outside each box, seen from above. The boxes are the last axis."""
    dx, dy = places[..., 0, None] - rows[:, X], places[..., 1, None] - rows[:, Y]
    cos, sin = np.cos(rows[:, TURN]), np.sin(rows[:, TURN])
    return np.asarray(
        np.maximum(np.abs(dx * cos + dy * sin) - rows[:, LONG] / 2, np.abs(dy * cos - dx * sin) - rows[:, WIDE] / 2)
    )


@dataclass(frozen=True)
class Sprite:
    """A box as the camera sees it, within a window of the view."""

    window: tuple[slice, slice]
    mask: Image
    depth: Image
    band: Image  # where its edges run

    def overlaps(self, other: "Sprite") -> bool:
        return all(a.start < b.stop and b.start < a.stop for a, b in zip(self.window, other.window, strict=True))


def sprite(row: Image, camera: Camera, shape: tuple[int, ...]) -> Sprite:
    seen = corners(row[None], camera)[0]
    left, top = np.clip(seen[:, :2].min(0) - 3, 0, (shape[1] - 1, shape[0] - 1)).astype(int)
    right, bottom = np.clip(seen[:, :2].max(0) + 4, (left + 1, top + 1), (shape[1], shape[0])).astype(int)
    points = seen[:, :2] - (left, top)
    fine = np.rint(points * 2**_FINE).astype(np.int32)
    mask, band = np.zeros((2, bottom - top, right - left), np.uint8)
    cv2.fillConvexPoly(mask, cv2.convexHull(fine), (1,), shift=_FINE)
    cv2.polylines(band, list(fine[EDGES]), False, (1,), 2, shift=_FINE)
    rows, columns = np.ogrid[: bottom - top, : right - left]
    # A convex thing is entered at the furthest of the faces that look at the camera.
    depth = np.full(mask.shape, seen[:, 2].min(), np.float32)
    for face in FACES[:, :3]:
        plane = np.column_stack([points[face], np.ones(3)])
        if abs(np.linalg.det(plane)) > 2 * np.ptp(points[face], axis=0).max():
            dx, dy, level = np.linalg.solve(plane, seen[face, 2])
            np.maximum(depth, dx * columns + dy * rows + level, out=depth, casting="unsafe")
    window = slice(top, bottom), slice(left, right)
    return Sprite(window, mask > 0, np.minimum(depth, seen[:, 2].max()), band > 0)
