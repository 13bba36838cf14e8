"""Touches the calibration page as a person does, and counts the gestures."""

import numpy as np
from playwright.sync_api import expect

SMALL_OR_ASTRAY = """() => [...document.querySelectorAll("button, a")].filter((target) => {
  const box = target.getBoundingClientRect();
  return box.width && (box.width < 44 || box.height < 44 || box.right > innerWidth);
}).map((target) => target.textContent)"""
_WHERE = """image => {
  const box = image.getBoundingClientRect();
  return [box.left, box.top, box.width / parseFloat(image.style.width)];
}"""


class Fingers:
    def __init__(self, page, address):
        self.page, self.address, self.gestures = page, address, 0
        self._screen = page.context.new_cdp_session(page)

    def open(self, step=""):
        self.page.goto(f"{self.address}/calibrate{step}")

    def expect_heading(self, words):
        expect(self.page.get_by_role("heading", name=words)).to_be_visible(timeout=120_000)

    def press(self, name):
        self.gestures += 1
        self.page.get_by_role("button", name=name, exact=True).last.tap()

    def on_screen(self, points, stage=0):
        """Where points of a picture are on the screen."""
        expect(self.page.locator("#busy")).to_be_hidden()
        expect(self.page.locator(".shield")).to_have_count(0)  # or the touch would be the second of a double tap
        left, top, scale = self.page.locator(".surface img").nth(stage).evaluate(_WHERE)
        return (np.array(points, float) * scale + (left, top)).tolist()

    def _touch(self, frames):
        self.gestures += 1
        for index, places in enumerate([*frames, []]):
            kind = "touchEnd" if not places else "touchMove" if index else "touchStart"
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
            self._screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def tap(self, at, stage=0):
        self._touch([self.on_screen([at], stage)])

    def drag(self, points):
        self._touch([[place] for place in self.on_screen(points)])

    def pinch(self, at, zoom):
        [(x, y)] = self.on_screen([at])
        self._touch([[(x - apart, y), (x + apart, y)] for apart in np.linspace(40, 40 * zoom, 4).tolist()])

    def follow(self, link):
        self.gestures += 1
        self.page.get_by_role("link", name=link).last.tap()
