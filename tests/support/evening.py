"""Whole games played by tap through the API. `app` is a `Running`, or a test client wrapped in `Asking`."""

import random

COLOURS = ["red", "blue", "yellow", "green"]


class Asking:
    def __init__(self, client):
        self.client = client

    def ask(self, path, body=None):
        response = self.client.get(path) if body is None else self.client.post(path, json=body)
        assert response.status_code == 200, response.json
        return response.json

    @property
    def match(self):
        return self.ask("/api/state")["match"]

    def act(self, *actions):
        return self.ask("/api/actions", {"revision": self.match["revision"], "actions": actions})


def start_curse(app, names, **house):
    figures = [COLOURS[0::2], COLOURS[1::2]] if len(names) == 2 else [[colour] for colour in COLOURS]
    seats = [{"name": name, "figures": own} for name, own in zip(names, figures, strict=False)]
    app.ask("/api/matches", {"game": "curse", "setup": {"players": seats, "house": house}})
    return app.act({"type": "begin"})["match"]["id"]


def take_turn(app, *treasures):
    figure = app.match["view"]["turn"]["card_player"]
    taken = [{"type": "take_treasure", "figure": figure, "kind": kind} for kind in treasures]
    app.act({"type": "play_card", "figure": figure, "card": {"move": 5}})
    return app.act(*taken) if taken else None


def finish_curse(app):
    """Every question is given its last answer, which leaves a tie level."""
    view = app.act({"type": "finish"})["match"]["view"]
    while view["questions"]:
        view = app.act(*view["questions"][0]["options"][-1]["actions"])["match"]["view"]
    return app.act({"type": "count_up"})["match"]


def curse(app, hauls, **house):
    """One round, in which each player takes the treasures given for their name."""
    start_curse(app, list(hauls), **house)
    for treasures in hauls.values():
        take_turn(app, *treasures)
    return finish_curse(app)["id"]


def random_turns(app, seed, turns):
    rng = random.Random(seed)
    for _ in range(turns):
        take_turn(app, *rng.choices(["red", "blue", "gold"], k=rng.choice([0, 1, 1, 2])))


def tinderblox(app, names, height_mm=50):
    """Everyone builds once. Then they topple the fire in the order of their seats, so the last one wins."""
    app.ask("/api/matches", {"game": "tinderblox", "setup": {"players": [{"name": name} for name in names]}})
    for _ in names:
        app.act({"type": "draw"})
    app.act({"type": "measure", "height_mm": height_mm})
    for _ in names[1:]:
        app.act({"type": "draw"})
        app.act({"type": "fall"})
    return app.match["id"]
