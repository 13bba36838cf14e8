"""Race to Adventure's page in Chromium, against the real server."""

from playwright.sync_api import expect

from tests.support.finger import Finger
from tests.support.race import setup


def test_a_whole_game_by_tap(page, table):
    finger = Finger(page)
    page.goto(f"{table.url}/new?game=race")
    for name in ("2 players", "Start", "Ready"):
        finger.tap(name)
    for sign, move in (("Earthquake", "Move 5"), ("Ember", "Move 4")):
        finger.tap("New card")
        finger.tap(sign, ".sheet")
        finger.tap(move, ".sheet")
        finger.tap("Treasure", "[data-topic=pickup]")
        finger.tap("Gold", "[data-topic=pickup]")
        if sign == "Earthquake":
            finger.tap("3 clockwise")
            expect(page.locator("#facing")).to_contain_text("3 notches")
    finger.tap("Red", "[data-topic=fall]")
    expect(page.locator("[data-topic=debt]")).to_contain_text("Blue takes from Red")
    finger.tap("Gold", "[data-topic=debt]")
    expect(page.locator(".player strong")).to_have_text(["1", "5"])
    expect(page.locator("#gold [role=img]")).to_have_attribute("aria-label", "2 of 3")
    finger.tap("The rules, right now")
    expect(page.locator(".sheet h3").first).to_have_text("Where does Red stand up?")
    finger.tap("Close")

    finger.tap("Move 4, ember", "#cards")
    finger.tap("Heart")
    finger.tap("Move 5, Earthquake", "#cards")
    finger.tap("Gold", "[data-topic=pickup]")
    expect(page.locator(".countdown")).to_have_text("Race home!")
    finger.tap("Move 4, ember", "#cards")
    finger.tap("At the helipad!")
    expect(page.locator(".entry strong")).to_have_text(["11", "7"])
    finger.tap("Who won?")
    expect(page.locator(".verdict")).to_have_text("Red wins!")


def test_the_map_lights_each_end_with_what_it_collects(page, table):
    table.ask("/api/matches", {"game": "race", "setup": setup()})
    table.act({"type": "play_card", "figure": "red", "card": {"move": 5}})
    finger = Finger(page)
    page.goto(table.url)
    expect(page.locator("[data-haul=e] path")).to_have_count(3)
    expect(page.locator("[data-haul=m] path")).to_have_count(0)
    finger.space("e")
    finger.tap("Fix")
    finger.tap("gold from the island")
    finger.tap("B", ".sheet")
    expect(page.locator(".player strong")).to_have_text(["6", "2", "0"])


def test_just_score_it(page, table):
    finger = Finger(page)
    page.goto(f"{table.url}/score")
    finger.tap("Race to Adventure")
    for _ in range(3):
        finger.tap("Player 1: more gold")
    finger.tap("Heart", ".entry >> nth=1")
    finger.tap("Who won?")
    expect(page.locator(".verdict")).to_have_text("Player 2 wins!")
    expect(page.locator(".sheet")).to_contain_text("Level on points")
