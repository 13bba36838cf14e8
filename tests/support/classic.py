"""A small 1986 island and a game on it, for tests of the rules, the referee and the page.

start - a - b - c - d - e - f - g - h - summit - i - j - k - l - m - n - o - dock

Dark: b, f, m. Altar: c. Bridge: k. A spur x - y - z leaves d. Caves 1, 2, 3, 5, 6 are off y, g, j, z, n.
The pit "low" is off b, the pit "high" off l, and the water off i.
"""

import itertools

from companion.games.classic.game import Classic

RULES = Classic()
TRAIL = ["start", *"abcdefgh", "summit", *"ijklmno", "dock"]
STEP = 50
COLOURS = ["red", "blue", "yellow", "green"]
MARKS = {"b": "dark", "f": "dark", "m": "dark", "c": "altar", "k": "bridge", "low": "pit", "high": "pit"}
BESIDE = {"x": "d", "y": "x", "z": "y", "low": "b", "high": "l", "water": "i"}
BESIDE |= {"cave1": "y", "cave2": "g", "cave3": "j", "cave5": "z", "cave6": "n"}


def point(space):
    if space in TRAIL:
        return STEP * (1 + TRAIL.index(space)), 100
    if space == "cave4":
        return 700, 300
    x, y = point(BESIDE[space])
    return (x + STEP, y) if space == "cave1" else (x, y + STEP)


def board():
    spaces = {}
    for name in [*TRAIL, *BESIDE, "cave4"]:
        mark = name if name in ("start", "summit", "dock", "water") else MARKS.get(name)
        cave = int(name[-1]) if name.startswith("cave") else None
        spaces[name] = {"at": point(name), "marks": [mark] if mark else [], "cave": cave}
    return {"spaces": spaces, "links": [*itertools.pairwise(TRAIL), *BESIDE.items()]}


def setup(players=3, mapped=True, **house):
    seats = [{"name": name, "figures": [colour]} for name, colour in zip("ABCD"[:players], COLOURS, strict=False)]
    return {"players": seats, "house": house, "board": board() if mapped else None}


class Table:
    """`table.move("red", to="c")` does that action."""

    def __init__(self, players=3, mapped=True, at=None, jewel=None, hand=1, **house):
        self.state, self.story = RULES.start(setup(players, mapped, **house)), []
        self.begin()
        for colour, space in (at or {}).items():
            self.place(colour, space=space)
        for colour in self.state.order * (hand - 1):
            self.give_card(giver="deck", taker=colour)
        if jewel:
            self.give_jewel(jewel)

    def __getattr__(self, kind):
        def do(figure=None, /, **fields):
            action = {"type": kind, **fields} | ({"figure": figure} if figure else {})
            self.state, self.story = RULES.act(self.state, action)

        return do

    def __getitem__(self, colour):
        return self.state.figures[colour]

    @property
    def view(self):
        return RULES.view(self.state)

    @property
    def up(self):
        return self.view["turn"]["figure"]

    @property
    def lit(self):
        return set(self.view["turn"]["ends"])

    @property
    def hands(self):
        return [figure.hand for figure in self.state.figures.values()]

    def play(self, figure, kind, on=None, **more):
        self.play_card(figure, card={"kind": kind}, target=on, **more)

    def ends(self, roll):
        self.roll(self.up, value=roll)
        return self.lit

    def hit(self, victim, **more):
        """The awaited player rolls a 1, and hits."""
        self.roll(self.up, value=1)
        self.fall(victim, **more)

    def order(self, count):
        """Passes turns, and gives who was awaited for each."""
        return [(self.up, self.end_turn())[0] for _ in range(count)]

    def tap(self, label):
        prompts = self.view["questions"] + self.view["offers"]
        for action in next(o for prompt in prompts for o in prompt["options"] if o["label"] == label)["actions"]:
            self.state, self.story = RULES.act(self.state, action)

    def offered(self, kind):
        return [option["label"] for card in self.view["cards"] if card["kind"] == kind for option in card["plays"]]
