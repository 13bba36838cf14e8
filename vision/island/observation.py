"""What the camera reports about an island."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from vision.images import Point

Pose = Literal["standing", "fallen", "absent"]
Timed = tuple[float, float, float]  # the camera's clock in seconds, and a point of the empty photo


@dataclass(frozen=True)
class Sighting:
    """How one figure looks to the camera."""

    pose: Pose
    sure: bool = False
    space: str | None = None  # the space that it stands on; None when fallen, off every space, or without a map
    at: Point | None = None  # its middle in this frame
    on_board: Point | None = None  # its foot, or its middle when fallen, in pixels of the empty photo
    why: str | None = None  # the reason for a doubt, in an owner's words


@dataclass(frozen=True)
class Glimpse:
    """What can be seen of one slab."""

    there: tuple[str, ...] = ()  # the kinds of the tokens that can be seen
    hidden: tuple[str, ...] = ()  # of those that may or may not still be there; "unknown" for one never seen
    places: tuple[tuple[str, float, float], ...] = ()  # the kind and offset from its middle of each hidden or gone


@dataclass(frozen=True)
class Reach:
    """One visit of an arm to the board."""

    side: float  # where it came from, in degrees round the middle of the picture of the board
    path: tuple[Timed, ...]  # of its fingertips


@dataclass(frozen=True)
class Passing:
    """The figures that were plainly seen in one frame between two readings."""

    at: float
    figures: Mapping[str, Sighting]


@dataclass(frozen=True)
class Observation:
    """One reading of an island at rest, with what the video showed since the reading before."""

    blocked: bool = False  # a hand is in the way, or the board is lost
    lost: bool = False  # the board was not found in the picture
    figures: Mapping[str, Sighting] = field(default_factory=dict)
    slabs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # token kinds, for slabs seen clearly
    to_frame: tuple[float, ...] | None = None  # row-major homography from the empty photo to this frame
    marble: bool = False  # something rolled since the last observation
    toppled: frozenset[str] = frozenset()  # seen lying since the last observation, and stood up again
    glimpses: Mapping[str, Glimpse] = field(default_factory=dict)  # every slab, even if partly hidden
    reaches: tuple[Reach, ...] = ()  # since the last observation, in order
    rolls: tuple[Timed, ...] = ()  # where marbles were seen rolling
    passing: tuple[Passing, ...] = ()  # just before a marble rolled, and while a figure lay; in order
    struck: frozenset[str] = frozenset()  # seem to stand, but a marble has changed their outline


def in_frame(seen: Observation, point: Point) -> Point:
    """Where a point of the empty photo is in the observed frame."""
    if seen.to_frame is None:
        return point
    x, y, scale = (a * point[0] + b * point[1] + c for a, b, c in zip(*[iter(seen.to_frame)] * 3, strict=True))
    return x / scale, y / scale
