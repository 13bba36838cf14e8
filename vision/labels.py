"""A scene's truth.jsonl: what each frame really shows. Only grading reads it, never a reader."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from vision.errors import VisionError
from vision.images import Point
from vision.scene import first_fault


class FigureLabel(BaseModel):
    """Where a figure really is."""

    model_config = ConfigDict(allow_inf_nan=False)

    pose: Literal["standing", "fallen", "absent"]
    space: str | None = None
    at: Point | None = None
    visible: float = 1  # the share of it that is in sight


class Label(BaseModel):
    """One line of the file. Only the part for the scene's kind is filled in."""

    model_config = ConfigDict(allow_inf_nan=False)

    frame: str
    hand: bool = False
    figures: dict[str, FigureLabel] = {}
    fire: Literal["standing", "fallen"] | None = None
    height_mm: float | None = None
    visible: float = 1  # the share in sight of the best seen fallen piece
    card: str | None = None  # None for no card, or one that was never taught


def read_labels(scene: Path) -> dict[str, Label]:
    """By the name of the frame."""
    path = scene / "truth.jsonl"
    labels: dict[str, Label] = {}
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except OSError as error:
        raise VisionError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise VisionError(f"{path} is not UTF-8 text.") from error
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                label = Label.model_validate_json(line)
            except ValidationError as error:
                raise VisionError(f"{path}, line {number}: {first_fault(error)}.") from error
            if labels.setdefault(label.frame, label) is not label:
                raise VisionError(f"{path}, line {number}: {label.frame} is labelled twice.")
    if not labels:
        raise VisionError(f"{path} is empty.")
    return labels
