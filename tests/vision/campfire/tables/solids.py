"""Boxes at any tilt, and how logs and cubes come to rest. Millimetres from the card's middle, z upwards."""

import itertools
import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

_SIGNS = np.array(list(itertools.product((-1, 1), repeat=3)))


@dataclass(frozen=True, eq=False)
class Solid:
    kind: str
    middle: np.ndarray
    half: np.ndarray
    turn: float = 0
    tilt: float = 0  # its far end is raised by this angle
    tint: float = 1

    @property
    def axes(self):
        return (cv2.Rodrigues((0, 0, float(self.turn)))[0] @ cv2.Rodrigues((0, -float(self.tilt), 0))[0]).T

    @property
    def corners(self):
        return self.middle + (_SIGNS * self.half) @ self.axes

    @property
    def top(self):
        return self.middle[2] + self.half[2]

    @property
    def bottom(self):
        return self.middle[2] - self.half[2]

    @property
    def footprint(self):
        return cv2.convexHull(self.corners[:, :2].astype(np.float32))

    def at(self, x, y, bottom):
        return replace(self, middle=np.array([x, y, bottom + self.half[2]]))

    def shared(self, other):
        """The outline that both cover, seen from above."""
        area, outline = cv2.intersectConvexConvex(self.footprint, other.footprint)
        return outline if area > 0.01 else None

    def hit(self, origins, rays):
        """How far along each ray it is met, or infinity. Coordinates are the first axis."""
        axes = self.axes.astype(np.float32)
        start, step = axes @ (origins - self.middle[:, None].astype(np.float32)), axes @ rays + np.float32(1e-9)
        middle, spread = -start / step, np.abs(self.half[:, None].astype(np.float32) / step)
        near, far = (middle - spread).max(0), (middle + spread).min(0)
        return np.where((near < far) & (near > 0), near, np.inf)

    def normals(self, places, bevel=0.5):
        local = self.axes @ (places - self.middle[:, None])
        outward = self.axes.T @ (np.sign(local) * np.maximum(np.abs(local) - self.half[:, None] + bevel, 0))
        return outward / (np.linalg.norm(outward, axis=0) + 1e-9)


def lowered(solid, fire):
    """Let down onto the fire, or None if it would not balance there."""
    under = [(other.top, outline) for other in fire if (outline := solid.shared(other)) is not None]
    if not under:
        return None
    height = max(top for top, _ in under)
    bearing = cv2.convexHull(np.vstack([outline for top, outline in under if top > height - 0.01]))
    balanced = cv2.pointPolygonTest(bearing, solid.middle[:2].tolist(), True) > 1.2
    return solid.at(*solid.middle[:2], height) if balanced else None


def uncovered(fire):
    """The pieces that carry nothing and are not on the card, highest first."""
    above = lambda piece: (other for other in fire if other.bottom > piece.bottom + 1)  # noqa: E731
    free = [piece for piece in fire if piece.bottom > 1 and all(piece.shared(o) is None for o in above(piece))]
    return sorted(free, key=lambda piece: -piece.top)


def leaning(log, toward, base):
    """A log with one end on the card, and the other on the fire's lowest layer."""
    tilt, way = 0.42, np.array([math.cos(toward), math.sin(toward)])
    reach = max((piece.corners[:, :2] @ way).max() for piece in base)
    height = log.half[0] * math.sin(tilt) + log.half[2] * math.cos(tilt)
    return replace(
        log, middle=np.array([*way * (reach + 0.45 * log.half[0]), height]), turn=toward + math.pi, tilt=tilt
    )
