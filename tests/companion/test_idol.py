"""Vul-Kar following the game, on the real firmware in simavr."""

import json

import pytest

from companion import idol as idol_module
from companion.facings import pulse_towards
from companion.games.errors import Malformed
from companion.idol import Idol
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

    monkeypatch.setattr(idol_module, "BURST_SECONDS", 2)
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
