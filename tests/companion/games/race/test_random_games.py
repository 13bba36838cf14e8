"""Seeded random games, with every button that the page offers and corrections thrown in."""

import random
from collections import Counter

import pytest

from companion.games.errors import Illegal, Malformed
from companion.games.race.setup import HouseRules
from companion.match.log import Log
from companion.match.match import Match
from tests.support.curse import RING
from tests.support.race import RULES, setup

FLAGS = [name for name, field in HouseRules.model_fields.items() if field.annotation is bool]
SIGNS = [{}, {"rotate": "steal"}, {"rotate": "earthquake"}, {"embers": 1}, {"cataclysm": True}]


def in_play(rng, view):
    turn = view["turn"]
    choices = [option["actions"][0] for prompt in view["questions"] + view["offers"] for option in prompt["options"]]
    choices += [{"type": "move", "figure": turn["figure"], "to": end} for end in turn["ends"]]
    hasty = [choice for choice in choices if choice.get("to") == "pad" or choice["type"] == "reach_helipad"]
    if hasty and view["gold"]["found"] == 3:
        return hasty[0]
    if choices and rng.random() < 0.75:
        return rng.choice(choices)
    return {"type": "play_card", "figure": turn["card_player"], "card": {"move": rng.randint(0, 6)} | rng.choice(SIGNS)}


def out_of_the_blue(rng, view):
    figure, other = rng.choice(list(view["figures"])), rng.choice(list(view["figures"]))
    space = rng.choice(["pad", *RING])
    giver, taker = rng.sample([figure, other, "island", "box"], 2)
    own = [
        {"type": "move", "to": space},
        {"type": "fall", "where": rng.choice(["space", "river", "off", "elsewhere"]), "by": other},
        {"type": "fall", "cause": "vibration"},
        {"type": "stand_up", "space": space},
        {"type": "place", "space": space, "pose": rng.choice(["standing", "fallen"])},
        {"type": "change_turns", "how": rng.choice(["add", "skip", "now"])},
        {"type": "take_treasure", "slab": "low"},
        {"type": "take_treasure", "kind": "gold"},
        {"type": "turn_over", "gold": True},
        {"type": "steal", "victim": other},
        {"type": "take_heart"},
        {"type": "excuse"},
    ]
    shared = [
        {"type": "give", "item": rng.choice(["normal", "gold", "heart", "unknown"]), "giver": giver, "taker": taker},
        {"type": "reshuffle"},
        {"type": "end_turn"},
    ]
    return rng.choice([action | {"figure": figure} for action in own] + shared) | {"anyway": rng.random() < 0.5}


def check_nothing_is_created_or_lost(state, cards):
    tokens = Counter([*state.island, *state.lost, *(item for f in state.figures.values() for item in f.loot)])
    assert (tokens.pop("heart"), tokens.total()) == (1, 36)
    assert tokens["gold"] <= 3
    assert state.actions.deck >= 0
    if cards:
        assert state.actions.deck + len(state.actions.discards) == cards


def play(seed):
    """The game's set-up, and the actions that were accepted."""
    rng = random.Random(seed)
    house = {flag: rng.random() < 0.5 for flag in FLAGS} | {"action_cards": rng.choice([0, 7, 20])}
    chosen = setup(rng.randint(2, 4), rng.random() < 0.5, **house)
    state, accepted = RULES.start(chosen), []
    for _ in range(3000):
        if state.phase == "counting":
            break
        action = (in_play if rng.random() < 0.8 else out_of_the_blue)(rng, RULES.view(state))
        try:
            state, _ = RULES.act(state, action)
        except (Illegal, Malformed):
            continue
        accepted.append(action)
        check_nothing_is_created_or_lost(state, house["action_cards"])
    while not (view := RULES.view(state))["count_up"]["ready"]:
        asked = next(question for question in view["questions"] if question["options"])
        for action in rng.choice(asked["options"])["actions"]:
            state, _ = RULES.act(state, action)
    state, _ = RULES.act(state, {"type": "count_up"})
    assert state.result["winners"]
    assert sum(entry.helipad for entry in state.tally.players) == 1
    return chosen, accepted


@pytest.mark.parametrize("first", range(0, 500, 100))
def test_random_games_end_with_nothing_created_or_lost(first):
    for seed in range(first, first + 100):
        play(seed)


@pytest.mark.parametrize("seed", range(5))
def test_a_random_game_is_stored_and_can_be_undone_whole(seed):
    chosen, actions = play(seed)
    log = Log(None)
    match, states = Match.start(log, "race", chosen), []
    for action in actions:
        states.append(match.state)
        match.act([action])
    assert Match(log, log.latest(practice=False)).state == match.state
    for state in reversed(states):
        match.undo()
        assert match.state == state
    log.close()
