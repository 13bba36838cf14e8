"""Taps a page as a player does, and counts the taps."""

from playwright.sync_api import expect


class Finger:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, name, within="body"):
        self.on(self.page.locator(within).get_by_role("button", name=name, exact=True))

    def on(self, target):
        self.taps += 1
        target.tap()
        expect(self.page.locator("body")).not_to_have_attribute("aria-busy", "true")

    def space(self, name):
        self.at(f"[data-space={name}]")

    def at(self, selector):
        self.taps += 1
        expect(self.page.locator(".shield")).to_have_count(0)
        self.page.touchscreen.tap(*middle(self.page, selector))
        expect(self.page.locator("body")).not_to_have_attribute("aria-busy", "true")


def middle(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
