"""Makes the README's moving picture, docs/images/fall.webp: python -m tests.moving_picture

A marble knocks a figure over on the practice table, and the real camera code, referee and replay take it from there.
The page is then shown what they made of it a frame at a time, so that a slow machine gives the same picture.
"""

import base64
import io
import logging
import shutil
import tempfile
import threading
from bisect import bisect
from contextlib import closing
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from companion.app.station import Station
from companion.web.app import make_app
from tests.conftest import FLAGS
from tests.support import evening, staged
from tests.support.running import HOST
from tests.waiting import until

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "fall.webp"
TICK = 100  # milliseconds for each frame
PATIENCE = 600
HELD = {"red": ["gold", "gold"], "blue": ["gold", "gold", "gold"], "yellow": ["red", "red", "blue"]}
PLACES = {"red": "shore13", "blue": "shore24", "yellow": "shore31"}

SHOW_FRAME = """async (jpeg) => {
    const image = document.querySelector("#picture img");
    image.src = `data:image/jpeg;base64,${jpeg}`;
    await image.decode();
}"""
ANIMATE = "(time) => document.getAnimations().forEach((each) => { each.pause(); each.currentTime = time; })"
SEEK = """(time) => new Promise((resolve) => {
    const video = document.querySelector("#moment video");
    Object.assign(video, { onseeked: resolve, ontimeupdate: null, currentTime: time });
})"""


def play_a_fall(station, app):
    """Gives the state before the fall, the camera's frames up to it, and the state once its replay is kept."""
    app.ask("/api/practice", {"game": "curse"})
    app.act(
        {"type": "begin"},
        *({"type": "place", "figure": colour, "space": space} for colour, space in PLACES.items()),
        *({"type": "give", "item": item, "giver": "island", "taker": who} for who in HELD for item in HELD[who]),
    )
    card = {"type": "play_card", "figure": "red", "card": {"move": 4, "embers": 1}}
    app.act(card, {"type": "move", "figure": "red", "to": "shore9"})
    app.ask("/api/practice", {"game": "curse"})  # lays the table out as the match stands
    until(lambda: station.session.play.referee.seen, PATIENCE)
    before, game, frames = app.ask("/api/state"), station.bridge.practice.game, []
    photograph = game.photograph

    def keeping(seconds):
        frames.append((photograph(seconds), game.table.figures["blue"].lying is not None))
        return frames[-1][0]

    game.photograph = keeping
    app.ask("/api/practice/deeds", {"type": "topple", "figure": "blue"})
    until(lambda: station.media.replays_of(before["match"]["id"]), PATIENCE)
    after = app.ask("/api/state")
    station.bridge.practice.close()  # the filming has the processor to itself
    fell = [down for _, down in frames].index(True)
    return before, [jpeg for jpeg, _ in frames[max(0, fell - 12) : fell + 4]], after


def film(page, app, before, frames, after):
    """Yields how long to show what is on the screen."""

    def show(state, **in_match):
        # The buttons for moving the pieces by hand fold away while the table plays itself.
        shown = state | {"match": state["match"] | in_match, "practice": state["practice"] | {"autoplay": True}}
        page.evaluate("(state) => show(state)", shown)

    page.add_init_script("HTMLMediaElement.prototype.play = async () => {}")
    page.route("**/api/camera.jpg", lambda route: route.abort())
    page.clock.install()
    staged.open_page(page, app)
    show(before)
    page.locator("#marks g").first.wait_for()
    page.evaluate("document.fonts.ready")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    for index, jpeg in enumerate(frames):
        page.evaluate(SHOW_FRAME, base64.b64encode(jpeg).decode())
        yield TICK if index else 1200
    show(after)
    for time in range(TICK, 1500, TICK):
        page.evaluate(ANIMATE, time)
        yield TICK
    yield 700
    page.clock.run_for(2000)
    page.wait_for_function("() => document.querySelector('#moment video')?.style.transform")
    page.evaluate(ANIMATE, 2000)
    replay = app.ask(f"/api/replays/{after['match']['replays'][-1]['id']}")
    hit = bisect(replay["times"], replay["moment"])
    for time in replay["times"][max(0, hit - 10) : hit + 4]:
        page.evaluate(SEEK, time + 0.01)
        yield 200
    page.keyboard.press("Escape")
    page.evaluate(ANIMATE, 2000)
    yield 3000


def main():
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    with tempfile.TemporaryDirectory() as data, closing(Station(Path(data))) as station:
        served = make_app(station)
        app = evening.Asking(served.test_client())
        played = play_a_fall(station, app)
        server = make_server("127.0.0.1", 0, served, threaded=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        app.url = f"http://{HOST}:{server.server_port}"
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
            page = browser.new_page(viewport=staged.SIZES["tablet"], device_scale_factor=0.75, has_touch=True)
            page.set_default_timeout(PATIENCE * 1000)
            shots = [(lasts, page.screenshot(type="jpeg", quality=92)) for lasts in film(page, app, *played)]
        server.shutdown()
    first, *rest = (Image.open(io.BytesIO(shot)) for _, shot in shots)
    first.save(PICTURE, save_all=True, append_images=rest, duration=[lasts for lasts, _ in shots], quality=55, loop=0)
    print(f"Wrote {PICTURE}: {len(shots)} frames, {PICTURE.stat().st_size // 1024} kB")


if __name__ == "__main__":
    main()
