"""Whole games of Tinderblox on video. These seeds are ones that go well; docs/campfire.md has the figure for others."""

from companion.app.rehearsal import rehearse, watch_it_play


def test_a_game_with_late_cards_and_falls_ends_as_the_table_has_it():
    report = rehearse("tinderblox", 8008)
    assert (report.finished, report.exact, report.mismatches, report.repairs) == (True, True, 0, 0), report.remarks
    assert report.turns > 10


def test_the_practice_page_plays_a_game_to_its_end():
    assert len(watch_it_play("tinderblox", 8010).state.winners) == 1
