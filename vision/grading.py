"""Grades a reader's answers against a scene's labels: right, asked or wrong."""

import math
import statistics
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Literal

from vision.errors import VisionError
from vision.island.setup import IslandSetup
from vision.labels import FigureLabel, Label, read_labels
from vision.observing import kind_of, read_scene
from vision.scene import read_setup

Grade = Literal["right", "asked", "wrong"]
Said = Mapping[str, Any]

_FIGURE_IN_SIGHT, _PIECE_IN_SIGHT = 0.6, 0.3  # with less of it showing, a reader need not find it
_SAME_SPACE = 0.55  # of the distance between two spaces: any closer than this lie under one figure's base
_SPACES_ACROSS = 18  # gives that distance on a board with no map


@dataclass(frozen=True)
class Graded:
    """One reading of one figure, fire or card."""

    frame: str
    subject: str
    truth: str
    grade: Grade
    why: str | None  # the reader's reason for a doubt


@dataclass
class Results:
    """All that was graded in one scene, or in several."""

    readings: list[Graded] = field(default_factory=list)
    hands: list[bool] = field(default_factory=list)  # for each frame with a hand, whether it was seen
    false_hands: int = 0
    height_errors: list[float] = field(default_factory=list)  # millimetres

    def add(self, other: "Results") -> None:
        self.readings += other.readings
        self.hands += other.hands
        self.false_hands += other.false_hands
        self.height_errors += other.height_errors

    def percent(self, grade: Grade) -> float:
        return 100 * sum(reading.grade == grade for reading in self.readings) / max(1, len(self.readings))


def _graded(label: Label, subject: str, truth: str, said: Said, correct: bool, owed: bool) -> Iterator[Graded]:
    """A reading that is not `owed`, such as that of a hidden figure, counts only if it is wrong."""
    grade: Grade = "asked" if not said.get("sure") else "right" if correct else "wrong"
    if owed or grade == "wrong":
        yield Graded(label.frame, subject, truth, grade, said.get("why"))


def _same_place(setup: IslandSetup, real: FigureLabel, said: Said) -> bool:
    lengths = [math.dist(setup.spaces[one], setup.spaces[other]) for one, other in setup.links]
    step = statistics.median(lengths) if lengths else math.dist(*setup.outline[:2]) / _SPACES_ACROSS
    if real.space is None:
        return real.at is None or math.dist(said["at"], real.at) < step
    if real.space not in setup.spaces:
        raise VisionError(f'A label names the space "{real.space}", which is not in setup.json.')
    return "space" in said and math.dist(setup.spaces[said["space"]], setup.spaces[real.space]) < _SAME_SPACE * step


def _figures(setup: IslandSetup, label: Label, answer: Said) -> Iterator[Graded]:
    for name, real in label.figures.items():
        said = {} if answer["blocked"] else answer["figures"].get(name, {})
        correct = "at" in said and said["pose"] == real.pose and _same_place(setup, real, said)
        owed = not label.hand and real.pose != "absent" and real.visible >= _FIGURE_IN_SIGHT
        yield from _graded(label, name, real.pose, said, correct, owed)


def _fire(label: Label, answer: Said) -> Iterator[Graded]:
    if label.fire and label.visible >= _PIECE_IN_SIGHT:
        said = answer["fire"] | ({"sure": False} if answer["blocked"] else {})
        yield from _graded(label, "fire", label.fire, said, said["state"] == label.fire, not label.hand)


def _card(label: Label, answer: Said) -> Iterator[Graded]:
    said = answer["card"] | ({} if answer["card"]["name"] else {"sure": False})
    yield from _graded(label, "card", label.card or "untaught", said, said["name"] == label.card, bool(label.card))


def grade_scene(scene: Path, warn: Callable[[str], None]) -> Results:
    """Every frame is read, in order. Those without a label are not graded."""
    kind, labels, results = kind_of(scene), read_labels(scene), Results()
    if missing := [name for name in labels if not (scene / "frames" / name).is_file()]:
        raise VisionError(f"{scene / 'truth.jsonl'} labels {missing[0]}, which is not in {scene / 'frames'}.")
    judge: Callable[[Label, Said], Iterator[Graded]] = _fire if kind == "campfire" else _card
    if kind == "island":
        judge = partial(_figures, read_setup(scene, IslandSetup, "an island's set-up"))
    for reading in read_scene(scene, warn):
        answer: Said = reading.answer
        if label := labels.get(answer["frame"]):
            results.readings += judge(label, answer)
            if label.hand:
                results.hands.append(answer["blocked"])
            elif answer["blocked"]:
                results.false_hands += 1
            elif label.height_mm is not None and kind == "campfire":
                results.height_errors.append(abs(answer["fire"]["height_mm"] - label.height_mm))
    return results
