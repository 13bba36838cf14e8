"""Starting, writing to and ending the eye's process."""

import itertools
import os
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing import Pipe

from companion.camera.messages import Answer, Loader, Order, Part, Reply, Report, Timing
from hardware.cameras import CameraError, Frame


class Process:
    """One run of the camera's process.

    It is a fresh interpreter: forking a threaded server is unsafe, and multiprocessing would run its script again.
    """

    def __init__(self, load: Loader, timing: Timing) -> None:
        self._pipe, far_end = Pipe()
        with far_end:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", "companion.camera.worker", str(far_end.fileno())],
                pass_fds=[far_end.fileno()],
                stdin=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
                start_new_session=True,  # its own group: Ctrl-C is the app's to handle, and one signal ends it all
            )
        self._news = threading.Condition()
        self._orders: deque[Order | tuple[Loader, Timing]] = deque([(load, timing)])
        self._frame: Frame | None = None
        self._tickets = itertools.count()
        self._asked: dict[int, Future[Reply]] = {}
        self._parts: dict[int, list[Frame]] = {}
        self._ended = False
        # Writing to a frozen process blocks, so no caller does it.
        self._writer = threading.Thread(target=self._write, name="eye-writer", daemon=True)
        self._writer.start()

    def send(self, message: Order | Frame) -> None:
        """Never waits. Orders keep their sequence; a frame replaces one that is still unsent."""
        with self._news:
            if isinstance(message, Frame):
                self._frame = message
            else:
                self._orders.append(message)
            self._news.notify()

    def ask(self, order: Callable[[int], Order]) -> Future[Reply]:
        """Sends the order made for a new ticket. Its answer arrives through `receive`."""
        answer: Future[Reply] = Future()
        with self._news:
            if self._ended:
                raise CameraError("The camera's process is being started again.")
            ticket = next(self._tickets)
            self._asked[ticket] = answer
            self.send(order(ticket))
        return answer

    def receive(self, timeout: float) -> Report | None:
        """Raises EOFError or OSError once the process is gone."""
        while self._pipe.poll(timeout):
            message: Report | Part | Answer = self._pipe.recv()
            if isinstance(message, Report):
                return message
            if isinstance(message, Part):
                self._parts.setdefault(message.ticket, []).append(message.frame)
                continue
            answer = self._asked.pop(message.ticket)
            if isinstance(message.value, Exception):
                answer.set_exception(message.value)
            else:
                answer.set_result(self._parts.pop(message.ticket, message.value))
        return None

    def kill(self) -> None:
        """Safe from any thread, and makes a waiting `receive` raise."""
        with self._news:
            if not self._ended:
                with suppress(ProcessLookupError):
                    os.killpg(self._child.pid, signal.SIGKILL)
            self._ended = True
            self._news.notify()

    def close(self, reason: CameraError) -> None:
        self.kill()
        for answer in self._asked.values():
            answer.set_exception(reason)
        with suppress(subprocess.TimeoutExpired):  # a process stuck in the kernel outlives even this signal
            self._child.wait(5)
        self._writer.join(5)
        self._pipe.close()

    def _write(self) -> None:
        with suppress(OSError):
            while message := self._next_to_write():
                self._pipe.send(message)

    def _next_to_write(self) -> Order | Frame | tuple[Loader, Timing] | None:
        with self._news:
            self._news.wait_for(lambda: self._orders or self._frame or self._ended)
            if self._orders:
                return self._orders.popleft()
            frame, self._frame = self._frame, None
            return frame
