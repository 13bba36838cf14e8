"""Makes Vul-Kar follow the game, and lets a person teach him his facings."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from companion.facings import FEWEST, MOST, IdolFiles, LeftAt, pulse_towards
from companion.games.errors import Malformed
from hardware.controller import LONGEST, SHORTEST, Controller, Goal

log = logging.getLogger(__name__)

BURST_SECONDS = 0.3  # facings that follow each other faster than this are one move
_MIDDLE = (SHORTEST + LONGEST) // 2
_SAME_PULSE = 4  # microseconds; within a servo's dead band


@dataclass(frozen=True)
class IdolStatus:
    state: Literal["none", "connecting", "untaught", "ready", "turning", "waiting", "stopped", "fault"]
    message: str


@dataclass(frozen=True)
class Lesson:
    pulse: int | None  # where he has been jogged to; None while he follows the game
    marks: tuple[int, ...]  # the facings marked so far, and not yet saved


class Idol:
    """Thread-safe. `on_status` is called from the link's thread, never from inside a method."""

    def __init__(
        self, serial: str | None, data: Path, on_status: Callable[[], None], untaught: Sequence[int] = ()
    ) -> None:
        self._on_status = on_status
        self._news = threading.Condition()
        self._files = IdolFiles(data)
        self._untaught = tuple(untaught)
        self._taught: tuple[int, ...] = ()
        self._file_fault = ""
        try:
            self._taught = self._files.facings()
        except Malformed as error:
            self._file_fault = f"{error} Teach his facings again."
        self._left_at = self._files.left_at()
        self._facing: tuple[Literal["notches", "degrees"], float] | None = None
        self._held = False
        self._stopped = self._left_at.stopped
        self._jogged: int | None = None
        self._marks: tuple[int, ...] = ()
        self._told: IdolStatus | None = None
        self._link = None if serial in (None, "none") else Controller(str(serial), self._heard, self._left_at.pulse)
        if self._link:
            if self._stopped:
                self._link.stop()
            self._told = self.status
            self._link.start()

    @property
    def untaught(self) -> Sequence[int]:
        """The pulses to use while none are taught."""
        return self._untaught

    @untaught.setter
    def untaught(self, pulses: Sequence[int]) -> None:
        with self._news:
            self._untaught = tuple(pulses)
            self._steer()

    @property
    def facings(self) -> int | None:
        """How many are taught."""
        return len(self._taught) or None

    @property
    def lesson(self) -> Lesson:
        with self._news:
            return Lesson(self._jogged, self._marks)

    @property
    def status(self) -> IdolStatus:
        with self._news:
            progress = self._link.progress if self._link else None
            if progress is None or progress.link == "absent":
                return IdolStatus("none", "No controller is connected, so turn Vul-Kar by hand.")
            if progress.link == "fault":
                return IdolStatus("fault", progress.message)
            if self._stopped:
                return IdolStatus("stopped", "Vul-Kar is stopped until someone resumes.")
            if progress.link == "connecting":
                return IdolStatus("connecting", "Connecting to Vul-Kar's controller.")
            if self._jogged is None and self._file_fault:
                return IdolStatus("fault", self._file_fault)
            if self._jogged is None and not self._pulses():
                return IdolStatus("untaught", "Vul-Kar has not been taught his facings yet.")
            if self._has_arrived():
                return IdolStatus("ready", "Vul-Kar is ready." if self._jogged is None else "Vul-Kar is being taught.")
            if self._held and self._jogged is None:
                return IdolStatus("waiting", "Vul-Kar waits for hands to leave the island.")
            return IdolStatus("turning", "Vul-Kar is turning.")

    def follow(self, facing: int) -> None:
        """`facing` counts notches clockwise from the helipad, and may be any integer."""
        self._face(("notches", facing))

    def aim(self, degrees: float) -> None:
        """Like `follow`, at any angle clockwise from the first facing."""
        self._face(("degrees", degrees))

    def _face(self, facing: tuple[Literal["notches", "degrees"], float]) -> None:
        with self._news:
            if facing != self._facing:
                self._facing, self._jogged = facing, None  # a lesson left open must not keep him out of the game
                self._steer(BURST_SECONDS)

    def hold(self, held: bool) -> None:
        """He waits, braking gently if need be, while a hand is over the board."""
        with self._news:
            if held != self._held:
                self._held = held
                self._steer()

    def stop(self) -> None:
        """Holds until `resume`, even across a restart."""
        with self._news:
            self._stopped = True
            if self._link:
                self._link.stop()

    def resume(self) -> None:
        with self._news:
            self._stopped = False
            if self._link:
                self._link.resume()

    def wait(self, timeout: float) -> bool:
        """Whether he reached his facing in time. Without a controller he never does."""
        with self._news:
            return self._link is not None and self._news.wait_for(lambda: self.status.state == "ready", timeout)

    def jog(self, microseconds: int) -> None:
        """Turns him a little from where he is, whatever was taught before."""
        with self._news:
            if not self._link or self._link.progress.link != "connected" or self._stopped:
                raise Malformed(self.status.message)
            here = self._jogged or self._link.progress.position
            # Nobody knows where a new servo stands, so its first move is to the middle of its travel.
            self._jogged = min(max(here + microseconds, SHORTEST), LONGEST) if here else _MIDDLE
            self._steer()

    def mark(self) -> None:
        """He now faces the helipad, if this is the first mark, or else the next notch clockwise."""
        with self._news:
            if self._jogged is None:
                self.jog(0)
            assert self._jogged
            if any(abs(self._jogged - mark) < _SAME_PULSE for mark in self._marks):
                raise Malformed("That facing is already marked. Turn him to the next notch first.")
            if len(self._marks) == MOST:
                raise Malformed(f"Vul-Kar can have at most {MOST} facings.")
            self._marks += (self._jogged,)

    def unmark(self) -> None:
        with self._news:
            self._marks = self._marks[:-1]

    def save_lesson(self) -> None:
        with self._news:
            if len(self._marks) < FEWEST:
                raise Malformed("Mark the helipad and at least one more notch first.")
            try:
                self._files.save_facings(self._marks)
            except OSError as error:
                raise Malformed(f"The facings could not be saved: {error.strerror}.") from error
            self._taught, self._file_fault = self._marks, ""
            self.drop_lesson()

    def drop_lesson(self) -> None:
        with self._news:
            self._jogged, self._marks = None, ()
            self._steer()

    def close(self) -> None:
        if self._link:
            self._link.close()
            self._remember()

    def _pulses(self) -> tuple[int, ...]:
        return () if self._file_fault else self._taught or self._untaught

    def _goal(self) -> Goal | None:
        if self._jogged is not None:
            return Goal(self._jogged)
        pulses = self._pulses()
        if self._facing is None or not pulses:
            return None
        unit, amount = self._facing
        pulse = pulses[int(amount) % len(pulses)] if unit == "notches" else pulse_towards(pulses, amount)
        return Goal(pulse, min(pulses), max(pulses))

    def _has_arrived(self) -> bool:
        assert self._link
        goal, progress = self._goal(), self._link.progress
        return goal.pulse == progress.reached if goal else not progress.moving

    def _steer(self, delay: float = 0) -> None:
        if self._link:
            self._link.go(None if self._held and self._jogged is None else self._goal(), delay)

    def _heard(self) -> None:
        self._remember()
        with self._news:
            status, told = self.status, self._told
            self._told = status
            self._news.notify_all()
        if status != told:
            self._on_status()

    def _remember(self) -> None:
        assert self._link
        progress = self._link.progress
        left_at = LeftAt(pulse=progress.position, stopped=self._stopped)
        if left_at != self._left_at and not progress.moving:
            self._left_at = left_at
            try:
                self._files.save_left_at(left_at)
            except OSError as error:
                log.warning("Cannot note where Vul-Kar was left: %s", error)
