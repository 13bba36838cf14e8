"""Which pulse makes Vul-Kar face the way that the game wants."""

from dataclasses import dataclass
from typing import Literal

from companion.vulkar.facings import degrees_at, in_words, pulse_towards
from hardware.controller import SHORTEST, Goal

Facing = tuple[Literal["notches", "degrees"], float]  # clockwise from the first facing


@dataclass
class PulseMap:
    """The taught pulses, how far he has slipped on the turntable since, and the facing that is wanted."""

    backlash: int
    slip: float  # degrees
    taught: tuple[int, ...] = ()
    untaught: tuple[int, ...] = ()  # the pulses to use while none are taught
    fault: str = ""  # why the taught ones cannot be read
    wanted: Facing | None = None

    @property
    def pulses(self) -> tuple[int, ...]:
        return () if self.fault else self.taught or self.untaught

    @property
    def words(self) -> str:
        unit, amount = self.wanted or ("notches", 0)
        if unit == "degrees":
            return f"{round(amount) % 360}° clockwise from his first facing"
        return in_words(int(amount), len(self.pulses))

    def goal(self) -> Goal | None:
        if self.wanted is None or not self.pulses:
            return None
        # The run-up to the lowest facing was travelled when that facing was taught. Untaught pulses never were.
        low = max(SHORTEST, min(self.pulses) - (self.backlash if self.taught else 0))
        return Goal(self.pulse_for(self.wanted), low, max(self.pulses), self.backlash)

    def pulse_for(self, facing: Facing) -> int:
        return pulse_towards(self.pulses, self._degrees(facing) - self.slip)

    def slipped_to(self, facing: Facing, pulse: int) -> None:
        """He has this facing, though the servo still stands at this pulse."""
        self.slip = (self._degrees(facing) - degrees_at(self.pulses, pulse)) % 360

    def degrees_for(self, pulse: int) -> float:
        """Where he faces when the servo stands at this pulse."""
        return (degrees_at(self.pulses, pulse) + self.slip) % 360

    def wanted_notches(self, count: int) -> float | None:
        """If `count` notches make the circle."""
        if self.wanted is None:
            return None
        unit, amount = self.wanted
        return amount if unit == "notches" else amount * count / 360

    def _degrees(self, facing: Facing) -> float:
        unit, amount = facing
        return amount if unit == "degrees" else int(amount) % len(self.pulses) * 360 / len(self.pulses)
