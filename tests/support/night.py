"""A modern island game with its referee, fed with made-up observations."""

from companion.catalog import find_entry
from companion.match.log import Log
from companion.match.match import Match
from companion.referee.play import CameraLink
from companion.storage.deck import Deck
from tests.support.curse import STEP, point, setup
from vision.cards.played import Played
from vision.island.observation import Observation, Sighting

GONE = Sighting("absent")


def on(space, sure=True):
    return Sighting("standing", sure, space, point(space), point(space))


def by(space):
    x, y = point(space)
    return Sighting("fallen", True, None, (x, y + 15), (x, y + 15))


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

    def drop(self, card=None, place="discard", sure=True, kind="action"):
        key = card and self.play.deck.learn(kind, card).key
        self.play.see_card(Played(place, key, sure, b"photo", b"picture"))

    @property
    def state(self):
        return self.play.match.state

    @property
    def labels(self):
        return [option.label for option in self.play.question.options]

    def tap(self, kind, figure, /, **fields):
        self.play.act([{"type": kind, "figure": figure, **fields}])

    def card(self, figure, move, **actions):
        self.tap("play_card", figure, card={"move": move, **actions})

    def see(self, marble=False, toppled=(), slabs=(), **figures):
        self.figures |= figures
        self.slabs |= dict(slabs)
        seen = Observation(
            figures=dict(self.figures), slabs=dict(self.slabs), marble=marble, toppled=frozenset(toppled)
        )
        self.play.see(seen)

    def answer(self, option):
        self.play.answer(self.play.question_number, option)

    def spaces(self):
        return [figure.space for figure in self.state.figures.values()]
