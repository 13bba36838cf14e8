"""Players who tap what a game offers, at random."""

from tests.support import classic, curse, race, tinderblox


def offered(view):
    """Every button of a view, as its actions."""
    prompts = [*view.get("questions", ()), *view.get("offers", ()), *view.get("rare", ())]
    options = [option for prompt in prompts for option in prompt["options"]]
    options += [*view.get("draws", ()), *view.get("falls", ())]
    options += [option for card in view.get("cards", ()) for option in card["plays"]]
    return [option["actions"] for option in options]


def _answer(rng, view):
    asked = [question for question in view.get("questions", ()) if question["options"]]
    return asked and rng.choice(asked[0]["options"])["actions"]


def _modern(rng, view, signs):
    turn = view["turn"]
    if turn["ends"] and rng.random() < 0.9:
        return [{"type": "move", "figure": turn["figure"], "to": rng.choice(turn["ends"])}]
    buttons = [option["actions"] for prompt in view["offers"] for option in prompt["options"]]
    buttons = [actions for actions in buttons if actions[0]["type"] != "excuse"]
    if buttons and rng.random() < 0.55:
        return rng.choice(buttons)
    if not turn["card_player"]:
        return [{"type": "end_turn"}]
    return [
        {"type": "play_card", "figure": turn["card_player"], "card": {"move": rng.randint(1, 6)} | rng.choice(signs)}
    ]


def _classic(rng, view):
    if view["turn"]["ends"] and rng.random() < 0.6:
        return view["turn"]["taps"][rng.choice(view["turn"]["ends"])]
    buttons = [actions for actions in offered(view) if actions[0]["type"] != "excuse"]
    return rng.choice(buttons) if buttons else [{"type": "end_turn"}]


def _tinderblox(rng, view):
    return rng.choice(view["falls"] if rng.random() < 0.08 else view["draws"])["actions"]


_MARBLES = [{}, {"embers": 1}, {"embers": 2}, {"cataclysm": True}]
_PLAYERS = {
    "curse": lambda rng, view: _modern(rng, view, [*_MARBLES, {"rotates": 1}]),
    "race": lambda rng, view: _modern(rng, view, [*_MARBLES, {"rotate": "steal"}]),
    "classic": _classic,
    "tinderblox": _tinderblox,
}


def next_tap(rng, game, view):
    return _answer(rng, view) or _PLAYERS[game](rng, view)


def any_setup(rng, game):
    if game == "tinderblox":
        return tinderblox.setup(rng.randint(3, 6))
    return {"curse": curse, "race": race, "classic": classic}[game].setup(rng.randint(2, 4), rng.random() < 0.5)
