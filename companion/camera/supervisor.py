"""Keeps the camera's process alive: one that crashes or hangs is replaced and briefed again."""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Protocol

from companion.camera.briefing import Briefing
from companion.camera.messages import Loader, Order, Reply, Report, Timing
from companion.camera.process import Process
from hardware.cameras import CameraError, Frame

_LONGEST_PAUSE = 30.0


class Link(Protocol):
    """How an `Eye` reaches its worker. `ask` and `close` wait, so only they are called without the eye's lock."""

    def brief(self) -> None: ...

    def send(self, message: Order | Frame) -> None: ...

    def ask(self, order: Callable[[int], Order], otherwise: str) -> Reply: ...

    def close(self) -> None: ...


class Supervisor:
    """A `Link` to a worker in a child process. `news` is the eye's lock, which also guards the briefing."""

    def __init__(
        self,
        news: threading.Condition,
        briefing: Briefing,
        load: Loader,
        timing: Timing,
        on_report: Callable[[Report], None],
        on_fault: Callable[[str], None],
    ) -> None:
        self._news, self._briefing, self._load, self._timing = news, briefing, load, timing
        self._on_report, self._on_fault = on_report, on_fault
        self._process: Process | None = None
        self._started: deque[Process] = deque()  # and not yet in the thread's care
        self._pictured = self._closed = False
        self._thread = threading.Thread(target=self._supervise, name="eye", daemon=True)
        self._thread.start()

    def brief(self) -> None:
        """Tells the process what it should be doing. It is started or ended if need be."""
        if self._briefing.watch:
            orders = self._briefing.orders(new_process=self._process is None)
            if self._process is None:
                self._process = Process(self._load, self._timing)
                self._started.append(self._process)
            for order in orders:
                self._process.send(order)
        elif self._process:
            self._process.kill()
            self._process = None

    def send(self, message: Order | Frame) -> None:
        if self._process:
            self._process.send(message)

    def ask(self, order: Callable[[int], Order], otherwise: str) -> Reply:
        """Raises CameraError, with `otherwise` if there is no process."""
        with self._news:
            if self._process is None:
                raise CameraError(otherwise)
            answer = self._process.ask(order)
        return answer.result()  # a process that hangs is ended, and what it was asked fails

    def close(self) -> None:
        with self._news:
            self._closed = True
            self._news.notify_all()
        self._thread.join()

    def _supervise(self) -> None:
        pause = self._timing.retry
        while process := self._next_process():
            started, self._pictured = time.monotonic(), False
            fault = self._listen(process)
            process.close(CameraError(fault))
            with self._news:
                if self._process is not process:
                    continue
                self._process = None
                if not self._pictured:  # it ended before its first frame, perhaps because of a lesson
                    self._briefing.lessons.clear()
                self._on_fault(fault)
                # A crash that repeats at once is retried ever more slowly, so that it does not take the Pi over.
                lasted = time.monotonic() - started > 2 * _LONGEST_PAUSE
                pause = self._timing.retry if lasted else min(pause * 1.5, _LONGEST_PAUSE)
                if not self._news.wait_for(lambda: self._process or not self._briefing.watch, pause):
                    self.brief()

    def _next_process(self) -> Process | None:
        with self._news:
            self._news.wait_for(lambda: self._started or self._closed)
            return self._started.popleft() if self._started else None

    def _listen(self, process: Process) -> str:
        """Takes the process's reports for as long as it lives, and says how it ended."""
        patience = self._timing.loading  # starting Python and OpenCV from an SD card is slow too
        try:
            while report := process.receive(patience):
                patience = self._timing.loading if report.loading else self._timing.hang
                self._pictured |= report.jpeg is not None
                self._on_report(report)
        except (EOFError, OSError):
            if not self._briefing.watch:
                return "The camera is off."
            return "The camera's process ended, and is being started again."
        return "The camera's process hung, and is being started again."
