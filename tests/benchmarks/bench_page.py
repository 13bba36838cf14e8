"""From a still table to the result on the page.

Turns on the practice island reach the real `emberwatch run` as a 1080p MJPEG stream, while Chromium shows the game.
The table is still from the moment when the last frame that differs from the one before is sent. The clock starts half
a second later, and stops once the page has painted a new story line or question. A still moment that gives neither,
such as after a marble is picked up, is counted apart.
"""

import shutil
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from companion.practice.island import layout
from companion.practice.island.sample import RATE, Sample
from tests.benchmarks.rig import calibrate, streaming
from tests.benchmarks.rows import Row
from tests.conftest import FLAGS
from tests.support.running import Running
from tests.waiting import until

SETTLED = 0.5
WATCH = """() => {
    window.painted = [];
    let shown = "";
    const parts = ["story", "question"].map((id) => document.getElementById(id));
    const observer = new MutationObserver(() => {
        const words = parts.map((part) => part.textContent).join();
        if (words !== shown) requestAnimationFrame(() => setTimeout(() => painted.push(Date.now() / 1000)));
        shown = words;
    });
    for (const part of parts) observer.observe(part, { childList: true, subtree: true });
}"""


class Shot:
    """A frame that notes when the stream sends it."""

    def __init__(self, path, jpeg):
        self.path, self.sent = path, None
        path.write_bytes(jpeg)

    def read_bytes(self):
        self.sent = self.sent or time.time()
        return self.path.read_bytes()


def film(sample, folder, turns):
    """The frames, and those among them with which the table comes to rest for a second or more."""
    shots, moving, before = [], [], None
    for video in [sample.rest(1), *(sample.turn(n, fireball=n % 4 == 3) for n in range(turns)), sample.rest(1)]:
        for jpeg in video:
            shots.append(Shot(folder / f"{len(shots)}.jpg", jpeg))
            small = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_REDUCED_COLOR_8)
            moving.append(before is not None and cv2.norm(small, before, cv2.NORM_INF) > 30)
            before = small
    return shots, [shot for n, shot in enumerate(shots) if moving[n] and not any(moving[n + 1 : n + 1 + RATE])]


def show(data, shots):
    """Plays the video, and gives the times at which the page changed."""
    video = [shots[0]]
    with streaming(video) as url, Running(data, "--camera", url) as app, sync_playwright() as playwright:
        players = [{"name": colour, "figures": [colour]} for colour in layout.FIGURES]
        app.ask("/api/matches", {"game": "curse", "setup": {"players": players}})
        app.act({"type": "begin"})
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(viewport={"width": 1180, "height": 820})
        page.goto(app.pair_url)
        page.locator("#table").wait_for(timeout=120_000)
        until(lambda: app.ask("/api/state")["camera"]["activity"] == "still", 120)
        app.ask("/api/catch-up", {"revision": app.match["revision"]})
        page.evaluate(WATCH)
        video += shots[1:]
        while len(video) > 1:
            page.wait_for_timeout(1000)
        return page.evaluate("painted")


def measure(options):
    with tempfile.TemporaryDirectory() as folder:
        scene, data, sample = Path(folder) / "scene", Path(folder) / "data", Sample()
        sample.write_scene(scene)
        calibrate(data, scene, sample.places)
        shots, stills = film(sample, Path(folder), 20 if options.long else 4)
        painted = show(data, shots)
    waits = []
    for still, following in zip(stills, [*stills[1:], shots[-1]], strict=True):
        if result := next((at for at in painted if still.sent < at < following.sent), None):
            waits.append(1000 * (result - still.sent - SETTLED))
    median, slow = np.percentile(waits, [50, 95])
    yield Row(
        "From half a second of stillness to the result on the page, 95th percentile",
        "150 ms or less",
        f"{slow:.0f} ms; median {median:.0f} ms; {len(waits)} results from {len(stills)} still moments",
        slow <= 150,
    )
