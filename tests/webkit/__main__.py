"""`make test-webkit`: pairs, calibrates and plays in WebKit, on the real server with a drawn table as its camera."""

import tempfile
from contextlib import closing
from pathlib import Path

import click
from PIL import ImageGrab

from companion.practice.island import layout
from companion.practice.island.table import Piece, PracticeTable
from tests.companion.web.calibrate.rig import STANDING
from tests.hardware.cameras.phone import Phone
from tests.support import evening
from tests.support.running import Running
from tests.waiting import until
from tests.webkit.browser import Browser, give_the_app_a_name

PAGES = {
    "/history": "games",
    "/doctor": "Board: ",
    "/devices": "this one",
    "/network": "service",
    "/vulkar": "Vul-Kar",
}
FITS = "return document.documentElement.scrollWidth <= innerWidth"
PICTURES_LOAD = "return [...document.images].every((each) => each.naturalWidth || !each.getClientRects().length)"


class Evening:
    def __init__(self, browser, app, phone, pictures):
        self.browser, self.app, self.phone, self.pictures = browser, app, phone, pictures
        self.table = PracticeTable()

    def film(self):
        """As many webcams send it, without Huffman tables."""
        whole = self.table.photograph()
        self.phone.picture = whole[: whole.index(b"\xff\xc4")] + whole[whole.index(b"\xff\xda") :]
        return whole

    def show(self):
        whole = self.film()
        until(lambda: self.app.fetch("/api/calibration/preview.jpg") == whole)

    def look(self, name):
        self.browser.until(PICTURES_LOAD)
        self.browser.until(FITS)
        self.photograph(name)

    def photograph(self, name):
        if self.pictures:
            ImageGrab.grab().save(self.pictures / f"{name}.png")  # WebDriver's own screenshot hangs without a GPU

    def pair(self):
        self.browser.open(self.app.url)
        assert not self.browser.driver.execute_script("return isSecureContext")
        self.browser.type("#code", self.app.pair_url.partition("code=")[2])
        self.browser.press("Pair")
        self.browser.shows("The Curse of Vul-Kar")
        self.look("first-page")

    def calibrate(self):
        browser = self.browser
        self.film()
        browser.open(f"{self.app.url}/calibrate?game=curse#camera")
        browser.press("Enter an address")
        browser.type("form input", self.phone.url)
        browser.press("Use it")
        browser.shows("is in use")
        browser.until("return document.querySelector('.surface img')?.naturalWidth === 1280")
        self.look("camera")
        browser.press("Next")
        browser.press("Take the photo")
        browser.shows("corners")
        for corner in () if self.app.ask("/api/calibration/draft")["outline"] else layout.OUTLINE:
            browser.tap(corner)
        self.look("board")
        browser.press("Next")
        for colour, space in STANDING.items():
            self.table.stand(colour, space)
        self.show()
        browser.press("Take the photo")
        browser.shows("Are these the figures")
        self.look("figures")
        browser.press("Next")
        browser.press("Play with no map")
        browser.shows(r"blue\s+standing")
        self.look("try-it")

    def play(self):
        browser = self.browser
        browser.press("Play The Curse")
        self.table.figures.clear()
        self.show()
        browser.press("Start")
        browser.press("Ready")
        browser.shows("Watching")
        browser.press("New card")
        browser.press("Move 5")
        browser.shows("plays Move 5")
        self.look("game")
        revision = self.app.match["revision"]
        first = self.app.match["view"]["turn"]["card_player"]
        self.table.stand(first, "shore4")
        self.show()
        until(lambda: self.app.match["revision"] > revision)
        self.table.figures[first] = Piece(self.table.figures[first].at, lying=100)
        self.show()
        browser.shows("knocked over|fell")
        self.look("fall")
        evening.finish_curse(self.app)
        browser.shows("wins|share")
        self.look("ending")

    def visit(self):
        for path, words in PAGES.items():
            self.browser.open(self.app.url + path)
            self.browser.shows(words)
            self.look(path[1:])


@click.command()
@click.option("--pictures", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Screenshots go here.")
def main(pictures):
    give_the_app_a_name()
    with (
        tempfile.TemporaryDirectory() as folder,
        Phone(b"") as phone,
        Running(Path(folder)) as app,
        closing(Browser()) as browser,
    ):
        night = Evening(browser, app, phone, pictures)
        for step in (night.pair, night.calibrate, night.play, night.visit):
            try:
                step()
            finally:
                night.photograph(f"after-{step.__name__}")
            assert not browser.errors, browser.errors
            click.echo(f"{step.__name__}: done in WebKit {browser.driver.capabilities['browserVersion']}")


main()
