"""The die, the trails, special spaces, dark spaces, tokens and caves."""

import pytest

from companion.games.errors import Illegal, Malformed
from tests.support.classic import RULES, Table, setup


def test_everyone_starts_on_the_start_with_one_card_of_48():
    table = Table(4)
    assert [figure.space for figure in table.state.figures.values()] == ["start"] * 4
    assert (table.hands, table.state.deck, table.state.jewel.space) == ([1] * 4, 44, "summit")


def test_the_deck_can_be_edited():
    table = Table(fake_jewel=0, double=6, cancel=1)
    assert table.state.deck == 48 - 2 + 2 - 3 - 3
    assert "fake_jewel" not in [card["kind"] for card in table.view["cards"]]


def test_a_set_up_that_cannot_be_played_is_refused_by_its_cause():
    chosen = setup()
    chosen["board"]["spaces"]["dock"]["marks"] = []
    with pytest.raises(Malformed, match="no dock"):
        RULES.start(chosen)
    with pytest.raises(Malformed, match="same colour"):
        RULES.start({"players": [{"name": name, "figures": ["red"]} for name in "AB"]})


def test_a_move_goes_the_whole_roll_in_any_direction_without_turning_round():
    assert Table(at={"red": "c"}).ends(2) == {"a", "e", "x"}


def test_the_roll_may_stay_unknown():
    table = Table()
    assert table.view["turn"]["counts"] == {"b": 2, "c": 3, "d": 4, "e": 5, "x": 5, "f": 6, "y": 6}
    table.move("red", to="e")
    assert table.up == "blue"
    with pytest.raises(Illegal, match="B cannot get there in one move"):
        table.move("blue", to="g")
    table.move("blue", to="g", anyway=True)
    assert table["blue"].space == "g"


def test_lit_spaces_show_what_they_would_collect():
    table = Table(at={"blue": "d"}, jewel="blue")
    collects = {space: [icon for icon, _ in things] for space, things in table.view["turn"]["collects"].items()}
    assert (collects["b"], collects["c"], collects["f"]) == (["card"], ["penny"], ["card", "penny", "red"])


def test_an_occupied_space_counts_as_a_step():
    assert Table(at={"blue": "b"}).ends(3) == {"c"}


def test_landing_on_someone_pushes_on_to_the_next_empty_space():
    table = Table(at={"blue": "c", "yellow": "d"})
    assert table.ends(3) == {"e", "x"}
    with pytest.raises(Illegal, match="cannot share"):
        table.move("red", to="c")


def test_the_start_stops_a_move_and_can_be_shared():
    assert "start" in Table(at={"red": "b"}).ends(5)


def test_a_free_bridge_stops_a_move_and_an_occupied_one_is_stepped_over():
    assert Table(at={"red": "m"}).ends(6) & set("ijk") == {"k"}
    assert Table(at={"red": "m", "blue": "k"}).ends(3) & set("ijk") == {"j"}


def test_the_summit_stops_a_move_only_while_the_jewel_is_there():
    assert Table(at={"red": "h"}).ends(2) & {"summit", "i"} == {"summit"}
    assert Table(at={"red": "h"}, jewel="blue").ends(2) & {"summit", "i"} == {"i"}


def test_the_dock_stops_a_move_and_wins_nothing_without_the_jewel():
    table = Table(at={"red": "o"})
    assert "dock" in table.ends(6)
    table.move("red", to="dock")
    assert table.state.phase == "playing"


def test_no_move_leads_into_a_pit_or_the_water():
    assert not Table(at={"red": "a"}).ends(2) & {"low"}
    assert not Table(at={"red": "j"}).ends(2) & {"water", "high"}


def test_only_landing_on_a_dark_space_draws_a_card():
    table = Table()
    table.move("red", to="b")
    table.move("blue", to="d")
    assert (table.hands, table.state.deck) == ([2, 1, 1], 44)


def test_a_full_hand_draws_nothing():
    table = Table(hand=4)
    table.move("red", to="b")
    assert table["red"].hand == 4


def test_an_empty_deck_is_reshuffled():
    table = Table(**dict.fromkeys(Table().state.house.deck, 0) | {"double": 3})
    table.play("blue", "double")
    table.move("red", to="b")
    assert (table.hands, table.state.deck, table.state.discards) == ([2, 0, 1], 0, [])
    assert "shuffle the discards" in " ".join(table.story)


def test_a_move_said_again_replaces_the_first_and_takes_back_what_it_brought():
    table = Table()
    table.move("red", to="f")
    table.move("red", to="a")
    assert (table["red"].hand, table["red"].token, table.state.deck, table.state.turn.number) == (1, "none", 45, 1)


def test_a_pause_short_of_a_known_roll_is_not_a_landing():
    table = Table()
    table.roll("red", value=4)
    table.move("red", to="b")
    assert (table["red"].hand, table.up, table.view["turn"]["instruction"]) == (1, "red", "Finish your move of 4.")


def test_a_move_out_of_turn_is_noted():
    with pytest.raises(Illegal, match="not C's turn"):
        Table().move("yellow", to="b")


@pytest.mark.parametrize(
    ("must_land", "end", "token"), [(False, "e", "held"), (True, "e", "none"), (True, "c", "held")]
)
def test_the_altar_gives_a_token(must_land, end, token):
    table = Table(must_land=must_land)
    table.move("red", to=end)
    assert table["red"].token == token


def test_a_token_buys_a_full_hand_at_any_time_and_only_once():
    table = Table()
    table.move("red", to="d")
    table.roll("blue", value=2)
    table.trade_token("red")
    assert (table["red"].hand, table["red"].token) == (4, "traded")
    table.change_turns("red", how="now")
    table.move("red", to="a")
    with pytest.raises(Illegal, match="no token"):
        table.trade_token("red")


def test_entering_a_cave_is_a_choice_that_takes_one_move():
    assert {"cave2", "h"} <= Table(at={"red": "f"}).ends(2)
    assert "cave2" in Table(at={"red": "f"}).ends(5)
    assert "cave2" not in Table(at={"red": "e"}).ends(2)
    assert "cave2" not in Table(at={"red": "e", "blue": "g"}).ends(2)
    assert "cave2" not in Table(at={"red": "f", "blue": "cave2"}).ends(2)


@pytest.mark.parametrize("number", range(1, 7))
def test_a_cave_roll_leads_to_the_cave_with_that_number(number):
    table = Table(at={"red": "h"})
    table.move("red", to="cave2")
    assert table.view["turn"]["instruction"] == "Roll for a cave."
    table.cave_roll("red", value=number)
    assert (table["red"].space, table.view["turn"]["fireball"]) == (f"cave{number}", number == 1)


def test_an_occupied_cave_means_staying_with_no_second_roll():
    table = Table(at={"red": "cave2", "blue": "cave5"})
    table.cave_roll("red", value=5)
    assert (table["red"].space, table.up) == ("cave2", "blue")
    with pytest.raises(Illegal, match="does not roll again"):
        table.cave_roll("red", value=3)


def test_a_1_in_the_caves_rolls_a_fireball_even_if_cave_1_is_taken():
    table = Table(at={"red": "cave2", "blue": "cave1"})
    table.cave_roll("red", value=1)
    assert (table["red"].space, table.view["turn"]["fireball"]) == ("cave2", True)


def test_turning_up_in_cave_1_shows_that_a_1_was_rolled():
    table = Table(at={"red": "h"})
    table.move("red", to="cave3")
    assert (table.up, table.view["turn"]["fireball"]) == ("blue", False)
    table = Table(at={"red": "o"})
    table.move("red", to="cave1")
    assert table.view["turn"]["fireball"]


def test_a_figure_in_a_cave_chooses_before_it_rolls():
    table = Table(at={"red": "cave2"})
    assert table.ends(2) == {"f", "h"}
    with pytest.raises(Illegal, match="chose to come out"):
        table.cave_roll("red", value=3)


def test_cave_4_is_a_dead_end():
    table = Table(at={"red": "cave4"})
    assert table.lit == {"cave1", "cave2", "cave3", "cave5", "cave6"}
    with pytest.raises(Illegal, match="No trail leads out of cave 4"):
        table.roll("red", value=3)


def test_staying_in_a_cave_is_one_tap():
    table = Table(at={"red": "cave4"})
    table.tap("Stayed")
    assert (table["red"].space, table.up) == ("cave4", "blue")


def test_two_ways_that_bring_different_things_are_asked_about():
    table = Table(at={"red": "e", "blue": "x"}, jewel="blue")
    table.move("red", to="cave4")
    assert table.state.jewel.holder == "blue"
    table.tap("With the jewel")
    assert (table.state.jewel.holder, table.view["questions"]) == ("red", [])


def test_a_cave_that_can_be_walked_into_or_rolled_for_is_asked_about():
    table = Table(at={"red": "e"})
    table.move("red", to="cave1")
    assert not table.view["turn"]["fireball"]
    table.tap("With a fireball")
    assert table.view["turn"]["fireball"]


def test_a_card_drawn_at_a_pause_takes_its_reshuffle_back():
    table = Table(**dict.fromkeys(Table().state.house.deck, 0) | {"another_turn": 3})
    table.discard("blue", card={"kind": "another_turn"})
    table.move("red", to="b")
    table.move("red", to="d")
    assert (table.state.deck, table.state.discards) == (0, ["another_turn"])


def test_without_a_map_each_turn_is_one_tap():
    table = Table(mapped=False)
    for label in ("Dark space", "Token", "Cave", "4", "Plain space"):
        table.tap(label)
    assert (table.hands, table["blue"].token, table["yellow"].cave, table.up) == ([2, 1, 1], "held", 4, "blue")
    table.tap("Plain space")
    assert [prompt["topic"] for prompt in table.view["offers"]] == ["cave", "late"]


def test_the_helper_answers_for_the_table():
    def asked(table):
        return " ".join(tip["question"] for tip in table.view["help"])

    table = Table(at={"red": "a", "yellow": "cave4", "blue": "e"})
    assert "stand up" not in asked(table)
    table.hit("blue")
    assert "Where does B stand up? What can C do in the cave?" in asked(table)
