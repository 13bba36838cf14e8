"""Builds the sketch and uploads it, with Debian's Arduino tools."""

import shutil
import subprocess
from pathlib import Path

from hardware.controller.protocol import ControllerError

# All three have an ATmega328P at 16 MHz, so one build serves them. Only their bootloaders' speeds differ.
BOARDS = {"uno": (115200,), "nano": (115200,), "nano-old": (57600,), "auto": (115200, 57600)}
CORE = Path("/usr/share/arduino/hardware")
_INSTALL = "Install the tools with `sudo apt install arduino-builder arduino-core-avr avrdude`."
_PATIENCE = 300


def sketch() -> Path:
    """A wheel has the firmware inside this package, and a clone has it alongside."""
    package = Path(__file__).parents[1]
    root = package if (package / "firmware").is_dir() else package.parent
    return root / "firmware/vulkar/vulkar.ino"


def _run(*command: str | Path) -> str | None:
    """What the tool said, if it failed."""
    if not shutil.which(command[0]):
        raise ControllerError(f"{command[0]} is missing. {_INSTALL}")
    try:
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=_PATIENCE)
    except subprocess.TimeoutExpired:
        return f"{command[0]} did not finish."
    return "\n".join((done.stdout + done.stderr).strip().splitlines()[-8:]) or "It failed." if done.returncode else None


def build(folder: Path) -> Path:
    """Gives the hex file. The ELF file lies beside it."""
    if not (CORE / "arduino/avr").is_dir():
        raise ControllerError(f"The Arduino core is missing. {_INSTALL} Or upload {sketch()} from the Arduino IDE.")
    if complaint := _run(
        *("arduino-builder", "-compile", "-hardware", CORE, "-tools", "/usr/bin"),
        *("-hardware", "/usr/share/arduino-builder"),  # says where ctags is
        "-prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__",  # Debian's core does not compile without
        *("-fqbn", "arduino:avr:uno", "-build-path", folder.absolute(), sketch()),
    ):
        raise ControllerError(f"The sketch does not build:\n{complaint}")
    return folder / "vulkar.ino.hex"


def upload(program: Path, port: str, board: str) -> int:
    """Gives the speed that the bootloader answered at. avrdude checks the chip's type, and reads the program back."""
    for baud in BOARDS[board]:
        complaint = _run(
            *("avrdude", "-q", "-p", "atmega328p", "-c", "arduino", "-x", "attempts=3", "-D"),
            *("-P", port, "-b", str(baud), "-U", f"flash:w:{program}:i"),
        )
        if complaint is None:
            return baud
    advice = "Is it an Uno or a classic Nano, on a cable that carries data?" if board == "auto" else "Try --board auto."
    raise ControllerError(f"The upload to {port} failed. {advice}\n{complaint}")
