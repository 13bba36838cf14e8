"""What the referee makes of the video between two looks: whose arm it was, and what passed."""

from dataclasses import replace

import pytest

from tests.support.curse import point
from tests.support.night import GONE, Night, arms, by, on
from vision.island.observation import Passing

SEATS = {"red": 90, "blue": 180, "yellow": 270}


@pytest.fixture
def night():
    game = Night()
    yield game
    game.log.close()


def round_the_table(night, sides):
    for colour, space, move in (("red", "c", 2), ("blue", "f", 2), ("yellow", "n", 1)):
        night.drop({"move": move}, side=sides[colour])
        night.see(**{colour: on(space)})


@pytest.mark.parametrize(
    ("sides", "second", "whose"),
    [(SEATS, 92, "red"), (SEATS, 178, "blue"), (dict.fromkeys(SEATS, 90), 92, "blue")],
    ids=["a change of mind", "the next player", "one person lays every card"],
)
def test_the_arm_says_whose_a_second_card_is(night, sides, second, whose):
    round_the_table(night, sides)
    night.drop({"move": 1}, side=88)
    night.drop({"move": 2}, side=second)
    assert (night.state.turn.figure, night.state.turn.card.move) == (whose, 2)


def test_a_figure_that_was_down_may_move_after_the_next_card_is_laid(night):
    night.drop({"move": 1, "embers": 1})
    night.see(red=on("b"), blue=by("d"), marble=True)
    night.drop({"move": 2})
    night.drop({"move": 1})
    night.see(blue=on("f"), yellow=on("n"))
    assert (night.state.previous.end, night.state.turn.number, night.state.figures["blue"].loot) == ("f", 3, ["heart"])


def test_a_move_that_ones_own_marble_then_hides_is_taken_from_the_video(night):
    night.drop({"move": 2, "embers": 1})
    rolls = ((2, *point("d")), (2.2, *point("c")))
    night.see(red=GONE, marble=True, video={"rolls": rolls, "passing": (Passing(1, {"red": on("c")}),)})
    assert (night.state.turn.end, night.state.figures["red"].down.where) == ("c", "off")
    assert len(night.state.players[0].snapshots) == 1


def test_a_figure_whose_outline_a_marble_changed_is_asked_about_until_someone_answers(night):
    night.drop({"move": 2, "embers": 1})
    night.see(red=on("c"))
    night.see(marble=True, video={"struck": frozenset(["yellow"])})
    night.see()
    assert night.state.figures["yellow"].down
    night.answer(night.labels.index("It did not happen"))
    assert (night.state.figures["yellow"].down, night.play.question) == (None, None)


@pytest.mark.parametrize(("embers", "shift", "asked"), [(1, 4, True), (1, 0, False), (0, 4, False)])
def test_a_figure_that_the_thrower_put_back_may_have_fallen_under_their_arm(night, embers, shift, asked):
    night.drop({"move": 2, "embers": embers})
    night.see(red=on("c"))
    x, y = point("o")
    night.see(yellow=replace(on("o"), at=(x + shift, y), on_board=(x + shift, y)), reaches=arms((90, [(x, y)])))
    assert (night.play.question is not None) == asked


def test_a_figure_that_fingers_lifted_was_not_knocked_off_the_island(night):
    night.drop({"move": 2, "embers": 1})
    night.see(red=on("c"))
    night.see(red=GONE, reaches=arms((90, [point("c")])))
    assert night.state.figures["red"].down is None


def test_a_guess_from_the_api_need_not_name_its_treasure(night):
    night.tap("take_treasure", "red", anyway=True, guess="A took one.")
    assert night.guesses == ["A took one."]


def test_a_card_that_is_no_longer_on_top_before_its_move_was_taken_back(night):
    round_the_table(night, SEATS)
    night.drop({"move": 2, "embers": 1}, side=90)
    night.drop({"move": 2}, sure=False, side=90)
    assert (night.state.turn.figure, night.state.turn.card.name) == ("red", "Move 2")


def test_a_figure_that_vanishes_on_a_throwing_turn_was_knocked_off_though_no_marble_was_seen(night):
    night.drop({"move": 2, "embers": 1})
    night.see(red=on("c"), yellow=GONE, reaches=arms((90, [point("a"), point("c"), point("o")])))
    assert night.state.figures["yellow"].down.where == "off"


@pytest.mark.parametrize(("colour", "fell"), [("blue", False), ("yellow", True)])
def test_a_figure_that_vanishes_after_one_marble_was_hit_by_another_unless_it_is_due_to_move(night, colour, fell):
    night.drop({"move": 2, "embers": 2})
    night.see(red=on("c"), marble=True)
    night.see(**{colour: GONE})
    assert bool(night.state.figures[colour].down) == fell


def test_a_figure_that_was_counted_out_had_moved_before_an_unseen_marble_carried_it_far(night):
    night.drop({"move": 2, "embers": 1})
    night.see(red=by("k"), reaches=arms((90, [point("a"), *((x, y - 15) for x, y in map(point, "bc"))])))
    assert (night.state.turn.end, bool(night.state.figures["red"].down)) == ("c", True)


def test_a_figure_that_was_carried_to_the_helipad_stays_out_of_sight_without_having_fallen(night):
    round_the_table(night, SEATS)
    night.see(red=on("b"))
    night.drop({"move": 2, "embers": 1})
    night.see(red=GONE, reaches=arms((90, [point("b"), point("a"), point("pad")])))
    for _ in range(6):
        night.see()
    assert night.state.figures["red"].down is None


def test_a_figure_that_the_thrower_put_back_exactly_is_asked_about_if_their_fingers_were_busy_there(night):
    night.drop({"move": 2, "embers": 1})
    night.see(red=on("c"))
    x, y = point("o")
    night.see(reaches=arms((90, [(x, y - 30), (x + 5, y - 10)])))
    night.drop({"move": 2})
    night.see(blue=on("f"))
    assert night.state.figures["yellow"].down is None
    night.answer(night.labels.index("Yes, it fell"))
    night.see()
    assert (bool(night.state.figures["yellow"].down), night.play.question) == (True, None)


def test_a_figure_that_is_jolted_and_unsure_when_a_marble_is_due_has_fallen(night):
    night.drop({"move": 2, "embers": 1})
    night.see(red=on("c"))
    x, y = point("o")
    jolted = replace(on("o", sure=False), at=(x, y + 18), on_board=(x, y + 18))
    night.see(yellow=jolted, reaches=arms((90, [point("h")])))
    assert night.state.figures["yellow"].down
    night.see(yellow=on("o"))
    assert night.state.figures["yellow"].down or night.labels == ["Yes, it fell"]


def test_a_figure_that_could_stand_up_in_two_places_has_walked_if_a_token_is_gone(night):
    night.drop({"move": 1, "embers": 1})
    night.see(red=on("p"), blue=by("c"), marble=True)
    night.drop({"move": 1})
    night.see(blue=on("d"), slabs={"high": ()})
    assert (night.state.turn.end, night.state.figures["blue"].loot) == ("d", ["blue"])


def test_a_thrower_who_goes_back_to_their_own_figure_after_moving_it_is_asked_whether_it_fell(night):
    night.drop({"move": 2, "embers": 1})
    x, y = point("c")
    stops = [point("a"), point("b"), point("c"), *[point("h")] * 10, (x, y - 30), (x + 5, y - 10)]
    night.see(red=on("c"), reaches=arms((90, stops)))
    assert (night.play.question.subjects, night.state.figures["red"].down) == ({"red"}, None)
