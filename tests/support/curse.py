"""A small island and a game on it, for tests of the rules and the referee.

pad - a - b - c - d - e - f - g - h - i - j - k - l - m - n - o - p - a again
"""

import itertools

from companion.games.curse.game import Curse

RULES = Curse()
RING = "abcdefghijklmnop"
STEP = 50
FIVE = ("red", "blue", "yellow", "green", "orange")
FEATURES = {
    "pad": {"marks": ["helipad"]},
    "b": {"slab": "low"},
    "c": {"snapshot": "green"},
    "d": {"slab": "high"},
    "e": {"marks": ["heart"]},
    "f": {"marks": ["river_end"]},
    "g": {"marks": ["bridge"]},
    "i": {"cave": 1},
    "k": {"cave": 2},
    "m": {"marks": ["ladder"]},
    "o": {"snapshot": "teal"},
    "p": {"snapshot": "pink"},
}


def point(space):
    return (STEP * ["pad", *RING].index(space), 100)


def board(**features):
    spaces = {name: {"at": point(name)} | (FEATURES | features).get(name, {}) for name in ["pad", *RING]}
    links = [*itertools.pairwise(["pad", *RING]), ("p", "a")]
    return {"spaces": spaces, "links": links, "slabs": {"low": (100, 150), "high": (200, 150)}}


def setup(players=3, mapped=True, **house):
    figures = [["red", "yellow"], ["blue", "green"]] if players == 2 else [[c] for c in FIVE]
    seats = [{"name": name, "figures": own} for name, own in zip("ABCDE"[:players], figures, strict=False)]
    return {"players": seats, "house": house, "board": board() if mapped is True else mapped or None}


class Table:
    """`table.move("red", to="c")` does that action."""

    rules, setup = RULES, staticmethod(setup)

    def __init__(self, players=3, mapped=True, at=None, **house):
        self.state = self.rules.start(self.setup(players, mapped, **house))
        self.story = []
        self.begin()
        for colour, space in (at or {}).items():
            self.place(colour, space=space)

    def __getattr__(self, kind):
        def do(figure=None, /, **fields):
            action = {"type": kind, **fields} | ({"figure": figure} if figure else {})
            self.state, self.story = self.rules.act(self.state, action)

        return do

    def __getitem__(self, colour):
        return self.state.figures[colour]

    @property
    def view(self):
        return self.rules.view(self.state)

    @property
    def up(self):
        return self.state.turn.figure

    def card(self, figure, move=1, **actions):
        self.play_card(figure, card={"move": move, **actions})

    def ends(self, move):
        self.card(self.up, move)
        return set(self.view["turn"]["ends"])

    def buttons(self, topic):
        prompts = self.view["questions"] + self.view["offers"]
        return [option["label"] for prompt in prompts if prompt["topic"] == topic for option in prompt["options"]]

    def grant(self, colour, *items):
        for item in items:
            self.give(item=item, giver="island", taker=colour)

    def photos(self, colour, *colours):
        for snapshot in colours:
            self.give_snapshot(colour=snapshot, giver="island", taker=colour)

    def snapshots(self, colour):
        return [snapshot.colour for snapshot in self.state.player(colour).snapshots]

    def remaining(self):
        """Plays the game out, and gives whose turns came after this one."""
        order = []
        while self.end_turn() or self.state.phase == "playing":
            order.append(self.up)
        return order
