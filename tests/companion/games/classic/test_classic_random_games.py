"""Seeded random games, with every button that the page offers and corrections of every kind thrown in."""

import random

import pytest

from companion.games.classic import highlights, offers, prompts, turns
from companion.games.classic.cards import NAMES
from companion.games.classic.setup import HouseRules
from companion.games.errors import Illegal, Malformed
from companion.match.log import Log
from companion.match.match import Match
from tests.support.classic import BESIDE, RULES, TRAIL, board, setup

FLAGS = [name for name, field in HouseRules.model_fields.items() if field.annotation is bool]
SPACES = [*TRAIL, *BESIDE, "cave4"]


def offered(rng, state):
    """Something that the page shows. Players head for the jewel, and with it for the dock."""
    coming = turns.coming(state)
    plays = list(offers.plays(state, coming, rng.choice(list(NAMES)))) if rng.random() < 0.3 else []
    if plays:
        return rng.choice(plays).actions
    if rng.random() < 0.75 and (lit := highlights.ends(state, coming)):
        goal = "dock" if state.jewel.holder == coming.turn.figure else state.jewel.space or "dock"
        spaces = state.board.spaces
        nearest = min(lit, key=lambda space: abs(spaces[space].at[0] - spaces[goal].at[0]) + spaces[space].at[1])
        return [lit[nearest if rng.random() < 0.85 else rng.choice(list(lit))].action]
    options = [o for prompt in (*prompts.questions(state), *prompts.buttons(state, coming)) for o in prompt.options]
    keen = [option for option in options if option.label in ("Jewel", "Dock", "Missed")]
    return rng.choice(keen if keen and rng.random() < 0.2 else options).actions if options else [{"type": "end_turn"}]


def out_of_the_blue(rng, state):
    figure, other, space = rng.choice(state.order), rng.choice(state.order), rng.choice(SPACES)
    giver, taker = rng.sample([figure, other, "deck", "discards"], 2)
    own = [
        {"type": "move", "to": space},
        {"type": "move_back", "to": space},
        {"type": "place", "space": space, "pose": rng.choice(["standing", "fallen"])},
        {"type": "play_card", "card": {"kind": rng.choice(list(NAMES))}, "target": other, "together": True},
        {"type": "change_turns", "how": rng.choice(["add", "skip", "now"])},
        {"type": "collect", "what": rng.choice(["card", "token", "jewel"])},
        {"type": rng.choice(["roll", "cave_roll"]), "value": rng.randint(1, 6)},
        {"type": "choose_pit", "to": rng.choice(["low", "high", "water"])},
        {"type": rng.choice(["fall", "excuse", "stay", "stand_up", "discard", "trade_token", "claim", "give_jewel"])},
    ]
    shared = [
        {"type": "give_card", "giver": giver, "taker": taker},
        {"type": rng.choice(["end_turn", "fireball", "no_target"])},
    ]
    return [rng.choice([action | {"figure": figure} for action in own] + shared) | {"anyway": rng.random() < 0.5}]


def check_nothing_is_created_or_lost(state, by_the_rules):
    figures, jewel = state.figures.values(), state.jewel
    hands = [figure.hand for figure in figures]
    assert sum(hands) + state.deck + len(state.discards) == sum(state.house.deck.values())
    assert min(*hands, state.deck) >= 0
    assert not (jewel.holder and jewel.space)
    if by_the_rules:
        assert max(hands) <= 4
        assert all(
            state.discards.count(kind) <= most or kind == "fake_jewel" for kind, most in state.house.deck.items()
        )
    if by_the_rules and state.board:
        assert jewel.holder or jewel.space in SPACES
        alone = [figure.space for figure in figures if figure.space not in ("start", "low", "high", "water", "dock")]
        assert len(set(alone)) == len(alone)


def a_game(seed):
    """Every other game keeps to what is offered. Some have a deck so small that it runs out."""
    rng = random.Random(seed)
    house = {flag: rng.random() < 0.5 for flag in FLAGS} | (dict.fromkeys(NAMES, 1) if rng.random() < 0.3 else {})
    return rng, setup(rng.randint(2, 4), rng.random() < 0.7, **house), seed % 2 == 0


@pytest.mark.parametrize("first", range(0, 500, 100))
def test_random_games_end_with_nothing_created_or_lost(first):
    for seed in range(first, first + 100):
        rng, chosen, by_the_rules = a_game(seed)
        state = RULES.start(chosen)
        for _ in range(3000):
            wild = not by_the_rules and rng.random() < 0.2
            try:
                for action in (out_of_the_blue if wild else offered)(rng, state):
                    state, _ = RULES.act(state, action)
            except (Illegal, Malformed) as refusal:
                if by_the_rules:
                    pytest.fail(f"Game {seed} offered {action}, and refused it: {refusal}")
            check_nothing_is_created_or_lost(state, by_the_rules)
            if state.phase == "over":
                break
        assert RULES.view(state)["result"] == {"winners": [state.who(state.jewel.holder)]}, seed


@pytest.mark.parametrize("seed", range(4))
def test_a_random_game_reopens_from_its_log_and_can_be_undone_whole(seed):
    rng, chosen, _ = a_game(seed)
    log = Log(None)
    match = Match.start(log, "classic", chosen | {"board": board()})
    states = []
    while match.state.phase != "over":
        states.append(match.state.model_dump())
        assert RULES.standing(RULES.view(match.state)).instruction
        match.act(offered(rng, match.state))
    assert Match(log, log.latest(practice=False)).state.model_dump() == match.state.model_dump()
    for state in reversed(states):
        match.undo()
        assert match.state.model_dump() == state
    log.close()
