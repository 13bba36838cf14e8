"""A modern island game with its referee, fed with made-up observations."""

import itertools

from companion.catalog import find_entry
from companion.match.log import Log
from companion.match.match import Match
from companion.referee.play import CameraLink
from companion.storage.deck import Deck
from tests.support.curse import STEP, point, setup
from vision.cards.played import Played
from vision.island.observation import Glimpse, Observation, Reach, Sighting

GONE = Sighting("absent")


def on(space, sure=True):
    return Sighting("standing", sure, space, point(space), point(space))


def by(space):
    x, y = point(space)
    return Sighting("fallen", True, None, (x, y + 15), (x, y + 15))


def arms(*visits):
    """Each visit is the side that an arm came from, and the points at which its fingers paused."""
    clock = itertools.count()
    return tuple(
        Reach(side, tuple((next(clock) / 10, *at) for at in stops for _ in range(3))) for side, stops in visits
    )


class Night:
    """A game with red on a, blue on d and yellow on o."""

    def __init__(self, mapped=True, game="curse"):
        self.log = Log(None)
        self.sit_down(Match.start(self.log, game, setup(mapped=mapped)))
        self.figures = {"red": on("a"), "blue": on("d"), "yellow": on("o")}
        self.slabs = {"low": ("gold", "red"), "high": ("blue",)}
        for colour, sighting in self.figures.items():
            self.tap("place", colour, space=sighting.space if mapped else None)
        self.see()

    def sit_down(self, match):
        self.play = find_entry(match.game.name).referee(
            match, Deck(match.game), CameraLink(STEP, ("discard", "tracker"))
        )

    def drop(self, card=None, place="discard", sure=True, kind="action", side=None):
        key = card and self.play.deck.learn(kind, card).key
        self.play.see_card(Played(place, key, sure, b"photo", b"picture", side=side))

    @property
    def state(self):
        return self.play.match.state

    @property
    def labels(self):
        return [option.label for option in self.play.question.options]

    @property
    def guesses(self):
        return [guess.text for guess in self.play.guesses]

    def loot(self):
        return [sorted(figure.loot) for figure in self.state.figures.values()]

    def drop_unknown(self, look, place="discard"):
        """A card that nobody has named. The camera knows its look once the deck has it."""
        key = f"look:{look}"
        name, new = (key, None) if key in self.play.deck.photos() else (None, key)
        self.play.see_card(Played(place, name, True, key.encode(), b"picture", look=new))

    def tap(self, kind, figure, /, **fields):
        self.play.act([{"type": kind, "figure": figure, **fields}])

    def card(self, figure, move, **actions):
        self.tap("play_card", figure, card={"move": move, **actions})

    def see(self, marble=False, toppled=(), slabs=(), reaches=(), video=(), **figures):
        """A slab is the kinds on it, or a Glimpse. `video` is any more of the observation's fields."""
        self.figures |= figures
        self.slabs |= dict(slabs)
        hidden = {slab: seen for slab, seen in self.slabs.items() if isinstance(seen, Glimpse)}
        plain = {slab: seen for slab, seen in self.slabs.items() if slab not in hidden}
        meanwhile = {"marble": marble, "toppled": frozenset(toppled), "reaches": reaches} | dict(video)
        self.play.see(Observation(figures=dict(self.figures), slabs=plain, glimpses=hidden, **meanwhile))

    def answer(self, option):
        self.play.answer(self.play.question_number, option)

    def spaces(self):
        return [figure.space for figure in self.state.figures.values()]
