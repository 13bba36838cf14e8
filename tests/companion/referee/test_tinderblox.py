"""The referee on hand-made observations. Rehearsals try it on video."""

import pytest

from companion.match.log import Log
from companion.match.match import Match
from companion.referee.play import CameraLink
from companion.referee.tinderblox.play import TinderbloxPlay
from companion.storage.deck import Deck
from tests.support.tinderblox import setup
from vision.campfire.observation import FireObservation
from vision.cards.played import Played

LOG = {"pieces": ["log"]}


class Camp:
    def __init__(self, log, places=("discard", "tracker")):
        match, self.overruled = Match.start(log, "tinderblox", setup(4)), []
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
        self.play.see_card(Played(place, key, True, b"photo", b"picture"))

    def answer(self, label):
        labels = [option.label for option in self.play.question.options]
        self.play.answer(self.play.question_number, label and labels.index(label))


@pytest.fixture
def log():
    memory = Log(None)
    yield memory
    memory.close()


@pytest.fixture
def camp(log):
    return Camp(log)


def test_turns_follow_the_cards_with_no_tap(camp):
    for height in (30, 41):
        camp.drop(LOG)
        camp.see(grew=True, height_mm=height)
    camp.drop(place="tracker")
    assert (camp.state.turn.player, camp.state.turn.rain, camp.state.tallest_mm, camp.state.deck) == (2, 1, 41, 28)
    assert list(camp.play.deck.photos()) == ["storm:Storm"]


def test_an_untaught_card_counts_and_teaching_it_is_optional(camp):
    camp.drop()
    assert (camp.state.turn.drawn, camp.play.card_question.counted) == (True, True)
    camp.play.name_card(camp.play.card_number, "fire", LOG | {"switch_hands": True})
    assert (camp.state.turn.card.switch_hands, camp.state.deck) == (True, 30)


def test_a_card_that_was_tapped_and_then_seen_counts_once(camp):
    camp.tap("draw")
    camp.drop(LOG)
    assert (camp.state.turn.number, camp.state.discards) == (1, ["Log"])


def test_with_the_cards_out_of_view_building_again_is_the_next_turn(log):
    camp = Camp(log, places=())
    for _ in range(3):
        camp.see(grew=True)
    assert (camp.state.turn.player, camp.state.deck) == (2, 29)


@pytest.mark.parametrize("seen", [{"state": "fallen"}, {"snatched": True}])
def test_a_fall_while_building_eliminates(camp, seen):
    camp.drop(LOG)
    camp.see(**seen)
    assert (camp.state.out, camp.play.question) == ([0], None)


def test_a_fall_is_one_fall_until_it_is_cleared(camp):
    camp.drop(LOG)
    camp.see("fallen")
    camp.drop(LOG)
    camp.see("fallen")
    assert camp.state.out == [0]
    camp.see()
    camp.see("fallen")
    assert camp.state.out == [0, 1]


@pytest.mark.parametrize("take_back", [lambda camp: camp.tap("overrule"), lambda camp: camp.play.undo()])
def test_a_false_fall_does_not_stick(camp, take_back):
    camp.drop(LOG)
    camp.see("fallen")
    take_back(camp)
    assert (camp.state.out, camp.overruled) == ([], [True])
    camp.see("fallen")
    assert camp.state.out == []
    camp.see()
    camp.see("fallen")
    assert camp.state.out == [0]


def test_a_doubtful_fall_is_asked_about(camp):
    camp.drop(LOG)
    camp.see("fallen", sure=False)
    assert (camp.play.question.text, camp.state.out) == ("Did something fall?", [])
    camp.answer(None)
    assert (camp.play.question, camp.overruled) == (None, [True])


@pytest.mark.parametrize(("label", "out"), [("It fell between turns", []), ("A is out", [0]), ("B is out", [1])])
def test_a_fall_after_the_pieces_were_placed_is_asked_about_even_once_cleared(camp, label, out):
    camp.drop(LOG)
    camp.see(grew=True)
    camp.see("fallen")
    camp.see()
    assert camp.play.question.options[0].label == "It fell between turns"
    camp.answer(label)
    assert camp.state.out == out


def test_a_restart_does_not_count_a_fall_again(camp):
    camp.drop(LOG)
    camp.play = TinderbloxPlay(camp.play.match, camp.play.deck, CameraLink())
    camp.see("fallen")
    assert (camp.state.out, camp.play.question) == ([], None)


@pytest.mark.parametrize(("at", "asked"), [((102, 50), False), ((300, 50), True)])
def test_a_reader_that_starts_again_is_told_of_an_overrule_and_eliminates_nobody(camp, at, asked):
    camp.drop(LOG)
    camp.see("fallen", at=(100, 50))
    camp.tap("overrule")
    camp.see()
    camp.see("fallen", at=at, first=True)
    assert (camp.state.out, camp.play.question is not None, len(camp.overruled)) == ([], asked, 2 - asked)


@pytest.mark.parametrize("overruled", [False, True])
def test_after_a_restart_only_a_fall_that_the_match_has_stays_one(camp, overruled):
    camp.drop(LOG)
    camp.see("fallen")
    if overruled:
        camp.tap("overrule")
    told = []
    camp.play = TinderbloxPlay(camp.play.match, camp.play.deck, CameraLink(overrule=lambda: told.append(True)))
    camp.see("fallen", first=True)
    assert (bool(told), camp.state.out) == (overruled, [] if overruled else [0])


def test_a_fire_that_grows_twice_on_one_card_asks_for_the_card_that_was_missed(camp):
    camp.drop(LOG)
    camp.see(grew=True)
    assert camp.play.question is None
    camp.see(grew=True, height_mm=28)
    camp.answer("Yes, by B")
    camp.drop(LOG)
    assert (camp.state.turn.player, camp.state.deck, camp.state.height_mm) == (2, 28, 28)
