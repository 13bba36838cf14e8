import functools
import json

import pytest
from click.testing import CliRunner

from companion.app.rehearsal import Report, rehearse, watch_it_play
from companion.cli import main
from companion.practice.island import layout
from tests.support.ideal import IdealEye, ideally

pytest_plugins = ["tests.emulator"]


def assert_it_passes(game, *options):
    done = CliRunner().invoke(main, ["rehearse", game, *options])
    assert done.exit_code == 0, done.output
    result = json.loads(done.output.splitlines()[-1])
    assert (result["finished"], result["mismatches"]) == (True, 0)
    assert result["taps"] <= 2 * result["turns"]
    assert result["doubts"] <= result["turns"] / 10


@pytest.mark.parametrize(("game", "seed"), [("race", 9001), ("classic", 9001)])
def test_a_rehearsal_passes(game, seed):
    assert_it_passes(game, "--seed", str(seed))


def test_the_first_turns_of_curse_are_followed_through_the_real_camera_code(monkeypatch):
    monkeypatch.setattr("companion.app.rehearsal._MOST_TURNS", 6)
    report = rehearse("curse", 1)
    assert (report.turns >= 5, report.mismatches, report.doubts) == (True, 0, 0), report.remarks


def test_with_an_ideal_camera_curse_passes_and_turns_the_servo_to_taught_facings(emulator, monkeypatch):
    ideal = functools.partial(rehearse, camera=lambda table, clock: table, eye=IdealEye)
    monkeypatch.setattr("companion.app.rehearsal.rehearse", ideal)
    assert_it_passes("curse", "--seed", "1", "--serial", emulator.port)
    widths = [pulse.width for pulse in emulator.pulses]
    rested_at = {facing for facing in layout.FACINGS if sum(abs(width - facing) <= 2 for width in widths) >= 5}
    assert len(rested_at) >= 2


@pytest.mark.parametrize("seed", [6, 14, 29, 32, 40, 59])
def test_with_an_ideal_camera_curse_is_followed_through_hurried_turns_and_changed_minds(seed):
    report = ideally(rehearse, "curse", seed)
    assert report.passed, report.remarks


@pytest.mark.parametrize(("game", "seed"), [("curse", 1), ("race", 1)])
def test_the_practice_table_plays_itself_to_the_end(game, seed):
    assert ideally(watch_it_play, game, seed).state.phase == "counting"


@pytest.mark.parametrize("game", ["curse", "race", "tinderblox"])
def test_with_the_camera_blinded_it_fails(monkeypatch, game):
    monkeypatch.setattr("companion.app.rehearsal._MOST_TURNS", 4)
    frozen = functools.cache(lambda table: table.photograph(0))
    report = rehearse(game, 1, camera=lambda table, clock: frozen(table))
    assert report.mismatches > report.turns / 2


@pytest.mark.parametrize(
    "fault", [{"finished": False}, {"mismatches": 1}, {"repairs": 1}, {"exact": False}, {"taps": 61}, {"doubts": 4}]
)
def test_each_limit_fails_a_rehearsal(fault):
    limits = {"finished": True, "turns": 30, "taps": 60, "doubts": 3}
    assert Report(**limits).passed
    assert not Report(**limits | fault).passed


def test_a_missing_port_is_named():
    done = CliRunner().invoke(main, ["rehearse", "curse", "--serial", "/dev/no-such-controller"])
    assert (done.exit_code, "/dev/no-such-controller" in done.stderr) == (1, True)
