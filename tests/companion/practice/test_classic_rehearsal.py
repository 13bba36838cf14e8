"""Whole games of Fireball Island 1986 on the practice table."""

import functools

import pytest

from companion.practice import rehearsal
from tests.support.ideal import rehearse_ideally


def test_a_rehearsal_passes_through_the_real_camera_code():
    report = rehearsal.rehearse("classic", 2)
    assert report.passed, report.remarks


@pytest.mark.parametrize("seed", range(21, 27))
def test_the_referee_keeps_up_with_a_camera_that_is_never_wrong(monkeypatch, seed):
    report = rehearse_ideally(monkeypatch, "classic", seed)
    assert report.passed, report.remarks


def test_with_the_camera_blinded_it_fails(monkeypatch):
    monkeypatch.setattr(rehearsal, "_MOST_TURNS", 6)
    frozen = functools.cache(lambda table: table.photograph(0))
    report = rehearsal.rehearse("classic", 1, camera=lambda table, clock: frozen(table))
    assert report.mismatches > report.turns / 2
