"""One open port: the handshake, and commands that are repeated until they are answered."""

import errno
import os
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import serial

from hardware.controller import protocol
from hardware.controller.ports import SERVED, check_port, unserved_boards
from hardware.controller.protocol import ControllerError, Line

GREETING_SECONDS = 4.0  # opening the port resets the board, and its bootloader takes 1.4 s
ANSWER_SECONDS = 3.0  # outlasts a reset
_REPEAT_SECONDS = 0.05  # soon, as he moves on unseen while an answer is lost
_FREE_IT = "Close it; if it is Emberwatch's service, run `sudo systemctl stop emberwatch`."


class Stranger(ControllerError):
    """The port opens, but our firmware is not behind it."""


@dataclass(frozen=True)
class BoardState:
    """What the board says of its servo in every answer. Positions are pulses, in microseconds."""

    motion: str  # new, moving, holding or resting
    position: int
    target: int
    stopped: bool


def _is_possible(motion: str, *pulses: str) -> bool:
    least = 0 if motion == "new" else protocol.SHORTEST
    return all(pulse.isdecimal() and least <= int(pulse) <= protocol.LONGEST for pulse in pulses)


class Connection:
    """A serial port, held for this process alone. Call `greet`, and then `command`."""

    def __init__(self, port: str, give_up: Callable[[], bool] = lambda: False) -> None:
        check_port(port)
        self.port = port
        self._give_up = give_up
        self._sequence = 0
        self._unread = b""
        try:
            self._serial = serial.Serial(port, protocol.BAUD, timeout=0.025, write_timeout=1, exclusive=True)
        except (OSError, termios.error) as error:
            if error.args[0] in (errno.EBUSY, errno.EAGAIN):
                raise ControllerError(f"Another program is using the serial port {port}. {_FREE_IT}") from error
            raise ControllerError(f"Cannot open {port} as a serial port: {error.args[-1]}") from error

    def greet(self) -> None:
        answer = self._exchange(("HELLO",), GREETING_SECONDS)
        if answer is None or answer[:2] != ("HELLO", protocol.NAME):
            # An ESP32 often has the same USB chip as a Nano's clone, so only its owner can tell which it is.
            cure = f"If it is an Uno or a Nano, run `emberwatch flash`. {SERVED}"
            known = unserved_boards().get(os.path.realpath(self.port))
            raise Stranger(known or f"The board on {self.port} does not answer. {cure}")
        if answer[2:] != (str(protocol.VERSION),):
            raise Stranger(
                f"The controller on {self.port} speaks protocol {' '.join(answer[2:])}, and this app speaks "
                f"{protocol.VERSION}. Run `emberwatch flash`."
            )

    def command(self, *words: str | int) -> BoardState:
        answer = self._exchange(words, ANSWER_SECONDS)
        if answer == ("NO", "new"):  # it was reset since the last answer, which its state will show
            answer = self._exchange(("PING",), ANSWER_SECONDS)
        match answer:
            case ("OK", motion, position, target, latch) if _is_possible(motion, position, target):
                return BoardState(motion, int(position), int(target), latch == "stopped")
            case None:
                raise ControllerError(f"The controller on {self.port} has stopped answering.")
            case _:
                raise ControllerError(f"The controller refused {' '.join(map(str, words))}: {' '.join(answer)}.")

    def close(self) -> None:
        """Even a dead port must be closed, or the board comes back under a new name."""
        with suppress(OSError, termios.error):
            self._serial.close()

    def _exchange(self, words: tuple[str | int, ...], patience: float) -> tuple[str, ...] | None:
        self._sequence = self._sequence % protocol.LAST_SEQUENCE + 1
        # Counted in tries, so that a host that was itself held up does not blame the board.
        for _ in range(round(patience / _REPEAT_SECONDS)):
            with self._plugged_in():
                self._serial.write(protocol.encode(self._sequence, *words))
                for line in self._lines(time.monotonic() + _REPEAT_SECONDS):
                    if line.sequence == self._sequence:
                        return line.words
            if self._give_up():
                break
        return None

    def _lines(self, until: float) -> Iterator[Line]:
        while time.monotonic() < until:
            *whole, rest = (self._unread + self._serial.read(self._serial.in_waiting or 1)).split(b"\n")
            self._unread = rest[-100:]
            yield from filter(None, map(protocol.decode, whole))

    @contextmanager
    def _plugged_in(self) -> Iterator[None]:
        try:
            yield
        except (OSError, termios.error) as error:  # SerialException is an OSError; termios.error is not
            raise ControllerError(f"The controller on {self.port} was unplugged.") from error
