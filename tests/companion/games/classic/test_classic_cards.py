"""Each card, played out of turn, and the chains of answers."""

import pytest

from companion.games.errors import Illegal, Malformed
from tests.support.classic import Table


def test_a_played_card_leaves_its_hand_and_is_known_by_name():
    table = Table(double=1)
    table.play("yellow", "double")
    assert (table.hands, table.view["discards"]) == ([1, 1, 0], ["Double"])
    with pytest.raises(Illegal, match="C has no card"):
        table.play("yellow", "fireball")
    with pytest.raises(Illegal, match="No Double card is left"):
        table.play("red", "double")


def test_a_card_for_someone_needs_its_target():
    with pytest.raises(Malformed, match="on whom"):
        Table().play("red", "back_1")


def test_fireball_is_rolled_at_once_and_costs_nobody_a_roll():
    table = Table(at={"blue": "e"})
    table.play("yellow", "fireball")
    assert table.up == "yellow"
    table.fall("blue")
    assert table.up == "red"


def test_fireball_cannot_be_cancelled():
    table = Table()
    table.play("yellow", "fireball")
    assert table.offered("cancel") == []
    with pytest.raises(Illegal, match="cannot be cancelled"):
        table.play("red", "cancel")


@pytest.mark.parametrize(
    ("source", "then"), [("card", "red"), ("roll", "blue"), ("untold roll", "blue"), ("jewel", "red")]
)
def test_talisman_stops_any_fireball(source, then):
    table = Table(at={"red": "h"})
    if source == "card":
        table.play("yellow", "fireball")
    elif source == "roll":
        table.roll("red", value=1)
    elif source == "jewel":
        table.move("red", to="summit")
    table.play("blue", "talisman", "red" if source == "untold roll" else None)
    assert (table.view["turn"]["fireball"], table.up) == (False, then)
    with pytest.raises(Illegal, match="was stopped"):
        table.fall("blue")


def test_talisman_needs_a_fireball():
    table = Table()
    table.roll("red", value=3)
    with pytest.raises(Illegal, match="no fireball to stop"):
        table.play("blue", "talisman", "red")


def test_a_chain_is_resolved_last_in_first_out():
    table, rolls = Table(hand=3), []
    for colour, kind in zip(["red", "blue"] * 3, ["fireball", "talisman", *["cancel"] * 3, "talisman"], strict=True):
        table.play(colour, kind)
        rolls.append(table.view["turn"]["fireball"])
    assert rolls == [True, False, True, False, True, False]
    assert (table.hands, len(table.state.discards)) == ([0, 0, 3], 6)


@pytest.mark.parametrize(
    ("kind", "on"),
    [
        ("double", None),
        ("another_turn", None),
        ("take_card", "blue"),
        ("ahead_5", "red"),
        ("reroll", "red"),
        ("back_2", "red"),
        ("fake_jewel", "red"),
    ],
)
def test_cancel_undoes_a_card_and_a_second_cancel_brings_it_back(kind, on):
    def position(table):
        return table.state.model_dump(exclude={"chain", "discards", "figures"})

    table = Table(4, at={"red": "d", "yellow": "e"}, jewel="yellow", hand=2, another_turn_any_time=True)
    if kind == "reroll":
        table.roll("red", value=1)
    before = position(table)
    table.play("yellow", kind, on)
    played, hands = position(table), table.hands
    assert (played, hands) != (before, [2, 2, 1, 2])
    table.play("green", "cancel")
    assert (position(table), table.hands) == (before, [2, 2, 1, 1])
    table.play("red", "cancel")
    assert (position(table), table.hands) == (played, [1, *hands[1:3], 1])


def test_cancel_comes_too_late_once_play_has_gone_on():
    table = Table()
    table.play("blue", "double")
    table.roll("red", value=2)
    with pytest.raises(Illegal, match="no card to cancel"):
        table.play("yellow", "cancel")


def test_just_the_outcome_of_a_chain_can_be_recorded():
    table = Table()
    table.discard("red", card={"kind": "fireball"})
    table.discard("blue")
    assert (table.hands, table.view["discards"], table.view["turn"]["fireball"]) == (
        [0, 0, 1],
        ["Fireball", None],
        False,
    )


@pytest.mark.parametrize("allowed", [False, True])
@pytest.mark.parametrize(("card", "answer"), [("double", "cancel"), ("fireball", "talisman")])
def test_trading_a_token_for_an_answer_is_a_house_rule(allowed, card, answer):
    table = Table(token_answers=allowed)
    table.set_token("blue", token="held")
    table.play("red", card)
    table.trade_token("blue")
    assert ("B" in table.offered(answer), "C" in table.offered(answer)) == (allowed, True)
    if allowed:
        table.play("blue", answer)
        assert (table["blue"].hand, table["blue"].token) == (3, "traded")
    else:
        with pytest.raises(Illegal, match="token cannot be traded"):
            table.play("blue", answer)


@pytest.mark.parametrize(("active_first", "first"), [(False, "yellow"), (True, "red")])
def test_which_of_two_cards_goes_first_is_a_house_rule(active_first, first):
    table = Table(active_first=active_first)
    table.play("yellow", "fireball")
    assert ("A, at the same moment" in table.offered("fireball")) == active_first
    table.play("red", "fireball", together=True)
    assert (table.up, table.hands, len(table.state.turn.fireballs)) == (first, [0, 1, 0], 2)


@pytest.mark.parametrize("before_the_move", [False, True])
def test_fake_jewel_keeps_the_jewel_and_the_thief_goes_on_past(before_the_move):
    table = Table(at={"red": "c", "blue": "e"}, jewel="blue")
    if before_the_move:
        table.play("blue", "fake_jewel", "red")
    table.move("red", to="g")
    if not before_the_move:
        assert table.offered("fake_jewel") == ["B"]
        table.play("blue", "fake_jewel")
    assert (table.state.jewel.holder, table["red"].space) == ("blue", "g")


def test_fake_jewel_is_only_for_the_carrier():
    with pytest.raises(Illegal, match="played by the carrier"):
        Table(jewel="blue").play("yellow", "fake_jewel", "red")


def test_reroll_ignores_the_roll_and_its_fireball():
    table = Table()
    table.roll("red", value=1)
    table.play("blue", "reroll", "red")
    assert table.ends(2) == {"b"}


def test_reroll_takes_back_a_cave_roll():
    table = Table(at={"red": "cave2"})
    table.cave_roll("red", value=1)
    table.play("blue", "reroll", "red")
    assert (table["red"].space, table.view["turn"]["instruction"]) == ("cave2", "Roll for a cave.")
    table.cave_roll("red", value=5)
    assert table["red"].space == "cave5"


def test_double_doubles_the_next_roll_only_and_a_1_is_no_fireball():
    table = Table()
    table.play("blue", "double")
    assert table.ends(1) == {"b"}
    table.move("red", to="b")
    assert table.ends(3) == {"c"}


def test_double_works_on_a_roll_that_stays_unknown():
    table = Table()
    table.play("blue", "double")
    assert table.lit & set("abcdefgh") == set("bdfh")
    table.move("red", to="h")
    assert not table.state.doubled


@pytest.mark.parametrize(("stays", "cave", "up"), [(False, "cave6", "red"), (True, "cave2", "blue")])
def test_a_doubled_cave_roll_above_6_is_a_house_rule(stays, cave, up):
    table = Table(at={"red": "cave2"}, high_cave_roll_stays=stays)
    table.play("blue", "double")
    table.cave_roll("red", value=4)
    assert table.up == up
    if not stays:
        table.cave_roll("red", value=3)
    assert table["red"].space == cave


def test_another_turn_follows_one_s_own():
    table = Table()
    table.move("red", to="b")
    assert table.offered("another_turn") == ["B", "A"]
    with pytest.raises(Illegal, match="not C's turn"):
        table.play("yellow", "another_turn")
    table.play("blue", "another_turn")
    assert table.order(4) == ["blue", "blue", "yellow", "red"]


def test_another_turn_at_any_time_is_a_house_rule():
    table = Table(another_turn_any_time=True)
    table.play("yellow", "another_turn")
    assert table.order(4) == ["red", "yellow", "blue", "yellow"]


def test_forcing_another_turn_on_an_opponent_is_a_house_rule():
    with pytest.raises(Illegal, match="for whoever plays it"):
        Table().play("blue", "another_turn", "red")
    table = Table(another_turn_on_others=True)
    table.play("blue", "another_turn", "red")
    assert table.order(3) == ["red", "red", "blue"]


def test_take_a_card_moves_one_between_hands():
    table = Table()
    table.play("blue", "take_card", "yellow")
    assert table.hands == [1, 1, 0]
    with pytest.raises(Illegal, match="no card to take"):
        table.play("red", "take_card", "yellow")


def test_the_card_that_would_be_taken_can_be_the_cancel():
    table = Table()
    table.play("blue", "take_card", "yellow")
    assert table.offered("cancel") == ["A", "C"]
    table.play("yellow", "cancel")
    assert table.hands == [1, 0, 0]


@pytest.mark.parametrize(
    ("token", "jewel", "safe"), [("held", "red", True), ("held", None, False), ("traded", "red", False)]
)
def test_a_token_and_the_jewel_together_protect_a_hand(token, jewel, safe):
    table = Table(jewel=jewel)
    table.set_token("red", token=token)
    assert ("B from A" not in table.offered("take_card")) == safe


@pytest.mark.parametrize(("kind", "ends"), [("ahead_4", {"d"}), ("ahead_5", {"e", "x"}), ("ahead_6", {"f", "y"})])
def test_ahead_moves_the_active_player_in_place_of_the_roll(kind, ends):
    table = Table()
    table.play("blue", kind, "red")
    assert table.lit == ends
    with pytest.raises(Illegal, match="does not roll"):
        table.roll("red", value=2)


def test_ahead_comes_before_the_roll():
    table = Table()
    table.roll("red", value=2)
    with pytest.raises(Illegal, match="before the roll"):
        table.play("red", "ahead_4", "red")


def test_ahead_in_a_cave_is_a_house_rule():
    with pytest.raises(Illegal, match="in a cave"):
        Table(at={"red": "cave2"}).play("red", "ahead_4", "red")
    assert Table(at={"red": "cave4"}, ahead_leaves_cave=True).offered("ahead_4") == []
    table = Table(at={"red": "cave2"}, ahead_leaves_cave=True)
    table.play("red", "ahead_4", "red")
    assert table.lit == {"d", "summit"}


def came(start, end, **more):
    """Red has walked from one space to another, and is about to roll again."""
    table = Table(at={"red": start} | more.pop("at", {}), **more)
    table.move("red", to=end)
    table.order(2)
    return table


@pytest.mark.parametrize(("kind", "end"), [("back_1", "x"), ("back_2", "d"), ("back_3", "e")])
def test_back_before_the_roll_goes_the_way_that_the_figure_came(kind, end):
    table = came("f", "y")
    table.play("blue", kind, "red")
    assert table.lit == {end}
    table.roll("red", value=2)
    assert table["red"].space == end


@pytest.mark.parametrize("told", [False, True])
def test_back_after_the_roll_waits_for_the_move(told):
    table = Table()
    if told:
        table.roll("red", value=6)
    table.play("blue", "back_2", "red", after=not told)
    with pytest.raises(Illegal, match="finishes the move first"):
        table.move_back("red")
    table.move("red", to="f")
    table.tap("Went back 2")
    assert (table["red"].space, table["red"].hand, table.up) == ("d", 2, "blue")


def test_back_goes_on_to_an_empty_space_and_neither_draws_nor_steals():
    table = came("a", "e", at={"yellow": "c"})
    table.give_jewel("yellow")
    table.play("blue", "back_2", "red")
    table.move_back("red")
    assert (table["red"].space, table["red"].hand, table.state.jewel.holder) == ("b", 1, "yellow")


@pytest.mark.parametrize(("start", "end", "back_to"), [("k", "l", "k"), ("start", "a", "start"), ("cave2", "h", "g")])
def test_back_stops_at_a_bridge_at_the_start_and_outside_a_cave(start, end, back_to):
    table = came(start, end)
    table.play("blue", "back_3", "red")
    assert table.lit == {back_to}


@pytest.mark.parametrize("space", ["cave2", "low", "water"])
def test_back_moves_nobody_out_of_a_cave_a_pit_or_the_water(space):
    with pytest.raises(Illegal, match="moves nobody out"):
        Table(at={"red": space}).play("blue", "back_1", "red")


def test_back_is_for_an_opponent_on_their_turn_unless_the_house_says_otherwise():
    with pytest.raises(Illegal, match="on an opponent"):
        Table().play("red", "back_1", "red")
    with pytest.raises(Illegal, match="not C's turn"):
        Table().play("red", "back_1", "yellow")
    table = Table(at={"yellow": "o"}, back_any_time=True)
    table.play("red", "back_1", "yellow")
    table.move_back("yellow")
    assert (table["yellow"].space, table.up) == ("n", "red")


def test_picking_the_direction_of_back_is_a_house_rule():
    table = came("a", "d", back_any_way=True)
    table.play("blue", "back_1", "red")
    assert table.lit == {"c", "e", "x"}
