"""Race to Adventure's own rules. Those in which it differs from the other modern game are in ../modern."""

import pytest

from companion.games.errors import Illegal, Malformed
from tests.support.race import RULES, Table, setup

AWAY = {"red": "a", "blue": "j", "yellow": "l"}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_everyone_has_one_figure_and_play_goes_round(players):
    table, order = Table(players), ["red", "blue", "yellow", "green"][:players]
    assert [table.end_turn() or table.up for _ in order] == [*order[1:], "red"]


def test_a_second_figure_is_refused():
    chosen = setup(2)
    chosen["players"][0]["figures"].append("pink")
    with pytest.raises(Malformed, match="one figure"):
        RULES.start(chosen)


def test_the_checklist_has_the_card_turned_onto_the_pile_before_the_move():
    steps = " ".join(Table().view["checklist"])
    assert "straight onto the pile, and only then move" in steps
    assert "face down" in steps


def test_a_move_is_exact_either_way_and_hops_over_figures():
    assert Table(at={"red": "c", "blue": "d", "yellow": "l"}).ends(2) == {"a", "f"}


def test_a_bridge_stops_a_move_unless_it_is_occupied():
    assert Table(at=AWAY | {"red": "e"}).ends(3) == {"b", "g"}
    assert Table(at=AWAY | {"red": "e", "blue": "g"}).ends(2) == {"c", "h"}


def test_a_card_with_no_move_is_only_its_action():
    table = Table(at=AWAY | {"red": "i"})
    table.card("red", 0, cataclysm=True)
    assert table.state.turn.card.name == "Cataclysm"
    assert (table.view["turn"]["ends"], table.buttons("pickup")) == ([], [])
    assert table.view["turn"]["instruction"] == "Drop all 4 fireballs! Then B."
    with pytest.raises(Illegal):
        table.move("red", to="k")
    table.end_turn()
    assert table.view["questions"] == []


def test_an_ember_card_offers_the_standing_figures_as_victims():
    table = Table(at=AWAY)
    table.card("red", 1, embers=1)
    table.fall("blue")
    assert table.buttons("fall") == ["A", "C"]


def test_an_empty_deck_is_reshuffled_as_the_next_card_is_turned():
    table = Table(action_cards=2)
    table.card("red", 1)
    table.end_turn()
    table.end_turn()
    assert table.view["actions"] == {"deck": 0, "discards": ["Move 1", None]}
    assert table.view["turn"]["instruction"] == "Shuffle, then turn a card."
    table.card("yellow", 3)
    assert table.view["actions"] == {"deck": 1, "discards": ["Move 3"]}


def test_a_deck_of_unknown_size_is_counted_at_the_first_shuffle_and_known_in_the_rematch():
    table = Table()
    for _ in range(5):
        table.end_turn()
    assert not table.view["deck_counted"]
    table.reshuffle()
    table.card("yellow", 2)
    assert table.view["actions"] == {"deck": 4, "discards": ["Move 2"]}
    assert RULES.rematch(table.state)["setup"]["house"]["action_cards"] == 5
    with pytest.raises(Illegal, match="still has 4"):
        table.reshuffle()


def test_the_map_shows_what_each_end_would_collect():
    table = Table(at=AWAY)
    table.card("red", 4)
    assert table.view["turn"]["collects"] == {"e": [("heart", None), ("unknown", None), ("unknown", None)], "m": []}


def test_a_treasure_comes_from_each_slab_started_on_or_entered_but_not_from_one_hopped():
    table = Table(at={"red": "b", "blue": "d", "yellow": "l"})
    table.card("red", 3)
    table.move("red", to="f")
    table.take_treasure("red", slab="low")
    with pytest.raises(Illegal):
        table.take_treasure("red", slab="high")
    assert sorted(table["red"].loot) == ["heart", "normal"]


def test_a_tap_on_gold_and_the_camera_seeing_it_go_count_once():
    table = Table(at=AWAY)
    table.move("red", to="b")
    table.take_treasure("red", kind="gold")
    table.take_treasure("red", slab="low")
    assert (table["red"].loot, table.buttons("gold")) == (["gold"], [])


def test_gold_can_be_told_after_the_next_turn_has_begun_without_ending_that_one():
    table = Table(2, at={"red": "a", "blue": "j"})
    table.move("red", to="b")
    table.take_treasure("red", slab="low")
    table.card("blue", 1)
    table.turn_over("red", gold=True)
    assert (table["red"].loot, table.up) == (["gold"], "blue")


def test_there_are_three_gold_treasures_and_the_last_ones_left_must_be_those():
    table = Table(mapped=False)
    table.grant("blue", *["normal"] * 33)
    table.take_treasure("red")
    assert table["red"].loot == ["gold"]
    with pytest.raises(Malformed, match="All 33 normal"):
        table.take_treasure("red", kind="normal")
    table = Table(mapped=False)
    table.find_all_gold()
    with pytest.raises(Malformed, match="All 3 gold"):
        table.take_treasure("red", kind="gold")


def test_the_heart_is_stolen_by_jumping_over_its_carrier_unless_declined():
    table = Table(at=AWAY | {"blue": "b"})
    table.grant("blue", "heart")
    table.card("red", 1)
    table.move("red", to="c")
    assert table["red"].loot == ["heart"]
    table.decline("red", gain=table.state.turn.gains[0].model_dump())
    assert table["blue"].loot == ["heart"]


def test_a_steal_card_may_take_one_thing_which_the_thief_picks():
    table = Table(at=AWAY)
    table.grant("blue", "normal", "gold")
    table.card("red", 1, rotate="steal")
    assert table.buttons("steal") == ["B"]
    table.steal("red", victim="blue")
    table.hand_over(giver="blue", item="gold")
    assert (table["red"].loot, table.buttons("steal")) == (["gold"], [])
    with pytest.raises(Illegal):
        table.steal("red", victim="blue")


@pytest.mark.parametrize(("where", "starts"), [("space", ["j"]), ("river", ["f"]), ("off", ["i", "k"])])
def test_a_fallen_figure_stands_up_on_its_own_turn(where, starts):
    table = Table(at=AWAY)
    table.fall("blue", where=where)
    assert table["blue"].down
    table.end_turn()
    assert (table["blue"].down, table.state.turn.starts) == (None, starts)


def test_a_figure_from_off_the_island_does_not_use_the_cave_it_starts_in():
    table = Table(at={"red": "a", "blue": "b", "yellow": "c"})
    table.fall("blue", where="off")
    table.end_turn()
    table.stand_up("blue", space="i")
    assert table.ends(1) == {"h", "j"}


def test_a_bump_changes_nothing():
    table = Table(at=AWAY)
    before = table.state
    table.fall("blue", cause="bump")
    assert table.state == before


@pytest.mark.parametrize(("allowed", "held"), [(True, []), (False, ["heart"])])
def test_losing_the_heart_is_a_house_rule(allowed, held):
    table = Table(at=AWAY, heart_can_be_lost=allowed)
    table.grant("red", "heart")
    table.fall("red")
    assert table["red"].loot == held


def test_gold_that_is_lost_again_stays_found():
    table = Table(at=AWAY)
    table.find_all_gold("red")
    table.fall("red")
    assert (table.view["lost"], table.view["gold"]["found"], table.state.race_from) == (["gold"], 3, 1)


def test_gold_that_was_told_by_mistake_calls_the_race_off():
    table = Table(at=AWAY)
    table.find_all_gold()
    table.give(item="gold", giver="yellow", taker="island")
    assert table.state.race_from is None


def test_the_helipad_means_nothing_before_the_race():
    table = Table(at=AWAY)
    table.card("red", 1)
    table.move("red", to="pad")
    assert (table.state.phase, table.view["players"][0]["score"]) == ("playing", 0)


def test_the_third_gold_may_be_told_after_the_move_that_reached_the_helipad():
    table = Table(at=AWAY | {"red": "b"})
    table.grant("yellow", "gold", "gold")
    table.card("red", 5)
    table.move("red", to="pad")
    table.take_treasure("red", slab="low")
    assert table.state.phase == "playing"
    table.turn_over("red", gold=True)
    assert (table.state.phase, table.view["players"][0]["score"]) == ("counting", 6)


@pytest.mark.parametrize(("again", "phase"), [(True, "playing"), (False, "counting")])
def test_whether_someone_on_the_helipad_must_enter_it_again_is_a_house_rule(again, phase):
    table = Table(at={"red": "b", "yellow": "l"}, enter_helipad_again=again)
    table.find_all_gold()
    assert (table.state.phase, table.view["tally"]["players"][1]["helipad"]) == (phase, not again)


def test_someone_on_the_helipad_does_not_bar_the_way_home():
    table = Table(at={"red": "b"})
    table.find_all_gold()
    assert "pad" in table.ends(4)


def test_without_a_map_reaching_the_helipad_is_a_tap():
    table = Table(mapped=False)
    table.card("red", 3)
    with pytest.raises(Illegal, match="three gold"):
        table.reach_helipad("red")
    table.find_all_gold()
    assert table.buttons("home") == ["At the helipad!"]
    table.reach_helipad("red")
    table.count_up()
    assert table.state.result["scores"] == {"A": 4, "B": 0, "C": 6}


def test_the_rules_helper_begins_with_the_figure_that_is_down():
    table = Table(at=AWAY)
    assert table.view["help"][0]["question"] == "How do I move?"
    table.fall("blue", where="off")
    first, second = table.view["help"][:2]
    assert (first["question"], second["question"]) == ("Where does B stand up?", "Who picks the treasure after a fall?")
    assert first["answer"] == "Wait for your own turn. Stand up in any cave, without rolling."


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({"type": "take_treasure", "figure": "red", "kind": "blue"}, 'No treasure is "blue"'),
        ({"type": "give", "item": "penny", "giver": "island", "taker": "red"}, 'no item "penny"'),
        ({"type": "give", "item": "unknown", "giver": "island", "taker": "red"}, "lies face up"),
        ({"type": "give", "item": "heart", "giver": "island", "taker": "maw"}, '"maw"'),
        ({"type": "turn_over", "figure": "red", "gold": True}, "nothing that could be gold"),
        ({"type": "rotate", "figure": "red", "notches": 0}, "one notch or more"),
        ({"type": "steal", "figure": "red", "victim": "blue"}, "nothing from B"),
        ({"type": "reshuffle"}, "no discards"),
        ({"type": "place", "figure": "red", "pose": "aboard"}, "pose"),
    ],
)
def test_what_makes_no_sense_is_named(action, cause):
    with pytest.raises(Malformed, match=cause):
        RULES.act(Table().state, action)


def test_with_two_players_a_move_seen_after_the_next_card_belongs_to_the_turn_before():
    table = Table(2, at={"red": "a", "blue": "j"})
    table.card("red", 3)
    table.card("blue", 0, cataclysm=True)
    table.move("red", to="d")
    table.take_treasure("red", slab="low")
    assert (table.state.turn.number, table["red"].loot, table.view["questions"]) == (2, ["normal"], [])
    table.move("red", to="e")
    assert table.state.turn.number == 3


def test_two_turns_with_face_down_treasures_are_asked_about_in_one_row():
    table = Table(mapped=False)
    table.take_treasure("red")
    table.take_treasure("blue")
    assert table.buttons("gold") == ["A", "B", "Nobody"]
    table.turn_over("red", gold=True)
    assert (table["red"].loot, table.buttons("gold")) == (["gold"], ["Gold!", "No"])
