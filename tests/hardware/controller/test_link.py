"""The link, against the real firmware in simavr."""

import os
import random
import re
import select
import threading
from contextlib import closing, suppress
from itertools import pairwise
from types import SimpleNamespace

import pytest
from serial.tools import list_ports

from hardware.controller import Controller, ControllerError, Goal, check_port, connection, firmware, protocol
from hardware.controller.connection import Connection, Stranger
from hardware.controller.ports import USB_IDS
from hardware.controller.protocol import Line, decode, encode
from tests.waiting import until

pytest_plugins = ["tests.emulator"]


@pytest.fixture
def connect():
    links = []

    def start(spec, position=None):
        links.append(Controller(spec, lambda: None, position))
        links[-1].start()
        return links[-1]

    yield start
    for link in links:
        link.close()


def usb(device, vid=0x1A86, pid=0x7523):
    return SimpleNamespace(device=device, vid=vid, pid=pid)


def largest_step(board):
    return max(abs(after.width - before.width) for before, after in pairwise(board.pulses))


def test_lines_carry_a_checksum():
    assert encode(1, "HELLO", "vulkar", 1) == b"$1 HELLO vulkar 1*B8392337\n"
    assert decode(b"\x00$9 noi$0 ARRIVED 1600*CC4BCD8D\r\n") == Line(0, ("ARRIVED", "1600"))
    assert decode(b"$0 ARRIVED 1601*CC4BCD8D\n") is None
    assert decode(b"$0 ARRIVED 16") is None


def test_a_port_that_cannot_work_is_named(tmp_path, monkeypatch):
    with pytest.raises(ControllerError, match="There is no serial port"):
        check_port(str(tmp_path / "ttyUSB9"))
    with pytest.raises(ControllerError, match="is not a serial port"):
        check_port(str(tmp_path))
    with pytest.raises(ControllerError, match="Cannot open /dev/null as a serial port"):
        Connection("/dev/null")
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(ControllerError, match="usermod -aG dialout"):
        check_port("/dev/null")


def test_a_busy_port_and_another_protocol_are_named(emulator, monkeypatch):
    with closing(Connection(emulator.port)) as first:
        with pytest.raises(ControllerError, match="Another program"):
            Connection(emulator.port)
        monkeypatch.setattr(protocol, "VERSION", 2)
        with pytest.raises(Stranger, match="speaks protocol 1, and this app speaks 2"):
            first.greet()


def test_auto_outwaits_the_bootloader_and_follows_the_board_to_a_new_name(emulator, connect, wire, monkeypatch):
    modem, modem_port = wire
    ports = [usb(modem_port, 0x12D1, 0x1001)]
    monkeypatch.setattr(list_ports, "comports", lambda: ports)
    link = connect("auto", position=1000)
    link.go(Goal(1400))
    assert link.progress.link == "absent"

    emulator.unplug()
    emulator.boot_seconds = 1.4
    emulator.plug()
    ports.append(usb(emulator.pty))
    until(lambda: emulator.pulses and emulator.width > 1100)
    ports.pop()
    emulator.unplug()
    until(lambda: "unplugged" in link.progress.message)

    emulator.boot_seconds = 0.1
    emulator.plug()
    ports.append(usb(emulator.port))
    until(lambda: link.progress.reached == 1400)
    emulator.wait_for(1400)
    assert not select.select([modem], [], [], 0)[0]


def test_a_stranger_is_asked_twice_and_then_left_alone(connect, wire, monkeypatch):
    printer, port = wire
    looks = []
    monkeypatch.setattr(connection, "GREETING_SECONDS", 0.05)
    monkeypatch.setattr(list_ports, "comports", lambda: looks.append(1) or [usb(port)])
    link = connect("auto")
    until(lambda: len(looks) > 3)
    assert "emberwatch flash" in link.progress.message
    assert os.read(printer, 999).count(b"HELLO") == 2
    monkeypatch.setattr(list_ports, "comports", list)
    until(lambda: link.progress.link == "absent")


def test_after_a_reset_he_goes_on_from_where_he_was_and_three_name_the_supply(emulator, connect):
    link = connect(emulator.port, position=600)
    link.go(Goal(2400))
    for _ in range(3):
        left_at = link.progress.position
        until(lambda left_at=left_at: link.progress.position > left_at + 60)
        count = len(emulator.pulses)
        emulator.reset()
        until(lambda count=count: link.progress.link == "fault" or len(emulator.pulses) > count + 10)
    until(lambda: "own power supply" in link.progress.message)

    left_at, count = link.progress.position, len(emulator.pulses)
    assert left_at > 780
    link.go(Goal(left_at + 30))
    link.resume()
    emulator.wait_for(left_at + 30)
    assert emulator.pulses[count].width == pytest.approx(left_at, abs=1)


def test_lost_and_garbled_lines_only_delay_him(emulator, connect, wire):
    near, port = wire
    board = os.open(emulator.port, os.O_RDWR | os.O_NOCTTY)
    rng, spoiled, done = random.Random(3), [], threading.Event()

    def relay():
        with suppress(OSError):
            while not done.is_set():
                for source in select.select([near, board], [], [], 0.05)[0]:
                    data = bytearray(os.read(source, 256))
                    for index in range(len(data)):
                        if rng.random() < 0.012:
                            data[index] ^= 1 << rng.randrange(8)
                            spoiled.append(index)
                    os.write(board if source == near else near, data)

    thread = threading.Thread(target=relay)
    thread.start()
    try:
        link = connect(port, position=1000)
        for target in (1200, 1100):
            link.go(Goal(target))
            until(lambda target=target: link.progress.reached == target)
            emulator.wait_for(target)
        link.close()
    finally:
        done.set()
        thread.join()
        os.close(board)
    assert spoiled
    assert largest_step(emulator) < 21


def test_the_boards_of_the_arduino_core_are_found_and_others_are_not_told_to_flash(wire, monkeypatch):
    boards = (firmware.CORE / "arduino/avr/boards.txt").read_text()
    unos = re.findall(r"^uno(?:mini)?\.vid\.\d=(\w+)\n.*=(\w+)", boards, re.MULTILINE)
    assert len(unos) >= 6
    assert {(int(maker, 16), int(product, 16)) for maker, product in unos} <= USB_IDS

    monkeypatch.setattr(connection, "GREETING_SECONDS", 0.05)
    monkeypatch.setattr(list_ports, "comports", lambda: [usb(wire[1], 0x303A, 0x1001)])
    with closing(Connection(wire[1])) as port, pytest.raises(Stranger, match="is an ESP32") as refusal:
        port.greet()
    assert "flash" not in str(refusal.value)
