"""What is kept about Vul-Kar between runs: his taught facings, and where he was left."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from companion.files import read_model, write_atomically
from companion.games.errors import Malformed
from hardware.controller import LONGEST, SHORTEST

FEWEST, MOST = 2, 64

Pulse = Annotated[int, Field(ge=SHORTEST, le=LONGEST)]


class Facings(BaseModel):
    """Servo pulses in microseconds: the helipad first, then each notch clockwise."""

    format: Literal[1]
    pulses: list[Pulse] = Field(min_length=FEWEST, max_length=MOST)


class LeftAt(BaseModel):
    format: Literal[1] = 1
    pulse: Pulse | None = None
    stopped: bool = False


class IdolFiles:
    """Two files, so that the one rewritten after every move is not the one that took work to make."""

    def __init__(self, data: Path) -> None:
        self._facings = data / "vulkar.json"
        self._left_at = data / "vulkar-position.json"

    def facings(self) -> tuple[int, ...]:
        """Raises Malformed for a file that is there and cannot be used."""
        return tuple(read_model(Facings, self._facings).pulses) if self._facings.exists() else ()

    def save_facings(self, pulses: tuple[int, ...]) -> None:
        try:
            self.facings()
        except Malformed:  # perhaps a typing slip, or a newer format: worth keeping
            self._facings.replace(self._facings.with_suffix(".unreadable.json"))
        write_atomically(self._facings, Facings(format=1, pulses=list(pulses)).model_dump_json(indent=2).encode())

    def left_at(self) -> LeftAt:
        with suppress(Malformed):
            return read_model(LeftAt, self._left_at)
        return LeftAt()

    def save_left_at(self, left_at: LeftAt) -> None:
        write_atomically(self._left_at, left_at.model_dump_json().encode())
