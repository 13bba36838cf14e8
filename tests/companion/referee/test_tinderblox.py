"""How the Tinderblox referee sorts cards and pieces into turns. Rehearsals try it on video."""

import pytest

from tests.support.camp import LOG, RED, YELLOW, Camp
from vision.cards.played import Played


def test_turns_follow_the_cards_with_no_tap(camp):
    for height in (30, 41):
        camp.drop(LOG)
        camp.see(grew=True, height_mm=height)
    camp.drop(place="tracker")
    assert (camp.state.turn.player, camp.state.turn.rain, camp.state.tallest_mm, camp.state.deck) == (2, 1, 41, 28)
    assert list(camp.play.deck.photos()) == ["storm:Storm"]


def test_an_untaught_card_counts_and_teaching_it_is_optional(camp):
    camp.drop()
    assert (camp.state.turn.drawn, camp.play.card_question.counted) == (True, True)
    camp.play.name_card(camp.play.card_number, "fire", LOG | {"switch_hands": True})
    assert (camp.state.turn.card.switch_hands, camp.state.deck) == (True, 30)


def test_a_card_that_was_tapped_and_then_seen_counts_once(camp):
    camp.tap("draw")
    camp.drop(LOG)
    assert (camp.state.turn.number, camp.state.discards) == (1, ["Log"])


def test_with_the_cards_out_of_view_building_again_is_the_next_turn(log):
    camp = Camp(log, places=())
    for _ in range(3):
        camp.see(grew=True)
    assert (camp.state.turn.player, camp.state.deck) == (2, 29)


def test_a_fire_that_grows_twice_on_one_card_asks_for_the_card_that_was_missed(camp):
    camp.drop(LOG)
    camp.see(grew=True)
    assert camp.play.question is None
    camp.see(grew=True, height_mm=28)
    camp.answer("Yes, by B")
    camp.drop(LOG)
    assert (camp.state.turn.player, camp.state.deck, camp.state.height_mm) == (2, 28, 28)


def test_a_card_laid_after_the_building_is_that_builders(camp):
    camp.drop(LOG)
    camp.build("log")
    camp.build("red")
    assert (camp.state.turn.player, len(camp.play.guesses), camp.play.question) == (1, 1, None)
    camp.drop(RED)
    assert (camp.state.turn.player, camp.state.discards, camp.play.guesses) == (1, ["Log", "Red"], [])


@pytest.mark.parametrize(("added", "player", "guesses"), [("log", 2, 1), ("yellow", 1, 0)])
def test_a_guessed_card_stands_if_it_could_be_a_twin_and_is_taken_back_if_not(camp, added, player, guesses):
    camp.drop(LOG)
    camp.build("log")
    camp.build(added)
    camp.drop(RED)
    assert (camp.state.turn.player, camp.state.turn.card.name, len(camp.play.guesses)) == (player, "Red", guesses)


def test_two_turns_seen_at_once_raise_no_question(camp):
    camp.drop(LOG)
    camp.drop(RED)
    camp.build("log", "red")
    assert (camp.state.turn.player, camp.play.question) == (1, None)


def test_a_card_named_turns_later_is_written_into_its_own_turn(camp):
    camp.drop()
    number = camp.play.card_number
    camp.build("log")
    camp.drop(RED)
    camp.play.name_card(number, "fire", LOG)
    assert (camp.state.discards, camp.state.turn.card.name) == (["Log", "Red"], "Red")


def test_a_height_that_was_misread_does_not_stay_as_the_record(camp):
    for height in (40, 32):
        camp.drop(LOG)
        camp.build("log", height_mm=height)
    assert camp.state.tallest_mm == 32


def test_rain_that_goes_on_a_cube_at_a_time_before_its_card_is_one_turn(camp):
    camp.drop(place="tracker")
    camp.build("rain")
    camp.build("rain")
    camp.build("rain")
    camp.drop(place="tracker")
    assert (camp.state.turn.player, camp.state.storm, camp.state.turn.built, camp.play.guesses) == (1, 2, True, [])


def test_a_card_that_may_only_have_been_uncovered_counts_if_it_is_not_the_last_one(camp):
    red, log = (camp.play.deck.learn("fire", card).key for card in (RED, LOG))
    camp.drop(LOG)
    camp.build("log", "log")  # the second is a shadow
    for name, discards in ((log, ["Log"]), (red, ["Log", "Red"])):
        camp.play.see_card(Played("discard", name, False, b"photo", b"picture"))
        assert (camp.state.discards, camp.play.card_question) == (discards, None)


def test_a_card_that_hides_on_its_twin_is_named_after_it_even_with_a_storm_between(camp):
    camp.drop(YELLOW)
    camp.build("yellow")
    camp.drop(place="tracker")
    camp.build("rain")
    camp.build("yellow")
    assert camp.state.discards == ["Yellow", "Yellow"]
    camp.drop({"pieces": ["log", "yellow"]})
    camp.build("log", "yellow")
    assert (camp.state.turn.player, camp.state.discards) == (3, ["Yellow", "Yellow", "Log, yellow"])


def test_the_card_that_ended_the_game_is_taken_when_it_is_laid_and_no_other(camp):
    camp.tap("set_deck", cards=2)
    camp.drop(LOG)
    camp.build("log")
    camp.build("red")
    assert camp.state.phase == "over"
    camp.drop(RED)
    assert (camp.state.phase, camp.state.discards, camp.play.takes_cards) == ("over", ["Log", "Red"], False)


def test_a_cube_too_many_is_the_next_turns_even_if_its_card_and_its_log_were_not_seen(camp):
    camp.drop({"pieces": ["log", "red"]})
    camp.build("red", "log", "red")
    camp.drop(YELLOW)
    camp.build("yellow")
    assert (camp.state.turn.player, camp.state.discards) == (2, ["Log, red", "Log, red", "Yellow"])
