"""A calibrated table in front of the real eye: corrections, a bump, and exported footage."""

import json
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from companion.app.station import Station
from companion.camera import FED
from companion.cli import main
from companion.practice.island import layout
from companion.practice.island.table import Piece
from companion.web.app import make_app
from tests.companion.web.calibrate.rig import Rig
from tests.support.finger import Finger
from tests.waiting import until


class Night(Rig):
    def __init__(self, station, data):
        super().__init__(data, station.eye)
        self.station, self.app = station, make_app(station)
        self.client = self.app.test_client()
        self.photograph(layout.OUTLINE)
        self.show_figures()
        self.replace("map", board=layout.island().model_dump(mode="json"))
        self.post("save")
        players = [{"name": colour.capitalize(), "figures": [colour]} for colour in layout.FIGURES]
        station.session.start("curse", {"players": players}, with_map=True)
        self.look()
        with station.session.playing() as play:
            play.act([{"type": "begin"}])
            play.catch_up()

    @property
    def figures(self):
        return self.station.session.play.match.state.figures

    def look(self):
        jpeg = self.table.photograph()
        self.show(jpeg)
        self.eye.look_again()
        until(lambda: self.station.camera.still == jpeg)
        with self.station.session.lock:
            pass


@pytest.fixture
def night(tmp_path):
    with closing(Station(tmp_path / "data", camera=FED)) as station:
        yield Night(station, tmp_path / "data")


def test_two_taps_mend_a_reading_the_reader_learns_and_the_footage_has_the_correction(night, page, serve, tmp_path):
    finger = Finger(page)
    page.goto(serve(night.app))
    night.table.stand("red", "shore4")
    night.look()
    expect(page.locator("#story")).to_contain_text("Red moves.")
    finger.tap("Put Red right")
    finger.tap("Fallen")
    expect(page.locator("#story")).to_contain_text("Red is knocked over")
    night.look()
    assert night.eye.observation.figures["red"].pose == "fallen"
    night.table.stand("blue", "shore10")
    night.look()
    assert (bool(night.figures["red"].down), night.figures["blue"].space) == (True, "shore10")

    finger.tap("Menu")
    with page.expect_download() as download:
        finger.tap("Save this game's footage")
    with zipfile.ZipFile(download.value.path()) as archive:
        archive.extractall(tmp_path)
    truths = [json.loads(line) for line in (tmp_path / "scene/truth.jsonl").read_text().splitlines()]
    (corrected,) = [truth for truth in truths if truth["tags"] == ["red corrected"]]
    assert (corrected["figures"]["red"]["pose"], corrected["figures"]["blue"]["space"]) == ("fallen", "shore12")
    answers = CliRunner().invoke(main, ["observe", str(tmp_path / "scene")]).stdout.splitlines()
    assert [json.loads(answer)["frame"] for answer in answers] == [truth["frame"] for truth in truths]


def test_after_a_bump_the_page_shows_where_everything_stood(night, page, serve):
    finger, before = Finger(page), dict(night.table.figures)
    page.goto(serve(night.app))
    night.table.figures |= {"blue": Piece((330, 250), 70), "yellow": Piece((760, 160), 250)}
    night.look()
    assert not any(figure.down for figure in night.figures.values())
    finger.tap("Fix")
    finger.tap("We bumped the table")
    expect(page.locator(".tick.done")).to_have_text(["Red ✓", "Purple ✓"])
    expect(page.locator(".overlay svg > g")).to_have_count(4)
    night.table.figures["blue"] = before["blue"]
    night.look()
    expect(page.locator(".tick.done")).to_have_count(3)
    night.table.figures = before
    night.look()
    expect(page.locator("#banner h1")).to_have_text("Red")
    assert not any(figure.down for figure in night.figures.values())


def test_a_map_mended_mid_game_is_offered(night):
    board = layout.island().model_dump(mode="json")
    board["links"].append(["shore2", "peak2"])
    night.replace("map", board=board)
    night.post("save")
    match = night.client.get("/api/state").json["match"]
    assert not match["map_fits"]
    match = night.client.post("/api/remap", json={"revision": match["revision"]}).json["match"]
    assert (match["map_fits"], match["view"]["figures"]["red"]["space"]) == (True, "shore2")
