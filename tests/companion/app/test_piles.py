"""Piles that nobody marked and cards that nobody taught, in the running app."""

import random
import time
from contextlib import closing

import numpy as np
import pytest

from companion.app.station import Station
from companion.calibration import Calibrations, areas
from companion.calibration.piles import PileFinder, continues, with_pile
from companion.camera import FED
from companion.practice.curse.game import CursePractice
from companion.practice.island import layout
from companion.practice.island.table import PracticeTable
from companion.practice.piles import DrawnPiles, Face
from companion.web.app import make_app
from tests.companion.web.calibrate.rig import Rig
from tests.waiting import until
from vision.cards.played import UNPLACED, Played, Spot

RUN, DASH, QUAKE = Face("Run", 4), Face("Dash", 7, ("ember",)), Face("Quake", 5, ("cataclysm",))
PLACES = ("discard", "tracker", "souvenirs")


def landed(x, y=300, stacked=False):
    card = ((x, y), (x + 100, y), (x + 100, y + 140), (x, y + 140))
    return Played(UNPLACED, None, True, b"", b"", spot=Spot((1920, 1080), card, stacked))


def test_the_busiest_pile_is_the_guess_and_a_stray_spot_lapses():
    finder = PileFinder(PLACES)
    stray, early = finder.count(landed(100)), finder.count(landed(500))
    assert (finder.guess, finder.proposal) == (None, early)
    finder.count(landed(500, stacked=True))
    assert (finder.guess, finder.proposal) == (early, stray)
    busy = [finder.count(landed(900, stacked=True)) for _ in range(4)][-1]
    assert (finder.guess, finder.proposal, finder.proven) == (busy, busy, False)


def test_a_spot_that_was_refused_is_not_asked_about_again_and_a_used_pile_is_not_replaced():
    finder = PileFinder(PLACES)
    finder.settle(finder.count(landed(100)), None)
    finder.count(landed(100, stacked=True))
    assert (finder.guess, finder.proposal) == (None, None)
    finder.count(Played("discard", None, True, b"", b""))
    for _ in range(3):
        finder.count(landed(500, stacked=True))
    assert (finder.guess, finder.unused) == (None, ["tracker", "souvenirs"])


def test_neighbouring_piles_are_parted_and_a_tracker_grows_along_its_row():
    places = with_pile(with_pile({}, "discard", landed(100).spot), "tracker", landed(240).spot)
    assert areas.overlap(places["discard"], places["tracker"]) == 0
    assert [continues(places["tracker"], landed(x).spot) for x in (360, 600)] == [True, False]
    longer = with_pile(places, "tracker", landed(360).spot, extend=True)["tracker"]
    assert np.min(longer, axis=0)[0] < 240
    assert np.max(longer, axis=0)[0] > 460


@pytest.fixture
def night(tmp_path):
    """A game of Curse on an island of which only the board and the figures were shown."""
    with closing(Station(tmp_path, FED)) as station:
        rig, drawn = Rig(tmp_path, station.eye), DrawnPiles(PLACES, random.Random(1))
        rig.table = PracticeTable(beside=drawn.draw)
        rig.photograph(layout.OUTLINE)
        rig.show_figures()
        rig.post("save")
        station.session.start("curse", {"players": CursePractice.setup(3)["players"]}, with_map=False)
        with station.session.playing() as play:
            play.act([{"type": "begin"}])
        yield station, rig, drawn


def test_piles_are_found_saved_and_watched_and_an_untaught_card_is_known_again(night, tmp_path):
    station, rig, drawn = night
    client, play = make_app(station).test_client(), station.session.play

    def watch(done):
        jpeg = rig.table.photograph()
        return until(lambda: station.eye.feed(jpeg) or time.sleep(0.1) or done())

    def lay(place, face, done):
        rested = time.monotonic() + 1
        watch(lambda: station.eye.status.activity == "still" and time.monotonic() > rested)
        drawn.drop(place, face)
        return watch(done)

    def proposal():
        return client.get("/api/state").json["pile"]

    first = lay("discard", RUN, proposal)
    assert (play.card_number, client.get(first["picture"]).mimetype) == (0, "image/jpeg")
    lay("discard", DASH, lambda: play.card_number == 1)
    assert (play.last_card.place, play.camera.places) == ("discard", ("discard",))
    look = play.last_card.look
    lay("discard", RUN, lambda: play.card_number == 2)
    lay("discard", DASH, lambda: play.card_number == 3)
    assert (play.last_card.name, play.last_card.sure) == (look, True)

    lay("tracker", QUAKE, lambda: proposal()["number"] != first["number"])
    assert client.post("/api/piles", json={"number": first["number"], "place": "tracker"}).status_code == 409
    assert client.post("/api/piles", json={"number": proposal()["number"], "place": "attic"}).status_code == 400
    client.post("/api/piles", json={"number": proposal()["number"], "place": "tracker"})
    assert (play.card_number, play.last_card.place) == (4, "tracker")
    lay("discard", RUN, lambda: play.card_number == 5)
    assert (proposal(), set(Calibrations(tmp_path).load("curse").places.outlines)) == (None, {"discard", "tracker"})
    lay("discard", DASH, lambda: play.card_number == 6)
    assert (play.last_card.place, play.last_card.name) == ("discard", look)
