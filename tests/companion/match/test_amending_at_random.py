"""In every game: a mistake, some turns, then its correction gives the same game as without the mistake."""

import os
import random
from contextlib import closing

import pytest

from companion.catalog import CATALOG, find_game
from companion.games.errors import Illegal, Malformed
from companion.match.log import Log
from companion.match.match import Match
from companion.match.second_thoughts import SecondThoughts, is_amendable
from tests.support.random_play import any_setup, next_tap, offered

GAMES = int(os.environ.get("AMENDED_GAMES", 20))


def a_mistake(rng, game, view):
    """A button that was tapped by accident, or a fall that the camera only thought that it saw."""
    if rng.random() < 0.5:
        return rng.choice([*offered(view), [{"type": "end_turn"}]])
    if game == "tinderblox":
        return [{"type": "fall"}]
    fall = {"type": "fall", "figure": rng.choice(list(view["figures"]))}
    return [{"type": "fireball"}, fall] if game == "classic" and not view["turn"]["fireball"] else [fall]


def tell(match, actions):
    """The table is the truth, so what the rules object to is accepted anyway. False if even that is refused."""
    for forced in ({}, {"anyway": True}):
        try:
            match.act([action | forced for action in actions], "camera")
            return True
        except (Illegal, Malformed):
            continue
    return False


def play_out(seed, game, log):
    """Gives the match that has the mistake, the mistake's first event, the true state and how many turns followed."""
    rng, rules = random.Random(seed), find_game(game)
    match = Match.start(log, game, any_setup(rng, game))
    match.act([{"type": "begin"}])
    for _ in range(rng.randint(3, 25)):
        if match.state.phase == "playing":
            tell(match, next_tap(rng, game, rules.view(match.state)))
    truth, view, steps = match.state, rules.view(match.state), len(match.done)
    mistake = a_mistake(rng, game, view)
    answers = rules.hindsight.answers
    if view["phase"] != "playing" or view.get("questions") or mistake[0]["type"] in answers or not tell(match, mistake):
        return None
    told, began = match.done[steps].events, truth.turn.number
    while (asked := rules.view(match.state).get("questions")) and asked[0]["topic"] == "debt":
        assert tell(match, rng.choice(asked[0]["options"])["actions"])
    while truth.phase == "playing" and truth.turn.number < began + 5:
        after, actions = truth, next_tap(rng, game, rules.view(truth))
        for action in actions:
            after, _ = rules.act(after, action)
        if not tell(match, actions):
            break  # the app could not be told of it, so it is not later play that it can know of
        truth = after
    return told and (match, told[-1], truth, truth.turn.number - began)


@pytest.mark.parametrize("game", CATALOG)
def test_a_correction_gives_the_game_without_the_mistake(game):
    late = 0
    with closing(Log(None)) as log:
        for seed in range(GAMES):
            if not (played := play_out(seed, game, log)):
                continue
            match, event, truth, turns = played
            mistaken, story = match.state, match.events()
            thoughts = SecondThoughts(match, event.id)
            outcome = match.amend(thoughts.instead([]))
            assert (match.state.model_dump(), outcome.left) == (truth.model_dump(), []), seed
            reopened = Match(log, log.read(match.id))
            assert (reopened.state, reopened.events()) == (match.state, match.events())
            match.undo()
            assert (match.state, match.events()) == (mistaken, story)
            late += turns >= 3
    assert late >= GAMES // 4


@pytest.mark.parametrize("game", CATALOG)
def test_every_choice_for_any_line_can_be_made_and_undone(game):
    rules, made = find_game(game), 0
    with closing(Log(None)) as log:
        for seed in range(GAMES // 10):
            rng = random.Random(seed)
            match = Match.start(log, game, any_setup(rng, game))
            match.act([{"type": "begin"}])
            while match.state.phase == "playing" and match.revision < 25:
                match.act(next_tap(rng, game, rules.view(match.state)))
            for event in rng.sample([event for event in match.events() if is_amendable(event)], 4):
                before, thoughts = match.state, SecondThoughts(match, event.id)
                for index in range(len(thoughts.options())):
                    outcome = match.amend(thoughts.choose(index))
                    ids = [each.id for each in match.events()]
                    assert (outcome.state, len(set(ids))) == (match.state, len(ids))
                    match.undo()
                    assert match.state == before
                    made += 1
    assert made > GAMES // 2
