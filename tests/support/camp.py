"""A game of Tinderblox with its referee, fed with made-up observations."""

from companion.match.match import Match
from companion.referee.play import CameraLink
from companion.referee.tinderblox.play import TinderbloxPlay
from companion.storage.deck import Deck
from tests.support.tinderblox import setup
from vision.campfire.observation import FireObservation
from vision.cards.played import Played

LOG, RED, YELLOW = ({"pieces": [piece]} for piece in ("log", "red", "yellow"))


class Camp:
    def __init__(self, log, places=("discard", "tracker"), **house):
        match, self.overruled = Match.start(log, "tinderblox", setup(4) | {"house": house}), []
        self.play = TinderbloxPlay(match, Deck(match.game), CameraLink(30, places, lambda: self.overruled.append(True)))
        self.tap("begin")
        self.see()

    @property
    def state(self):
        return self.play.match.state

    def tap(self, kind, **fields):
        self.play.act([{"type": kind, **fields}])

    def see(self, state="standing", sure=True, height_mm=20, **more):
        self.play.see(FireObservation(state=state, sure=sure, height_mm=height_mm, **more))

    def drop(self, card=None, place="discard", kind="fire"):
        key = None if card is None else self.play.deck.learn(kind, card).key
        self.play.see_card(Played(place, key, True, b"photo %d" % self.play.card_number, b"picture"))

    def build(self, *pieces, **more):
        self.see(grew=True, added=pieces, **more)

    def answer(self, label):
        labels = [option.label for option in self.play.question.options]
        self.play.answer(self.play.question_number, label and labels.index(label))
