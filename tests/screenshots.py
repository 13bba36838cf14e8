"""Takes the manual's pictures of the running app: python -m tests.screenshots [NAME ...]"""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.conftest import FLAGS
from tests.support.running import Running

IMAGES = Path(__file__).parents[1] / "docs" / "images"
TABLET = {"width": 1180, "height": 820}


def practice(game, turns):
    """The practice table plays itself until a turn is under way."""

    def stage(page, app):
        app.ask("/api/practice", {"game": game})
        app.ask("/api/practice/autoplay", {"on": True})
        page.goto(app.url)
        while app.match["view"]["turn"]["number"] < turns or not app.match["view"]["turn"]["card"]:
            page.wait_for_timeout(250)
        page.locator(".camera[data-doing=still]").wait_for(timeout=120_000)

    return stage


STAGES = {"curse": practice("curse", 11)}


def main(names):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        for name in names:
            with tempfile.TemporaryDirectory() as data, Running(Path(data)) as app:
                page = browser.new_page(viewport=TABLET, has_touch=True)
                STAGES[name](page, app)
                page.screenshot(path=IMAGES / f"{name}.jpg", quality=72)
                page.close()


if __name__ == "__main__":
    main(sys.argv[1:] or STAGES)
