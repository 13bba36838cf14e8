"""Makes Vul-Kar follow the game or a lesson, and keeps him still while moving would not be safe."""

import logging
import math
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
    """What the pages say of Vul-Kar."""

    state: State
    message: str
    facing: str  # what the game wants him to face, in words
    seen: str | None = None  # what the camera last saw him face
    advice: str = ""  # what the players should do about that


class Steering:
    """The servo's link, and where it should be going. Thread-safe.

    `on_status` and `on_motion` are called from the link's thread, never from inside a method.
    """

    def __init__(
        self, serial: str | None, data: Path, on_status: Callable[[], None], untaught: Sequence[int] = ()
    ) -> None:
        self.lesson = Teaching()
        self.moves = 0  # counts the servo's moves
        self.on_motion: Callable[[bool], None] = lambda _moving: None
        self._moving, self._rested_at = False, -math.inf
        self._noted: tuple[str | None, str] = (None, "")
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
            return IdolStatus(*self._state(), self._bearing.words, *self._noted)

    @property
    def can_turn(self) -> bool:
        return self.link is not None and self.link.progress.link == "connected" and not self._stopped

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

    def wait(self, timeout: float) -> bool:
        """Whether he reached his facing in time. Without a controller he never does."""
        with self._news:
            return self.link is not None and self._news.wait_for(lambda: self.status.state == "ready", timeout)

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
            moving, was_moving = self.link.progress.moving, self._moving
            if moving != was_moving:
                self._moving, self._rested_at, self.moves = moving, time.monotonic(), self.moves + moving
            status, told = self.status, self._told
            self._told = status
            self._news.notify_all()
        if moving != was_moving:
            self.on_motion(moving)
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
