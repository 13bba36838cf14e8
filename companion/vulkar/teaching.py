"""Teaching Vul-Kar his facings: where he has been jogged to, and what is marked so far."""

from dataclasses import dataclass, replace
from typing import Self

from companion.games.errors import Malformed
from companion.vulkar.facings import FEWEST, MOST
from hardware.controller import LONGEST, SHORTEST

_SAME_PULSE = 4  # microseconds; within a servo's dead band


@dataclass(frozen=True)
class Teaching:
    """One state of the lesson. Each method gives the next."""

    pulse: int | None = None  # None while he follows the game
    marks: tuple[int, ...] = ()  # not yet saved

    def jogged(self, by: int, position: int | None) -> Self:
        here = self.pulse or position
        # Nobody knows where a new servo stands, so its first move is to the middle of its travel.
        return replace(self, pulse=min(max(here + by, SHORTEST), LONGEST) if here else (SHORTEST + LONGEST) // 2)

    def marked(self) -> Self:
        assert self.pulse
        if any(abs(self.pulse - mark) < _SAME_PULSE for mark in self.marks):
            raise Malformed("That facing is already marked. Turn him to the next notch first.")
        if len(self.marks) == MOST:
            raise Malformed(f"Vul-Kar can have at most {MOST} facings.")
        return replace(self, marks=(*self.marks, self.pulse))

    def finished(self) -> tuple[int, ...]:
        if len(self.marks) < FEWEST:
            raise Malformed("Mark the helipad and at least one more notch first.")
        return self.marks
