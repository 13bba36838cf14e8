"""The real firmware in simavr, judged by the pulse on its pin."""

import random
import subprocess
from contextlib import closing
from itertools import pairwise

import pytest
import serial

from hardware.controller.protocol import decode, encode
from tests.emulator import Emulator, build
from tests.waiting import until

FRAME = 0.02
PACE = (400, 800)


class Board:
    def __init__(self, emulator):
        self.pulses = emulator.pulses
        self.emulator = emulator
        self.port = serial.Serial(emulator.port, timeout=60)
        self.unasked = []
        assert self.hear().words == ("BOOT", "vulkar", "1")

    def hear(self):
        return decode(self.port.readline())

    def say(self, *words):
        self.port.write(encode(7, *words))
        while (line := self.hear()).sequence == 0:
            self.unasked.append(" ".join(line.words))
        assert line.sequence == 7
        return " ".join(line.words)

    def ping_until(self, state):
        return until(lambda: state in (answer := self.say("PING")) and answer)

    def drive(self, target, condition):
        """Says GO again and again, so that a busy machine's pause does not end the move."""
        return until(lambda: condition(answer := self.say("GO", target)) and answer)

    def widths(self):
        self.emulator.catch_up()
        return [pulse.width for pulse in self.pulses]


@pytest.fixture
def board(tmp_path, request):
    emulator = Emulator(tmp_path, speed=getattr(request, "param", 1))
    try:
        with closing((board := Board(emulator)).port):
            yield board
    finally:
        emulator.unplug()


def position(answer):
    return int(answer.split()[2])


def steps(values):
    return [after - before for before, after in pairwise(values)]


def test_a_move_starts_where_the_host_says_is_gentle_arrives_and_rests(board):
    assert board.say("HELLO") == "HELLO vulkar 1"
    assert board.say("GO", 1500) == "NO new"
    assert board.say("SETUP", 1000, 2000, 1200, *PACE) == "OK resting 1200 1200 free"
    assert board.widths() == []

    board.drive(1600, lambda _: board.unasked)
    assert board.ping_until("resting") == "OK resting 1600 1600 free"
    assert board.unasked[0] == "ARRIVED 1600"
    widths = board.widths()
    assert (widths[0], widths[-1]) == pytest.approx((1200, 1600), abs=1)
    assert steps([pulse.at for pulse in board.pulses]) == pytest.approx([FRAME] * (len(widths) - 1), abs=2e-6)
    assert max(steps(widths)) == pytest.approx(400 * FRAME, abs=0.7)
    assert min(steps(widths)) > -0.3
    # Over five frames, as one frame's change of speed is finer than the timer's half microsecond.
    assert max(map(abs, steps(steps(widths[::5])))) <= 800 * (5 * FRAME) ** 2 + 1.5

    board.say("SETUP", 1000, 2000, 1200, *PACE)
    assert (board.say("PING"), board.widths()) == ("OK resting 1600 1600 free", widths)


@pytest.mark.parametrize("width", [500, 1234, 2500])
def test_the_pulse_is_true_across_the_range(board, width):
    board.say("SETUP", 500, 2500, width, *PACE)
    board.say("GO", width)
    board.ping_until("resting")
    assert board.widths() == pytest.approx([width] * 50, abs=0.5)


def test_what_lies_outside_the_limits_is_refused(board):
    for values in [(499, 2000, 1500, *PACE), (2000, 1000, 1500, *PACE), (1000, 2000, 1500, 1001, 800)]:
        assert board.say("SETUP", *values) == "NO range"
    board.say("SETUP", 1000, 2000, 1500, *PACE)
    assert [board.say("GO", target) for target in (999, 2001)] == ["NO range"] * 2
    for words in [("GO", 65536 + 1500), ("GO", -1500), ("GO",), ("GO", 1500, 1), ("DANCE",), ("SETUP", *[1] * 6)]:
        assert board.say(*words) == "NO unknown"
    assert (board.say("PING"), board.widths()) == ("OK resting 1500 1500 free", [])


def test_turning_back_mid_move_brakes_first_and_keeps_within_the_limits(board):
    board.say("SETUP", 1000, 1400, 1000, *PACE)
    board.drive(1400, lambda answer: position(answer) > 1120)
    board.drive(1000, lambda answer: position(answer) == 1000)
    widths = board.widths()
    assert 999.5 <= min(widths) < max(widths) <= 1400.5
    assert max(map(abs, steps(steps(widths[::5])))) <= 800 * (5 * FRAME) ** 2 + 1.5


def test_stop_brakes_hard_and_holds_until_resumed(board):
    board.say("SETUP", 500, 2500, 500, *PACE)
    board.drive(2500, lambda answer: position(answer) > 650)
    stopped_at = position(board.say("STOP"))
    assert board.say("GO", 2500) == "NO stopped"
    left_at = position(board.ping_until("resting"))
    assert left_at - stopped_at <= 25
    assert board.widths()[-1] == pytest.approx(left_at, abs=1)
    assert board.say("RESUME") == f"OK resting {left_at} 2500 free"
    board.drive(left_at + 20, lambda answer: position(answer) == left_at + 20)


def test_told_where_a_hand_left_him_he_lets_go_and_next_starts_from_there(board):
    assert board.say("AT", 1200) == "NO new"
    board.say("SETUP", 1000, 2000, 1500, *PACE)
    board.drive(1510, lambda answer: position(answer) == 1510)
    board.ping_until("1510 1510")
    until(lambda: board.say("AT", 1200) != "NO moving")
    assert (board.say("AT", 499), board.ping_until("resting")) == ("NO range", "OK resting 1200 1200 free")
    count = len(board.widths())
    assert min(board.widths()) > 1499
    board.drive(1220, lambda answer: position(answer) == 1220)
    assert board.widths()[count] == pytest.approx(1200, abs=1)


def test_a_silent_host_halts_him_though_noise_goes_on(board):
    board.say("SETUP", 500, 2500, 500, *PACE)
    board.say("GO", 2500)
    until(lambda: board.port.write(b"$7 PING*00000000\n") and board.port.in_waiting)
    word, left_at = board.hear().words
    assert word == "HALTED"
    assert int(left_at) == pytest.approx(500 + 400, abs=15)
    board.emulator.wait_for(int(left_at))


@pytest.mark.parametrize("board", [50], indirect=True)
def test_ten_thousand_damaged_lines_move_nothing(board):
    board.say("SETUP", 500, 2500, 1500, *PACE)
    rng = random.Random(1)
    for _ in range(10_000):
        line = encode(rng.randrange(1, 9999), "GO", rng.randrange(500, 2500))
        at = rng.randrange(len(line) - 1)
        board.port.write(
            rng.choice(
                [
                    line[:at] + bytes([line[at] ^ 1 << rng.randrange(8)]) + line[at + 1 :],
                    line[:at] + line[at + 1 :],
                    line[:at] + b"\n",
                    line[:-1] + b"9" * rng.randrange(1, 90) + b"\n",
                    rng.randbytes(rng.randrange(20)) + b"\n",
                    b"AT+GCAP\r\n",
                ]
            )
        )
    assert (board.say("PING"), board.widths()) == ("OK resting 1500 1500 free", [])


def test_it_uses_no_heap_and_no_delay():
    symbols = subprocess.run(["avr-nm", build()[1]], capture_output=True, text=True, check=True).stdout.split()
    assert "main" in symbols
    assert not {"malloc", "realloc", "delay", "delayMicroseconds"} & set(symbols)
