import pytest

from companion.games.errors import Illegal
from tests.support.curse import Table, board


def test_the_first_step_is_the_helipad():
    assert Table().ends(1) == {"pad"}
    assert Table().ends(3) == {"b", "p"}


def test_a_move_is_exact_in_either_direction_and_never_turns_back():
    assert Table(at={"red": "d"}).ends(2) == {"b", "f"}


def test_a_move_that_is_too_long_is_noted_and_can_be_accepted():
    table = Table(at={"red": "d"})
    table.card("red", 1)
    with pytest.raises(Illegal, match="cannot get there in a move of 1"):
        table.move("red", to="f")
    table.move("red", to="f", anyway=True)
    assert (table["red"].space, table.view["questions"]) == ("f", [])


def test_stopping_short_is_a_pause_until_the_turn_ends():
    table = Table(at={"red": "b"})
    table.card("red", 3)
    table.move("red", to="c")
    assert "Finish your move" in table.view["turn"]["instruction"]
    table.end_turn()
    assert "stopped short" in table.view["questions"][0]["text"]
    table.accept("red")
    assert table.view["questions"] == []


def test_a_card_that_comes_after_the_move_is_held_against_it():
    table = Table(at={"red": "b"})
    table.move("red", to="f")
    table.card("red", 2)
    assert "cannot get there" in table.view["questions"][0]["text"]


def test_an_occupied_space_costs_no_step_and_gives_nothing():
    table = Table(at={"red": "b", "blue": "c", "yellow": "d"})
    assert table.ends(1) == {"a", "e"}
    with pytest.raises(Illegal, match="share a space"):
        table.move("red", to="c")
    table.move("red", to="e")
    assert table.snapshots("red") == []
    with pytest.raises(Illegal, match="no treasure space"):
        table.take_treasure("red", kind="red", slab="high")


def test_an_occupied_helipad_is_hopped_on_the_first_move():
    assert Table(at={"blue": "pad"}).ends(1) == {"a"}


@pytest.mark.parametrize(("blocks", "ends"), [(True, {"a", "d"}), (False, {"a", "c"})])
def test_whether_a_fallen_figure_blocks_is_a_house_rule(blocks, ends):
    table = Table(at={"red": "b", "blue": "c"}, fallen_blocks=blocks)
    table.place("blue", pose="fallen")
    assert table.ends(1) == ends


@pytest.mark.parametrize(("start", "ends"), [("f", {"g", "c"}), ("n", {"m", "a"})])
def test_a_bridge_or_the_ladder_stops_a_move(start, ends):
    assert Table(at={"red": start}).ends(3) == ends


def test_an_occupied_bridge_is_passed_and_one_that_is_stood_on_is_left():
    plain = board(i={}, k={})
    assert Table(mapped=plain, at={"red": "f", "blue": "g"}).ends(3) == {"j", "c"}
    assert Table(mapped=plain, at={"red": "g"}).ends(2) == {"e", "i"}


def test_entering_a_cave_leads_out_of_any_cave_at_no_cost():
    assert Table(at={"red": "h"}).ends(1) == {"g", "i", "k"}
    assert Table(at={"red": "h"}).ends(2) == {"g", "h", "j", "l"}


def test_starting_in_a_cave_takes_a_roll():
    table = Table(at={"red": "i"})
    assert table.ends(1) == {"h", "j", "l"}
    assert "Roll for the cave" in table.view["turn"]["instruction"]


def test_with_every_cave_of_the_rolled_number_occupied_the_figure_stays_and_stops():
    assert Table(at={"red": "h", "blue": "k"}).ends(2) == {"g", "h", "i", "j"}


@pytest.mark.parametrize(("second", "stuck_in_the_far_cave"), [(False, False), (True, True)])
def test_a_second_roll_on_arrival_is_a_house_rule(second, stuck_in_the_far_cave):
    table = Table(mapped=board(c={"cave": 3}), at={"red": "h", "blue": "c"}, second_cave_roll=second)
    assert ("k" in table.ends(2)) == stuck_in_the_far_cave


def test_a_dead_end_is_no_move_while_a_whole_one_exists():
    assert Table(at={"red": "a"}).ends(2) == {"c", "o"}


def test_one_treasure_for_each_treasure_space_started_on_or_entered():
    table = Table(at={"red": "b"})
    table.card("red", 2)
    table.move("red", to="d")
    table.take_treasure("red", kind="red")
    table.take_treasure("red", kind="gold")
    with pytest.raises(Illegal, match="no treasure space"):
        table.take_treasure("red", kind="gold")
    assert table["red"].loot == ["red", "gold"]


def test_a_treasure_that_was_tapped_and_then_seen_counts_once():
    table = Table(at={"red": "a"})
    table.move("red", to="b")
    table.take_treasure("red", kind="blue")
    table.take_treasure("red", kind="blue", slab="low")
    assert table["red"].loot == ["blue"]


def test_a_snapshot_is_taken_in_passing_or_at_the_start_and_may_be_declined():
    table = Table(at={"red": "c", "blue": "n"})
    table.move("red", to="d")
    table.move("blue", to="p")
    assert (table.snapshots("red"), table.snapshots("blue")) == (["green"], ["teal", "pink"])
    table.decline("blue", gain={"kind": "snapshot", "source": "o"})
    assert table.snapshots("blue") == ["pink"]


@pytest.mark.parametrize(("players", "held", "after"), [(3, 1, 1), (2, 1, 2), (2, 2, 2)])
def test_one_snapshot_of_a_colour_or_two_in_a_game_for_two(players, held, after):
    table = Table(players, at={"red": "b"})
    table.photos("red", *["green"] * held)
    table.move("red", to="c")
    assert table.snapshots("red") == ["green"] * after


@pytest.mark.parametrize(("cards", "third"), [(2, []), (3, ["green"])])
def test_a_snapshot_space_runs_out(cards, third):
    table = Table(snapshots_per_space=cards)
    for colour, end in (("red", "f"), ("blue", "e"), ("yellow", "d")):
        table.move(colour, to=end)
    assert table.snapshots("yellow") == third


def test_the_heart_adds_a_fireball_only_when_it_first_leaves_its_slab():
    table = Table(at={"red": "d", "blue": "c"})
    table.move("red", to="f")
    assert (table["red"].loot, table.state.scar) == (["heart"], 2)
    table.give(item="heart", giver="red", taker="island")
    table.move("blue", to="e")
    assert (table["blue"].loot, table.state.scar) == (["heart"], 2)


def test_a_corrected_move_takes_back_what_the_wrong_one_brought():
    table = Table(at={"red": "b"})
    table.move("red", to="e")
    table.move("red", to="p")
    assert (table["red"].loot, table.snapshots("red"), table.state.scar) == ([], ["pink"], 1)


@pytest.mark.parametrize(("down", "blocks", "stolen"), [(False, False, True), (True, True, True), (True, False, False)])
def test_passing_the_carrier_steals_the_heart(down, blocks, stolen):
    table = Table(at={"red": "a", "blue": "b"}, fallen_blocks=blocks)
    table.grant("blue", "heart")
    table.place("blue", pose="fallen" if down else "standing")
    table.move("red", to="c")
    assert ("heart" in table["red"].loot) == stolen


def test_a_players_characters_may_rob_each_other_but_it_takes_a_tap():
    table = Table(2, at={"red": "a", "yellow": "b"})
    table.grant("yellow", "heart")
    table.move("red", to="c")
    assert table["red"].loot == []
    table.take_heart("red")
    assert table["red"].loot == ["heart"]


def test_two_routes_with_different_hauls_are_asked_about():
    table = Table(mapped=board(g={}, i={}, k={}, m={}), at={"red": "a"})
    table.card("red", 8)
    table.move("red", to="i")
    (question,) = table.view["questions"]
    assert (table.snapshots("red"), len(question["options"])) == ([], 2)
    (choice,) = next(option["actions"] for option in question["options"] if "Heart" in option["label"])
    table.choose_way("red", spaces=choice["spaces"])
    assert (table.snapshots("red"), table["red"].loot, table.view["questions"]) == (["green"], ["heart"], [])


def test_a_slab_that_lost_a_token_shows_which_way_the_figure_went():
    table = Table(mapped=board(g={}, i={}, k={}, m={}), at={"red": "a"})
    table.card("red", 8)
    table.move("red", to="i")
    table.take_treasure("red", kind="red", slab="high")
    assert (table.snapshots("red"), table.view["questions"]) == (["green"], [])


def test_without_a_map_everything_is_a_tap():
    table = Table(mapped=False)
    table.card("red", 5)
    table.take_treasure("red", kind="gold")
    table.take_snapshot("red", colour="green")
    table.take_heart("red")
    with pytest.raises(Illegal, match="already has a green snapshot"):
        table.take_snapshot("red", colour="green")
    table.take_heart("blue")
    assert (table["red"].loot, table["blue"].loot, table.state.scar) == (["gold"], ["heart"], 2)
