"""What is kept about Vul-Kar between runs: his taught facings, and where he was left."""

import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from companion.games.errors import Malformed
from companion.storage.files import read_model, write_atomically
from hardware.controller import LONGEST, SHORTEST

FEWEST, MOST = 2, 64
PUT_AWAY_SECONDS = 3600  # a rig that was left for longer has probably been handled

Pulse = Annotated[int, Field(ge=SHORTEST, le=LONGEST)]


class Facings(BaseModel):
    """Servo pulses in microseconds: the helipad first, then each notch clockwise."""

    format: Literal[1]
    pulses: list[Pulse] = Field(min_length=FEWEST, max_length=MOST)


class LeftAt(BaseModel):
    """Where the servo was last left, since it cannot report that itself."""

    format: Literal[1] = 1
    pulse: Pulse | None = None
    stopped: bool = False
    unsure: bool = False  # he may have been turned by hand, and nobody has said yet
    slip: float = Field(0, ge=0, le=360)  # degrees clockwise by which he has slipped on the turntable


def pulse_towards(pulses: Sequence[int], degrees: float) -> int:
    """The facings are taken as evenly spread round the circle. Where the servo cannot wrap, the nearer one serves."""
    steps = [after - before for before, after in pairwise((*pulses, pulses[0]))]
    clockwise = steps[0] > 0 if len(steps) == 2 else sum(step > 0 for step in steps) * 2 > len(steps)
    whole, part = divmod(degrees % 360 / 360 * len(pulses), 1)
    index = int(whole) % len(pulses)
    return pulses[index] + round(steps[index] * (part if (steps[index] > 0) == clockwise else round(part)))


def degrees_at(pulses: Sequence[int], pulse: int) -> float:
    """The reverse of `pulse_towards`. A taught facing wins a tie."""
    angles = [*(360 * index / len(pulses) for index in range(len(pulses))), *range(360)]
    return min(angles, key=lambda degrees: abs(pulse_towards(pulses, degrees) - pulse))


def in_words(notches: int, count: int) -> str:
    """The shorter way round, if the number of facings is known."""
    if count:
        notches %= count
        notches -= count * (notches > count / 2)
    if not notches:
        return "the helipad"
    way = "clockwise" if notches > 0 else "anticlockwise"
    return f"{abs(notches)} {'notches' if abs(notches) > 1 else 'notch'} {way} from the helipad"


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
        with suppress(Malformed, OSError):
            left_at = read_model(LeftAt, self._left_at)
            left_at.unsure |= time.time() - self._left_at.stat().st_mtime > PUT_AWAY_SECONDS
            return left_at
        return LeftAt()

    def save_left_at(self, left_at: LeftAt) -> None:
        write_atomically(self._left_at, left_at.model_dump_json().encode())
