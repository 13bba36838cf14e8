"""Makes Vul-Kar follow the game or a lesson, and keeps him still while moving would not be safe."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from companion.games.errors import Malformed
from companion.storage.settings import Settings
from companion.vulkar.facings import IdolFiles, LeftAt
from companion.vulkar.pulse_map import Facing, PulseMap
from companion.vulkar.teaching import Teaching
from hardware.controller import Controller, Goal

log = logging.getLogger(__name__)

BURST_SECONDS = 0.3  # facings that follow each other faster than this are one move
SPELL_SECONDS = 20.0  # without the controller for this long, players will have turned him by hand

State = Literal["none", "connecting", "untaught", "asking", "ready", "turning", "waiting", "stopped", "fault"]


@dataclass(frozen=True)
class IdolStatus:
    state: State
    message: str
    facing: str  # what the game wants him to face, in words


class Idol:
    """Thread-safe. `on_status` is called from the link's thread, never from inside a method."""

    def __init__(
        self, serial: str | None, data: Path, on_status: Callable[[], None], untaught: Sequence[int] = ()
    ) -> None:
        self.lesson = Teaching()
        self._on_status = on_status
        self._news = threading.Condition()
        self._files = IdolFiles(data)
        self._left_at = left_at = self._files.left_at()
        servo = Settings.load(data).servo
        self._bearing = PulseMap(servo.backlash, left_at.slip, untaught=tuple(untaught))
        try:
            self._bearing.taught = self._files.facings()
        except Malformed as error:
            self._bearing.fault = f"{error} Teach his facings again."
        self._hand = self._anyway = False
        self._stopped, self._unsure = left_at.stopped, left_at.unsure
        self._in_touch = time.monotonic()
        self.link: Controller | None = None
        if serial and serial != "none":
            self.link = Controller(serial, self._heard, left_at.pulse, (servo.speed, servo.acceleration))
            if self._stopped:
                self.link.stop()
            self._told = self.status
            self.link.start()

    @property
    def untaught(self) -> Sequence[int]:
        """The pulses to use while none are taught."""
        return self._bearing.untaught

    @untaught.setter
    def untaught(self, pulses: Sequence[int]) -> None:
        with self._steering():
            self._bearing.untaught = tuple(pulses)

    @property
    def facings(self) -> int | None:
        """How many are taught."""
        return len(self._bearing.taught) or None

    @property
    def status(self) -> IdolStatus:
        with self._news:
            return IdolStatus(*self._state(), self._bearing.words)

    def follow(self, facing: int) -> None:
        """`facing` counts notches clockwise from the helipad, and may be any integer."""
        self._face(("notches", facing))

    def aim(self, degrees: float) -> None:
        """Like `follow`, at any angle clockwise from the first facing."""
        self._face(("degrees", degrees))

    def hold(self, held: bool) -> None:
        """He waits, braking gently if need be, while a hand is over the board."""
        with self._news:
            if held != self._hand:
                with self._steering():
                    self._hand, self._anyway = held, False

    def turn_anyway(self) -> None:
        """For a sleeve or a shadow that passes for a hand. It counts for this facing and this hand only."""
        with self._steering():
            self._anyway = True

    def stop(self) -> None:
        """Holds until `resume`, even across a restart."""
        with self._news:
            self._stopped = True
            if self.link:
                self.link.stop()

    def resume(self) -> None:
        with self._news:
            self._stopped = False
            if self.link:
                self.link.resume()

    def faces(self, notches: int | None = None, slipped: bool = False) -> None:
        """A hand has turned him to here, or with None to the game's facing. The servo came along unless he slipped."""
        with self._steering():
            bearing = self._bearing
            if not self.link or not bearing.pulses:
                raise Malformed(self.status.message)
            if self.link.progress.moving:
                raise Malformed("Vul-Kar is turning. Say where he faces once he stands still.")
            facing: Facing = bearing.wanted if notches is None and bearing.wanted else ("notches", notches or 0)
            if slipped and self.link.position:
                bearing.slipped_to(facing, self.link.position)
            else:
                self.link.place(bearing.pulse_for(facing))
            self.lesson = replace(self.lesson, pulse=None)
            self.was_not_touched()

    def was_not_touched(self) -> None:
        with self._steering():
            self._unsure, self._in_touch = False, time.monotonic()

    def wait(self, timeout: float) -> bool:
        """Whether he reached his facing in time. Without a controller he never does."""
        with self._news:
            return self.link is not None and self._news.wait_for(lambda: self.status.state == "ready", timeout)

    def jog(self, microseconds: int) -> None:
        """Turns him a little from where he is, whatever was taught before."""
        with self._steering():
            if not self.link or self.link.progress.link != "connected" or self._stopped:
                raise Malformed(self.status.message)
            self.lesson, self._unsure = self.lesson.jogged(microseconds, self.link.position), False

    def mark(self) -> None:
        """He now faces the helipad, if this is the first mark, or else the next notch clockwise."""
        with self._news:
            if self.lesson.pulse is None:
                self.jog(0)
            self.lesson = self.lesson.marked()

    def unmark(self) -> None:
        with self._news:
            self.lesson = replace(self.lesson, marks=self.lesson.marks[:-1])

    def save_lesson(self) -> None:
        with self._steering():
            pulses = self.lesson.finished()
            try:
                self._files.save_facings(pulses)
            except OSError as error:
                raise Malformed(f"The facings could not be saved: {error.strerror}.") from error
            self._bearing, self.lesson = replace(self._bearing, taught=pulses, fault="", slip=0), Teaching()

    def drop_lesson(self) -> None:
        with self._news:
            self.stop_jogging()
            self.lesson = Teaching()

    def stop_jogging(self) -> None:
        """He goes back to the game's facing, or with no game to the helipad. Marks that are not saved yet are kept."""
        with self._steering():
            if self.lesson.pulse and self._bearing.wanted is None:
                self._bearing.wanted = ("notches", 0)
            self.lesson = replace(self.lesson, pulse=None)

    def close(self) -> None:
        if self.link:
            self.link.close()
            self._remember(self.link)

    def _face(self, facing: Facing) -> None:
        with self._news:
            if facing != self._bearing.wanted:
                with self._steering(BURST_SECONDS):
                    self._bearing.wanted, self._anyway = facing, False
                    self.lesson = replace(self.lesson, pulse=None)  # one left open must not keep him out of the game

    def _goal(self) -> Goal | None:
        jogged = self.lesson.pulse
        return Goal(jogged, backlash=self._bearing.backlash) if jogged else self._bearing.goal()

    def _waits_for_a_hand(self) -> bool:
        return self._hand and not self._anyway and not self.lesson.pulse

    @contextmanager
    def _steering(self, delay: float = 0) -> Iterator[None]:
        with self._news:
            yield
            if self.link:
                self.link.go(None if self._unsure or self._waits_for_a_hand() else self._goal(), delay)

    def _state(self) -> tuple[State, str]:
        if not self.link or (progress := self.link.progress).link == "absent":
            return "none", "No controller is connected, so turn Vul-Kar by hand."
        if progress.link == "fault":
            return "fault", progress.message
        if self._stopped:
            return "stopped", "Vul-Kar is stopped until someone resumes."
        if progress.link == "connecting":
            return "connecting", "Connecting to Vul-Kar's controller."
        if not self.lesson.pulse and self._bearing.fault:
            return "fault", self._bearing.fault
        if not self.lesson.pulse and not self._bearing.pulses:
            return "untaught", "Vul-Kar has not been taught his facings yet."
        if self._unsure:
            return "asking", "Vul-Kar's servo has been off for a while. Has anyone turned him?"
        goal = self._goal()
        if goal.pulse == progress.reached == self.link.position if goal else not progress.moving:
            return "ready", "Vul-Kar is being taught." if self.lesson.pulse else "Vul-Kar is ready."
        if self._waits_for_a_hand():
            return "waiting", "Vul-Kar waits for hands to leave the island."
        return "turning", "Vul-Kar is turning."

    def _heard(self) -> None:
        assert self.link
        with self._news:
            if self.link.progress.link == "connected":
                self._in_touch = time.monotonic()
            elif self.link.position and not self._unsure and time.monotonic() - self._in_touch > SPELL_SECONDS:
                with self._steering():
                    self._unsure, self.lesson = True, replace(self.lesson, pulse=None)
            status, told = self.status, self._told
            self._told = status
            self._news.notify_all()
        if status != told:
            self._on_status()
        self._remember(self.link)

    def _remember(self, link: Controller) -> None:
        left_at = LeftAt(pulse=link.position, stopped=self._stopped, unsure=self._unsure, slip=self._bearing.slip)
        if left_at != self._left_at and not link.progress.moving:
            self._left_at = left_at
            try:
                self._files.save_left_at(left_at)
            except OSError as error:
                log.warning("Cannot note where Vul-Kar was left: %s", error)
