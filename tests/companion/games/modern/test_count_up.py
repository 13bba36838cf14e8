"""The count-up is part of the match, and no winner is named while something could change it."""

from contextlib import closing

import pytest

from companion.games.errors import Illegal, Malformed
from companion.match.log import Log
from companion.match.match import Match
from tests.support import curse, race


def answer(table, label):
    for action in next(o for o in table.view["questions"][0]["options"] if o["label"] == label)["actions"]:
        table.state, table.story = table.rules.act(table.state, action)


def asked(table):
    return [question["text"] for question in table.view["questions"]]


def test_changes_are_stored_and_undone_one_by_one():
    with closing(Log(None)) as log:
        match = Match.start(log, "curse", curse.setup())
        match.act([{"type": "finish"}])
        for field, value in (("gold", 3), ("heart", True)):
            match.act([{"type": "count", "player": 1, "field": field, "value": value}])
        match.act([{"type": "count_up"}])
        match = Match(log, log.read(match.id))
        scores = [match.state.result["scores"]["B"]]
        for _ in range(3):
            match.undo()
            scores.append(match.game.view(match.state)["count_up"]["scores"]["B"])
        assert scores == [13, 13, 6, 0]


@pytest.mark.parametrize(("pick", "red", "penny"), [("Red", 3, False), ("Penny", 2, True)])
def test_the_pick_from_the_maw_adds_to_a_changed_count_up(pick, red, penny):
    table = curse.Table(mapped=False)
    table.give(item="red", giver="island", taker="maw")
    table.set_copter(here=True)
    table.climb_aboard("red")
    table.finish()
    table.count(player=0, field="red", value=2)
    table.count(player=1, field="penny", value=True)
    assert not table.view["count_up"]["ready"]
    answer(table, pick)
    mine, theirs, _ = table.view["tally"]["players"]
    assert (mine["treasures"]["red"], mine["penny"], theirs["penny"]) == (red, penny, not penny)


def test_what_only_one_can_have_is_taken_from_the_other():
    table = curse.Table(mapped=False)
    table.grant("red", "heart")
    for colour in ("red", "blue"):
        table.reach_helipad(colour)
    table.finish()
    table.count(player=1, field="heart", value=True)
    table.count(player=1, field="helipad_order", value=1)
    rows = [(each["heart"], each["helipad_order"]) for each in table.view["tally"]["players"]]
    assert rows == [(False, 2), (True, 1), (False, 0)]


@pytest.mark.parametrize(("game", "field", "why"), [(curse, "snapshots", "13 snapshots"), (race, "special", "only 3")])
def test_an_impossible_count_up_says_why_and_names_no_winner(game, field, why):
    table = game.Table()
    table.finish()
    table.count(player=0, field=field, value=13)
    assert (table.view["count_up"]["ready"], why in table.view["count_up"]["why"]) == (False, True)
    with pytest.raises(Malformed, match=why):
        table.count_up(anyway=True)


@pytest.mark.parametrize("tally", [None, {"players": [{"name": name} for name in "ABC"]}])
def test_race_asks_what_was_taken_before_it_says_who_won(tally):
    table = race.Table(mapped=False)
    table.grant("blue", "gold", "normal")
    table.fall("blue")
    table.finish()
    with pytest.raises(Illegal, match="A takes from B"):
        table.count_up(tally=tally)
    answer(table, "Gold")
    table.count_up()
    assert table.state.result["winners"] == ["A"]


def test_race_asks_whether_the_last_treasure_was_gold():
    table = race.Table(mapped=False)
    table.take_treasure("red")
    table.finish()
    assert asked(table) == ["A: was it gold?"]
    answer(table, "Gold!")
    assert table.view["count_up"] == {"ready": True, "why": None, "scores": {"A": 2, "B": 0, "C": 0}}


def test_a_treasure_of_unknown_colour_is_asked_for():
    table = curse.Table(mapped=False)
    table.grant("red", "blue", "unknown", "unknown")
    table.finish()
    answer(table, "Blue")
    answer(table, "There is none")
    assert table.view["count_up"] == {"ready": True, "why": None, "scores": {"A": 3, "B": 0, "C": 0}}


def tied(**more):
    table = curse.Table(**more)
    table.grant("red", "gold")
    table.grant("blue", "red")
    return table


@pytest.mark.parametrize(("label", "winners"), [("B", ["B"]), ("They are level", ["A", "B"])])
def test_a_tie_asks_who_is_nearest(label, winners):
    table = tied(mapped=False)
    table.finish()
    with pytest.raises(Illegal, match="Who is nearest the helipad"):
        table.count_up()
    answer(table, label)
    table.count_up()
    assert table.state.result["winners"] == winners


def test_the_answer_to_a_tie_lapses_when_the_count_changes():
    table = tied(mapped=False)
    table.finish()
    answer(table, "B")
    table.count(player=2, field="blue", value=1)
    assert [option["label"] for option in table.view["questions"][0]["options"]] == ["A", "B", "C", "They are level"]


def test_the_map_settles_a_tie_only_if_it_knows_where_both_are():
    for at, questions in (
        ({"red": "c", "blue": "b"}, []),
        ({"red": "c"}, ["It is a tie. Who is nearest the helipad?"]),
    ):
        table = tied(at=at)
        table.finish()
        assert asked(table) == questions


@pytest.mark.parametrize("how", ["fix", "count"])
def test_whoever_is_aboard_has_returned(how):
    table = tied(mapped=False)
    if how == "fix":
        table.place("blue", pose="aboard")
    table.finish()
    if how == "count":
        table.count(player=1, field="aboard", value=True)
    table.count_up()
    assert table.state.result["winners"] == ["B"]


@pytest.mark.parametrize(
    ("one", "other", "winners", "question"),
    [
        ({}, {"aboard": True}, ["B"], None),
        ({"steps_from_helipad": 4}, {"steps_from_helipad": 4}, ["A", "B"], None),
        ({"helipad_order": 1}, {"aboard": True}, ["A"], None),
        ({}, {}, ["A", "B"], "It is a tie. Who is nearest the helipad?"),
        ({"aboard": True}, {"aboard": True}, ["A", "B"], "It is a tie. Who was back at the helipad first?"),
    ],
)
def test_a_tie_in_a_tally(one, other, winners, question):
    tally = {"players": [{"name": "A"} | one, {"name": "B"} | other]}
    result = curse.RULES.score(tally)
    assert (result["winners"], result.get("tie", {}).get("text")) == (winners, question)
    if question:
        settled = curse.RULES.score(tally | {"tie_winners": result["tie"]["options"][1]["tie_winners"]})
        assert (settled["winners"], "tie" in settled) == (["B"], False)
