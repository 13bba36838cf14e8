"""The practice campfire's logs and cubes, and where one can rest. Millimetres from the card's middle, z upwards."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import cv2
import numpy as np

from vision.images import Image

Kind = Literal["log", "red", "yellow", "rain"]
Place = tuple[float, float, float]

SIDE, LOG_LENGTH = 8.0, 28.0  # drawn sizes, not measured from the real game


@dataclass(frozen=True)
class Block:
    """One log or cube."""

    kind: Kind
    x: float
    y: float
    z: float = 0  # of its underside
    turn: float = 0  # radians
    tint: float = 1  # no two pieces of wood are quite alike

    @property
    def top(self) -> float:
        return self.z + SIDE

    @cached_property
    def footprint(self) -> Image:
        """Its corners from above, anticlockwise."""
        along = np.array([math.cos(self.turn), math.sin(self.turn)])
        across = np.array([-along[1], along[0]]) * SIDE / 2
        along *= (LOG_LENGTH if self.kind == "log" else SIDE) / 2
        corners = np.array([along + across, across - along, -along - across, along - across])
        return np.asarray(corners + np.array([self.x, self.y]), np.float32)

    @cached_property
    def corners(self) -> Image:
        """The lower four, then the upper four."""
        return np.vstack([np.column_stack([self.footprint, np.full(4, z)]) for z in (self.z, self.top)])

    def moved(self, by: Place) -> "Block":
        return replace(self, x=self.x + by[0], y=self.y + by[1], z=self.z + by[2])

    def shared(self, other: "Block") -> Image | None:
        """The outline that both cover, seen from above."""
        if math.hypot(self.x - other.x, self.y - other.y) > LOG_LENGTH + SIDE:
            return None
        area, outline = cv2.intersectConvexConvex(self.footprint, other.footprint)
        return outline if area > 0.01 else None

    def clearance(self, outline: Image) -> float:
        """How far its middle lies inside an outline."""
        return cv2.pointPolygonTest(outline, (self.x, self.y), True)


def starting_logs() -> list[Block]:
    return [Block("log", 0, row * (SIDE + 0.8), tint=1 + 0.05 * row) for row in (-1, 0, 1)]


def lowered(block: Block, fire: Sequence[Block]) -> Block | None:
    """The block let down onto the fire, or None if it would not balance there."""
    under = [(other.top, outline) for other in fire if (outline := block.shared(other)) is not None]
    if not under:
        return None
    height = max(top for top, _ in under)
    bearing = cv2.convexHull(np.vstack([outline for top, outline in under if top > height - 0.01]))
    return replace(block, z=height) if block.clearance(bearing) > 2 else None


def uncovered(fire: Sequence[Block]) -> list[Block]:
    """The pieces that carry nothing and are not starting logs, highest first."""
    free = [b for b in fire if b.z > 0 and not any(o.z > b.z and b.shared(o) is not None for o in fire)]
    return sorted(free, key=lambda block: -block.z)
