"""Programs written against an earlier release go on working."""

import subprocess
import sys
from contextlib import closing
from importlib import import_module
from pkgutil import resolve_name

import pytest

from companion.compat.renamed import RENAMED as COMPANION
from vision._renamed import RENAMED as VISION

ROWS = COMPANION | VISION


def test_every_old_module_is_the_very_module_that_replaced_it():
    for old, new in ROWS.items():
        if ":" not in old:
            assert import_module(old) is import_module(new), old


def test_every_old_name_gives_what_replaced_it():
    for old, new in ROWS.items():
        module, _, name = old.partition(":")
        if name.endswith(".*"):
            members = [member for member in vars(resolve_name(new)) if not member.startswith("_")]
            assert set(members) <= set(vars(resolve_name(old.removesuffix(".*")))), old
        elif name:
            assert resolve_name(old) is resolve_name(new if ":" in new else f"{module}:{new}"), old


def test_a_name_that_never_existed_is_still_refused():
    with pytest.raises(ImportError, match="Stations"):
        from companion.station import Stations  # noqa: F401


def test_old_vision_paths_work_without_the_companion():
    script = "import sys; from vision.island.view import View; print(View.__name__, 'companion' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "AlignedFrame False\n"


def test_a_game_is_played_through_the_released_station(tmp_path):
    from companion.keeper import Keeper
    from companion.practice.registry import PRACTICE
    from companion.station import Station

    with closing(Station(tmp_path)) as station:
        station.start("race", PRACTICE["race"].setup(3), with_map=False)
        with station.playing(0) as play:
            play.act([{"type": "begin"}])
        Keeper(station).look_round()
        station.notice = "The lid is open."
        assert (station.play.match.revision, station.lookout.eye.status.activity) == (1, "off")
        assert station.notices == ["The lid is open."]
