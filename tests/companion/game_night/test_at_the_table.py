"""What every game's page shares, in Chromium: the announcer, the ending, the TV, staying awake and catching up."""

import pytest
from flask import Flask
from playwright.sync_api import expect

from companion.web.assets import keep_assets_cached
from tests.support import evening
from tests.support.finger import Finger

# Chromium has no voice here, so the page's words are written down instead.
STENOGRAPHER = """
    window.spoken = [];
    speechSynthesis.speak = (utterance) => { if (utterance.text) spoken.push(utterance.text); utterance.onend(); };
"""
SLEEP = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
WAKE_LOCK = """
    navigator.wakeLock = { request: async () => { window.held = true; return { release() { held = false; } }; } };
"""
NO_HEARTBEAT = """
    window.streams = 0;
    window.EventSource = class extends EventSource {
        constructor(address) { super(address); streams += 1; }
        addEventListener() {}
    };
"""
IPAD = "Mozilla/5.0 (iPad; CPU OS 15_0 like Mac OS X) AppleWebKit/605.1.15 Version/15.0 Mobile/15E148 Safari/604.1"


@pytest.fixture
def app(table):
    return table


def heard(page, last):
    """All that was said since the last call, once `last` has been."""
    page.wait_for_function("(last) => spoken.some((text) => text.includes(last))", arg=last)
    return page.evaluate("spoken.splice(0)")


def test_the_announcer_says_each_thing_once(page, app):
    finger = Finger(page)
    page.add_init_script(STENOGRAPHER)
    evening.start_curse(app, ["Ann", "<b>[[rate 1]]Bo", "Cy"])
    page.goto(app.url)
    evening.take_turn(app)
    expect(page.locator("#story")).to_contain_text("Ann plays")
    finger.tap("Menu")
    finger.tap("Announcer")
    finger.tap("Close")
    assert heard(page, "is on") == ["The announcer is on."]

    evening.take_turn(app)
    assert heard(page, "Then Cy")[:2] == [" b   rate 1  Bo's turn.", " b   rate 1  Bo plays Move 5."]
    for button in ("Undo", "Redo", "Undo"):
        finger.tap(button)
    finger.tap("Move 5", "#cards")
    page.evaluate(SLEEP, True)
    page.evaluate(SLEEP, False)
    expect(page.locator("#offline")).to_be_hidden()
    app.act({"type": "take_heart", "figure": "blue"})
    assert len(heard(page, "grabs the Heart")) == 1

    page.reload()
    expect(page.locator("#story")).to_contain_text("grabs the Heart")
    app.act({"type": "fall", "figure": "red"})
    assert heard(page, "knocked over")[0].startswith("Ann is knocked over")


def test_the_end_is_revealed_part_by_part_and_a_rematch_is_one_tap(page, app):
    page.add_init_script(STENOGRAPHER + "localStorage.preferences = '{\"announcer\": true}'")
    evening.start_curse(app, ["Ann", "Bo", "Cy"])
    for haul in (["red", "red"], ["red", "gold", "gold"], []):
        evening.take_turn(app, *haul)
    page.clock.install()
    page.goto(app.url)
    expect(page.locator("#banner h1")).to_have_text("Cy")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 2"))
    evening.finish_curse(app)

    totals = page.locator(".scoreboard strong")
    expect(totals).to_have_text(["0", "0", "0"])
    for wait, shown in ((1000, ["3", "1", "0"]), (2000, ["3", "4", "0"])):
        page.clock.run_for(wait)
        expect(totals).to_have_text(shown)
        assert "wins" not in page.inner_text("main") + str(page.evaluate("spoken"))
    page.clock.resume()
    expect(page.locator(".verdict")).to_have_text("Bo wins!")
    assert heard(page, "wins").count("Bo wins!") == 1
    expect(totals).to_have_text(["4", "3", "0"])
    lead = "In the lead: Ann 1 of 3 turns, Bo 2 of 3 turns, Cy 0 of 3 turns"
    expect(page.get_by_role("img", name=lead)).to_be_visible()
    expect(page.locator("#moment h1")).to_have_text("Bo wins!")

    Finger(page).tap("Rematch")
    expect(page.locator(".checklist")).to_contain_text("The youngest starts: Ann.")


def test_returning_players_and_an_unfinished_game_are_one_tap(page, app):
    finger = Finger(page)
    unfinished = evening.start_curse(app, ["Ann", "Bo", "<i>Cy</i>"])
    page.goto(f"{app.url}/new")
    for name in ("Tinderblox", "2 players", "<i>Cy</i>", "Ann", "Bo", "Start", "Ready"):
        finger.tap(name)
        if name == "Tinderblox":
            expect(page.get_by_text("With the Storm cards")).to_be_visible()
    expect(page.locator(".player h2")).to_have_text(["<i>Cy</i>", "Ann", "Bo"])

    page.goto(f"{app.url}/history")
    finger.tap("Go on with it", ".games li:has-text('Curse')")
    expect(page.locator("#banner h1")).to_have_text("Ann")
    assert app.match["id"] == unfinished

    page.goto(f"{app.url}/new")
    finger.tap("Ann, Bo, <i>Cy</i>")
    expect(page.locator(".checklist")).to_be_visible()
    assert app.match["id"] > unfinished


def test_the_tv_follows_the_game_with_no_controls_and_holds_a_wake_lock_if_it_has_one(page, app):
    page.add_init_script(WAKE_LOCK)
    page.goto(f"{app.url}/tv")
    for deed, words in (
        (lambda: None, "Game night"),
        (lambda: evening.start_curse(app, ["Ann", "Bo", "Cy"]), "Ann goes first"),
        (lambda: evening.take_turn(app, "red"), "Ann takes a red treasure"),
        (lambda: app.act({"type": "finish"}), "Counting up"),
        (lambda: app.act({"type": "count_up"}), "Points, turn by turn"),
        (lambda: evening.tinderblox(app, ["Ann", "Bo"]), "Bo is the Best Camper"),
    ):
        deed()
        expect(page.locator("main")).to_contain_text(words)
        assert page.locator("button, a, input").filter(visible=True).count() == 0
        assert page.evaluate("!!window.held") == (app.match is not None and app.match["view"]["phase"] != "over")
    expect(page.get_by_alt_text("The fall")).to_have_count(0)  # no camera saw it


def test_a_page_that_slept_or_lost_wifi_says_so_and_catches_up(page, app):
    page.add_init_script(NO_HEARTBEAT)
    page.clock.install()
    evening.start_curse(app, ["Ann", "Bo", "Cy"])
    page.goto(app.url)
    expect(page.locator("#banner h1")).to_have_text("Ann")
    page.evaluate(SLEEP, True)
    evening.take_turn(app)
    evening.take_turn(app)
    waking = f"() => {{ ({SLEEP})(false); return [offline.hidden, offline.textContent]; }}"
    assert page.evaluate(waking) == [False, "Catching up…"]
    expect(page.locator("#banner h1")).to_have_text("Bo")

    page.context.set_offline(True)
    expect(page.get_by_text("No connection to Emberwatch")).to_be_visible()
    evening.take_turn(app)
    page.context.set_offline(False)
    expect(page.locator("#banner h1")).to_have_text("Cy")
    expect(page.locator("#offline")).to_be_hidden()

    streams = page.evaluate("streams")
    page.clock.fast_forward(15_000)  # a stream that dies in silence is replaced
    assert page.evaluate("streams") > streams


def test_on_plain_http_a_silent_video_keeps_the_screen_awake_during_a_game(page, app):
    finger, video = Finger(page), page.locator("video")
    evening.start_curse(app, ["Ann", "Bo", "Cy"])
    page.goto(app.url)
    finger.tap("Menu")
    assert page.evaluate("'wakeLock' in navigator") is False
    # What Safari asks of a video before it keeps the screen on.
    page.wait_for_function("() => vigil.videoWidth && vigil.webkitAudioDecodedByteCount && !vigil.paused")
    assert video.evaluate("(video) => [video.muted, video.loop]") == [False, False]
    expect(video).to_be_in_viewport()
    video.evaluate("(video) => { video.currentTime = 25; }")
    page.wait_for_function("() => vigil.currentTime < 20 && !vigil.paused")
    page.clock.set_fixed_time(page.evaluate("Date.now() / 1000 + 120"))
    page.evaluate(SLEEP, True)
    page.evaluate(SLEEP, False)
    expect(page.locator("#sleepy")).to_contain_text("Did the screen go off by itself?")
    for paused in (True, False):
        finger.tap("Stay awake")
        expect(video).to_have_js_property("paused", paused)
    evening.finish_curse(app)
    expect(video).to_have_js_property("paused", True)


def test_a_browser_that_cannot_stay_awake_names_the_setting(page, app):
    page.add_init_script(f"Object.defineProperty(navigator, 'userAgent', {{ value: '{IPAD}' }})")
    page.route("**/awake.mp4", lambda route: route.abort())
    evening.start_curse(app, ["Ann", "Bo", "Cy"])
    page.goto(app.url)
    Finger(page).on(page.locator("#banner h1"))
    expect(page.locator("#sleepy")).to_contain_text("Display & Brightness, Auto-Lock")
    Finger(page).tap("OK")
    expect(page.locator("#sleepy")).to_be_empty()


def test_scripts_are_kept_by_the_browser_under_an_address_that_changes_with_them(tmp_path):
    def address(script):
        (tmp_path / "main.js").write_text(script)
        app = Flask(__name__, static_folder=tmp_path)
        keep_assets_cached(app)
        path = f"{app.jinja_env.globals['assets']}/main.js"
        with app.test_client().get(path) as response:
            assert (response.text, response.cache_control.immutable) == (script, True)
        return path

    assert address("old") == address("old") != address("new")


def test_the_page_asks_at_once_for_every_module_that_its_game_needs(page, app):
    evening.start_curse(app, ["Ann", "Bo", "Cy"])
    page.goto(app.url)
    expect(page.locator("#banner h1")).to_be_visible()
    fetched = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    named = page.evaluate("[...document.querySelectorAll('[rel=modulepreload], script')].map((e) => e.href ?? e.src)")
    assert {address for address in fetched if address.endswith(".js")} == set(named)
