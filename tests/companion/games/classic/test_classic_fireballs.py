"""Fireballs, pits, the water, and the jewel from the summit to the dock."""

import pytest

from companion.games.errors import Illegal, Malformed
from tests.support.classic import RULES, Table


def test_a_1_is_a_fireball_and_the_duty_to_hit_someone():
    table = Table()
    assert table.ends(1) == set()
    assert "must try to hit someone, even yourself" in table.view["turn"]["instruction"]
    with pytest.raises(Illegal, match="must try to hit"):
        table.move("red", to="a")
    table.tap("Missed")
    assert (table.up, table["red"].space) == ("blue", "start")


def test_with_no_target_a_1_moves_one_space():
    table = Table()
    table.roll("red", value=1)
    table.tap("No target: move 1")
    assert table.lit == {"a"}


@pytest.mark.parametrize(("allowed", "words"), [(True, "counts, if the table agrees"), (False, "does not count")])
def test_long_shots_are_a_house_rule(allowed, words):
    table = Table(long_shots=allowed)
    table.roll("red", value=1)
    assert words in table.view["help"][0]["answer"]


def test_a_miss_that_nobody_announced_is_one_tap():
    table = Table()
    table.tap("A 1, and missed")
    assert table.up == "blue"


def test_nobody_is_hit_without_a_fireball():
    with pytest.raises(Illegal, match="No fireball"):
        Table().fall("blue")


def test_one_fireball_can_hit_several_and_each_goes_to_the_pit_nearest_to_where_it_stood():
    table = Table(4, at={"blue": "e", "yellow": "n", "green": "f"})
    table.hit("blue")
    table.fall("yellow")
    table.fall("green")
    assert [table[colour].space for colour in ("blue", "yellow", "green")] == ["low", "high", "low"]


def test_a_corrected_pit_is_remembered_and_takes_the_jewel_with_it():
    table = Table(at={"blue": "e"}, jewel="blue")
    table.hit("blue")
    assert table.view["turn"]["taps"]["high"] == [{"type": "choose_pit", "figure": "blue", "to": "high"}]
    table.choose_pit("blue", to="high")
    assert table.state.jewel.space == "l"
    table.place("red", space="e")
    table.hit("red")
    assert table["red"].space == "high"
    with pytest.raises(Malformed, match="neither a smolder pit"):
        table.choose_pit("red", to="a")


def test_a_victim_loses_one_turn_and_leaves_by_the_exit():
    table = Table(at={"blue": "e"})
    table.hit("blue")
    assert table.view["turn"]["instruction"] == "B goes in the pit. B only stands up. Roll the die."
    with pytest.raises(Illegal, match="standing up"):
        table.move("blue", to="c")
    assert table.order(2) == ["yellow", "red"]
    assert (table.up, table.ends(2)) == ("blue", {"a", "c"})


def test_hitting_yourself_costs_your_next_turn():
    table = Table(at={"red": "e"})
    table.hit("red")
    assert table.order(5) == ["blue", "yellow", "blue", "yellow", "red"]


@pytest.mark.parametrize(("rolled", "order"), [(False, "byr"), (True, "bybyr")])
def test_a_hit_ends_your_turn_and_is_the_lost_one_if_you_had_not_rolled(rolled, order):
    table = Table(at={"red": "e"})
    if rolled:
        table.roll("red", value=3)
    table.play("blue", "fireball")
    table.fall("red")
    assert "".join(colour[0] for colour in table.order(len(order))) == order


def test_from_a_bridge_a_figure_goes_to_the_water_and_loses_no_turn():
    table = Table(at={"blue": "k"}, jewel="blue")
    table.hit("blue")
    assert (table["blue"].space, table.state.jewel.space, table.up) == ("water", "k", "blue")


def test_without_a_map_a_bridge_can_be_told_after_the_hit():
    table = Table(mapped=False)
    table.hit("blue")
    table.tap("B fell off a bridge")
    assert (table["blue"].spot, table.up) == ("water", "blue")


def test_a_hit_can_be_taken_back():
    table = Table(at={"blue": "e"}, jewel="blue")
    table.hit("blue")
    table.tap("B was not hit")
    assert (table["blue"].space, table.state.jewel.holder, table.up) == ("e", "blue", "blue")


def test_a_fireball_taken_for_a_1_was_a_card_if_that_player_then_moves():
    table = Table(at={"yellow": "e"})
    table.fireball()
    table.fall("yellow")
    table.move("red", to="a")
    assert table.view["questions"][0]["text"] == "Who played the Fireball card?"
    table.tap("B")
    assert (table.hands, table.state.discards, table.view["questions"]) == ([1, 0, 1], ["fireball"], [])


def test_claiming_a_fireball_gives_the_turn_back():
    table = Table(at={"yellow": "e"})
    table.fireball()
    table.fall("yellow")
    assert "B: the one just rolled" in table.offered("fireball")
    table.claim("blue")
    assert table.up == "red"


def test_vulkar_is_aimed_at_any_angle():
    class Servo:
        def aim(self, degrees):
            self.degrees = degrees

    table, servo = Table(), Servo()
    table.aim(degrees=-22.5)
    table.state.turn_vulkar(servo)
    assert servo.degrees == 337.5


def test_the_first_taker_gets_a_full_hand_a_free_fireball_and_three_turns():
    table = Table(at={"red": "g"})
    table.move("red", to="summit")
    assert (table.state.jewel.holder, table["red"].hand, table.view["turn"]["fireball"]) == ("red", 4, True)
    table.miss()
    assert table.order(5) == ["red", "red", "red", "blue", "yellow"]


def test_a_corrected_move_takes_the_first_taker_s_prizes_back():
    table = Table(at={"red": "g"})
    table.move("red", to="summit")
    table.move("red", to="h", again=True)
    assert (table.state.jewel.taken, table["red"].hand, table.order(2)) == (False, 1, ["blue", "yellow"])


@pytest.mark.parametrize(("roll", "end", "holder"), [(2, "e", "blue"), (3, "g", "red"), (4, "g", "red")])
def test_passing_the_carrier_steals_the_jewel_and_brings_no_prizes(roll, end, holder):
    table = Table(at={"red": "c", "blue": "f"}, jewel="blue")
    table.roll("red", value=roll)
    table.move("red", to=end)
    assert (table.state.jewel.holder, table["red"].hand, table.up) == (holder, 1, "blue")
    assert list(RULES.feats(table.view).values()) == [holder == "red"]


@pytest.mark.parametrize(
    ("must_land", "end", "holder"), [(False, "d", "yellow"), (True, "d", None), (True, "b", "yellow")]
)
def test_the_jewel_drops_outside_the_pit_for_anyone_to_pick_up(must_land, end, holder):
    table = Table(at={"blue": "e"}, jewel="blue", must_land=must_land)
    table.hit("blue")
    assert (table.state.jewel.holder, table.view["lying"]) == (None, {"b": "red"})
    table.move("yellow", to=end)
    assert (table.state.jewel.holder, table.state.extra_turns) == (holder, [])


@pytest.mark.parametrize("waiting_there", [{}, {"blue": "dock"}])
def test_the_carrier_wins_at_the_dock_with_any_roll_that_reaches_it(waiting_there):
    table = Table(at={"red": "n"} | waiting_there, jewel="red")
    table.roll("red", value=6)
    table.move("red", to="dock")
    assert RULES.standing(table.view).winners == ["A"]
    with pytest.raises(Malformed, match="over"):
        table.end_turn()


@pytest.mark.parametrize(("answer", "winner"), [("A escapes", "red"), ("Fake Jewel!", None)])
def test_a_thief_at_the_dock_waits_to_hear_if_the_jewel_is_real(answer, winner):
    table = Table(at={"red": "m", "blue": "o"}, jewel="blue")
    table.move("red", to="dock")
    assert table.state.phase == "playing"
    table.tap(answer)
    assert table.state.winner == winner


def test_going_on_without_a_fake_jewel_lets_the_thief_escape():
    table = Table(at={"red": "m", "blue": "o"}, jewel="blue")
    table.move("red", to="dock")
    table.end_turn()
    assert table.state.winner == "red"


def test_next_passes_over_a_fireball_and_costs_nobody_a_turn():
    table = Table()
    table.play("blue", "fireball")
    assert table.order(3) == ["blue", "red", "blue"]


def test_a_rematch_keeps_the_corrected_pits():
    table = Table(at={"blue": "e"})
    table.hit("blue", to="high")
    assert RULES.start(RULES.rematch(table.state)["setup"]).pits == {"e": "high"}


def test_a_game_goes_on_with_a_mended_map():
    table = Table(at={"red": "z", "blue": "e"})
    mended = table.state.board.model_dump()
    del mended["spaces"]["z"]
    mended["links"] = [link for link in mended["links"] if "z" not in link]
    table.remap(board=mended)
    table.move("red", to="y")
    assert (table["red"].space, table["blue"].space, table.up) == ("y", "e", "blue")


@pytest.mark.parametrize(("how", "order"), [("add", "ryb"), ("skip", "rbr"), ("now", "yrb")])
def test_turns_can_be_corrected(how, order):
    table = Table()
    table.change_turns("yellow", how=how)
    assert "".join(colour[0] for colour in table.order(3)) == order
