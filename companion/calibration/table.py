"""What is known about the table in view."""

import math
import statistics
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, RootModel

from companion.camera import Places
from companion.games.island.board import Board, Point
from companion.storage.files import read_model
from vision.campfire.setup import CampfireSetup
from vision.island.setup import IslandSetup

_SPACES_ACROSS = 18  # roughly; it only scales "the figure has moved" when there is no map
_Setup = RootModel[Annotated[IslandSetup | CampfireSetup, Field(discriminator="kind")]]


@dataclass(frozen=True)
class Table:
    """What the camera and the referee need of a calibration, or of the practice table."""

    scene: Path | None = None
    board: Board | None = None
    photo: Path | None = None
    places: Places | None = None
    figures: tuple[str, ...] = ()
    step: float = 1  # in pixels: from one space to the next, or about a log's length
    sees_tokens: bool = False
    lock_camera: bool = False
    fault: str | None = None  # why the saved calibration cannot be used
    outline: tuple[Point, ...] = ()  # the island's corners in `photo`

    @classmethod
    def read(
        cls, scene: Path | None, board: Board | None = None, photo: Path | None = None, places: Places | None = None
    ) -> Self:
        if scene is None:
            return cls(None, board, photo, places)
        setup = read_model(_Setup, scene / "setup.json").root
        if isinstance(setup, CampfireSetup):
            return cls(scene, places=places, step=math.dist(*setup.card[:2]) / 3)
        links = [math.dist(setup.spaces[a], setup.spaces[b]) for a, b in setup.links]
        step = statistics.median(links) if links else math.dist(*setup.outline[:2]) / _SPACES_ACROSS
        sees_tokens = bool(setup.slabs and setup.tokens)
        return cls(scene, board, photo, places, tuple(setup.figures), step, sees_tokens, outline=tuple(setup.outline))
