"""Setting up never plays."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.app import setting_up
from companion.web.site import Site
from tests.support.running import HOST, KEY
from tests.support.visitor import NEXT, Visitor
from tests.waiting import until
from vision.cards.played import Played

HOLD = {"page": "one", "activity": "calibrating"}


@pytest.fixture
def site(tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "formats/calibration-1", tmp_path / "calibration")
    with closing(Site(tmp_path, names=[HOST])) as site:
        yield site


@pytest.fixture
def visitor(site):
    visitor = Visitor(site)
    visitor.start()
    visitor.act(NEXT)
    return visitor


def test_while_paused_the_referee_sees_nothing_and_afterwards_it_looks_afresh(site, visitor, monkeypatch):
    heard, play = [], site.station.session.play
    monkeypatch.setattr(play, "see_card", lambda _: heard.append("card"))
    monkeypatch.setattr(play, "look_afresh", lambda: heard.append("afresh"))
    card = Played("action", None, True, b"", b"")
    visitor.post("/api/setting-up", json=HOLD)
    assert visitor.state["notices"] == ["The game is paused while the camera is being calibrated."]
    site.station.bridge._card_seen(card)
    assert visitor.act(NEXT).status_code == 200
    visitor.get("/")
    assert (heard, visitor.post("/api/setting-up/renew", json={"page": "one"}).json) == ([], {"held": True})
    visitor.post("/api/setting-up/release", json={"page": "one"})
    site.station.bridge._card_seen(card)
    assert (heard, visitor.state["notices"]) == (["afresh", "card"], [])


def test_players_can_go_on_though_a_page_is_left_open(site, visitor):
    visitor.post("/api/setting-up", json=HOLD)
    visitor.post("/api/setting-up/end", json={})
    assert visitor.post("/api/setting-up/renew", json={"page": "one"}).json == {"held": False}
    assert site.station.setting_up.reason is None


@pytest.mark.parametrize("ending", ["a tap", "time"])
def test_the_game_takes_the_camera_and_its_map_back_from_another_games_calibration(site, visitor, monkeypatch, ending):
    camera = site.station.camera
    board = camera.table.board
    with site.station.session.lock:  # so that the lease cannot lapse before it has been seen
        monkeypatch.setattr(setting_up, "LEASE_SECONDS", 0.01 if ending == "time" else 600)
        visitor.post("/api/calibration/watch?game=race", json={})
        assert (camera.game, "paused" in visitor.state["notices"][0]) == ("race", True)
    if ending == "a tap":
        visitor.act(NEXT)
    until(lambda: not visitor.state["notices"])
    assert (camera.game, camera.table.board) == ("curse", board)


def test_vulkar_does_not_follow_the_game_until_the_pause_ends(site, visitor):
    visitor.post("/api/setting-up", json=HOLD | {"activity": "vulkar"})
    card = {"type": "play_card", "figure": "red", "card": {"move": 4, "rotates": 1}, "anyway": True}
    assert visitor.act(card, {"type": "rotate", "figure": "red", "what": "clockwise"}).status_code == 200
    assert site.station.idol.status.facing == "the helipad"
    visitor.post("/api/setting-up/release", json={"page": "one"})
    assert site.station.idol.status.facing.startswith("1 notch")


@pytest.mark.parametrize(("path", "why"), [("/calibrate?game=race", "calibrated"), ("/vulkar", "Vul-Kar")])
def test_a_set_up_page_pauses_the_game_until_it_is_left(site, visitor, page, serve, monkeypatch, path, why):
    monkeypatch.setattr(setting_up, "LEASE_SECONDS", 600)
    site.pairing.admit("Tablet", KEY)
    address = serve(site)
    page.goto(address + path)
    assert why in until(lambda: site.station.setting_up.reason)
    page.goto(address)
    until(lambda: not site.station.setting_up.reason and site.station.camera.game == "curse")
