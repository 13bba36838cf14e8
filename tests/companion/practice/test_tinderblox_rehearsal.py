"""Whole games of Tinderblox on video. docs/campfire.md has the figures for many seeds."""

from companion.app.rehearsal import rehearse, watch_it_play


def test_a_game_with_late_cards_a_hidden_fall_and_a_grabbed_cube_ends_as_the_table_has_it():
    report = rehearse("tinderblox", 7101)
    assert (report.finished, report.exact, report.mismatches, report.repairs) == (True, True, 0, 0), report.remarks
    assert report.turns > 10


def test_the_practice_page_plays_a_game_to_its_end():
    assert len(watch_it_play("tinderblox", 8010).state.winners) == 1
