"""Builds the firmware and the harness, and runs them as a board that can be reset and unplugged."""

import atexit
import functools
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import NamedTuple

import pytest

from hardware.controller import firmware
from tests.waiting import until

HARNESS = Path(__file__).with_name("harness.c")


class Pulse(NamedTuple):
    at: float  # seconds on the chip's clock
    width: float  # microseconds


def _run(*command):
    assert shutil.which(command[0]), f"The emulator needs {command[0]}: run `make tools`"
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@functools.cache
def build():
    """The harness and the firmware's ELF file, built once in each process."""
    folder = Path(tempfile.mkdtemp(prefix="emberwatch-firmware-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    firmware.build(folder)
    flags = _run("pkg-config", "--cflags", "--libs", "simavr", "libelf").split()
    _run("gcc", "-O2", "-Wall", "-Werror", HARNESS, "-o", folder / "harness", *flags)
    return folder / "harness", folder / "vulkar.ino.elf"


class Emulator:
    """`port` is a link to the pty, and stays the same when the board is plugged in again.

    With a bootloader's hex file, the chip holds nothing else until a program is uploaded.
    """

    def __init__(self, folder, boot_seconds=0.1, speed=1, bootloader=None):
        self.bootloader = bootloader
        self.port = str(folder / "ttyVULKAR")
        self.boot_seconds, self.speed = boot_seconds, speed
        self.pulses = []
        self.boots = 0
        self._echo = threading.Event()
        self._process = None
        self.plug()

    @property
    def width(self):
        """The last pulse on the pin, in microseconds, or None before the first."""
        return self.pulses[-1].width if self.pulses else None

    def wait_for(self, width):
        """Waits until the pin has settled within 2 microseconds of a width, and gives what was measured."""

        def settled():
            last = self.pulses[-5:]
            return len(last) == 5 and all(abs(pulse.width - width) <= 2 for pulse in last) and last[-1].width

        return until(settled)

    def reset(self):
        boots = self.boots
        self._order("r")
        until(lambda: self.boots > boots)

    def garble(self, seed):
        """Damages one byte in 300, until the board is unplugged."""
        self._order(chr(ord("A") + seed % 26))

    def catch_up(self):
        """Waits until `pulses` holds every pulse that has been on the pin."""
        self._echo.clear()
        self._order("e")
        until(self._echo.is_set)

    def plug(self):
        harness, program = build()
        command = [harness, self.bootloader or program, str(self.boot_seconds), str(self.speed)]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.pty = next(line.split()[1] for line in self._process.stdout if line.startswith("port "))
        self._listener = threading.Thread(target=self._listen, args=(self._process.stdout,), daemon=True)
        self._listener.start()
        Path(self.port).symlink_to(self.pty)

    def unplug(self):
        if self._process:
            Path(self.port).unlink()
            with self._process:
                self._process.kill()
                self._listener.join()
            self._process = None

    def _order(self, letter):
        self._process.stdin.write(letter)
        self._process.stdin.flush()

    def _listen(self, lines):
        for line in lines:
            kind, *numbers = line.split()
            if kind == "pulse":
                self.pulses.append(Pulse(*map(float, numbers)))
            elif kind == "boot":
                self.boots += 1
            elif kind == "echo":
                self._echo.set()


@pytest.fixture
def emulator(tmp_path_factory):
    board = Emulator(tmp_path_factory.mktemp("emulator"))
    yield board
    board.unplug()
