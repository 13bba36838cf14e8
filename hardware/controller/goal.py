"""Where the servo is wanted, and the way there that cancels the slack in its gears."""

from dataclasses import dataclass

from hardware.controller.protocol import LONGEST, SHORTEST


@dataclass(frozen=True)
class Goal:
    """A pulse width, in microseconds, for the servo to move to."""

    pulse: int
    low: int = SHORTEST  # the board refuses to be sent outside these
    high: int = LONGEST
    backlash: int = 0  # every move ends by climbing at least this far

    def __post_init__(self) -> None:
        if not SHORTEST <= self.low <= self.pulse <= self.high <= LONGEST:
            raise ValueError(f"A pulse and its limits must lie in order between {SHORTEST} and {LONGEST} µs.")

    def next_stop(self, position: int, valley: int) -> int:
        """The goal, or first the start of its run-up. `valley` is where the servo's latest climb began."""
        run_up = max(self.low, self.pulse - self.backlash)
        return self.pulse if position <= self.pulse and min(position, valley) <= run_up else run_up

    def is_met(self, position: int, valley: int) -> bool:
        return position == self.pulse == self.next_stop(position, valley)
