"""Events: their facts, their secrets, those of old logs, and those of a game that declares none."""

import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from companion.catalog import CATALOG, find_entry, find_game
from companion.games.race.game import Race
from companion.history.turns import look_back
from companion.match.log import Log
from companion.match.match import Match
from companion.match.second_thoughts import SecondThoughts
from tests.support import curse, race
from tests.support.random_play import any_setup, next_tap

FORMATS = Path(__file__).parents[2] / "formats"
TAKE = {"type": "take_treasure", "figure": "red", "kind": "gold"}


@pytest.fixture
def log():
    with closing(Log(None)) as log:
        yield log


def test_an_event_has_its_facts_its_words_and_what_to_do(log):
    match = Match.start(log, "curse", curse.setup(mapped=False))
    match.act([{"type": "play_card", "figure": "red", "card": {"move": 1}}, TAKE])
    match.act([{"type": "fall", "figure": "red", "by": "blue"}], "camera")
    assert match.events(since=1)[0].as_json() == {
        "id": "2.0",
        "revision": 2,
        "step": 2,
        "source": "camera",
        "turn": 2,
        "type": "fall",
        "who": "A",
        "facts": {"figure": "red", "by": "blue", "picker": "red", "souvenir": True},
        "text": "A is knocked over by B!",
        "quiet": False,
        "moment": {"title": "A is knocked over!", "todo": "A gives a treasure to B. A draws a souvenir."},
    }


@pytest.mark.parametrize("game", CATALOG)
def test_every_line_is_an_event_that_comes_back_from_the_log(log, game):
    rng, rules = random.Random(1), find_game(game)
    match = Match.start(log, game, any_setup(rng, game))
    match.act([{"type": "begin"}])
    while match.state.phase == "playing" and match.revision < 40:
        match.act(next_tap(rng, game, rules.view(match.state)))
    events = Match(log, log.read(match.id)).events()
    assert [event.text for event in events] == [line for step in match.done for line in step.story]
    assert (events, "note" in {event.type for event in events}) == (match.events(), False)
    assert all(event.turn for event in events)


def test_a_name_is_not_taken_for_a_secret_or_for_small_talk(log):
    setup = curse.setup(secret=True, mapped=False)
    setup["players"][0]["name"], setup["players"][1]["name"] = "a red treasure", "Bo moves"
    match = Match.start(log, "curse", setup)
    match.act([TAKE, {"type": "give", "item": "gold", "giver": "red", "taker": "blue"}])
    assert [(event.text, event.facts["item"], event.quiet) for event in match.events()] == [
        ("a red treasure takes a treasure.", "unknown", False),
        ("Moved a treasure from a red treasure to Bo moves.", "unknown", False),
    ]
    match.act([{"type": "finish"}, {"type": "count_up"}])
    assert match.events()[0].facts["item"] == "gold"


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_log_keeps_its_story_gains_events_and_can_be_amended(tmp_path, version):
    path = Path(shutil.copy(FORMATS / f"matches-{version}.sqlite3", tmp_path))
    with closing(Log(path)) as log:
        matches = [Match(log, log.read(each.id)) for each in log.matches()]
        for match in matches:
            stored = [line for step in match.done for line in step.story]
            assert [event.text for event in match.events()] == stored
            assert ("note" in {event.type for event in match.events()}, match.events(since=0)) == (False, [])
        assert matches[0].state.figures["blue"].loot == ["heart"]
        matches[0].act([{"type": "excuse", "figure": "red"}])
        assert Match(log, log.read(1)).state.result["winners"] == ["Zoë"]


@pytest.mark.parametrize(
    ("harm", "told"),
    [
        ("events = NULL", "A takes a treasure."),
        ("events = '[{'", "A takes a treasure."),
        ("""events = NULL, story = '["A gold treasure is found."]'""", "A treasure is found."),
    ],
)
def test_a_step_without_events_keeps_its_secret(tmp_path, harm, told):
    with closing(Log(tmp_path / "log")) as log:
        Match.start(log, "curse", curse.setup(secret=True, mapped=False)).act([TAKE])
        with closing(sqlite3.connect(tmp_path / "log")) as db, db:
            db.execute(f"UPDATE entries SET {harm}")
        stored = log.read(1)
        match = Match(log, stored)
        assert [event.text for event in match.events()] == look_back(match, stored.start)[0].story == [told]
        assert "gold" not in str(match.events()[0].as_json())


class InPlainWords(Race):
    """As a game was written before there were events."""

    telltale = {"a gold treasure": "something"}
    small_talk = (" is over.",)

    def act(self, state, action):
        after, story = super().act(state, action)
        return after, [str(line) for line in story]

    def is_secret(self, state):
        return True


def test_a_game_that_tells_plain_lines_keeps_its_secrets_and_small_talk_and_can_be_amended(log, monkeypatch):
    monkeypatch.setitem(CATALOG, "race", replace(find_entry("race"), rules=InPlainWords()))
    match = Match.start(log, "race", race.setup(mapped=False))
    for action in (TAKE, {"type": "end_turn"}):
        match.act([action])
    told = [(event.type, event.text, event.quiet) for event in match.events()]
    assert told == [("note", "A takes something.", False), ("note", "A's turn is over.", True)]
    match.amend(SecondThoughts(match, match.events()[0].id).choose(0))
    assert (match.state.figures["red"].loot, match.events()[-1].text) == ([], "Taken back: A takes something.")
