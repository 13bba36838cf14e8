"""Cards that nobody taught, on a pile that nobody marked: the real eye, and a finger in Chromium."""

import time

from playwright.sync_api import expect

from companion.web.app import make_app
from tests.companion.app.test_piles import DASH, QUAKE, RUN, night
from tests.support.finger import Finger
from tests.waiting import until

__all__ = ["night"]


def test_a_deck_is_dealt_and_named_and_then_its_pile_is_proposed_in_play(night, page, serve):
    station, rig, drawn = night
    url, finger, play = serve(make_app(station)), Finger(page), station.session.play
    page.emulate_media(reduced_motion="reduce")

    def watch(done):
        jpeg = rig.table.photograph()
        until(lambda: station.eye.feed(jpeg) or time.sleep(0.1) or done())

    def lay(place, face, done):
        rested = time.monotonic() + 1
        watch(lambda: station.eye.status.activity == "still" and time.monotonic() > rested)
        drawn.drop(place, face)
        watch(done)

    page.goto(f"{url}/deck?game=curse")
    finger.tap("Deal a deck under the camera")
    until(lambda: station.setting_up.reason)
    lay("discard", RUN, lambda: page.locator(".guess").count() == 1)
    lay("discard", DASH, lambda: page.locator(".guess").count() == 2)
    finger.on(page.get_by_role("button", name="Name it").first)
    finger.tap("Move 4")
    expect(page.locator(".deck h3")).to_have_text(["A new card", "Move 4"])
    finger.tap("Name it")
    page.get_by_label("Its name").fill("Map")
    finger.tap("Done")
    expect(page.locator(".deck h3")).to_have_text(["Move 4", "Map"])
    finger.tap("Done dealing")
    until(lambda: not (station.setting_up.reason or station.session.deck("curse").dealing))
    assert play.card_number == 0
    finger.tap("Deal a deck under the camera")
    until(lambda: station.setting_up.reason)
    station.setting_up.end()  # from another device
    expect(page.locator("#toast")).to_contain_text("dealing has ended")
    until(lambda: not station.session.deck("curse").dealing)

    finger.on(page.get_by_role("link", name="Back to the game"))
    lay("discard", RUN, lambda: station.bridge.piles.view())
    expect(page.locator("#question")).to_contain_text("Which pile is it?")
    until(lambda: page.evaluate("document.querySelector('#question img').naturalWidth"))
    finger.tap("Discard pile", "#question")
    assert (play.last_card.name, set(station.camera.table.places.outlines)) == ("action:Move 4", {"discard"})
    lay("tracker", QUAKE, lambda: station.bridge.piles.view())
    finger.tap("No", "#question")
    expect(page.locator("#question")).not_to_contain_text("Which pile")
    assert play.card_number == 1


def test_a_deck_cannot_be_dealt_at_the_practice_table(client):
    client.post("/api/practice", json={"game": "curse"})
    assert "practice table" in client.post("/api/decks/curse/dealing", json={"on": True}).json["error"]
