"""Where the referee of Race to Adventure differs. What it shares is tested in test_curse.py."""

import pytest

from tests.support.night import Night, by, on


@pytest.fixture(params=[True, False], ids=["map", "no map"])
def night(request):
    night = Night(request.param, "race")
    night.play.act([{"type": "give", "item": "gold", "giver": "island", "taker": "blue"}])
    return night


def test_a_card_with_no_move_sends_its_marbles_without_one(night):
    night.drop({"move": 0, "cataclysm": True})
    night.see(marble=True, blue=by("d"))
    assert (night.state.figures["red"].loot, night.play.question) == (["gold"], None)
    night.see(blue=on("d"))
    night.drop({"move": 2})
    assert (night.state.turn.figure, night.state.turn.card.move) == ("blue", 2)


def test_a_figure_that_is_stood_up_at_once_was_only_shaken(night):
    night.drop({"move": 0, "embers": 1})
    night.see(marble=True, toppled=["blue"])
    assert (night.state.figures["blue"].down, night.state.figures["blue"].loot) == (None, ["gold"])
    assert night.play.match.done[-1].story == ["B was only shaken, and stands up at once."]


def test_a_move_is_seen_and_ends_the_turn_before(night):
    night.see(red=on("b"))
    night.see(blue=on("f"))
    assert (night.state.turn.figure, night.state.turn.moved) == ("blue", True)


def test_a_face_down_treasure_counts_as_normal_until_it_is_said_to_be_gold():
    night = Night(game="race")
    night.see(slabs={"low": ("back", "back")})
    night.play.catch_up()
    night.drop({"move": 1})
    night.see(red=on("b"), slabs={"low": ("back",)})
    assert night.state.figures["red"].loot == ["normal"]
    night.tap("turn_over", "red", gold=True)
    assert night.state.figures["red"].loot == ["gold"]
