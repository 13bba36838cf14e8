"""A correction does all that it says, and every button on offer works."""

import random
from contextlib import suppress

import pytest

from companion.catalog import CATALOG, find_game
from companion.games.errors import Illegal, Malformed
from tests.support import classic, curse, tinderblox
from tests.support.random_play import any_setup, next_tap, offered

SEEDS = 10


def press(table, label):
    prompts = table.view["questions"] + table.view["offers"] + table.view["rare"]
    for action in next(o for prompt in prompts for o in prompt["options"] if o["label"] == label)["actions"]:
        table.state, table.story = table.rules.act(table.state, action)


@pytest.mark.parametrize("scar_first", [False, True])
def test_the_scar_follows_a_heart_that_is_put_back(scar_first):
    table = curse.Table(mapped=False)
    table.take_heart("red")
    if scar_first:
        table.set_scar(fireballs=1)
    table.give(item="heart", giver="red", taker="island")
    assert table.state.scar == 1
    table.take_heart("blue")
    assert (table.state.scar, table.story[-1]) == (2, "B grabs the Heart. Add a fireball to the Scar!")


def test_a_hello_copter_that_a_mistaken_heart_brought_goes_with_it():
    table = curse.Table(mapped=False)
    table.set_scar(fireballs=3)
    table.take_heart("red")
    table.end_turn()
    assert table.view["countdown"]
    table.give(item="heart", giver="red", taker="island")
    assert (table.state.scar, table.view["countdown"]) == (3, None)


@pytest.mark.parametrize("card", [{"embers": 2}, {"embers": 1, "cataclysm": True}])
@pytest.mark.parametrize("turns_later", [0, 3])
def test_a_lost_ember_asks_whom_it_hit_when_there_were_other_marbles(card, turns_later):
    table = curse.Table(mapped=False, at={"blue": None, "yellow": None})
    table.grant("blue", "blue")
    table.grant("yellow", "gold")
    table.card("red", **card)
    table.fall("blue")
    table.fall("yellow")
    press(table, "Ember left the island")
    for _ in range(turns_later):
        table.end_turn()
    assert (table.buttons("ember"), table.state.maw) == (["B", "C", "Both", "Nobody"], ["penny"])
    press(table, "B")
    assert [table[colour].loot for colour in ("red", "blue", "yellow")] == [[], ["blue"], []]
    assert (table.state.maw, table.buttons("ember")) == (["penny", "gold"], [])


def test_a_lost_ember_asks_about_falls_that_are_told_after_it_too():
    table = curse.Table(mapped=False, at={"blue": None})
    table.grant("red", "red")
    table.grant("blue", "blue")
    table.card("red", embers=2)
    table.lose_ember("red")
    table.fall("blue")
    press(table, "B")
    assert (table["red"].loot, table["blue"].loot, table.state.maw) == ([], ["blue"], ["penny", "red"])


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("begun", [False, True])
def test_going_back_to_the_player_before_takes_nobodys_last_turn(players, begun):
    table = curse.Table(players, mapped=False)
    table.set_copter(here=True)
    table.end_turn()
    if begun:
        table.card("blue")
    due = [] if begun else ["blue"]
    unchanged = curse.Table(players, mapped=False)
    unchanged.state = table.state
    table.change_turns("red", how="now")
    assert (table.up, table.remaining()) == ("red", due + unchanged.remaining())


def test_the_helipad_says_why_the_hello_copter_stays_away():
    table = curse.Table(2, mapped=False)
    table.photos("red", "pink", "pink", "teal", "teal", "orange")
    assert table.story == ["Moved an orange snapshot from the island to A (red)."]
    table.reach_helipad("red")
    assert table.story[0].endswith("only comes for 6 snapshots in three colours, and A has 5.")
    assert "six snapshots" in table.view["help"][-1]["answer"]


def test_1986_a_figure_that_was_not_hit_is_back_in_its_cave():
    table = classic.Table(mapped=False)
    table.move("red", spot="cave")
    table.cave_roll("red", value=3)
    table.hit("yellow")
    table.tap("A")
    table.tap("A was not hit")
    assert (table["red"].spot, table["red"].cave) == ("cave", 3)


def test_1986_down_at_no_cost_loses_no_turn():
    table = classic.Table()
    table.place("blue", pose="fallen")
    assert table.view["figures"]["blue"]["down"]
    assert table.order(4) == ["red", "blue", "yellow", "red"]
    assert not table.view["figures"]["blue"]["down"]


@pytest.mark.parametrize("turns_later", [0, 1])
def test_1986_the_jewel_goes_back_to_the_summit_with_its_extra_turns(turns_later):
    table = classic.Table(at={"red": "h"})
    table.move("red", to="summit")
    table.miss()
    for _ in range(turns_later):
        table.move("red", to="j")
    table.give_jewel(summit=True)
    assert table.up == "blue"


def test_1986_of_two_move_back_cards_the_one_that_is_due_is_carried_out():
    table = classic.Table(mapped=False)
    table.play("blue", "back_1", on="red", after=True)
    table.play("yellow", "back_2", on="red")
    table.tap("Went back 2")
    assert [back.spaces for back in table.state.backs] == [1]


def test_1986_the_map_says_which_pit_serves_a_space():
    table, board = classic.Table(at={"blue": "a"}), classic.board()
    board["spaces"]["a"]["pit"] = "high"
    table.remap(board=board)
    table.hit("blue")
    assert table["blue"].space == "high"


def camp(*actions, players=4, **house):
    rules = find_game("tinderblox")
    state = rules.start(tinderblox.setup(players, **house))
    for action in actions:
        state, _ = rules.act(state, {"type": action} if isinstance(action, str) else action)
    return state, rules.view(state)


def test_tinderblox_asks_who_bumped_the_table():
    _, view = camp("fall", "draw", bump_eliminates=True)
    bumps = {option["label"]: option["actions"][0] for option in view["falls"][2:]}
    assert list(bumps) == ["Bumped by B", "Bumped by C", "Bumped by D"]
    assert camp("fall", "draw", bumps["Bumped by D"], bump_eliminates=True)[0].out == [0, 3]
    with pytest.raises(Malformed, match="Who bumped the table"):
        camp({"type": "fall", "cause": "bump"}, bump_eliminates=True)


@pytest.mark.parametrize(
    ("before", "out"),
    [
        (["begin"], []),
        (["draw", "fall"], [0]),
        (["draw", "end_turn"], [0]),
        (["draw", "draw"], [1]),
        (["draw", {"type": "measure", "height_mm": 30, "placed": True}, "draw"], [0]),
    ],
)
def test_tinderblox_a_fall_between_turns_never_takes_a_player_who_has_not_built(before, out):
    assert camp(*before, {"type": "fall", "cause": "between_turns"}, between_turns_eliminates=True)[0].out == out


def test_tinderblox_a_misread_height_is_no_record():
    heights = [{"type": "measure", "height_mm": mm, "replaces": mm == 35} for mm in (40, 90, 35)]
    assert camp(*heights)[0].tallest_mm == 40


def test_tinderblox_places_go_by_who_lasted():
    _, view = camp("draw", "draw", "fall", "draw", "draw", "fall", "fall")
    assert [player.place for player in find_game("tinderblox").standing(view).players] == [2, 4, 1, 3]


def against_the_rules(rng, view):
    if "figures" not in view:
        return {"type": "fall", "player": rng.randrange(len(view["players"])), "anyway": True}
    kind = rng.choice(["fall", "fall", "move", "stand_up", "excuse", "place"])
    return {"type": kind, "figure": rng.choice(list(view["figures"])), "anyway": True}


@pytest.mark.parametrize("game", CATALOG)
def test_every_button_on_offer_works_even_after_something_was_accepted_anyway(game):
    rules, tried = find_game(game), 0
    for seed in range(SEEDS):
        rng = random.Random(seed)
        state = rules.start(any_setup(rng, game))
        state, _ = rules.act(state, {"type": "begin"})
        for _ in range(25):
            with suppress(Illegal, Malformed):
                state = rules.act(state, against_the_rules(rng, rules.view(state)))[0] if rng.random() < 0.3 else state
            if (view := rules.view(state))["phase"] != "playing":
                break
            for actions in [*offered(view), next_tap(rng, game, view)]:
                after, tried = state, tried + 1
                for action in actions:
                    after, _ = rules.act(after, action)
            state = after
    assert tried > 100
