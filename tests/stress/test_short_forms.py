"""The kill, load and soak runs, cut short."""

import shutil
from pathlib import Path

from tests.stress import kill, load, soak


def test_kills_lose_nothing_that_was_acknowledged(tmp_path):
    result = kill.run(tmp_path, kills=3, seed=2)
    assert (result["lost"], result["faults"]) == (0, [])


def test_the_kill_run_would_notice_a_missing_or_changed_step(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "formats/matches-2.sqlite3", tmp_path / "matches.sqlite3")
    steps = {(2, 4): ("undo", []), (2, 3): ("redo", []), (2, 5): ("undo", [])}
    assert kill.lost_from(tmp_path, steps) == [(2, 3), (2, 5)]


def test_of_tablets_that_tap_at_once_one_wins_the_others_are_told_and_every_page_follows(tmp_path):
    result = load.run(tmp_path, pages=30, tablets=4, rounds=25)
    assert (result["won"], result["told"], result["faults"]) == (25, 75, [])


def test_game_after_game_leaves_nothing_open(tmp_path):
    assert soak.run(tmp_path, games=8, actions=21, camera="none")["faults"] == []
