import pytest

from companion.games.errors import Illegal, Malformed
from tests.support.curse import Table

THREE = ("green", "pink", "teal")


@pytest.mark.parametrize(
    ("players", "snapshots", "comes"),
    [(3, THREE, True), (3, THREE[:2], False), (2, THREE, False), (2, THREE * 2, True)],
)
def test_snapshots_bring_the_hello_copter_to_the_helipad(players, snapshots, comes):
    table = Table(players, at={"red": "a"})
    table.photos("red", *snapshots)
    table.move("red", to="pad")
    assert (table.view["countdown"] is not None) == comes


def test_the_third_snapshot_the_summons_and_boarding_fit_in_one_move_of_any_length():
    table = Table(at={"red": "o"})
    table.photos("red", "green")
    table.card("red", 9)
    table.climb_aboard("red")
    assert (table["red"].place, table["red"].loot, len(table.snapshots("red"))) == ("aboard", ["penny"], 3)


def test_without_a_map_the_helipad_is_a_tap():
    table = Table(mapped=False)
    with pytest.raises(Illegal, match="not come back"):
        table.climb_aboard("red")
    table.photos("red", *THREE)
    table.reach_helipad("red")
    assert (table["red"].helipad_order, table.view["countdown"]) == (1, 7)


def test_four_in_the_scar_bring_it_at_the_end_of_the_turn():
    table = Table(at={"red": "d"})
    table.set_scar(fireballs=3)
    table.move("red", to="e")
    assert (table.state.scar, table.view["countdown"]) == (4, None)
    assert table.remaining() == ["blue", "yellow", "red"] * 2


def test_the_scar_never_holds_more_than_four():
    table = Table(mapped=False)
    table.set_scar(fireballs=4)
    table.take_heart("red")
    assert table.state.scar == 4


def test_a_heart_that_is_seen_late_brings_it_for_the_turn_before():
    table = Table(at={"red": "d"})
    table.set_scar(fireballs=3)
    table.card("red")
    table.card("blue")
    table.move("red", to="e")
    assert table.remaining() == ["yellow", "red", "blue", "yellow", "red"]


@pytest.mark.parametrize(
    ("players", "house", "order"),
    [
        (3, {}, "blue yellow red blue yellow red"),
        (3, {"copter_turn_counts": True}, "blue yellow red blue yellow"),
        (2, {}, "blue yellow green red blue yellow green red"),
        (2, {"last_turns_per_character": False}, "blue yellow green red"),
    ],
)
def test_the_last_turns(players, house, order):
    table = Table(players, **house)
    table.set_copter(here=True)
    assert table.remaining() == order.split()
    assert table.state.phase == "counting"


def test_boarding_needs_no_snapshots_but_must_be_in_reach():
    table = Table(at={"red": "b", "blue": "d"})
    table.set_copter(here=True)
    table.card("red", 3)
    table.climb_aboard("red")
    table.card("blue", 3)
    with pytest.raises(Illegal, match="cannot get there"):
        table.climb_aboard("blue")


def test_whoever_boards_picks_from_the_maw():
    table = Table(at={"red": "a"})
    table.grant("maw", "gold", "heart")
    table.set_copter(here=True)
    table.climb_aboard("red")
    assert [option["label"] for option in table.view["questions"][0]["options"]] == ["Gold", "Heart", "Penny"]
    table.hand_over(giver="maw", item="heart")
    assert (table["red"].loot, table.state.maw) == (["heart"], ["penny", "gold"])


def test_those_aboard_stay_cannot_be_robbed_and_still_play_actions():
    table = Table(mapped=False)
    table.grant("blue", "heart")
    table.place("blue", pose="aboard")
    with pytest.raises(Illegal, match="robbed"):
        table.take_heart("red")
    table.card("blue", cataclysm=True)
    with pytest.raises(Malformed, match="stays there"):
        table.move("blue")
    table.fall("red")
    assert table["red"].down


def test_the_game_ends_when_everyone_is_aboard():
    table = Table(mapped=False)
    table.set_copter(here=True)
    for colour in ("red", "blue", "yellow"):
        assert table.state.phase == "playing"
        table.climb_aboard(colour)
    assert table.state.phase == "counting"
    assert [entry["helipad_order"] for entry in table.view["tally"]["players"]] == [1, 2, 3]


def test_the_opening_step_is_no_return_to_the_helipad():
    table = Table(at={"blue": "b"})
    table.move("red", to="c")
    table.move("blue", to="pad")
    tally = table.view["tally"]["players"]
    assert [(entry["helipad_order"], entry["steps_from_helipad"]) for entry in tally[:2]] == [(0, 3), (1, 0)]


def test_two_characters_treasures_are_kept_apart_and_scored_together():
    table = Table(2)
    table.grant("red", "red", "red")
    table.grant("yellow", "red", "red", "red")
    assert (len(table["red"].loot), table.view["players"][0]["score"]) == (2, 15)


@pytest.mark.parametrize(("house", "score"), [({}, 5), ({"snapshots_need_both": True}, 0), ({"snapshot_points": 3}, 3)])
def test_snapshots_with_one_character_aboard(house, score):
    table = Table(2, **house)
    table.photos("red", "green")
    table.place("yellow", pose="aboard")
    assert table.view["players"][0]["score"] == score


def test_the_count_up_can_be_changed_and_ends_the_game():
    table = Table()
    table.grant("red", "gold")
    with pytest.raises(Illegal, match="not ended"):
        table.count_up()
    table.finish()
    tally = table.view["tally"]
    tally["players"][1]["treasures"]["blue"] = 2
    table.count_up(tally=tally)
    assert (table.view["result"]["scores"], table.view["result"]["winners"]) == ({"A": 1, "B": 3, "C": 0}, ["B"])
    with pytest.raises(Malformed, match="over"):
        table.end_turn()
