"""How soon the real `emberwatch run` shows its first page, and how soon a tap reaches twelve pages, by the wall clock.

The camera watches a calibrated island, played from a folder. A start is timed from launching the command until a
waiting Chromium has drawn the resumed game; the figure is the median of five. A tap is timed from the tap's handler
in one page until the last of twelve has changed its document, over 60 taps. All twelve share this machine with the
app, which tablets do not, so the same is measured for twelve bare event streams too.
"""

import os
import random
import shutil
import socket
import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from companion.app.station import Station
from companion.camera import FED
from companion.web.access import COOKIE
from tests.benchmarks.rows import Row
from tests.companion.game_night.test_mending import Night
from tests.conftest import FLAGS
from tests.support.endless import next_action
from tests.support.running import HOST, KEY, Running
from tests.support.tablet import Tablet, Watcher
from tests.waiting import until

PAGES, TAPS = 12, 60
NOTE_CHANGES = """() => {
  window.changes = [];
  const note = () => changes.push(Date.now());
  new MutationObserver(note).observe(document.getElementById("story"), {childList: true, subtree: true});
}"""
TAP = """async (action) => {
  const { act } = await import(new URL("live.js", document.querySelector("script[src$='game/main.js']").src));
  const began = Date.now();
  if (!(await act(action))) throw new Error("The tap was refused.");
  return began;
}"""
CHANGED = """async (began) => {
  while (!changes.some((at) => at >= began)) await new Promise((resolve) => setTimeout(resolve, 20));
  return changes.find((at) => at >= began);
}"""


def calibrate(folder):
    with closing(Station(folder / "data", camera=FED)) as station:
        (folder / "frames").mkdir()
        (folder / "frames/1.jpg").write_bytes(Night(station, folder / "data").table.photograph())
    return folder / "data", "--camera", folder / "frames"


def new_page(browser):
    context = browser.new_context(viewport={"width": 1180, "height": 820}, has_touch=True)
    context.add_cookies([{"name": COOKIE, "value": KEY, "domain": HOST, "path": "/"}])
    return context.new_page()


def show_game(page, app):
    page.goto(app.url, wait_until="commit")
    page.wait_for_function("() => document.getElementById('story')?.textContent", polling=10)


def start_seconds(page, options):
    page.goto("about:blank")
    began = time.perf_counter()
    with Running(*options) as app:
        show_game(page, app)
        return time.perf_counter() - began


def taps_to_streams(rng, app):
    with ExitStack() as opened:
        tablet = opened.enter_context(closing(Tablet(app.port)))
        watchers = [opened.enter_context(closing(Watcher(app.port))) for _ in range(PAGES)]
        for _ in range(TAPS):
            match = app.match
            tap, began = (
                {"revision": match["revision"], "actions": [next_action(rng, match["view"])]},
                time.perf_counter(),
            )
            revision = tablet.must("/api/actions", tap)["match"]["revision"]
            until(lambda revision=revision: all(revision in watcher.seen for watcher in watchers))
            yield 1000 * (max(watcher.seen[revision] for watcher in watchers) - began)


def taps_to_pages(rng, app, browser):
    pages = [new_page(browser) for _ in range(PAGES)]
    for page in pages:
        show_game(page, app)
        page.evaluate(NOTE_CHANGES)
    for _ in range(TAPS):
        match = app.match
        began = pages[0].evaluate(TAP, next_action(rng, match["view"]))
        time.sleep(0.2)  # asking the pages would compete with them
        if app.match["story"] != match["story"]:
            yield max(page.evaluate(CHANGED, began) for page in pages) - began


def spread(name, target, delays):
    cuts = statistics.quantiles(delays, n=20)
    return Row(name, target, f"{cuts[18]:.0f} ms (median {cuts[9]:.0f} ms)", cuts[18] <= 100)


def measure(options):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed Emberwatch is not compiled at every start
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        served, rng = calibrate(Path(folder)), random.Random(1)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = new_page(browser)
        took = statistics.median(start_seconds(page, served) for _ in range(5))
        yield Row("Start to first page", "1.2 s or less", f"{took:.2f} s", took <= 1.2)
        with socket.create_server(("127.0.0.1", 0)) as free:
            fixed = (*served, "--port", str(free.getsockname()[1]))
        _, *again = (start_seconds(page, fixed) for _ in range(6))
        page.close()
        yield Row("The same, for a browser that has been there before", "", f"{statistics.median(again):.2f} s", None)
        with Running(*served) as app:
            until(lambda: app.ask("/api/state")["camera"]["activity"] == "still")
            target = "100 ms or less at the 95th percentile"
            yield spread("Tap to 12 event streams, camera running", target, list(taps_to_streams(rng, app)))
            yield spread("Tap to 12 pages in Chromium, camera running", target, list(taps_to_pages(rng, app, browser)))
