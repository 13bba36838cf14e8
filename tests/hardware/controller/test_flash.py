"""`emberwatch flash`, with the real avrdude and the real bootloaders in simavr."""

from contextlib import closing
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from serial.tools import list_ports

from companion.commands.flash import flash
from hardware.controller import firmware
from hardware.controller.connection import Connection
from tests.emulator import Emulator, build

pytest_plugins = ["tests.emulator"]

BOOTLOADERS = firmware.CORE / "arduino/avr/bootloaders"
OPTIBOOT, OLD = BOOTLOADERS / "optiboot/optiboot_atmega328.hex", BOOTLOADERS / "atmega/ATmegaBOOT_168_atmega328.hex"


@pytest.fixture(autouse=True)
def built_once(monkeypatch):
    program = build()[1].with_suffix(".hex")
    monkeypatch.setattr(firmware, "build", lambda folder: program)


def run(*options, typed=None):
    return CliRunner().invoke(flash, options, input=typed)


@pytest.mark.parametrize(("bootloader", "board", "baud"), [(OPTIBOOT, "uno", 115200), (OLD, "nano-old", 57600)])
def test_a_blank_board_is_flashed_and_then_answers(tmp_path, bootloader, board, baud):
    blank = Emulator(tmp_path, boot_seconds=0, bootloader=bootloader)
    try:
        done = run("--serial", blank.port, "--board", board)
    finally:
        blank.unplug()
    assert f"Uploaded at {baud} baud, and the controller answers" in done.output
    assert (done.exit_code, blank.pulses) == (0, [])


def test_both_bootloaders_are_tried_and_a_failure_is_explained(emulator, tmp_path, monkeypatch):
    (tmp_path / "avrdude").write_text(f'#!/bin/sh\necho "$@" >> {tmp_path}/calls\necho "not in sync" >&2\nexit 1\n')
    (tmp_path / "avrdude").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    done = run("--serial", emulator.port)
    assert (done.exit_code, "a cable that carries data?\nnot in sync" in done.output) == (1, True)
    assert [call.split()[-3] for call in (tmp_path / "calls").read_text().splitlines()] == ["115200", "57600"]
    (tmp_path / "avrdude").unlink()
    assert "sudo apt install arduino-builder" in run("--serial", emulator.port).output


def test_no_board_is_overwritten_on_a_guess_or_while_in_use(emulator, monkeypatch):
    ports = []
    monkeypatch.setattr(
        list_ports, "comports", lambda: [SimpleNamespace(device=p, vid=0x403, pid=0x6001) for p in ports]
    )
    monkeypatch.setattr(firmware, "upload", lambda *_: pytest.fail("uploaded"))
    assert "No Uno or Nano was found" in run().output
    ports.append(emulator.port)
    assert "Aborted" in run(typed="n\n").output
    with closing(Connection(emulator.port)):
        assert "systemctl stop emberwatch" in run(typed="y\n").output
    ports.append(emulator.pty)
    assert "Name one with --serial" in run().output
