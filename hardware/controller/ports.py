"""Which serial ports may have the controller behind them."""

import os
import stat
from collections import Counter
from pathlib import Path

from serial.tools import list_ports

from hardware.controller.protocol import ControllerError

# Opening a port resets what is behind it, so only the USB chips of Unos, Nanos and their clones are tried.
USB_IDS = {
    (0x2341, 0x0001),  # Uno
    (0x2341, 0x0043),  # Uno R3
    (0x2341, 0x0243),
    (0x2341, 0x006A),
    (0x2341, 0x0062),  # Uno Mini
    (0x2A03, 0x0043),
    (0x0403, 0x6001),  # FTDI, on the Nano
    (0x0403, 0x6015),  # FT231X, on clones
    (0x1A86, 0x7522),  # CH340K
    (0x1A86, 0x7523),  # CH340, on clones
    (0x1A86, 0x55D3),  # CH343
    (0x1A86, 0x55D4),  # CH9102
    (0x10C4, 0xEA60),  # CP2102, on clones
}
# Boards that people buy for this and that the sketch does not run on. None stands for all of a maker's products.
_UNSERVED = {
    (0x2341, 0x0069): "an Arduino Uno R4",
    (0x2341, 0x1002): "an Arduino Uno R4",
    (0x2341, None): "an Arduino of another kind",
    (0x2E8A, None): "a Raspberry Pi Pico",
    (0x303A, None): "an ESP32",
}
SERVED = "The sketch runs only on an Uno R3 or a classic Nano (ATmega328P), not on an Uno R4, a Pico or an ESP32."
_CHANCES = 2


def unserved_boards() -> dict[str, str]:
    """By port: a sentence on each board whose USB id shows that the sketch cannot run on it."""
    found = {}
    for port in list_ports.comports():
        kind = _UNSERVED.get((port.vid or 0, port.pid)) or _UNSERVED.get((port.vid or 0, None))
        if kind and (port.vid, port.pid) not in USB_IDS:
            found[port.device] = f"The board on {port.device} is {kind}. {SERVED}"
    return found


def check_port(spec: str) -> None:
    """Raises ControllerError for a port that cannot work, without opening it. "auto" always passes."""
    if spec == "auto":
        return
    try:
        mode = Path(spec).stat().st_mode
    except (FileNotFoundError, ValueError):
        raise ControllerError(f"There is no serial port {spec}. Is the controller plugged in?") from None
    except OSError as error:
        raise ControllerError(f"Cannot use the serial port {spec}: {error.strerror}.") from error
    if not stat.S_ISCHR(mode):
        raise ControllerError(f"{spec} is not a serial port.")
    if not os.access(spec, os.R_OK | os.W_OK):
        raise ControllerError(
            f"No permission to use the serial port {spec}. Run `sudo usermod -aG dialout $USER` and log in again."
        )


class Search:
    """The ports to try for a spec. Somebody else's device is left in peace until it is plugged in anew."""

    def __init__(self, spec: str) -> None:
        self._spec = spec
        self._silences: Counter[str] = Counter()

    def ports(self) -> list[str]:
        if self._spec != "auto":
            return [self._spec]
        present = sorted(port.device for port in list_ports.comports() if (port.vid, port.pid) in USB_IDS)
        self._silences = Counter({port: self._silences[port] for port in present})
        return [port for port in present if self._silences[port] < _CHANCES]

    def finds_nothing(self) -> bool:
        """Whether the last look found no likely board plugged in."""
        return self._spec == "auto" and len(self._silences) == 0

    def was_stranger(self, port: str) -> None:
        self._silences[port] += 1
