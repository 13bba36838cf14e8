"""Takes the manual's pictures of the running app: python -m tests.screenshots [NAME ...]

With `tour FOLDER` it saves every screen at every size there instead, to be looked over.
"""

import random
import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from companion.catalog import CATALOG
from companion.practice.island.sample import Sample
from companion.practice.island.table import PracticeTable, write_scene
from tests.benchmarks.bench_memory import calibrate
from tests.conftest import FLAGS
from tests.support import evening
from tests.support.running import Running
from tests.support.tour import SIZES, tour

IMAGES = Path(__file__).parents[1] / "docs" / "images"
TABLET = {"width": 1080, "height": 740}
TURNS = {"curse": 11, "race": 4, "classic": 11}
PLAYERS = ["Red", "Blue", "Yellow", "Green"]


def tap_a_turn(app, rng):
    """One turn on the practice island, by the page's own offers."""
    figure = app.match["view"]["turn"].get("card_player")
    if figure:
        app.act({"type": "play_card", "figure": figure, "card": {"move": rng.randint(4, 7)}, "anyway": True})
    turn = app.match["view"]["turn"]
    end = max(turn["ends"], key=lambda space: (len(turn["collects"][space]), rng.random()))
    app.act(*turn.get("taps", {}).get(end, [{"type": "move", "figure": turn["figure"], "to": end}]))
    for _ in range(2):
        pickups = [row["options"] for row in app.match["view"]["offers"] if row["topic"] == "pickup"]
        if pickups:
            app.act(*(action | {"anyway": True} for action in rng.choice(pickups[0])["actions"]))


def practice(game):
    """The practice table some turns into a game, as it looks while it plays itself."""

    def stage(page, app):
        page.goto("about:blank")
        rng, on_island = random.Random(2), "board" in app.ask("/api/practice", {"game": game})["match"]
        app.act({"type": "begin"})
        for _ in range(TURNS.get(game, 0)):
            tap_a_turn(app, rng)
        app.ask("/api/practice", {"game": game})  # lays the table out as the match stands
        app.ask("/api/practice/autoplay", {"on": not on_island})
        while not on_island and app.match["standing"]["turn"] < 5:
            page.wait_for_timeout(500)
        page.add_init_script("localStorage.preferences = JSON.stringify({ awake: false, moments: false })")
        page.goto(app.url)
        expect(page.locator(".camera")).to_have_text("Watching")
        app.ask("/api/practice/autoplay", {"on": True})
        page.locator(".folded #picture img[src^=blob]").wait_for()

    return stage


def ending(page, app):
    evening.start_curse(app, PLAYERS)
    evening.random_turns(app, seed=3, turns=28)
    evening.finish_curse(app)
    page.goto(app.url)
    page.locator(".chart").wait_for()
    page.wait_for_timeout(1000)


def history(page, app):
    for seed in range(5):
        evening.start_curse(app, PLAYERS[: 3 + seed % 2])
        evening.random_turns(app, seed, turns=24)
        evening.finish_curse(app)
        if seed % 3 == 1:
            evening.tinderblox(app, PLAYERS[seed % 4 :], height_mm=60 + 7 * seed)
    evening.start_curse(app, PLAYERS)
    evening.random_turns(app, 9, turns=6)
    page.goto(f"{app.url}/history")
    page.locator(".honours").first.wait_for()


def calibration(page, app):
    page.goto(f"{app.url}/calibrate#edit")
    page.locator("#pictures svg").first.wait_for()
    page.wait_for_timeout(2000)


def calibrated(data):
    """Saves a calibration of the practice island, and gives the options for a camera that shows it."""
    write_scene(data / "scene")
    calibrate(data, data / "scene", Sample().places)
    (data / "film").mkdir()
    (data / "film" / "0.jpg").write_bytes(PracticeTable().photograph())
    return "--camera", data / "film"


STAGES = {game: practice(game) for game in CATALOG} | {each.__name__: each for each in (ending, history, calibration)}


@contextmanager
def fresh(browser, prepare=lambda data: ()):
    with tempfile.TemporaryDirectory() as data, Running(Path(data), *prepare(Path(data))) as app:
        page = browser.new_page(viewport=TABLET, has_touch=True)
        page.set_default_timeout(120_000)
        page.goto(app.pair_url)
        page.get_by_text("Game night").wait_for()
        yield page, app
        page.close()


def save_tour(browser, folder):
    with fresh(browser) as (page, app):
        page.emulate_media(reduced_motion="reduce")
        for screen in tour(page, app):
            for size, viewport in SIZES.items():
                page.set_viewport_size(viewport)
                page.screenshot(path=folder / f"{screen}-{size}.png", full_page=True)


def main(names):
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        if names[0] == "tour":
            save_tour(browser, Path(names[1]))
            return
        for name in names:
            with fresh(browser, *[calibrated] * (name == "calibration")) as (page, app):
                STAGES[name](page, app)
                page.screenshot(path=IMAGES / f"{name}.jpg", quality=70)


if __name__ == "__main__":
    main(sys.argv[1:] or list(STAGES))
