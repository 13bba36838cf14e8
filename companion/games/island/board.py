"""A map of an island: its spaces, the links between them, and what each space is."""

import math
import statistics
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

Point = tuple[float, float]
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=24)]
_Modern = Literal["helipad", "ladder", "heart", "river_end"]
_Classic = Literal["start", "dark", "pit", "water", "altar", "summit", "dock"]
Mark = Literal[_Modern, _Classic, "bridge", "unseen", "doubtful"]  # doubtful: not yet checked against the real board

MAX_SPACES = 2000
MAX_LINKS = 4000
MAX_SLABS = 200


class _Fixed(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Space(_Fixed):
    """A place on a trail where a figure can stand."""

    at: Point
    marks: tuple[Mark, ...] = ()  # "heart": the Heart's slab is reached from here
    cave: int | None = Field(None, ge=1, le=6)
    slab: Label | None = None  # the treasure slab that is reached from here
    snapshot: Label | None = None  # the colour of its snapshot cards
    pit: Label | None = None  # where a figure that is hit here goes, in the 1986 game

    @property
    def unstable(self) -> bool:
        return "bridge" in self.marks or "ladder" in self.marks


class Board(_Fixed):
    """A map of an island. Points are pixels of the photo that the map was drawn on."""

    spaces: dict[Label, Space] = Field(min_length=1, max_length=MAX_SPACES)
    links: tuple[tuple[Label, Label], ...] = Field((), max_length=MAX_LINKS)
    slabs: dict[Label, Point] = Field({}, max_length=MAX_SLABS)
    copter: Point | None = None  # where the Hello-copter lands

    @model_validator(mode="after")
    def _refer_to_known_places(self) -> Self:
        for a, b in self.links:
            for end in (a, b):
                if end not in self.spaces:
                    raise ValueError(f"the link from {a} to {b} names {end}, which is not a space")
            if a == b:
                raise ValueError(f"space {a} is linked to itself")
        for name, space in self.spaces.items():
            if space.slab is not None and space.slab not in self.slabs:
                raise ValueError(f"space {name} names the slab {space.slab}, which is not on the map")
            if space.pit is not None and space.pit not in self.spaces:
                raise ValueError(f"space {name} is served by the pit {space.pit}, which is not on the map")
        return self

    @cached_property
    def neighbours(self) -> dict[str, tuple[str, ...]]:
        found: dict[str, set[str]] = {name: set() for name in self.spaces}
        for a, b in self.links:
            found[a].add(b)
            found[b].add(a)
        return {name: tuple(sorted(others)) for name, others in found.items()}

    @cached_property
    def caves(self) -> tuple[str, ...]:
        return tuple(name for name, space in self.spaces.items() if space.cave)

    @cached_property
    def helipad(self) -> str | None:
        return next(iter(self.marked("helipad")), None)

    @cached_property
    def step(self) -> float:
        """The usual distance between two linked spaces."""
        lengths = [math.dist(self.spaces[a].at, self.spaces[b].at) for a, b in self.links]
        return statistics.median(lengths) if lengths else 0.0

    def marked(self, mark: Mark) -> list[str]:
        return [name for name, space in self.spaces.items() if mark in space.marks]
