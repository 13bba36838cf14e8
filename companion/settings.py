"""Choices that outlast a restart."""

from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel

from companion.files import read_model, write_atomically

_FILE = "settings.json"


class Settings(BaseModel):
    version: Literal[1] = 1
    camera: str | None = None  # the one picked on the calibration page; `--camera auto` prefers it

    @classmethod
    def load(cls, data: Path) -> Self:
        return read_model(cls, data / _FILE) if (data / _FILE).exists() else cls()

    def save(self, data: Path) -> None:
        write_atomically(data / _FILE, self.model_dump_json(indent=1).encode())
