"""What lets expansions be played though their rules are not known, and Vul-Kar's own choice."""

import pytest

from companion.games.errors import Malformed
from tests.support import curse, race

BOTH = pytest.mark.parametrize("game", [curse, race])


def test_five_play_curse_to_the_end():
    table = curse.Table(5)
    assert (table.state.actions.deck, table.state.souvenirs.deck) == (20, 7)
    table.grant("orange", "heart")
    table.set_copter(here=True)
    assert table.remaining() == ["blue", "yellow", "green", "orange", "red"] * 2
    table.count_up()
    assert table.state.result["winners"] == ["E"]


def test_five_need_a_souvenir_each():
    with pytest.raises(Malformed, match="too few souvenir cards"):
        curse.Table(5, souvenir_cards=4)


@BOTH
def test_other_points_in_a_tally_may_be_named_or_negative(game):
    players = [{"name": "A", "heart": True, "other_points": -9}, {"name": "B", "other_points": {"Bees": 3, "Ship": -1}}]
    heart = 7 if game is curse else 6
    assert game.RULES.score({"players": players})["scores"] == {"A": heart - 9, "B": 2}
    with pytest.raises(Malformed, match=r"^A's other points must be 999 or less\.$"):
        game.RULES.score({"players": [{"name": "A", "other_points": 1000}]})


@BOTH
def test_points_are_given_and_docked_under_the_players_own_names(game):
    table = game.Table()
    table.give_points("blue", points=5, name="heart of GOLD")
    table.give_points("red", points=-1)
    assert table.story == ["A loses 1 point."]
    assert [player["score"] for player in table.view["players"]] == [-1, 5, 0]
    table.finish()
    table.give_points("blue", points=-2, name="Heart of gold")
    table.count_up()
    winner = game.RULES.standing(table.view).players[1]
    assert (winner.score, winner.parts["heart of GOLD"], winner.place) == (3, 3, 1)


@BOTH
def test_a_card_with_another_action_may_knock_someone_over(game):
    table = game.Table(mapped=False, at={"blue": None})
    table.card("red", 3, other=True)
    assert (table.story[0], "B" in table.buttons("fall")) == ("A plays Move 3, another action.", True)
    assert "other action" in table.view["turn"]["instruction"]


@BOTH
def test_a_fall_from_another_cause_costs_nothing_by_itself(game):
    table = game.Table(at={"blue": "c"})
    table.grant("blue", "gold")
    table.fall("blue", cause="other", name="the bees")
    assert (table.story, table["blue"].loot) == (["B is knocked over by the bees!"], ["gold"])
    table.end_turn()
    assert table.view["turn"]["instruction"].startswith("Stand up")


@pytest.mark.parametrize(
    ("game", "card", "allowed"),
    [
        (curse, {"rotates": 1}, {-1, 1}),
        (curse, {}, {0}),
        (race, {"rotate": "steal"}, {-1, 1}),
        (race, {"rotate": "earthquake"}, {-3, -2, -1, 1, 2, 3}),
    ],
)
def test_vulkar_chooses_any_turn_that_the_card_allows_and_the_same_after_an_undo(game, card, allowed):
    table, chosen = game.Table(mapped=False, vulkar_chooses=True), set()
    for _ in range(40):
        before, up = table.state, table.view["turn"]["card_player"]
        table.card(up, **card)
        first, table.state = table.state, before
        table.card(up, **card)
        assert (table.state, table.buttons("rotate")) == (first, [])
        chosen.add(table.state.facing - before.facing)
    assert chosen == allowed
