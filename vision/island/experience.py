"""Learns during play how each figure looks in other lights and places, and keeps that with the calibration."""

import logging
import math
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from vision.images import Point
from vision.island.looks import Look, blended
from vision.island.network import CODE, WEIGHTS

LESSONS_FILE = Path("learned/figures.json")
_KEPT = 24  # lessons for each figure
_FADE = 0.9  # of its weight that a lesson keeps each time that the figure has a newer one
_BORNE_OUT, _CORRECTED = 0.2, 0.6  # a new lesson's weight, where the set-up photos together have 1
_MOST = 1.5  # weight of all lessons together, so that the set-up photos always count
_Level = Annotated[float, Field(ge=0, le=255)]
_Colour = tuple[_Level, _Level, _Level]
_log = logging.getLogger(__name__)


class _Lesson(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    at: Point  # in the empty photo
    weight: float = Field(gt=0, le=1)
    colour: _Colour
    paints: tuple[_Colour, _Colour]
    code: Annotated[list[Annotated[float, Field(ge=-1, le=1)]], Field(min_length=CODE, max_length=CODE)] | None


class _Lessons(BaseModel):
    version: Annotated[int, Field(ge=1, le=1)] = 1
    network: int  # a checksum of the weights: another network's codes mean nothing
    figures: dict[str, list[_Lesson]] = {}


class Experience:
    """Each figure's look: that of its set-up photos, moved towards what it has lately been seen to look like."""

    def __init__(self, taught: Mapping[str, Look]) -> None:
        self._taught = taught
        self.looks = dict(taught)
        self._kept = _Lessons(network=zlib.crc32(WEIGHTS.read_bytes()))
        self._path: Path | None = None

    def open(self, path: Path, writing: bool) -> None:
        """Takes up the lessons in a file. They are only a help, so a damaged file is passed over."""
        self._path = path if writing else None
        try:
            kept = _Lessons.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            return
        except (OSError, ValueError):
            _log.warning("%s cannot be read, so the figures are known from their photos alone.", path)
            return
        for name in self._taught:
            lessons = kept.figures.get(name, [])[-_KEPT:]
            if kept.network != self._kept.network:
                lessons = [lesson.model_copy(update={"code": None}) for lesson in lessons]
            self._use(name, lessons)

    def add(self, name: str, seen: Look, at: Point, corrected: bool = False) -> None:
        """Ignores a figure that has not moved since its last lesson, and one that is more like another figure."""
        lessons = self._kept.figures.get(name, [])
        if lessons and not corrected and self._near(name, lessons[-1], at):
            return
        if min(self._taught, key=lambda other: self._taught[other].distance(seen)) != name:
            return
        lesson = _Lesson(
            at=at,
            weight=_CORRECTED if corrected else _BORNE_OUT,
            colour=seen.colour.clip(0, 255).astype(float).round(1).tolist(),
            paints=seen.pair.clip(0, 255).astype(float).round(1).tolist(),
            code=None if seen.code is None else seen.code.astype(float).round(3).tolist(),
        )
        faded = [old.model_copy(update={"weight": old.weight * _FADE}) for old in lessons[1 - _KEPT :]]
        self._use(name, [*faded, lesson])
        self._save()

    def take_back(self, name: str, at: Point) -> None:
        """Forgets what was learned of a figure at a place where it has turned out to be misread."""
        lessons = self._kept.figures.get(name, [])
        if len(kept := [lesson for lesson in lessons if not self._near(name, lesson, at)]) < len(lessons):
            self._use(name, kept)
            self._save()

    def _near(self, name: str, lesson: _Lesson, at: Point) -> bool:
        return math.dist(lesson.at, at) < self._taught[name].base

    def _use(self, name: str, lessons: list[_Lesson]) -> None:
        self._kept.figures[name], taught = lessons, self._taught[name]
        looks = [
            Look(
                np.array(lesson.colour, np.float32),
                taught.base,
                np.array(lesson.paints, np.float32),
                None if lesson.code is None else np.array(lesson.code),
            )
            for lesson in lessons
        ]
        weights = [lesson.weight for lesson in lessons]
        self.looks[name] = blended([taught, *looks], [max(1, sum(weights) / _MOST), *weights])

    def _save(self) -> None:
        if self._path is None:
            return
        try:
            self._path.parent.mkdir(exist_ok=True)
            draft = self._path.with_suffix(".tmp")
            draft.write_text(self._kept.model_dump_json())
            draft.replace(self._path)
        except OSError as error:
            _log.warning("What was learned of the figures cannot be saved in %s: %s", self._path, error)
