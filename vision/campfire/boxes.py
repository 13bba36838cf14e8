"""Pieces as boxes in millimetres. Many at once are the rows of an array, so that they can be tried together."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.campfire import windows
from vision.campfire.camera_pose import CameraPose
from vision.campfire.windows import Window
from vision.images import Image

# The columns of a row. Z is the underside's height; LONG, WIDE and TALL are whole lengths.
X, Y, Z, TURN, LONG, WIDE, TALL, KIND = range(8)
LOG = 0  # the first kind; the others are cubes

# Corners, turned so that the camera sees the faces at +x, +y and the top.
CORNERS = [(x, y, z) for z in (0, 1) for y in (-0.5, 0.5) for x in (-0.5, 0.5)]
# Takes the terms in `seen_corners` to the x, y, z and 1 of each corner.
_PLACES = np.array(
    [(1, 0, 0, x, 0, 0, -y, 0, 0) for x, y, _ in CORNERS]
    + [(0, 1, 0, 0, x, y, 0, 0, 0) for x, y, _ in CORNERS]
    + [(0, 0, 1, 0, 0, 0, 0, z, 0) for *_, z in CORNERS]
    + [(0, 0, 0, 0, 0, 0, 0, 0, 1)] * 8
)
EDGES = np.array([(1, 3), (2, 3), (1, 5), (2, 6), (4, 5), (4, 6), (3, 7), (5, 7), (6, 7)])  # the outline's six first
FACES = np.array([(7, 5, 6, 4), (7, 5, 3, 1), (7, 6, 3, 2)])  # a corner, its two neighbours, its opposite
_EASED = 0.04  # of its width: a piece's edges are rounded, so it looks a little smaller than it stacks
_FINE = 4  # bits of a pixel's fraction in what is drawn


def seen_corners(rows: Image, camera: CameraPose) -> Image:
    """Column, row and depth, by corner, by box. NumPy is far quicker with the long axis last."""
    x, y, z, turn, long, wide, tall, _ = rows.T
    cos, sin = np.cos(turn), np.sin(turn)
    dx, dy, eased = camera.eye[0] - x, camera.eye[1] - y, wide * _EASED
    long = np.copysign(long - eased, dx * cos + dy * sin)
    wide = np.copysign(wide - eased, dy * cos - dx * sin)
    terms = x, y, z + eased / 2, long * cos, long * sin, wide * cos, wide * sin, tall - eased, np.ones(len(rows))
    seen: Image = (camera.matrix @ (_PLACES @ np.array(terms)).reshape(4, -1)).astype(np.float32)
    seen[:2] /= seen[2]
    return seen.reshape(3, 8, -1)


def corners(rows: Image, camera: CameraPose) -> Image:
    """Pixel and depth of each box's eight corners."""
    return seen_corners(rows, camera).T


def middles(rows: Image, camera: CameraPose) -> Image:
    """The pixel of each box's middle."""
    places = rows[:, :3].copy()
    places[:, 2] += rows[:, TALL] / 2
    return camera.project(places)[:, :2]


def slid(rows: Image, heights: Image | float, camera: CameraPose) -> Image:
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

    window: Window
    mask: Image
    depth: Image
    band: Image  # where its edges run

    def overlaps(self, other: "Sprite") -> bool:
        return windows.overlap(self.window, other.window)


def sprite(row: Image, camera: CameraPose, shape: tuple[int, ...]) -> Sprite:
    seen = corners(row[None], camera)[0]
    rows, columns = window = windows.around(seen[:, :2], 3, shape)
    seen[:, :2] -= (columns.start, rows.start)
    fine = np.rint(seen[:, :2] * 2**_FINE).astype(np.int32, order="C")
    mask, band = np.zeros((2, rows.stop - rows.start, columns.stop - columns.start), np.uint8)
    cv2.fillConvexPoly(mask, cv2.convexHull(fine), (1,), shift=_FINE)
    cv2.polylines(band, list(fine[EDGES]), False, (1,), 2, shift=_FINE)
    down, across = (np.arange(side, dtype=np.float32) for side in mask.shape)
    # A convex thing is entered at the furthest of the faces that look at the camera.
    depth = np.full(mask.shape, seen[:, 2].min(), np.float32)
    x, y, z = seen[7].tolist()
    for (ax, ay, az), (bx, by, bz) in (seen[FACES[:, 1:3]] - seen[7]).tolist():
        area = ax * by - ay * bx
        if abs(area) > 2 * max(map(abs, (ax, ay, bx, by, ax - bx, ay - by))):
            dx, dy = (az * by - ay * bz) / area, (ax * bz - az * bx) / area
            np.maximum(depth, dx * across + (dy * down + (z - dx * x - dy * y))[:, None], out=depth)
    return Sprite(window, mask > 0, np.minimum(depth, seen[:, 2].max()), band > 0)
