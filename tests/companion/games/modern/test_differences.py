"""Each way in which the two modern games differ, for both."""

import pytest

from companion.games.errors import Illegal, Malformed
from tests.support.curse import Table as Curse
from tests.support.race import Table as Race

AWAY = {"red": "a", "blue": "j", "yellow": "l"}


def test_a_card_comes_from_a_hand_of_two_or_from_the_top_of_the_deck():
    curse, race = Curse(), Race(action_cards=24)
    for table in (curse, race):
        table.card("red")
    assert (curse.state.players[0].hand, curse.state.actions.deck, race.state.actions.deck) == (1, 24, 23)
    for table in (curse, race):
        table.end_turn()
    assert (curse.state.players[0].hand, curse.state.actions.deck, race.state.actions.deck) == (2, 23, 23)


def test_the_helipad_is_the_first_step_or_the_start():
    assert (Curse().ends(1), Race().ends(1)) == ({"pad"}, {"a"})


def test_a_cave_is_compulsory_or_optional():
    at = {"red": "h", "blue": "a", "yellow": "b"}
    curse, race = Curse(at=at), Race(at=at)
    for table in (curse, race):
        table.card("red", 2)
        table.move("red", to="j")
    for table, rolls in ((curse, {1}), (race, {0, 1})):
        walks = table.state.walks(table.state.board, table.state.turn, 2)
        assert {route.rolls for route in walks if route.end == "j"} == rolls


def test_with_every_matching_cave_occupied_a_figure_stops_or_walks_on():
    at = {"red": "h", "blue": "k", "yellow": "a"}
    assert "i" in Curse(at=at).ends(2)
    assert Race(at=at).ends(2) == {"g", "h", "j"}


def test_a_treasure_shows_its_colour_or_lies_face_down_and_is_asked_about():
    curse, race = Curse(at=AWAY), Race(at=AWAY)
    for table in (curse, race):
        table.move("red", to="b")
    curse.take_treasure("red", kind="blue", slab="low")
    race.take_treasure("red", slab="low")
    assert (curse["red"].loot, curse.buttons("gold")) == (["blue"], [])
    assert (race["red"].loot, race.buttons("gold")) == (["normal"], ["Gold!", "No"])
    race.turn_over("red", gold=False)
    assert (race["red"].loot, race.buttons("gold")) == (["normal"], [])


@pytest.mark.parametrize(("game", "other", "picker"), [(Curse, "red", "blue"), (Race, "normal", "red")])
def test_after_a_fall_the_victim_picks_or_the_attacker_does(game, other, picker):
    table = game(at=AWAY)
    table.grant("blue", "gold", other)
    table.fall("blue")
    assert table.view["questions"][0]["figure"] == picker
    assert ("B draws a souvenir." in table.story) == (game is Curse)
    table.hand_over(giver="blue", item="gold")
    assert (table["red"].loot, table["blue"].loot) == (["gold"], [other])


@pytest.mark.parametrize(("game", "place"), [(Curse, "the Maw"), (Race, "the box")])
def test_ones_own_marble_costs_a_treasure_of_ones_own_choice(game, place):
    table = game(at=AWAY)
    table.grant("red", "gold", "heart")
    table.fall("red")
    assert ("A draws a souvenir." in table.story) == (game is Curse)
    assert table.view["questions"][0]["text"] == f"A picks what goes to {place}:"
    table.hand_over(giver="red", item="gold")
    assert table.view["lost"][-1] == "gold"


@pytest.mark.parametrize(("game", "counts"), [(Curse, True), (Race, False)])
def test_a_fall_from_vibration_counts_or_not(game, counts):
    table = game(at=AWAY)
    table.grant("blue", "gold")
    table.fall("blue", cause="vibration")
    assert (bool(table["blue"].down), table["red"].loot) == (counts, ["gold"] * counts)


def test_an_ember_that_leaves_the_island_costs_a_treasure_or_has_no_rule():
    curse, race = Curse(at=AWAY), Race(at=AWAY)
    for table in (curse, race):
        table.grant("red", "gold")
        table.card("red", embers=1)
    assert (curse.buttons("also"), race.buttons("also")) == (["Ember left the island"], [])
    curse.fall("blue")
    curse.lose_ember("red")
    assert (curse["red"].loot, curse["blue"].down) == ([], None)
    with pytest.raises(Malformed):
        race.lose_ember("red")


def test_vulkar_turns_one_notch_or_anywhere_in_an_earthquake():
    curse, race = Curse(at=AWAY), Race(at=AWAY)
    curse.card("red", rotates=1)
    curse.rotate("red", what="clockwise")
    with pytest.raises(Illegal):
        curse.rotate("red", what="clockwise")
    race.card("red", rotate="earthquake")
    race.rotate("red", notches=3)
    race.rotate("red", notches=2)
    assert (curse.state.facing, race.state.facing) == (1, 5)
    race.card("blue")
    with pytest.raises(Illegal, match="does not turn"):
        race.rotate("blue", notches=1)


def test_steal_turns_vulkar_one_notch_before_the_move():
    race = Race(at=AWAY)
    race.card("red", rotate="steal")
    assert race.view["turn"]["instruction"] == "Turn Vul-Kar one notch. Move 1."
    with pytest.raises(Illegal, match="one notch"):
        race.rotate("red", notches=2)
    race.rotate("red", notches=-1)
    assert (race.state.facing, race.buttons("rotate")) == (-1, [])
    race.card("blue", rotate="steal")
    race.move("blue", to="i")
    with pytest.raises(Illegal, match="before the move"):
        race.rotate("blue", notches=1)


@pytest.mark.parametrize(("game", "drops"), [(Curse, ["1", "2", "2", "3"]), (Race, ["all"] * 4)])
def test_the_fireballs_grow_or_are_always_four(game, drops):
    table, told = game(mapped=False), []
    for colour in ("red", "blue", "yellow", "red"):
        table.card(colour, cataclysm=True)
        told += [line.split()[2] for line in table.story if line.startswith("Cataclysm!")]
        if "heart" in table.state.island:
            table.take_heart(colour)
    assert told == drops


def test_the_end_comes_with_the_hello_copter_or_with_the_gold_and_the_first_one_home():
    curse, race = Curse(at=AWAY), Race(at=AWAY)
    for table in (curse, race):
        table.grant("yellow", "gold", "gold", "gold")
    curse.photos("red", "green", "teal", "pink")
    for table, move in ((curse, 1), (race, 6)):
        table.card("red", move)
        table.move("red", to="pad")
    assert len(curse.remaining()) == 6
    assert (race.state.phase, [entry["helipad"] for entry in race.view["tally"]["players"]]) == (
        "counting",
        [True, False, False],
    )
