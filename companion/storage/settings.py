"""Choices that outlast a restart. docs/commands.md describes the file."""

from pathlib import Path
from typing import Literal, Self

from pydantic import Field, field_validator

from companion.games.game import Typed
from companion.storage.files import read_model, write_atomically
from hardware.controller import ACCELERATION, SPEED
from hardware.panel import Pins

_FILE = "settings.json"


class Servo(Typed):
    """How the servo moves, in microseconds of pulse."""

    speed: int = Field(SPEED, ge=100, le=1000)  # a second
    acceleration: int = Field(ACCELERATION, ge=100, le=5000)  # a second squared
    backlash: int = Field(30, ge=0, le=200)

    @field_validator("*", mode="before")
    @classmethod
    def _no_yes_or_no(cls, value: object) -> object:
        """900.0 and "900" are plain enough, but true would pass for 1."""
        return None if isinstance(value, bool) else value


class TypedPins(Pins, Typed):
    """The panel's pins, as a person types them."""


class Settings(Typed):
    """The contents of settings.json."""

    version: Literal[1] = 1
    camera: str | None = None  # the one picked on the calibration page; `--camera auto` prefers it
    servo: Servo = Servo()
    pins: TypedPins | None = TypedPins()  # None leaves every pin alone

    @classmethod
    def load(cls, data: Path) -> Self:
        return read_model(cls, data / _FILE) if (data / _FILE).exists() else cls()

    @classmethod
    def change(cls, data: Path, **changes: object) -> None:
        """Keeps the other settings. A file that cannot be read is named, and left as it is."""
        cls.model_validate(cls.load(data).model_dump(exclude_unset=True) | changes).save(data)

    def save(self, data: Path) -> None:
        written = self.model_copy(update={"version": self.version})
        write_atomically(data / _FILE, written.model_dump_json(indent=1, exclude_unset=True).encode())
