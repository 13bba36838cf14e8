"""Moments, replays and the announcer's voice, in Chromium."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from hardware.cameras import Frame
from tests.support import evening
from tests.support.finger import Finger

# Notes each moment that shows, and counts the tones that are played.
WITNESS = """
    [window.moments, window.tones] = [[], 0];
    new MutationObserver((changes) => {
        for (const node of changes.flatMap((change) => [...change.addedNodes]))
            if (node.id === "moment") moments.push(node.dataset.scene);
    }).observe(document, { childList: true, subtree: true });
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { tones += 1; start.call(this, at); };
    localStorage.preferences ??= '{"awake": false}';
"""


@pytest.fixture
def game(page, table):
    """A round has been played, and the page has been touched."""
    page.add_init_script(WITNESS)
    page.clock.install()
    evening.start_curse(table, ["Ann", "Bo", "Cy"])
    for _ in range(3):
        evening.take_turn(table, "red")
    page.goto(table.url)
    Finger(page).on(page.locator("#banner h1"))
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 2"))
    return table


def caught_up(page, app):
    expect(page.locator("#story p").first).to_have_text(app.match["story"][-1])


def test_a_moment_shows_once_says_what_to_do_and_goes_with_a_tap(page, game):
    moment = page.locator("#moment")
    game.act({"type": "take_heart", "figure": "yellow"})
    expect(moment.locator(".todo")).to_contain_text("Add a fireball to the Scar")
    assert moment.bounding_box() == {"x": 0, "y": 0} | page.viewport_size
    assert page.evaluate("document.getAnimations().length") == 0, "reduced motion"
    sounded = page.evaluate("tones")
    assert sounded > 0
    moment.get_by_role("button", name="Mute").tap()
    expect(moment.get_by_role("button", name="Unmute")).to_be_visible()
    page.touchscreen.tap(300, 300)
    expect(moment).to_have_count(0)

    game.act({"type": "play_card", "figure": "red", "card": {"move": 4, "cataclysm": True}})
    expect(moment).to_have_attribute("data-scene", "cataclysm")
    game.act({"type": "fall", "figure": "blue"})  # play goes on under it
    caught_up(page, game)
    page.clock.run_for(4100)
    expect(moment.locator("h1")).to_contain_text("Bo is knocked over")
    for path in ("/api/undo", "/api/redo"):
        game.ask(path, {"revision": game.match["revision"]})
        caught_up(page, game)
        expect(moment).to_have_count(0)
    assert page.evaluate("[moments, tones]") == [["heart", "cataclysm", "fall"], sounded]
    page.reload()
    caught_up(page, game)
    assert page.evaluate("moments") == []


def test_a_win_is_followed_by_the_records_that_it_broke(page, game):
    for scenes, height in ((["collapse", "win"], 50), (["record", "collapse", "win", "record"], 80)):
        game.ask("/api/matches", {"game": "tinderblox", "setup": {"players": [{"name": "Ann"}, {"name": "Bo"}]}})
        game.act({"type": "draw"})
        expect(page.locator("#banner")).to_contain_text("Add what the card shows")
        page.evaluate("moments.length = 0")
        game.act({"type": "draw"}, {"type": "measure", "height_mm": height})
        caught_up(page, game)
        with page.expect_response("**/api/history?game=*"):
            game.act({"type": "draw"}, {"type": "fall"})
        for scene in scenes:
            expect(page.locator("#moment")).to_have_attribute("data-scene", scene)
            page.clock.run_for(4100)
        assert page.evaluate("moments") == scenes


def film(seconds=3):
    pictures = (np.full((96, 160, 3), 40 + 4 * index, np.uint8) for index in range(seconds * 10))
    return [Frame(cv2.imencode(".jpg", each)[1].tobytes(), index / 10) for index, each in enumerate(pictures)]


def test_a_fall_replays_itself_slowly_and_close_up_and_can_be_saved(page, game, station):
    finger, video = Finger(page), page.locator(".clip video")
    page.emulate_media(reduced_motion="no-preference")
    match = game.act({"type": "fall", "figure": "blue"})["match"]
    page.locator("#moment").wait_for()
    station.media.replays.keep(
        match["id"], "Bo fell", film(), kind="fall", entry=match["revision"], focus=(0.75, 0.1, 0.25)
    )
    station.changes.tell()
    page.get_by_label("Watch the last fall").wait_for(state="attached")
    page.clock.run_for(2000)
    page.wait_for_function("() => document.querySelector('#moment video')?.currentTime > 0", polling="raf")
    rate, transform = video.evaluate("(video) => [video.playbackRate, video.style.transform]")
    assert (rate, transform) == (pytest.approx(1 / 3), "scale(4) translate(-25%, 37.5%)")
    page.emulate_media(reduced_motion="reduce")
    page.clock.resume()

    finger.tap("Watch the last fall")
    finger.tap("Real speed")
    expect(video).to_have_js_property("playbackRate", 1)
    with page.expect_download() as download:
        page.get_by_role("link", name="Save clip").tap()
    assert download.value.path().read_bytes()[4:8] == b"ftyp"
    finger.tap("Close")
    evening.finish_curse(game)
    page.reload()
    expect(page.get_by_label("Highlights", exact=True).locator("video")).to_have_js_property("videoWidth", 160)
    expect(page.get_by_role("link", name="Save reel")).to_have_attribute(
        "href", f"/api/replays/reel/{match['id']}.mp4?download"
    )


def test_the_announcer_takes_no_joke_voice_where_every_voice_is_the_default(page, table):
    def voice(uri, name, lang="en-US", default=True, local=True):
        return {"voiceURI": uri, "name": name, "lang": lang, "default": default, "localService": local}

    webkit = [
        voice("com.apple.speech.synthesis.voice.BadNews", "Schlechte Neuigkeiten"),
        voice("com.apple.eloquence.en-GB.Grandpa", "Opa", "en-GB"),
        voice("com.apple.voice.compact.de-DE.Anna", "Anna", "de-DE"),
        voice("com.apple.voice.compact.en-US.Samantha", "Samantha"),
        voice("com.apple.voice.compact.en-GB.Daniel", "Daniel", "en-GB"),
    ]
    chromium = [
        voice("a", "Online", local=False),
        voice("b", "Bells", default=False),
        voice("c", "Zira", default=False),
    ]
    page.goto(f"{table.url}/health")
    pick = "async (asked) => (await import('/static/game/voice.js')).bestVoice(...asked).name"
    picked = [page.evaluate(pick, asked) for asked in ([webkit, "de-DE"], [webkit, "en-GB"], [chromium, "en-US"])]
    assert picked == ["Samantha", "Daniel", "Zira"]
