"""The referee on hand-made observations. Rehearsals try it on video."""

import pytest

from companion.match.match import Stale
from tests.support.curse import point
from tests.support.night import GONE, Night, by, on
from vision.island.observation import Sighting


@pytest.fixture
def night():
    game = Night()
    yield game
    game.log.close()


@pytest.mark.parametrize("card_first", [True, False])
def test_a_move_and_what_it_picked_up_need_no_tap(night, card_first):
    for deed in [lambda: night.card("red", 3), lambda: night.see(red=on("e"), slabs={"low": ("red",)})][
        :: 1 if card_first else -1
    ]:
        deed()
    assert (sorted(night.state.figures["red"].loot), len(night.state.players[0].snapshots)) == (["gold", "heart"], 1)
    assert (night.play.question, night.state.turn.figure) == (None, "red")


def test_stillness_does_not_end_a_turn_but_the_next_players_move_does(night):
    night.card("red", 2)
    night.see(red=on("b"))
    night.see(red=on("c"))
    assert (night.state.turn.number, night.play.question) == (1, None)
    night.see(blue=on("e"))
    assert (night.state.turn.number, night.spaces()) == (2, ["c", "e", "o"])


def test_a_move_seen_after_the_next_card_belongs_to_its_own_turn(night):
    night.card("red", 2)
    night.card("blue", 1)
    night.see(red=on("c"))
    assert (night.state.turn.figure, night.spaces()[0], night.play.question) == ("blue", "c", None)


def test_two_turns_at_once_are_counted_without_a_question(night):
    night.see(red=on("c"), blue=on("e"))
    assert (night.spaces(), night.state.figures["blue"].loot, night.play.question) == (["c", "e", "o"], ["heart"], None)


def test_a_slab_that_both_merged_turns_passed_is_asked_about_if_no_arm_was_seen(night):
    night.see(red=on("c"), blue=on("a"), slabs={"low": ("red",)})
    assert night.loot() == [["gold"], [], []]
    night.answer(night.labels.index("B took it"))
    assert (night.loot(), night.play.question, night.guesses) == ([[], ["gold"], []], None, [])


def test_an_illegal_move_stands_with_a_note_and_the_next_card_does_not_erase_it(night):
    night.card("red", 1)
    night.see(red=on("f"))
    night.card("blue", 1)
    assert (night.spaces()[0], night.play.question) == ("f", None)
    assert night.guesses == ["A's move on turn 1 does not fit a move of 1. It stands."]


def test_a_note_goes_when_the_table_is_put_right(night):
    night.card("red", 1)
    night.see(red=on("f"))
    [guess] = night.play.guesses
    night.see(red=on("b"))
    assert (night.spaces()[0], night.guesses) == ("b", [])
    with pytest.raises(Stale):
        night.play.settle_guess(guess.number, 0)


def test_a_figure_nudged_out_of_turn_holds_nobody_up(night):
    night.see(yellow=on("n"))
    night.see(red=on("b"))
    assert (night.spaces(), night.state.turn.number, night.play.question) == (["b", "d", "n"], 1, None)


def test_the_camera_never_redoes_what_was_undone(night):
    night.drop({"move": 2})
    night.see(red=on("c"), slabs={"low": ("red",)})
    night.play.undo()
    night.play.undo()
    revision = night.play.match.revision
    night.see()
    assert (night.play.match.revision, night.spaces()[0], night.state.turn.card) == (revision, "a", None)


def test_a_restart_takes_the_table_as_it_is_and_catching_up_adopts_it(night):
    night.sit_down(night.play.match)
    night.see(red=on("f"), blue=by("d"))
    assert (night.spaces()[0], night.play.question) == ("a", None)
    night.play.catch_up()
    assert (night.spaces()[0], night.state.figures["red"].loot, night.play.differences()) == ("f", [], [])
    assert night.state.figures["blue"].down


@pytest.mark.parametrize(("card", "marble"), [({"embers": 1}, False), (None, True)])
def test_a_fall_with_a_marble_in_play_is_recorded(night, card, marble):
    if card:
        night.card("red", 1, **card)
    night.see(blue=by("d"), marble=marble)
    assert (night.state.debts[0].taker, night.play.question) == ("red", None)


def test_a_fall_with_no_marble_is_a_bump_unless_play_goes_on_round_it(night):
    night.card("red", 1)
    night.see(red=on("b"), yellow=by("o"))
    assert (night.play.question, night.state.figures["yellow"].down) == (None, None)
    night.see(blue=on("e"))
    night.card("blue", 1)
    assert night.play.question.text == "C fell. Why?"
    night.see(yellow=on("o"))
    assert (night.play.question, night.state.debts) == (None, [])


def test_a_figure_stood_up_before_the_table_rested_still_fell(night):
    night.card("red", 1, cataclysm=True)
    night.see(red=on("b"), marble=True, toppled=["yellow"])
    assert night.state.figures["yellow"].down


def test_a_figure_that_was_dropped_and_put_right_did_not_fall(night):
    night.card("red", 1, cataclysm=True)
    night.see(red=on("b"), toppled=["red"])
    assert (night.state.debts, night.play.question) == ([], None)


def test_standing_up_opens_the_next_turn_but_standing_up_early_does_not(night):
    night.card("red", 1, cataclysm=True)
    night.see(red=on("b"), blue=by("d"), yellow=by("o"), marble=True)
    night.see(yellow=on("o"))
    assert (night.state.turn.figure, bool(night.state.figures["yellow"].down)) == ("red", True)
    night.see(blue=on("d"))
    assert (night.state.turn.figure, night.state.turn.moved) == ("blue", False)


def test_a_figure_felled_by_its_own_marble_has_moved_first(night):
    night.card("red", 2, embers=1)
    night.see(red=by("c"), marble=True)
    assert (len(night.state.players[0].snapshots), night.state.debts[0].taker) == (1, "maw")


def test_unseen_is_not_gone_unless_a_marble_was_in_play(night):
    night.see(blue=GONE)
    night.see(blue=on("d"))
    assert (night.state.debts, night.spaces()[1]) == ([], "d")
    night.card("red", 1, embers=1)
    night.see(red=on("b"), yellow=GONE, marble=True)
    assert (night.state.figures["yellow"].down.where, len(night.guesses)) == ("off", 1)
    night.see(yellow=on("o"))
    assert (night.state.figures["yellow"].down, night.guesses) == (None, [])


def test_an_unsure_move_is_a_guess_until_the_figure_is_seen_plainly(night):
    night.card("red", 2)
    night.see(red=on("c", sure=False))
    assert (night.spaces()[0], night.guesses, night.play.question) == ("c", ["A probably moved on turn 1."], None)
    night.see(red=on("c"))
    assert night.guesses == []


def test_a_token_lifted_before_the_move_waits_for_it(night):
    night.see(slabs={"low": ("gold",)})
    assert (night.play.question, night.state.figures["red"].loot) == (None, [])
    night.see(red=on("c"))
    assert night.state.figures["red"].loot == ["red"]


def test_a_token_that_no_move_explains_still_belongs_to_someone(night):
    night.card("red", 1)
    night.see(red=on("p"), slabs={"low": ("red",)})
    assert (night.loot()[0], night.play.question.text) == (["gold"], "Did A take a treasure here?")
    night.answer(None)
    assert (night.play.question, len(night.guesses)) == (None, 1)


def test_a_wrong_reading_is_mended_with_what_it_brought_and_play_goes_on(night):
    night.see(red=on("e"))
    night.play.correct("red", on("c"))
    assert (night.state.figures["red"].loot, night.state.scar) == ([], 1)
    night.see(red=on("c"), blue=on("f"))
    assert (night.spaces(), night.play.question) == (["c", "f", "o"], None)


def test_a_false_fall_and_a_missed_one_are_mended(night):
    night.see(blue=by("d"), marble=True)
    night.play.correct("blue", on("d"))
    night.play.correct("yellow", by("o"))
    assert [bool(figure.down) for figure in night.state.figures.values()] == [False, False, True]
    assert [player.souvenirs for player in night.state.players] == [1, 1, 2]


def test_after_a_bump_figures_are_ticked_off_as_they_go_back(night):
    night.card("red", 1, embers=1)
    night.see(red=on("b"))
    before = night.state
    night.see(blue=by("e"), yellow=by("n"))
    night.play.start_bump()
    night.see(blue=on("d"), yellow=on("n"))
    assert night.play.bump.back(night.play.referee.seen) == {"red": True, "blue": True, "yellow": False}
    night.see(yellow=on("o"))
    assert (night.play.bump, night.state) == (None, before)


def test_without_a_map_the_camera_still_sees_turns_and_falls():
    night = Night(mapped=False)

    def at(x):
        return Sighting("standing", True, None, (x, 100), (x, 100))

    night.figures = {"red": at(0), "blue": at(200), "yellow": at(400)}
    night.sit_down(night.play.match)
    night.see()
    night.see(red=at(100))
    night.see(blue=at(300))
    night.see(yellow=by("h"), marble=True)
    assert (night.state.turn.figure, night.state.debts[0].taker) == ("blue", "blue")
    night.log.close()


def test_cards_on_the_pile_are_played_and_two_alike_count_as_two(night):
    night.drop({"move": 1})
    night.see(red=on("b"))
    night.drop({"move": 1})
    night.drop({"move": 2, "cataclysm": True}, "tracker")
    assert (night.state.actions.discards, len(night.state.tracker)) == (["Move 1", "Move 1"], 1)
    assert (night.state.turn.figure, night.play.card_question) == ("yellow", None)


def test_a_card_that_was_tapped_and_then_seen_counts_once(night):
    night.card("red", 1)
    night.drop({"move": 1})
    assert (night.state.turn.figure, night.state.actions.discards) == ("red", ["Move 1"])


def test_an_untaught_card_is_asked_about_and_taught_by_the_answer(night):
    night.drop()
    assert (night.play.card_question.text, night.state.turn.card) == ("Which card is this?", None)
    night.see(red=on("b"))
    night.see(blue=on("e"))
    night.play.name_card(night.play.card_number, "action", {"move": 1})
    assert (night.state.previous.card.move, night.state.turn.card) == (1, None)
    assert night.play.deck.photos() == {"action:Move 1": (b"photo",)}


def test_an_unsure_card_counts_without_a_question(night):
    night.drop({"move": 1}, sure=False)
    assert (night.state.turn.card.move, night.play.card_question) == (1, None)


def test_a_cataclysm_on_the_discard_pile_is_being_gathered(night):
    night.drop({"move": 2, "cataclysm": True})
    assert (night.state.tracker, night.play.card_question) == ([], None)


def test_one_missed_card_does_not_shift_all_later_ones(night):
    night.see(red=on("e"))
    night.drop({"move": 1})
    assert (night.state.turn.figure, night.state.turn.card.move, night.state.previous.card) == ("blue", 1, None)


def test_a_souvenir_asks_who_played_it_unless_only_one_could(night):
    for holders in (["A", "B", "C"], ["B", "C"]):
        night.drop({"title": "Map"}, "souvenirs", kind="souvenir")
        assert [option.label for option in night.play.card_question.options] == holders
        night.play.answer_card(night.play.card_number, 0)
    night.drop({"title": "Map"}, "souvenirs", kind="souvenir")
    assert (night.state.souvenirs.discards, night.play.card_question) == (["Map"] * 3, None)


@pytest.mark.parametrize(("marble", "shift", "down"), [(True, 20, True), (True, 3, False), (False, 20, False)])
def test_a_figure_that_a_marble_left_shifted_and_unsure_has_fallen(marble, shift, down):
    night = Night()
    night.card("red", 1, embers=1)
    night.see(red=on("b"))
    x, y = point("d")
    unsure = Sighting("standing", False, "d", (x, y), (x, y + shift))
    night.see(marble=marble, blue=unsure)
    night.see(blue=unsure)
    assert (bool(night.state.figures["blue"].down), night.play.question) == (down, None)
