"""Taps a page as a player does, and counts the taps."""

from playwright.sync_api import expect


class Finger:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, name, within="body"):
        self.on(self.page.locator(within).get_by_role("button", name=name, exact=True))

    def on(self, target):
        self.taps += 1
        target.wait_for()
        self.skip_moment()
        target.tap()
        expect(self.page.locator("body")).not_to_have_attribute("aria-busy", "true")

    def skip_moment(self):
        """It would go by itself after some seconds, so this is no tap."""
        if self.page.locator("#moment").count():
            self.page.keyboard.press("Escape")

    def space(self, name):
        self.at(f"[data-space={name}]")

    def at(self, selector):
        self.taps += 1
        self.skip_moment()
        expect(self.page.locator(".shield")).to_have_count(0)
        self.page.touchscreen.tap(*middle(self.page, selector))
        expect(self.page.locator("body")).not_to_have_attribute("aria-busy", "true")

    def drag(self, start, end):
        """With touch events, which a page that does not claim them loses to scrolling."""
        expect(self.page.locator(".shield")).to_have_count(0)
        (x, y), (to_x, to_y) = middle(self.page, start), middle(self.page, end)
        touch = self.page.context.new_cdp_session(self.page)
        for kind, share in (("touchStart", 0), ("touchMove", 0.3), ("touchMove", 0.7), ("touchMove", 1)):
            point = {"x": x + share * (to_x - x), "y": y + share * (to_y - y)}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def middle(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
