"""Vul-Kar following the game, on the real firmware in simavr."""

import json
import os

import pytest

from companion.games.errors import Malformed
from companion.vulkar import steering
from companion.vulkar.facings import degrees_at, in_words, pulse_towards
from companion.vulkar.idol import Idol
from tests.waiting import until

pytest_plugins = ["tests.emulator"]

FACINGS = (1400, 1450, 1500, 1550)


@pytest.fixture
def wake(tmp_path):
    idols = []

    def start(serial, untaught=FACINGS):
        heard = []
        idol = Idol(serial, tmp_path, lambda: until(lambda: idols) and heard.append(idols[-1].status.state), untaught)
        idols.append(idol)
        return idol, heard

    yield start
    for idol in idols:
        idol.close()


def state(idol, wanted):
    until(lambda: idol.status.state == wanted)


def test_he_follows_any_facing_and_a_burst_is_one_move(emulator, wake, monkeypatch):
    idol, heard = wake(emulator.port)
    idol.follow(-3)
    assert idol.wait(60)
    assert emulator.wait_for(1450) == pytest.approx(1450, abs=0.5)

    monkeypatch.setattr(steering, "BURST_SECONDS", 2)
    for facing in (0, 3, 0, 6, 6):
        idol.follow(facing)
    assert not idol.wait(0)
    assert idol.wait(60)
    emulator.wait_for(1500)
    assert all(1449 < pulse.width < 1501 for pulse in emulator.pulses)
    until(lambda: heard[-2:] == ["turning", "ready"])


def test_he_waits_for_a_hand_and_stop_holds_across_a_restart(emulator, wake):
    idol, _ = wake(emulator.port)
    idol.follow(0)
    assert idol.wait(60)
    idol.hold(True)
    assert idol.status.state == "ready"
    idol.follow(1)
    assert (idol.wait(0.6), idol.status.state) == (False, "waiting")
    emulator.wait_for(1400)
    idol.hold(False)
    assert idol.wait(60)
    emulator.wait_for(1450)

    idol.stop()
    idol.close()
    idol, _ = wake(emulator.port)
    idol.follow(3)
    assert (idol.wait(1), idol.status.state) == (False, "stopped")
    emulator.wait_for(1450)
    idol.resume()
    emulator.wait_for(1550)
    assert any(1451 < pulse.width < 1455 for pulse in emulator.pulses)


@pytest.mark.parametrize(
    ("pulses", "degrees", "pulse"),
    [
        ((1000, 1200, 1400, 1600), 45, 1100),
        ((1000, 1200, 1400, 1600), -225, 1300),
        ((1000, 1200, 1400, 1600), 300, 1600),
        ((1000, 1200, 1400, 1600), 330, 1000),
        ((1200, 1000, 1600, 1400), 315, 1300),
        ((1200, 1000, 1600, 1400), 100, 1000),
        ((2000, 1000), 90, 1500),
        ((2000, 1000), -1e-20, 2000),
    ],
)
def test_an_angle_lies_between_facings_but_not_across_the_servos_ends(pulses, degrees, pulse):
    assert pulse_towards(pulses, degrees) == pulse


def test_he_is_aimed_at_any_angle(emulator, wake):
    idol, _ = wake(emulator.port)
    idol.aim(135)
    assert idol.wait(60)
    assert emulator.wait_for(1475) == pytest.approx(1475, abs=0.5)


def test_every_facing_is_reached_from_below_as_it_was_when_taught(emulator, wake, tmp_path):
    (tmp_path / "vulkar.json").write_text(json.dumps({"format": 1, "pulses": FACINGS}))
    idol, _ = wake(emulator.port)

    def lowest_on_the_way(move, pulse):
        emulator.catch_up()
        count = len(emulator.pulses)
        move()
        assert idol.wait(60)
        emulator.wait_for(pulse)
        return round(min(each.width for each in emulator.pulses[count:]))

    assert lowest_on_the_way(lambda: idol.follow(2), 1500) == 1500
    assert lowest_on_the_way(lambda: idol.follow(0), 1400) == 1370
    assert lowest_on_the_way(lambda: idol.follow(1), 1450) == 1400
    assert lowest_on_the_way(lambda: idol.jog(-5), 1445) == 1415


def test_a_hand_can_be_overruled_for_one_facing(emulator, wake):
    idol, _ = wake(emulator.port)
    idol.hold(True)
    idol.follow(1)
    state(idol, "waiting")
    idol.turn_anyway()
    assert idol.wait(60)
    idol.follow(2)
    assert (idol.wait(0.6), idol.status.state) == (False, "waiting")
    emulator.wait_for(1450)


def test_turned_by_hand_he_goes_on_from_there_and_a_slip_is_remembered(emulator, wake):
    idol, _ = wake(emulator.port)
    idol.follow(3)
    assert idol.wait(60)
    idol.faces(1)
    assert idol.status.state == "turning"
    assert idol.wait(60)
    emulator.wait_for(1550)
    assert min(pulse.width for pulse in emulator.pulses) == pytest.approx(1450, abs=1)

    idol.faces(0, slipped=True)  # one notch ahead of his servo
    emulator.wait_for(1500)
    idol.close()
    idol, _ = wake(emulator.port)
    idol.follow(2)
    emulator.wait_for(1450)


def test_after_a_spell_without_the_controller_he_asks_before_he_moves(emulator, wake, monkeypatch, tmp_path):
    idol, _ = wake(emulator.port)
    idol.follow(0)
    assert idol.wait(60)
    monkeypatch.setattr(steering, "SPELL_SECONDS", 0.2)
    emulator.unplug()
    idol.follow(-1)
    until(lambda: '"unsure":true' in (tmp_path / "vulkar-position.json").read_text())
    assert (idol.status.state, idol.status.facing) == ("fault", "1 notch anticlockwise from the helipad")
    emulator.pulses.clear()
    emulator.plug()
    state(idol, "asking")
    assert (idol.wait(0.6), emulator.pulses) == (False, [])
    idol.faces()
    emulator.wait_for(1550)
    assert min(pulse.width for pulse in emulator.pulses) > 1549


def test_he_asks_on_the_next_game_night_too(emulator, wake, tmp_path):
    (tmp_path / "vulkar-position.json").write_text('{"pulse": 1400}')
    os.utime(tmp_path / "vulkar-position.json", (0, 0))
    idol, _ = wake(emulator.port)
    idol.follow(1)
    state(idol, "asking")
    idol.was_not_touched()
    emulator.wait_for(1450)
    assert emulator.pulses[0].width == pytest.approx(1400, abs=1)


def test_a_pulse_and_a_facing_are_read_back():
    assert [degrees_at((1200, 1000, 1600, 1400), pulse) for pulse in (1000, 1600, 1500)] == [90, 180, 225]
    assert [in_words(notches, 6) for notches in (6, 3, 10)] == [
        "the helipad",
        "3 notches clockwise from the helipad",
        "2 notches anticlockwise from the helipad",
    ]


def test_untaught_he_gets_no_pulse(emulator, wake):
    idol, _ = wake(emulator.port, untaught=())
    idol.follow(2)
    state(idol, "untaught")
    assert (idol.wait(0.5), idol.facings, emulator.pulses) == (False, None, [])
    idol.untaught = FACINGS
    emulator.wait_for(1500)


def test_without_a_controller_he_is_turned_by_hand(wake, tmp_path):
    idol, _ = wake(None)
    idol.follow(1)
    assert (idol.wait(60), idol.status.state) == (False, "none")
    with pytest.raises(Malformed, match="No controller"):
        idol.jog(5)

    idol, _ = wake(str(tmp_path / "ttyUSB9"))
    state(idol, "fault")
    assert "There is no serial port" in idol.status.message


@pytest.mark.parametrize("text", ['{"format": 2, "pulses": [1000, 2000]}', '{"format": 1, "pulses": [1000, 9000]}'])
def test_unusable_facings_are_named_move_nothing_and_are_kept(emulator, wake, tmp_path, text):
    (tmp_path / "vulkar.json").write_text(text)
    idol, _ = wake(emulator.port)
    idol.follow(1)
    state(idol, "fault")
    assert "vulkar.json" in idol.status.message
    assert emulator.pulses == []

    idol.mark()
    idol.jog(20)
    idol.mark()
    idol.save_lesson()
    assert json.loads((tmp_path / "vulkar.json").read_text()) == {"format": 1, "pulses": [1500, 1520]}
    assert (tmp_path / "vulkar.unreadable.json").read_text() == text
    assert idol.wait(60)
