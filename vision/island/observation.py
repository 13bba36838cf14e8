"""What the camera reports about an island."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from vision.images import Point

Pose = Literal["standing", "fallen", "absent"]


@dataclass(frozen=True)
class Sighting:
    pose: Pose
    sure: bool = False
    space: str | None = None  # the space that it stands on; None when fallen, off every space, or without a map
    at: Point | None = None  # its middle in this frame
    on_board: Point | None = None  # its foot, or its middle when fallen, in pixels of the empty photo
    why: str | None = None  # the reason for a doubt, in an owner's words


@dataclass(frozen=True)
class Observation:
    blocked: bool = False  # a hand is in the way, or the board is lost
    lost: bool = False  # the board was not found in the picture
    figures: Mapping[str, Sighting] = field(default_factory=dict)
    slabs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # token kinds, for slabs seen clearly
    to_frame: tuple[float, ...] | None = None  # row-major homography from the empty photo to this frame
    marble: bool = False  # something rolled since the last observation
    toppled: frozenset[str] = frozenset()  # seen lying since the last observation, and stood up again


def in_frame(seen: Observation, point: Point) -> Point:
    """Where a point of the empty photo is in the observed frame."""
    if seen.to_frame is None:
        return point
    x, y, scale = (a * point[0] + b * point[1] + c for a, b, c in zip(*[iter(seen.to_frame)] * 3, strict=True))
    return x / scale, y / scale
