"""The index of a match's steps finds what going through them all would."""

import random
from contextlib import closing, suppress

from companion.catalog import find_entry
from companion.games.errors import Illegal, Malformed
from companion.match.amending import Amendment
from companion.match.log import Log
from companion.match.match import Match
from tests.support.endless import next_action


def change(match, rng):
    draw = rng.random()
    if draw < 0.12:
        match.undo()
    elif draw < 0.2:
        match.redo()
    elif draw < 0.26 and match.done:
        match.amend(Amendment({rng.choice(match.done[-8:]).step: []}))
    else:
        action = next_action(rng, match.game.view(match.state))
        match.act([action | {"guess": "Perhaps."} if action["type"] == "fall" else action], "camera")


def test_through_undos_redos_and_amendments():
    rng, guessed = random.Random(1), 0
    with closing(Log(None)) as log:
        match = Match.start(log, "curse", find_entry("curse").practice.setup(3))
        for _ in range(400):
            with suppress(Illegal, Malformed):
                change(match, rng)
            events = [event for step in match.done for event in step.events]
            actions = [(step, action) for step in match.done for action in step.actions]
            since, number = rng.randint(-1, match.revision), rng.randint(0, len(actions) + 1)
            assert [e.id for e in match.events(since)] == [e.id for e in events if e.revision > since]
            assert match.actions_from(number) == actions[number:]
            assert match.last_falls() == match.game.hindsight.last_falls(events)
            assert match.guessed_steps() == [step for step, action in actions if "guess" in action]
            guessed += bool(match.guessed_steps())
    assert guessed
