"""The 1986 game's aim reaches the real firmware, in the emulator."""

import json
from contextlib import closing

import pytest

from companion.app.station import Station
from tests.support.classic import setup

pytest_plugins = ["tests.emulator"]


def test_the_servo_follows_the_aim_between_taught_facings_and_back_on_undo(emulator, tmp_path):
    (tmp_path / "vulkar.json").write_text(json.dumps({"format": 1, "pulses": [1400, 1500, 1600, 1700]}))
    with closing(Station(tmp_path, serial=emulator.port)) as station:
        station.session.start("classic", setup(), with_map=False)
        for change, pulse in (
            (lambda play: play.act([{"type": "aim", "degrees": 117}]), 1530),
            (lambda play: play.undo(), 1400),
        ):
            with station.session.playing() as play:
                change(play)
            assert station.idol.wait(60)
            assert emulator.wait_for(pulse) == pytest.approx(pulse, abs=0.5)
