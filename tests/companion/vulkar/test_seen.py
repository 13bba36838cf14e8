"""Vul-Kar in front of the whole app's camera: the drawn island, whose idol follows the emulated firmware's pulse."""

import threading
from contextlib import closing, contextmanager

from playwright.sync_api import expect

from companion.app.station import Station
from companion.camera import BROWSER
from companion.catalog import find_entry
from companion.practice.island import layout
from companion.practice.island.table import PracticeTable, write_scene
from companion.vulkar.photos import FacingPhotos, load_photos, save_photos
from companion.web.app import make_app
from tests.benchmarks.rig import calibrate
from tests.waiting import until

pytest_plugins = ["tests.emulator"]
PULSES = [1400, 1450, 1500, 1550]


@contextmanager
def watched(data, degrees, serial=None):
    write_scene(data.parent / "scene")
    calibrate(data, data.parent / "scene")
    table, ended = PracticeTable(), threading.Event()
    with closing(Station(data, BROWSER, serial)) as station:

        def film():
            while not ended.wait(0.15):
                table.facing = degrees() / 360 * len(layout.FACINGS)
                station.eye.feed(table.photograph(), BROWSER)

        camera = threading.Thread(target=film)
        camera.start()
        try:
            station.session.start("curse", find_entry("curse").practice.setup(2), with_map=False)
            with station.session.playing() as play:
                play.act([{"type": "begin"}])
            until(lambda: station.eye.observation)
            yield station
        finally:
            ended.set()
            camera.join()


def test_with_no_servo_he_is_shown_and_a_turn_by_hand_needs_no_tap(tmp_path, page, serve):
    degrees = [0]
    with watched(tmp_path / "data", lambda: degrees[0]) as station:
        page.goto(serve(make_app(station)) + "/vulkar")
        for count, degrees[0] in enumerate((0, 120, 240), 1):
            page.get_by_role("button", name="Photograph him", exact=True).tap()
            until(lambda count=count: page.wait_for_timeout(50) or station.bridge.vulkar.album.view()["taken"] == count)
        page.get_by_role("button", name="Save 3 photos").tap()
        expect(page.get_by_role("alert")).to_have_text("Saved. The camera knows 3 facings.")
        expect(page.locator("#photos")).to_contain_text("It sees him face 1 notch anticlockwise")
        page.get_by_role("link", name="Back to the game").tap()
        expect(page.get_by_text("Turn Vul-Kar 1 notch clockwise.")).to_be_visible()
        degrees[0], match = 0, station.session.match
        until(lambda: station.idol.status.seen == "the helipad")
        assert len(match.done) == 1
        degrees[0] = 120
        until(lambda: match.state.facing == 1)
        assert (match.done[-1].source, match.done[-1].actions[0]["type"]) == ("camera", "rotate")


def test_his_servo_shows_him_to_the_camera_and_mends_a_slip(tmp_path, emulator):
    data, slip = tmp_path / "data", [0]
    data.mkdir()
    (data / "vulkar.json").write_text(f'{{"format": 1, "pulses": {PULSES}}}')
    with watched(data, lambda: round(((emulator.width or 1400) - 1400) * 1.8) + slip[0], emulator.port) as station:
        assert station.idol.wait(60)
        make_app(station).test_client().post("/vulkar/photograph-all", json={})
        until(lambda: not station.bridge.vulkar.album.view()["round"])
        assert (len(load_photos(data).jpegs), station.bridge.vulkar.album.view()["problem"]) == (4, "")
        until(lambda: station.idol.status.seen == "the helipad")
        with station.session.playing() as play:
            play.act([{"type": "face", "facing": 2}])
        until(lambda: emulator.width > 1410)
        slip[0] = -90
        emulator.wait_for(1550)
        until(lambda: station.idol.status.seen == "2 notches clockwise from the helipad")
        assert "clutch slipped" in station.notice_board.text("vulkar")
        assert (len(play.match.done), play.match.state.facing) == (2, 2)


def test_photos_that_look_alike_or_are_damaged_are_named_and_not_used(tmp_path):
    table = PracticeTable()
    saved = save_photos(tmp_path, [table.photograph() for _ in range(3)])
    assert (saved.jpegs, "looks the same" in saved.problem, load_photos(tmp_path)) == ((), True, saved)
    (tmp_path / "vulkar-photos.zip").write_bytes(b"PK")
    assert "is damaged" in load_photos(tmp_path).problem
    assert load_photos(tmp_path / "elsewhere") == FacingPhotos()
