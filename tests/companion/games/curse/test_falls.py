import pytest

from companion.games.errors import Illegal, Malformed
from tests.support.curse import Table

AT = {"red": "a", "blue": "c", "yellow": "o"}


def souvenirs(table, colour):
    return table.state.player(colour).souvenirs


@pytest.mark.parametrize("cause", ["marble", "vibration"])
def test_the_victim_picks_a_treasure_for_the_attacker_and_draws_a_souvenir(cause):
    table = Table(at=AT)
    table.grant("blue", "red", "gold")
    table.fall("blue", cause=cause)
    assert [option["label"] for option in table.view["questions"][0]["options"]] == ["Red", "Gold"]
    table.hand_over(giver="blue", item="gold")
    assert (table["red"].loot, table["blue"].loot, souvenirs(table, "blue")) == (["gold"], ["red"], 2)


def test_nobody_is_asked_to_pick_between_treasures_of_one_kind():
    table = Table(at=AT)
    table.grant("blue", "red", "red")
    table.fall("blue")
    assert (table["red"].loot, table.view["questions"]) == (["red"], [])


def test_an_unanswered_pick_does_not_hold_up_play():
    table = Table(at=AT)
    table.grant("blue", "red", "gold")
    table.fall("blue")
    for _ in range(4):
        table.end_turn()
    table.hand_over(giver="blue", item="red")
    assert table["red"].loot == ["red"]


def test_a_treasure_of_unknown_colour_is_named_when_it_is_shown():
    table = Table(at=AT)
    table.grant("blue", "unknown", "gold")
    table.fall("blue")
    table.hand_over(giver="blue", item="blue")
    assert (table["red"].loot, table["blue"].loot) == (["blue"], ["gold"])


@pytest.mark.parametrize(("players", "victim"), [(3, "red"), (2, "yellow")])
def test_knocking_over_ones_own_figure_feeds_the_maw(players, victim):
    table = Table(players, at=AT)
    table.grant(victim, "gold")
    table.fall(victim)
    assert (table.state.maw, souvenirs(table, "red")) == (["penny", "gold"], 2)


def test_a_bump_changes_nothing():
    table = Table(at=AT)
    table.grant("blue", "gold")
    before = table.state
    table.fall("blue", cause="bump")
    assert table.state == before


def test_a_fall_that_was_only_a_bump_is_taken_back():
    table = Table(at=AT)
    table.grant("blue", "gold")
    before = table.state
    table.fall("blue", where="river")
    table.excuse("blue")
    assert table.state == before


def test_a_figure_stays_down_until_its_own_turn_and_pays_once():
    table = Table(at=AT)
    table.grant("yellow", "red", "red")
    table.fall("yellow")
    table.end_turn()
    table.fall("yellow")
    assert (table["yellow"].loot, souvenirs(table, "yellow")) == (["red"], 2)
    assert table["yellow"].down
    table.end_turn()
    assert not table["yellow"].down
    assert "Stand up on your space" in table.view["turn"]["instruction"]


@pytest.mark.parametrize(("draws", "count"), [(True, 2), (False, 1)])
def test_a_souvenir_for_a_victim_with_no_treasure_is_a_house_rule(draws, count):
    table = Table(at=AT, souvenir_without_treasure=draws)
    table.fall("blue")
    assert souvenirs(table, "blue") == count


@pytest.mark.parametrize(("can", "holder"), [(True, "red"), (False, "blue")])
def test_losing_the_heart_is_a_house_rule(can, holder):
    table = Table(at=AT, heart_can_be_lost=can)
    table.grant("blue", "heart")
    table.fall("blue")
    assert table[holder].loot == ["heart"]


@pytest.mark.parametrize("told_first", [False, True])
@pytest.mark.parametrize(("draws", "count"), [(False, 1), (True, 2)])
def test_an_ember_that_leaves_the_island_costs_the_launcher_and_spares_its_victim(told_first, draws, count):
    table = Table(at=AT, souvenir_after_lost_ember=draws)
    table.grant("red", "blue")
    table.grant("blue", "gold")
    table.card("red", embers=1)
    for deed in [lambda: table.fall("blue"), lambda: table.lose_ember("red")][:: -1 if told_first else 1]:
        deed()
    assert (table["red"].loot, table["blue"].loot, table.state.maw) == ([], ["gold"], ["penny", "blue"])
    assert (table["blue"].down, table["blue"].space, souvenirs(table, "blue")) == (None, "c", count)


def test_only_the_lost_embers_victims_are_spared():
    table = Table(at=AT)
    table.card("red", embers=2)
    table.fall("blue")
    table.fall("yellow")
    table.lose_ember("red", victims=["yellow"])
    assert (bool(table["blue"].down), bool(table["yellow"].down)) == (True, False)


def test_a_card_without_an_ember_loses_none():
    table = Table(at=AT)
    table.card("red")
    with pytest.raises(Illegal, match="no ember"):
        table.lose_ember("red")


@pytest.mark.parametrize(
    ("lying", "places"),
    [
        ({"where": "river"}, ["f"]),
        ({"where": "off"}, ["i", "k"]),
        ({"where": "space", "near": ["c", "d"]}, ["c", "d"]),
        ({"where": "elsewhere", "near": ["n", "o"]}, ["n"]),
    ],
)
def test_odd_starting_places(lying, places):
    table = Table(at=AT)
    table.fall("blue", **lying)
    table.end_turn()
    assert table.state.turn.starts == places
    with pytest.raises(Illegal, match="not where"):
        table.stand_up("blue", space="b")
    table.stand_up("blue", space=places[-1])
    assert table["blue"].space == places[-1]


def test_a_restart_in_a_cave_takes_no_roll():
    table = Table(at=AT)
    table.fall("blue")
    table.stand_up("blue", where="off", space="i")
    assert table.ends(1) == {"h", "j"}


def test_a_fall_that_is_seen_late_belongs_to_the_turn_before():
    table = Table(at=AT)
    table.grant("blue", "gold")
    table.card("red", embers=1)
    table.card("blue")
    table.fall("blue", by="red")
    assert (table["red"].loot, table.up, table["blue"].down) == (["gold"], "blue", None)


def test_nobody_falls_in_the_hello_copter():
    table = Table(at=AT)
    table.place("blue", pose="aboard")
    with pytest.raises(Malformed, match="safe"):
        table.fall("blue")
