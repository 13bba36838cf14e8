"""From an empty data folder to a mapped game of Curse that the camera referees, by touch, counting every gesture."""

import math
import threading
from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.app.station import Station
from companion.camera import BROWSER
from companion.practice.island import layout
from companion.practice.island.table import PracticeTable
from companion.web.app import make_app
from tests.companion.web.calibrate.fingers import Fingers
from tests.companion.web.calibrate.rig import STANDING
from tests.waiting import until

ISLAND = layout.island()
AT = {name: space.at for name, space in ISLAND.spaces.items()}
MOST_GESTURES = 40


class Webcam:
    """Sends the table's latest picture a few times a second."""

    def __init__(self, eye):
        self.table, self._eye, self._closed = PracticeTable(), eye, threading.Event()
        self._jpeg = self.table.photograph()
        threading.Thread(target=self._send, daemon=True).start()

    def _send(self):
        while not self._closed.wait(0.2):
            self._eye.feed(self._jpeg, camera=BROWSER)

    def show(self, **spaces):
        for colour, space in spaces.items():
            self.table.stand(colour, space)
        self._jpeg = self.table.photograph()
        until(lambda: self._eye.latest() == self._jpeg)

    def close(self):
        self._closed.set()


@pytest.fixture
def station(tmp_path):
    with closing(Station(tmp_path / "data", BROWSER)) as station:
        yield station


@pytest.fixture
def webcam(station):
    with closing(Webcam(station.eye)) as webcam:
        yield webcam


def true_name(at):
    name = min(AT, key=lambda name: math.dist(AT[name], at))
    return name if math.dist(AT[name], at) < 0.4 * ISLAND.step else None


def answer(fingers, question, *places):
    fingers.expect_heading(question)
    for at in places:
        fingers.tap(at)


def map_the_island(fingers, proposed):
    answer(fingers, "Tap three spaces", AT["shore12"], AT["shore30"], AT["peak1"])
    fingers.expect_heading("Check the trails")
    found = [space.at for space in proposed().spaces.values()]
    missing = [at for name, at in AT.items() if name not in map(true_name, found)]
    answer(fingers, "Check the trails", *(at for at in found if not true_name(at)), *missing)
    fingers.press("Next")
    slabs = proposed().slabs.values()
    missing = [at for at in ISLAND.slabs.values() if all(math.dist(at, slab) > 25 for slab in slabs)]
    answer(fingers, "Check the treasure slabs", *missing)
    fingers.press("Next")
    answer(fingers, "Tap the helipad", AT["helipad"])
    answer(fingers, "Tap where the Hello-copter lands", ISLAND.copter)
    for cave in sorted(ISLAND.caves, key=lambda name: ISLAND.spaces[name].cave):
        answer(fingers, f"Tap cave {ISLAND.spaces[cave].cave}", AT[cave])
    answer(fingers, "reaches the Heart", AT["peak9"])
    fingers.press("Mark the 6 ringed")
    fingers.press("Next")
    answer(fingers, "Tap each bridge", AT["west1"], AT["east1"])
    fingers.press("Next")
    answer(fingers, "Tap the ladder", AT["north0"])
    answer(fingers, "Tap where each river ends", AT["shore7"], AT["shore33"])
    fingers.press("Next")


def test_a_new_owner_reaches_a_refereed_game_in_forty_gestures(station, webcam, page, serve, record_property):
    page.emulate_media(reduced_motion="reduce")
    fingers, calibrations = Fingers(page, serve(make_app(station))), station.camera.calibrations
    webcam.show()
    page.goto(fingers.address)
    fingers.follow("The Curse of Vul-Kar")
    expect(page.get_by_text("The Curse of Vul-Kar")).to_be_visible()
    fingers.press("Next")
    fingers.press("Take the photo")
    fingers.expect_heading("corners")
    for corner in () if calibrations.drafts["curse"].record.outline else layout.OUTLINE:
        fingers.tap(corner)
    fingers.press("Next")
    webcam.show(**STANDING)
    fingers.press("Take the photo")
    fingers.expect_heading("Are these the figures?")
    fingers.press("Next")
    map_the_island(fingers, lambda: calibrations.drafts["curse"].record.board)
    fingers.expect_heading("Try it")
    fingers.follow("Play The Curse of Vul-Kar")
    webcam.table.figures.clear()
    webcam.show()
    fingers.press("Start")
    fingers.press("Ready")
    record_property("gestures", fingers.gestures)
    assert fingers.gestures <= MOST_GESTURES

    saved = calibrations.load("curse")
    board, named = saved.board, {name: true_name(space.at) for name, space in saved.board.spaces.items()}
    assert sorted(named.values()) == sorted(AT)
    assert {frozenset(map(named.get, link)) for link in board.links} == set(map(frozenset, ISLAND.links))
    for name, space in board.spaces.items():
        real = ISLAND.spaces[named[name]]
        assert (space.marks, space.cave, space.snapshot) == (real.marks, real.cave, real.snapshot)
        assert bool(space.slab) == bool(real.slab)
    assert (set(saved.figures), set(saved.record.setup().tokens)) == (set(STANDING), {"red", "blue", "gold"})

    match = station.session.match
    until(
        lambda: page.wait_for_timeout(50) or (match.state.phase == "playing" and station.eye.status.activity == "still")
    )
    first = next(iter(match.state.figures))
    webcam.show(**{first: "shore1"})
    until(lambda: named.get(match.state.figures[first].space) == "shore1")
