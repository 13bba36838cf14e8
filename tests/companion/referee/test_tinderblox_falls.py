"""What the Tinderblox referee makes of a fall, and what it asks about one."""

import pytest

from companion.referee.play import CameraLink
from companion.referee.tinderblox.play import TinderbloxPlay
from tests.support.camp import LOG, RED, YELLOW, Camp


@pytest.mark.parametrize("seen", [{"state": "fallen"}, {"snatched": True}])
def test_a_fall_while_building_eliminates(camp, seen):
    camp.drop(LOG)
    camp.see(**seen)
    assert (camp.state.out, camp.play.question) == ([0], None)


def test_a_fall_is_one_fall_until_it_is_cleared(camp):
    camp.drop(LOG)
    camp.see("fallen")
    camp.drop(LOG)
    camp.see("fallen")
    assert camp.state.out == [0]
    camp.see()
    camp.see("fallen")
    assert camp.state.out == [0, 1]


@pytest.mark.parametrize("take_back", [lambda camp: camp.tap("overrule"), lambda camp: camp.play.undo()])
def test_a_false_fall_does_not_stick(camp, take_back):
    camp.drop(LOG)
    camp.see("fallen")
    take_back(camp)
    assert (camp.state.out, camp.overruled) == ([], [True])
    camp.see("fallen")
    assert camp.state.out == []
    camp.see()
    camp.see("fallen")
    assert camp.state.out == [0]


def test_a_doubtful_fall_is_asked_about(camp):
    camp.drop(LOG)
    camp.see("fallen", sure=False)
    assert (camp.play.question.text, camp.state.out) == ("Did something fall?", [])
    camp.answer(None)
    assert (camp.play.question, camp.overruled) == (None, [True])


@pytest.mark.parametrize(("label", "out"), [("It fell between turns", []), ("A is out", [0]), ("B is out", [1])])
def test_a_fall_after_the_pieces_were_placed_is_asked_about_even_once_cleared(camp, label, out):
    camp.drop(LOG)
    camp.see(grew=True)
    camp.see("fallen")
    camp.see()
    assert camp.play.question.options[0].label == "It fell between turns"
    camp.answer(label)
    assert camp.state.out == out


def test_a_restart_does_not_count_a_fall_again(camp):
    camp.drop(LOG)
    camp.play = TinderbloxPlay(camp.play.match, camp.play.deck, CameraLink())
    camp.see("fallen")
    assert (camp.state.out, camp.play.question) == ([], None)


@pytest.mark.parametrize(("at", "asked"), [((102, 50), False), ((300, 50), True)])
def test_a_reader_that_starts_again_is_told_of_an_overrule_and_eliminates_nobody(camp, at, asked):
    camp.drop(LOG)
    camp.see("fallen", at=(100, 50))
    camp.tap("overrule")
    camp.see()
    camp.see("fallen", at=at, first=True)
    assert (camp.state.out, camp.play.question is not None, len(camp.overruled)) == ([], asked, 2 - asked)


@pytest.mark.parametrize("overruled", [False, True])
def test_after_a_restart_only_a_fall_that_the_match_has_stays_one(camp, overruled):
    camp.drop(LOG)
    camp.see("fallen")
    if overruled:
        camp.tap("overrule")
    told = []
    camp.play = TinderbloxPlay(camp.play.match, camp.play.deck, CameraLink(overrule=lambda: told.append(True)))
    camp.see("fallen", first=True)
    assert (bool(told), camp.state.out) == (overruled, [] if overruled else [0])


def test_a_turn_that_added_nothing_is_asked_about_and_the_answer_goes_into_that_turn(camp):
    camp.drop(LOG)
    for card in (RED, YELLOW, RED, YELLOW):
        camp.drop(card)
        camp.build(*card["pieces"])
    assert (camp.state.turn.player, camp.play.question.text[:26]) == (0, "Turn 1: No new piece of A'")
    camp.answer("A is out")
    assert (camp.state.out, camp.state.turn.player, camp.state.deck, camp.play.question) == ([0], 1, 26, None)
    camp.play.undo()
    assert (camp.state.out, camp.state.turn.player) == ([], 0)


def test_the_next_card_does_not_erase_the_question_of_whose_fall_it_was(camp):
    camp.drop(LOG)
    camp.build("log")
    camp.see("fallen")
    camp.see(cleared=True)
    camp.drop(RED)
    camp.build("red")
    camp.answer("A is out")
    assert (camp.state.out, camp.state.turn.player, camp.state.turn.built) == ([0], 1, True)


def test_a_doubtful_piece_that_is_built_round_was_no_fall(camp):
    camp.drop(LOG)
    camp.see("fallen", sure=False)
    camp.drop(RED)
    assert camp.play.question
    camp.build("red")
    assert (camp.play.question, camp.state.out) == (None, [])


@pytest.mark.parametrize("next_card_first", [False, True])
def test_a_piece_that_seemed_to_be_on_the_fire_and_is_picked_up_had_fallen(camp, next_card_first):
    camp.drop(RED)
    camp.build("red", sure=False, at=(100, 50))
    assert (camp.state.turn.built, camp.play.question) == (True, None)
    if next_card_first:
        camp.drop(LOG)
    camp.see("fallen", sure=False, vanished=True, at=(103, 52))
    assert (camp.state.out, camp.state.turn.player, len(camp.play.guesses)) == ([0], 1, 1)


def test_a_piece_snatched_before_the_next_card_is_first_put_down_to_the_last_builder(camp):
    camp.drop(LOG)
    camp.drop(RED)
    camp.see(snatched=True)
    assert (camp.state.out, [option.label for option in camp.play.question.options[:2]]) == (
        [],
        ["A is out", "B is out"],
    )


def test_by_the_house_rule_a_bump_asks_who(log):
    camp = Camp(log, bump_eliminates=True)
    camp.drop(LOG)
    camp.build("log")
    camp.see("fallen")
    camp.answer("Bumped by C")
    assert camp.state.out == [2]


@pytest.mark.parametrize("cleared", [False, True])
def test_an_elimination_is_questioned_if_the_players_build_on_without_clearing(camp, cleared):
    camp.drop(LOG)
    camp.see("fallen")
    if cleared:
        camp.see(cleared=True)
    camp.drop(RED)
    camp.build("red", state="standing" if cleared else "fallen")
    assert (camp.play.question is None) == cleared
    if not cleared:
        camp.answer("Yes, A is still in")
        assert (camp.state.out, camp.state.turn.player, camp.overruled) == ([], 1, [True])


def test_pieces_that_are_first_seen_after_the_next_card_go_to_the_card_that_shows_them(camp):
    camp.drop(LOG)
    camp.drop(RED)
    camp.build("log")
    assert (camp.state.turn.player, camp.state.turn.built, camp.play.question) == (1, False, None)
    camp.see("fallen")
    assert camp.state.out == [1]


@pytest.mark.parametrize("card_first", [False, True])
@pytest.mark.parametrize(("label", "out"), [("B is out", [1]), (None, [])])
def test_a_cube_that_went_out_of_sight_is_asked_about_at_once(camp, card_first, label, out):
    camp.drop(LOG)
    camp.build("log")
    if card_first:
        camp.drop(RED)
    camp.see(mislaid=True)
    assert camp.play.question.text.startswith("B brought a cube")
    if not card_first:
        camp.drop(RED)
    camp.answer(label)
    camp.drop(YELLOW)
    camp.build("yellow")
    assert (camp.state.out, camp.state.turn.player, camp.state.deck, camp.play.question) == (out, 2, 28, None)


def test_a_builder_who_goes_on_has_not_dropped_the_cube_that_went_out_of_sight(camp):
    camp.tap("set_storm", level=1)
    camp.drop(place="tracker")
    camp.see(mislaid=True)
    assert camp.play.question
    camp.build("rain")
    assert (camp.play.question, camp.state.turn.player, camp.state.turn.built) == (None, 0, True)


def test_the_last_cube_going_out_of_sight_does_not_end_the_game_before_the_answer(camp):
    camp.tap("set_deck", cards=1)
    camp.drop(RED)
    camp.see(mislaid=True)
    camp.answer("A is out")
    assert camp.state.winners == ["B", "C", "D"]


def test_a_new_piece_dropped_after_a_finished_turn_is_the_next_players_as_a_guess(camp):
    camp.drop(LOG)
    camp.build("log")
    camp.see("fallen", dropped=True)
    camp.see(cleared=True)
    camp.drop(RED)
    assert (camp.state.out, camp.state.turn.player, camp.state.discards) == ([1], 2, ["Log", "Red"])
    assert (camp.play.question, [guess.action["type"] for guess in camp.play.guesses]) == (None, ["fall"])


@pytest.mark.parametrize("house", [{}, {"bump_eliminates": True}, {"between_turns_eliminates": True}])
def test_a_fall_with_no_hand_near_is_asked_about_only_if_it_could_put_someone_out(log, house):
    camp = Camp(log, **house)
    camp.drop(LOG)
    camp.build("log")
    camp.see("fallen", untouched=True)
    assert (camp.state.out, camp.state.to_clear, camp.play.question is None) == ([], not house, not house)
    if not house:
        camp.play.settle_guess(camp.play.guesses[0].number, 2)
        assert camp.state.out == [0]


@pytest.mark.parametrize(("then", "storm"), [("answer", 2), ("dismiss", 1), ("lay", 1)])
def test_a_fall_whose_card_is_not_seen_asks_for_a_storm_until_it_is_laid(camp, then, storm):
    camp.drop(place="tracker")
    camp.build("rain")
    camp.see("fallen", dropped=True)
    camp.see(cleared=True)
    assert camp.play.question.text == "B's card has not been seen. Was it a Storm card?"
    if then == "lay":
        camp.drop(RED)
    else:
        camp.answer("Yes, a Storm card" if then == "answer" else None)
    assert (camp.state.storm, camp.state.out, camp.state.deck, camp.play.question) == (storm, [1], 29, None)


def test_a_late_question_about_an_elimination_shows_who_would_be_back_in(camp):
    camp.drop(LOG)
    camp.see("fallen")
    camp.drop(RED)
    camp.build("red", state="fallen")
    camp.drop(YELLOW)
    assert camp.play.question.options[0].actions == [{"type": "set_out", "player": 0, "out": False}]


def test_a_piece_that_fell_out_of_sight_need_not_be_seen_cleared(camp):
    camp.drop(LOG)
    camp.see("fallen", vanished=True)
    camp.see()
    camp.drop(RED)
    camp.build("red")
    assert (camp.state.out, camp.play.question) == ([0], None)


def test_a_plain_fall_closes_the_question_about_a_cube_in_the_same_turn(camp):
    camp.tap("set_storm", level=1)
    camp.drop(place="tracker")
    camp.see(mislaid=True)
    camp.see("fallen", dropped=True)
    assert (camp.state.out, camp.play.question) == ([0], None)


def test_a_dropped_piece_is_the_builders_though_the_fire_seemed_to_grow_with_it(camp):
    camp.tap("set_storm", level=1)
    camp.see("fallen", grew=True, added=("log", "red"), dropped=True)
    camp.see(cleared=True)
    camp.drop(RED)
    assert (camp.state.out, camp.play.question) == ([0], None)


def test_a_second_cube_out_of_sight_with_no_new_card_is_the_same_players(camp):
    camp.drop(YELLOW)
    camp.see(mislaid=True)
    camp.see(mislaid=True)
    camp.answer(camp.play.question.options[0].label)
    assert (camp.state.out, camp.state.deck, camp.play.question) == ([0], 30, None)


def test_after_rain_that_was_partly_hidden_a_fall_may_be_the_next_players(camp):
    camp.tap("set_storm", level=3)
    camp.drop(place="tracker")
    camp.build("rain")
    camp.see("fallen", sure=False)
    camp.answer(f"{camp.state.who(1)} is out")
    assert camp.state.out == [1]


def test_something_doubtful_that_is_never_cleared_does_not_hide_the_next_fall(camp):
    camp.drop(LOG)
    camp.see("fallen", sure=False)
    camp.answer(camp.play.question.options[1].label)
    camp.drop(RED)
    for _ in range(3):
        camp.see("fallen", sure=False)
    camp.see()
    camp.see("fallen")
    assert (camp.overruled, camp.state.out) == ([True], [1])


def test_a_card_can_be_named_after_its_fall_has_ended_the_game(camp):
    for player in (1, 2):
        camp.tap("set_out", player=player, out=True)
    camp.drop()
    camp.see("fallen")
    camp.play.name_card(camp.play.card_number, "fire", LOG)
    assert (camp.state.phase, camp.state.discards) == ("over", ["Log"])


def test_a_card_laid_after_a_cube_went_out_of_sight_is_that_turns(camp):
    camp.drop(YELLOW)
    camp.build("yellow")
    camp.see(mislaid=True)
    camp.drop({"pieces": ["log", "yellow"]})
    assert (camp.state.turn.player, camp.state.deck) == (1, 29)
