"""Keeps the controller in step with what is wanted of it, from a thread that finds it again whenever it is lost."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Literal

from hardware.controller.connection import BoardState, Connection, Stranger
from hardware.controller.goal import Goal
from hardware.controller.ports import Search
from hardware.controller.protocol import ControllerError

log = logging.getLogger(__name__)

SPEED, ACCELERATION = 1000, 1200  # microseconds of pulse a second, and a second squared
_POLL_MOVING, _POLL_IDLE = 0.02, 0.25  # seconds; the board brakes after a second of silence
_RETRY_SECONDS, _FIRST_SEARCH_SECONDS = 0.1, 0.5
_MOST_RESETS, _RESET_WINDOW = 3, 60.0
_WEAK_SUPPLY = "The controller keeps resetting, so the servo is off. Give the servo its own power supply, then resume."


@dataclass(frozen=True)
class Progress:
    """How the link and the servo stand."""

    link: Literal["absent", "connecting", "connected", "fault"]  # absent: "auto" has never found a board
    message: str = ""
    position: int | None = None  # the pulse where the servo was last left
    moving: bool = False
    reached: int | None = None  # the goal's pulse, once the servo stands there


class Controller:
    """The servo's controller, kept in step with a goal by a thread.

    No method waits for the board. `on_progress` is called from that thread, a few times a second.
    """

    def __init__(
        self,
        spec: str,
        on_progress: Callable[[], None],
        position: int | None = None,
        pace: tuple[int, int] = (SPEED, ACCELERATION),
    ) -> None:
        self.resets = 0  # since the start
        self.progress = Progress("absent" if spec == "auto" else "connecting", position=position)
        self._search = Search(spec)
        self._on_progress = on_progress
        self._wish: tuple[Goal | None, float] = (None, 0.0)
        self._pace = pace
        self._placed: int | None = None  # where a hand has left him, until the board knows
        self._valley = 0  # where his latest climb began
        self._stopped = False
        self._resets: list[float] = []
        self._greeted = False
        self._closed = False
        self._wake = threading.Event()
        self._thread = threading.Thread(target=self._run, name="controller", daemon=True)

    @property
    def position(self) -> int | None:
        return self._placed or self.progress.position

    def start(self) -> None:
        self._thread.start()

    def go(self, goal: Goal | None, delay: float = 0) -> None:
        """None brakes gently and stays. A goal that is replaced within its delay is never sent."""
        if goal != self._wish[0]:
            self._wish = (goal, time.monotonic() + delay)
        self._wake.set()

    def place(self, pulse: int) -> None:
        """The servo was turned by hand to here, so the next move starts from here."""
        self._placed = pulse
        self._wake.set()

    def stop(self) -> None:
        self._stopped = True
        self._wake.set()

    def resume(self) -> None:
        self._stopped, self._resets = False, []
        self._wake.set()

    def close(self) -> None:
        """Brakes first, so that `progress` says where the servo is left."""
        self._closed = True
        self._wake.set()
        if self._thread.is_alive() and threading.current_thread() is not self._thread:
            self._thread.join(5)

    def _run(self) -> None:
        while not self._closed:
            for port in self._search.ports():
                try:
                    with closing(Connection(port, lambda: self._closed)) as connection:
                        if self.progress.link == "absent":
                            self._publish(replace(self.progress, link="connecting"))
                        connection.greet()
                        self._greeted = True
                        self._serve(connection)
                except ControllerError as error:
                    if isinstance(error, Stranger):
                        self._search.was_stranger(port)
                    self._publish(Progress("fault", str(error), self.progress.position))
                if self._closed:
                    return
            gone = self._search.finds_nothing() and not self._greeted
            self._publish(Progress("absent", position=self.progress.position) if gone else self.progress)
            self._pause(_RETRY_SECONDS if self._greeted else _FIRST_SEARCH_SECONDS)

    def _serve(self, connection: Connection) -> None:
        board = connection.command("PING")
        limits: tuple[int, int] | None = None  # as this board was last told
        sent: int | None = None
        while not self._closed or board.motion == "moving":
            words = self._next_command(board, limits, sent)
            was_set_up = board.motion != "new"
            board = connection.command(*words)
            match words:
                case _ if board.motion == "new":
                    limits = sent = None
                    if was_set_up:
                        self._count_reset()
                case ("SETUP", int(low), int(high), *_):
                    limits = (low, high)
                case ("GO", int(pulse)):
                    sent = pulse
                case ("AT", int(pulse)):
                    sent, self._valley = None, 0
                    self.progress = replace(self.progress, position=pulse, reached=None)
                    self._placed = None if self._placed == pulse else self._placed
            self._report(board, sent)
            if words[0] in ("PING", "HALT"):
                self._pause(_POLL_MOVING if board.motion == "moving" or self._is_delayed() else _POLL_IDLE)

    def _next_command(
        self, board: BoardState, limits: tuple[int, int] | None, sent: int | None
    ) -> tuple[str | int, ...]:
        """Decided afresh from each answer, so a lost line, a reset and a reconnection need no cases of their own."""
        goal, delayed = self._wish[0], self._is_delayed()
        moving = board.motion == "moving"
        if self._stopped != board.stopped:
            return ("STOP",) if self._stopped else ("RESUME",)
        if goal is None or self._closed or self._stopped or len(self._resets) >= _MOST_RESETS:
            return ("HALT",) if moving else ("PING",)
        if delayed:
            return ("PING",)
        if limits != (goal.low, goal.high):
            start = self.position or goal.pulse  # a servo cannot say where it is
            return ("HALT",) if moving else ("SETUP", goal.low, goal.high, start, *self._pace)
        if placed := self._placed:
            return ("HALT",) if moving else ("AT", placed)
        target = goal.next_stop(board.position, self._valley)
        if sent != target or (not moving and board.position != target):
            return ("GO", target)
        return ("PING",)

    def _is_delayed(self) -> bool:
        return time.monotonic() < self._wish[1]

    def _count_reset(self) -> None:
        now, self.resets = time.monotonic(), self.resets + 1
        self._resets = [*(at for at in self._resets if now - at < _RESET_WINDOW), now]

    def _report(self, board: BoardState, sent: int | None) -> None:
        position = self.progress.position if board.motion == "new" else board.position
        moving, goal = board.motion == "moving", self._wish[0]
        if position and position < (self.progress.position or 0):
            self._valley = position
        if len(self._resets) >= _MOST_RESETS:
            self._publish(Progress("fault", _WEAK_SUPPLY, position))
            return
        there = not moving and position == sent and (goal is None or goal.is_met(board.position, self._valley))
        self._publish(Progress("connected", "", position, moving, sent if there else None))

    def _publish(self, progress: Progress) -> None:
        self.progress = progress
        try:
            self._on_progress()
        except Exception:  # the servo must stay under control whatever a listener does
            log.exception("Reporting the controller's progress failed")

    def _pause(self, seconds: float) -> None:
        self._wake.wait(seconds)
        self._wake.clear()
