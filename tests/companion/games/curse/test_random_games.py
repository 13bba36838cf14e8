"""Seeded random games, with every button that the page offers and corrections of every kind thrown in."""

from collections import Counter
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.curse.setup import HouseRules
from companion.games.errors import Illegal, Malformed
from companion.match.log import Log
from companion.match.match import Match
from tests.support.curse import RING, RULES, setup

FLAGS = [name for name, field in HouseRules.model_fields.items() if field.annotation is bool]
ITEMS = ["red", "blue", "gold", "unknown", "heart", "penny"]


def in_play(rng, view):
    turn = view["turn"]
    choices = [option["actions"][0] for prompt in view["questions"] + view["offers"] for option in prompt["options"]]
    choices += [{"type": "move", "figure": turn["figure"], "to": end} for end in turn["ends"]]
    if turn["snapshots_barred"] is not None:
        choices.append(
            {"type": "take_snapshot", "figure": turn["figure"], "colour": rng.choice(["pink", "teal", "sky"])}
        )
    card = {"move": rng.randint(0, 7)} | rng.choice([{}, {"rotates": 1}, {"embers": 1}, {"cataclysm": True}])
    onward = {"type": "play_card", "figure": turn["card_player"], "card": card}
    return (
        rng.choice(choices)
        if choices and rng.random() < 0.6
        else onward
        if turn["card_player"]
        else {"type": "end_turn"}
    )


def out_of_the_blue(rng, view):
    figure, other = rng.choice(list(view["figures"])), rng.choice(list(view["figures"]))
    space, where = rng.choice(["pad", *RING]), rng.choice(["space", "river", "off", "elsewhere"])

    def between(*places):
        return dict(zip(("giver", "taker"), rng.sample([figure, other, *places], 2), strict=True))

    own = [
        {"type": "move", "to": space},
        {"type": "fall", "where": where, "by": other},
        {"type": "stand_up", "space": space},
        {"type": "place", "space": space, "pose": rng.choice(["standing", "fallen", "aboard"])},
        {"type": "change_turns", "how": rng.choice(["add", "skip", "now"])},
        {"type": "take_treasure", "kind": "red", "slab": "low"},
        {"type": "play_card", "card": {"move": 3, "cataclysm": True}},
        *({"type": kind} for kind in ("play_souvenir", "take_heart", "climb_aboard", "lose_ember", "excuse")),
    ]
    shared = [
        {"type": "give", "item": rng.choice(ITEMS)} | between("maw", "island"),
        {"type": "give_snapshot", "colour": "pink"} | between("island"),
        {"type": "give_card", "kind": rng.choice(["action", "souvenir"])} | between("deck", "discards", "tracker"),
        {"type": "end_turn"},
    ]
    return rng.choice([action | {"figure": figure} for action in own] + shared) | {"anyway": rng.random() < 0.5}


def check_nothing_is_created_or_lost(state):
    tokens = Counter([*state.island, *state.maw, *(item for f in state.figures.values() for item in f.loot)])
    assert (tokens.pop("heart"), tokens.pop("penny"), tokens.total()) == (1, 1, 36)
    hands, souvenirs = [p.hand for p in state.players], [p.souvenirs for p in state.players]
    assert sum(hands) + state.actions.deck + len(state.actions.discards) + len(state.tracker) == 30
    assert sum(souvenirs) + state.souvenirs.deck + len(state.souvenirs.discards) == 12
    assert min(*hands, *souvenirs, state.actions.deck, state.souvenirs.deck) >= 0
    assert sum(len(player.snapshots) for player in state.players) <= 12


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(
    rng=st.randoms(use_true_random=True),
    players=st.integers(2, 4),
    mapped=st.booleans(),
    house=st.fixed_dictionaries(dict.fromkeys(FLAGS, st.booleans())),
)
def test_a_random_game_ends_with_nothing_created_or_lost_and_can_be_undone_whole(rng, players, mapped, house):
    log = Log(None)
    match = Match.start(log, "curse", setup(players, mapped, **house))
    states = [match.state]
    match.act([{"type": "begin"}])
    for _ in range(1500):
        if match.state.phase != "playing":
            break
        view, before = RULES.view(match.state), match.state
        offered = rng.random() < 0.8
        try:
            match.act([(in_play if offered else out_of_the_blue)(rng, view)])
            states.append(before)
        except (Illegal, Malformed):
            assert match.state is before
        check_nothing_is_created_or_lost(match.state)
    states.append(match.state)
    while not (view := RULES.view(match.state))["count_up"]["ready"]:
        asked = next(question for question in view["questions"] if question["options"])
        with suppress(Malformed):  # while scores are secret, every colour is offered
            match.act(rng.choice(asked["options"])["actions"])
            states.append(match.state)
    match.act([{"type": "count_up"}])
    end = match.state
    assert end.result["winners"]
    assert Match(log, log.latest(practice=False)).state == end
    for state in reversed(states):
        match.undo()
        assert match.state == state
    for _ in states:
        match.redo()
    assert match.state == end
    log.close()
