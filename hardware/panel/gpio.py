"""The part of the RPi.GPIO API that the panel uses, and what to do when it fails."""

import importlib
from pathlib import Path
from typing import Protocol, cast

MODEL = Path("/proc/device-tree/model")
_INSTALL = "Run `sudo apt install python3-rpi-lgpio`, then hardware/install.sh again."


class PanelError(Exception):
    """The pins cannot be used. The message names the cause and the cure."""


class Gpio(Protocol):
    """The part of the RPi.GPIO module that the panel uses."""

    BCM: int
    IN: int
    OUT: int
    PUD_UP: int

    def setmode(self, mode: int) -> None: ...

    def setup(self, channel: int, direction: int, pull_up_down: int = ..., initial: int = ...) -> None: ...

    def input(self, channel: int) -> int: ...

    def output(self, channel: int, value: int) -> None: ...

    def cleanup(self, channel: int) -> None: ...


def load_gpio() -> Gpio | None:
    """None on a machine that is not a Pi."""
    try:
        return cast(Gpio, importlib.import_module("RPi.GPIO"))
    except Exception as error:  # off a Pi, RuntimeError; lgpio also writes to the working directory as it loads
        if not (MODEL.exists() and b"Raspberry Pi" in MODEL.read_bytes()):
            return None
        if isinstance(error, OSError):
            raise PanelError("The GPIO library cannot write here. Start Emberwatch in a folder of your own.") from error
        raise PanelError(f"The GPIO library does not load ({error}). {_INSTALL}") from error


def diagnose(error: Exception, pin: int) -> PanelError:
    """The libraries raise all sorts, and tell causes apart only in words."""
    said = str(error).lower()
    if "busy" in said:
        return PanelError(f"Another program uses GPIO {pin}. Stop it, or choose another pin in settings.json.")
    if any(words in said for words in ("permission", "no access", "can not open gpiochip")):
        return PanelError("No permission to use the GPIO pins. Run `sudo usermod -aG gpio $USER` and log in again.")
    if "peripheral base" in said:
        return PanelError(f"The old RPi.GPIO library does not work on a Pi 5. {_INSTALL}")
    return PanelError(f"GPIO {pin} does not work ({error}). {_INSTALL}")
