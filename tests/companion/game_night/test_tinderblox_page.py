"""Tinderblox's page in Chromium, against the real server."""

from playwright.sync_api import expect

from tests.support.finger import Finger
from tests.support.tinderblox import setup


def test_a_game_by_tap_to_best_camper(page, table):
    finger = Finger(page)
    page.goto(f"{table.url}/new")
    finger.tap("Tinderblox")
    page.get_by_label("Player 2 is left-handed").check()
    for name in ("Start", "Ready", "Card", "Card", "Enter this card", "log", "red", "Switch hands", "Done"):
        finger.tap(name)
    expect(page.locator("#banner")).to_contain_text("Use your right hand!")
    finger.tap("Storm card")
    expect(page.locator("#banner")).to_contain_text("Player 3Add a rain cube.")
    finger.tap("Player 3 dropped something")
    finger.tap("That was no fall")
    expect(page.locator(".player.out")).to_have_count(0)
    for name in ("Log, red, switch hands", "Player 1 dropped something", "Card", "Card"):
        finger.tap(name)
    expect(page.locator("[data-gauge='Cards left'] b")).to_have_text("25")
    finger.tap("Player 3 dropped something")
    expect(page.locator(".verdict")).to_have_text("Player 2 is the Best Camper!")
    expect(page.locator(".scoreboard li > b")).to_have_text(["Player 2", "Player 3", "Player 1"])


def test_the_camera_referees_the_practice_campfire_to_best_camper(page, table):
    finger = Finger(page)
    table.ask("/api/practice", {"game": "tinderblox"})
    table.ask("/api/matches", {"game": "tinderblox", "setup": setup(2)})
    page.goto(table.url)
    finger.tap("Move the pieces myself")
    finger.tap("Log")
    expect(page.locator("#banner")).to_contain_text("Add a log.")
    expect(page.get_by_alt_text("The card, as the camera saw it")).not_to_have_js_property("naturalWidth", 0)
    finger.tap("Build it")
    expect(page.locator("#banner")).to_contain_text("Pass the tweezers to B.")
    close_up = "() => [...picture.querySelectorAll('img')].some((image) => image.width > picture.clientWidth)"
    page.wait_for_function(close_up)
    finger.tap("Red")
    expect(page.locator("#banner h1")).to_have_text("B")
    finger.tap("Topple the fire")
    expect(page.locator(".verdict")).to_have_text("A is the Best Camper!")
    expect(page.get_by_alt_text("The fall")).to_have_js_property("naturalWidth", 1520)
    finger.tap("Watch it again")
    expect(page.locator(".sheet")).to_contain_text("B is out")


def test_the_tallest_fire_is_the_tables_record(client):
    for height in (80, 45):
        client.post("/api/matches", json={"game": "tinderblox", "setup": setup()})
        actions = [{"type": "measure", "height_mm": height}, {"type": "finish"}]
        state = client.post("/api/actions", json={"revision": 0, "actions": actions}).json
    assert state["table"]["tallest_fire_mm"] == 80
