"""The real firmware in simavr, behind a pty. For the fixture: `pytest_plugins = ["tests.emulator"]`."""

from tests.emulator.board import Emulator, Pulse, build, emulator

__all__ = ["Emulator", "Pulse", "build", "emulator"]
