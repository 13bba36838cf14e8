"""Takes the manual's pictures of the running app: python -m tests.screenshots [NAME ...]

With `tour FOLDER` it saves every screen at every size there instead, to be looked over.
"""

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
TABLET = {"width": 1180, "height": 820}
PLAYERS = ["Red", "Blue", "Yellow", "Green"]


def practice(game, turns):
    """The practice table plays itself for some turns."""

    def stage(page, app):
        app.ask("/api/practice", {"game": game})
        app.ask("/api/practice/autoplay", {"on": True})
        page.goto("about:blank")
        while app.match["standing"]["turn"] < turns:
            page.wait_for_timeout(500)
        app.ask("/api/practice/autoplay", {"on": False})
        page.goto(app.url)
        page.get_by_role("button", name="Menu").tap()  # any tap ends the page's plea for one
        page.keyboard.press("Escape")
        edition = None
        while edition != (edition := app.ask("/api/state")["edition"]):  # the players finish their turn
            page.wait_for_timeout(5000)
        page.evaluate("document.activeElement.blur()")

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
    page.goto(f"{app.url}/calibrate#map")
    page.locator("#pictures svg").first.wait_for()
    page.wait_for_timeout(2000)


def calibrated(data):
    """Saves a calibration of the practice island, and gives the options for a camera that shows it."""
    write_scene(data / "scene")
    calibrate(data, data / "scene", Sample().places)
    (data / "film").mkdir()
    (data / "film" / "0.jpg").write_bytes(PracticeTable().photograph())
    return "--camera", data / "film"


STAGES = {game: practice(game, 10) for game in CATALOG} | {
    each.__name__: each for each in (ending, history, calibration)
}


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
