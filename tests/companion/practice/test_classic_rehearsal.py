"""Whole games of Fireball Island 1986 on the practice table."""

import functools

import pytest

from companion.app import rehearsal
from tests.support.ideal import ideally


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 5, 7, 16, 24])
def test_the_referee_keeps_up_with_a_camera_that_is_never_wrong(seed):
    report = ideally(rehearsal.rehearse, "classic", seed)
    assert report.passed, report.remarks


def test_the_table_plays_itself_to_the_end_past_a_victim_that_stands_upright_in_a_pit():
    match = ideally(rehearsal.watch_it_play, "classic", 7)
    assert match.game.is_over(match.state)
    assert any(event.type == "fall" for event in match.events())


def test_with_the_camera_blinded_it_fails(monkeypatch):
    monkeypatch.setattr(rehearsal, "_MOST_TURNS", 3)
    frozen = functools.cache(lambda table: table.photograph(0))
    report = rehearsal.rehearse("classic", 1, camera=lambda table, clock: frozen(table))
    assert report.mismatches > report.turns / 2
