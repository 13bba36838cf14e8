"""What is made of the camera's readings of Vul-Kar, with a servo that moves at once."""

import math

import pytest

from companion.vulkar.idol import Idol
from companion.vulkar.witness import Witness
from hardware.controller.link import Progress

PULSES = list(range(1000, 1800, 100))


class Servo:
    def __init__(self, idol):
        self.idol, self.progress, self.position = idol, Progress("connected", "", 1000, False, 1000), 1000
        self.goal, self.visited = None, []

    def go(self, goal, delay=0):
        self.goal = goal

    def run(self):
        if self.goal and self.goal.pulse != self.position:
            self.position = self.goal.pulse
            self.visited.append(self.position)
            self.progress = Progress("connected", "", self.position, False, self.position)
            self.idol.moves += 1


class Table:
    """`slip` is how many notches he stands clockwise of his servo."""

    def __init__(self, data, servo=True):
        if servo:
            (data / "vulkar.json").write_text(f'{{"format": 1, "pulses": {PULSES}}}')
        self.idol, self.slip, self.hidden = Idol(None, data, lambda: None), 0, False
        self.servo = Servo(self.idol)
        self.idol.link = self.servo if servo else None
        self.turns, self.notices = [], []
        self.witness = Witness(self.idol, 8, self.turned, self.notices.append)
        self.idol.follow(0)
        self.settle()

    def turned(self, notches):
        self.turns.append(notches)
        self.idol.follow(round(self.idol.wanted(8)) + notches)

    @property
    def faces(self):
        return ((self.servo.position - 1000) / 100 + self.slip) % 8

    def settle(self, each_look=lambda: None):
        for _ in range(20):
            self.servo.run()
            each_look()
            known = abs(self.faces - round(self.faces)) < 0.15 and not self.hidden
            self.witness.see(round(self.faces) % 8 if known else None, math.inf)


@pytest.mark.parametrize("servo", [True, False])
def test_a_turn_by_hand_counts_once_and_the_servo_leaves_him_there(tmp_path, servo):
    table = Table(tmp_path, servo)
    for table.slip in (1, -1, -2):
        table.settle()
    assert (table.turns, table.notices, table.servo.visited) == ([1, -2, -1], [], [])
    assert (table.idol.status.seen, table.idol.status.advice) == ("2 notches anticlockwise from the helipad", "")


def test_his_own_turn_is_nobodys_and_after_a_hands_he_goes_on_from_where_he_is(tmp_path):
    table = Table(tmp_path)
    table.idol.follow(2)
    table.settle()
    table.slip = 1
    table.settle()
    table.idol.follow(4)
    table.settle()
    assert (table.turns, table.notices, table.faces) == ([1], [], 4)


def test_with_no_servo_a_tapped_turn_is_asked_for_and_is_not_counted_again(tmp_path):
    table = Table(tmp_path, servo=False)
    table.idol.follow(-1)
    table.settle()
    assert table.idol.status.advice == "Turn Vul-Kar 1 notch anticlockwise."
    table.slip = -1
    table.settle()
    assert (table.turns, table.idol.status.advice) == ([], "")


@pytest.mark.parametrize("slip", [-1, -0.3, -0.5, -1.7, 2.4])
def test_a_slip_to_any_angle_is_put_right(tmp_path, slip):
    table = Table(tmp_path)
    table.idol.follow(3)
    table.slip = slip
    table.settle()
    assert table.faces == pytest.approx(3, abs=0.15)
    assert (table.turns, table.notices) == ([], ["Vul-Kar's clutch slipped, so he was turned back."])


def test_one_late_picture_is_no_slip(tmp_path):
    table = Table(tmp_path)
    table.idol.follow(3)
    table.servo.run()
    assert table.witness.see(0, math.inf), "it wants a second look"
    table.settle()
    assert (table.notices, table.servo.visited) == ([], [1300])


def test_when_he_is_hidden_or_stuck_the_servo_gives_up_and_says_so(tmp_path):
    table = Table(tmp_path)
    table.hidden = True
    table.idol.follow(3)
    table.settle()
    assert (table.servo.visited, "cannot see" in table.idol.status.advice) == ([1300, 1325, 1350, 1375, 1300], True)
    table.hidden = False
    table.idol.follow(4)
    table.servo.visited.clear()
    table.settle(lambda: setattr(table, "slip", 3 - (table.servo.position - 1000) / 100))
    assert (len(table.servo.visited), "keeps slipping" in table.idol.status.advice) == (4, True)
