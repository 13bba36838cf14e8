"""Reads a recorded scene with the readers of the live camera, and gives an answer for each frame."""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from vision.campfire.reader import CampfireReader
from vision.cards.reader import CardReader
from vision.errors import VisionError
from vision.explain import Explanation
from vision.images import Image, load
from vision.island.lens_reader import open_scene

Answer = dict[str, object]


class _Reader(Protocol):
    def answer(self, image: Image) -> Answer: ...

    def explain(self) -> Explanation: ...


def _why(reason: str | None) -> Answer:
    return {"why": reason} if reason else {}


class _Island:
    def __init__(self, scene: Path, _warn: Callable[[str], None]) -> None:
        self._reader = open_scene(scene)
        self.explain = self._reader.explain

    def answer(self, image: Image) -> Answer:
        seen = self._reader.read(image)
        figures = {
            name: {"pose": figure.pose}
            | ({"space": figure.space} if figure.space else {})
            | ({"at": figure.at, "sure": figure.sure} if figure.at else {})
            | _why(figure.why)
            for name, figure in seen.figures.items()
        }
        slabs = {"slabs": seen.slabs} if self._reader.setup.slabs else {}
        return {"blocked": seen.blocked, "lost": seen.lost, "figures": figures, **slabs}


class _Campfire:
    def __init__(self, scene: Path, _warn: Callable[[str], None]) -> None:
        self._reader = CampfireReader.from_scene(scene)
        self.explain = self._reader.explain

    def answer(self, image: Image) -> Answer:
        seen = self._reader.read(image)
        fire = {"state": seen.state, "height_mm": seen.height_mm, "sure": seen.sure} | _why(seen.why)
        return {"blocked": seen.blocked, "lost": seen.lost, "fire": fire}


class _Cards:
    def __init__(self, scene: Path, warn: Callable[[str], None]) -> None:
        self._reader = CardReader.from_scene(scene)
        self.explain = self._reader.explain
        for reason in self._reader.refused:
            warn(reason)

    def answer(self, image: Image) -> Answer:
        seen = self._reader.read(image)
        return {"blocked": False, "card": {"name": seen.name, "sure": seen.sure} | _why(seen.why)}


_READERS: dict[str, Callable[[Path, Callable[[str], None]], _Reader]] = {
    "island": _Island,
    "campfire": _Campfire,
    "cards": _Cards,
}


@dataclass(frozen=True)
class Reading:
    """One frame of a scene, and what was made of it."""

    image: Image
    answer: Answer  # as `emberwatch observe` prints it
    explain: Callable[[], Explanation]  # valid until the next frame is read


def kind_of(scene: Path) -> str:
    path = scene / "setup.json"
    try:
        setup = json.loads(path.read_bytes())
    except OSError as error:
        raise VisionError(f"Cannot read {path}: {error.strerror}.") from error
    except ValueError as error:
        raise VisionError(f"{path} is not JSON: {error}.") from error
    kind = setup.get("kind") if isinstance(setup, dict) else None
    if not isinstance(kind, str) or kind not in _READERS:
        raise VisionError(f"{path} is of kind {kind!r}. The kinds that can be read are: {', '.join(_READERS)}.")
    return kind


def read_scene(scene: Path, warn: Callable[[str], None]) -> Iterator[Reading]:
    """The frames in order of their names. `warn` is told of set-up photos that had to be left out."""
    reader = _READERS[kind_of(scene)](scene, warn)
    frames = sorted(scene.glob("frames/[!.]*.jpg"))
    if not frames:
        raise VisionError(f"There are no .jpg frames in {scene / 'frames'}.")
    for path in frames:
        try:
            image = load(path)
            began = time.process_time()
            answer = reader.answer(image)
        except VisionError as error:
            raise VisionError(f"{path.name}: {error}") from error
        cpu_ms = round(1000 * (time.process_time() - began), 1)
        yield Reading(image, {"frame": path.name, **answer, "cpu_ms": cpu_ms}, reader.explain)
