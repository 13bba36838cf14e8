import pytest

from companion.games.errors import Illegal, Malformed
from tests.support.curse import RULES, Table, board, setup


@pytest.mark.parametrize(("players", "deck", "souvenirs"), [(2, 26, 10), (3, 24, 9), (4, 22, 8)])
def test_the_deal(players, deck, souvenirs):
    state = RULES.start(setup(players))
    assert (state.actions.deck, state.souvenirs.deck, state.scar, state.maw) == (deck, souvenirs, 1, ["penny"])
    assert {(player.hand, player.souvenirs) for player in state.players} == {(2, 1)}
    assert {figure.place for figure in state.figures.values()} == {"waiting"}
    assert (state.island.count("unknown"), state.island.count("heart"), state.facing) == (36, 1, 0)


def test_the_checklist_names_who_starts_and_has_turn_markers_only_for_two():
    two, three = (" ".join(RULES.view(RULES.start(setup(n)))["checklist"]) for n in (2, 3))
    assert "starts: A" in three
    assert "turn marker" in two
    assert "turn marker" not in three


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"players": [{"name": "A", "figures": ["red"]}]}, "at least 2"),
        ({"players": [{"name": n, "figures": [c]} for n, c in (("A", "red"), ("B", "blue"))]}, "two figures each"),
        ({"players": [{"name": n, "figures": ["red"]} for n in "ABC"]}, "same colour"),
        ({"players": [{"name": "A", "figures": [c]} for c in ("red", "blue", "pink")]}, "same name"),
        ({"board": board(pad={})}, "no helipad"),
        ({"house": {"cheating": True}}, "what “cheating” means"),
    ],
)
def test_a_bad_set_up_is_named(change, cause):
    with pytest.raises(Malformed, match=cause):
        RULES.start(setup() | change)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({"type": "dance"}, "dance"),
        ("move", "action must be a set of named fields"),
        ({"type": "move"}, "figure is missing"),
        ({"type": "move", "figure": "mauve", "to": "a"}, 'No figure in this game is "mauve"'),
        ({"type": "move", "figure": "red", "to": "zz"}, 'no space "zz"'),
        ({"type": "play_card", "figure": "red", "card": {"move": -1}}, "card's move must be 0 or more"),
        ({"type": "hand_over", "giver": "red", "item": "red"}, "Nothing is owed"),
    ],
)
def test_a_malformed_action_is_named_and_changes_nothing(action, cause):
    state = Table().state
    before = state.model_dump()
    with pytest.raises(Malformed, match=cause):
        RULES.act(state, action)
    assert state.model_dump() == before


@pytest.mark.parametrize(
    ("players", "order"),
    [(2, "red blue yellow green red"), (3, "red blue yellow red blue"), (4, "red blue yellow green red")],
)
def test_turn_order(players, order):
    table, seen = Table(players), []
    for _ in range(5):
        seen.append(table.up)
        table.end_turn()
    assert seen == order.split()


def test_two_players_alternate_and_share_a_hand_between_their_characters():
    table = Table(2)
    assert [table.state.player(colour).name for colour in table.state.order] == ["A", "B", "A", "B"]
    table.card("red")
    assert table.state.player("yellow").hand == 1


def test_the_next_players_card_or_move_ends_the_turn():
    table = Table()
    table.card("red")
    table.card("blue")
    assert table.up == "blue"
    table.move("yellow", to="a")
    assert table.state.turn.number == 3


def test_playing_out_of_turn_is_noted_and_can_be_accepted():
    table = Table()
    with pytest.raises(Illegal, match="not C's turn"):
        table.card("yellow")
    table.play_card("yellow", card={"move": 1}, anyway=True)
    table.end_turn()
    assert table.up == "red"


def test_a_card_is_played_by_name_and_replaced_at_the_end_of_the_turn():
    table = Table()
    table.card("red", 5, embers=2)
    assert (table.state.players[0].hand, table.state.actions.discards) == (1, ["Move 5, 2 embers"])
    with pytest.raises(Malformed, match="already"):
        table.card("red")
    table.end_turn()
    assert (table.state.players[0].hand, table.state.actions.deck) == (2, 23)


def test_a_card_that_nobody_named_is_counted_and_can_be_named_late():
    table = Table()
    table.end_turn()
    assert table.state.actions.discards == [None]
    table.card("red", 3, cataclysm=True)
    assert (table.state.actions.discards, len(table.state.tracker), table.up) == ([], 1, "blue")


def test_the_third_cataclysm_reshuffles_everything_played_and_adds_a_fireball():
    table = Table()
    table.card("red")
    for colour in ("blue", "yellow"):
        table.card(colour, cataclysm=True)
    assert (len(table.state.tracker), table.state.scar) == (2, 1)
    table.card("red", cataclysm=True)
    assert (table.state.tracker, table.state.actions.discards, table.state.scar) == ([], [], 2)
    assert table.state.actions.deck == 30 - 5


@pytest.mark.parametrize(("with_tracker", "deck", "tracker"), [(False, 4, 1), (True, 5, 0)])
def test_an_empty_action_deck_is_refilled(with_tracker, deck, tracker):
    table = Table(action_cards=11, refill_with_tracker=with_tracker)
    table.card("red", cataclysm=True)
    for _ in range(6):
        table.end_turn()
    assert (table.state.actions.deck, len(table.state.tracker)) == (deck, tracker)


def test_souvenirs_are_played_at_any_time_and_reshuffled_when_they_run_out():
    table = Table(souvenir_cards=4, at={"blue": "c", "yellow": "d"})
    table.play_souvenir("yellow", name="Map")
    assert (table.up, table.state.souvenirs.discards) == ("red", ["Map"])
    with pytest.raises(Illegal, match="no souvenir"):
        table.play_souvenir("yellow")
    table.fall("blue")
    table.fall("yellow")
    assert [player.souvenirs for player in table.state.players] == [1, 2, 1]
    assert table.state.souvenirs.discards == []


def test_vulkar_turns_one_notch_either_way_for_each_symbol():
    table = Table()
    table.card("red", rotates=1)
    table.rotate("red", what="anticlockwise")
    with pytest.raises(Illegal, match="one notch"):
        table.rotate("red", what="anticlockwise")
    table.card("blue", rotates=2)
    table.rotate("blue", what="tree")
    assert table.state.facing == -1
    table.rotate("blue", what="clockwise")
    assert table.state.facing == 0
    table.card("yellow")
    with pytest.raises(Illegal, match="does not rotate"):
        table.rotate("yellow", what="clockwise")


def test_turns_can_be_added_and_skipped():
    table, seen = Table(), []
    table.change_turns("red", how="add")
    table.change_turns("blue", how="skip")
    for _ in range(4):
        table.end_turn()
        seen.append(table.up)
    assert seen == ["red", "yellow", "red", "blue"]


def test_anything_can_be_moved_by_a_correction():
    table = Table()
    table.grant("red", "gold", "heart")
    table.give(item="gold", giver="red", taker="blue")
    table.give_card(kind="souvenir", giver="blue", taker="red")
    table.give_card(kind="action", giver="deck", taker="tracker")
    table.face(facing=3)
    assert (table["blue"].loot, table.state.scar, table.state.facing) == (["gold"], 2, 3)
    assert ([p.souvenirs for p in table.state.players], len(table.state.tracker)) == ([2, 0, 1], 1)
    with pytest.raises(Malformed, match="A does not have a gold treasure"):
        table.give(item="gold", giver="red", taker="blue")


def test_a_mended_map_is_taken_up_mid_game():
    table = Table(at={"red": "a"})
    table.move("red", to="c")
    table.remap(board=board(a={"marks": ["bridge"]}))
    assert (table["red"].space, table.snapshots("red")) == ("c", ["green"])
    table.end_turn()
    assert table.ends(5) == {"a"}
