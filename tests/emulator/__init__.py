"""The real firmware in simavr, behind a pty.

A test file gets the `emulator` fixture with `pytest_plugins = ["tests.emulator"]`. PYTEST_DONT_REWRITE
"""

from tests.emulator.board import Emulator, Pulse, build, emulator

__all__ = ["Emulator", "Pulse", "build", "emulator"]
