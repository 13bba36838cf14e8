"""Fireball Island 1986's page in Chromium, against the real server."""

from playwright.sync_api import expect

from tests.support.classic import setup
from tests.support.finger import Finger


def test_a_whole_game_by_tap(page, table):
    finger, banner = Finger(page), page.locator("#banner")
    page.goto(f"{table.url}/new")
    finger.tap("Fireball Island 1986")
    expect(page.get_by_text("Roll to see who goes first")).to_be_visible()
    for number, name in enumerate(["<b>One</b>", "Two", "Three"], 1):
        page.get_by_label(f"Name of player {number}").fill(name)
    finger.tap("Start")
    finger.tap("Ready")
    expect(banner.locator("h1")).to_have_text("<b>One</b>")
    for label in ("Dark space", "Token", "Jewel"):
        finger.tap(label, "[data-topic=move]")

    finger.tap("Aim Vul-Kar")
    dial = page.get_by_role("slider").bounding_box()
    page.touchscreen.tap(dial["x"] + 0.9 * dial["width"], dial["y"] + dial["height"] / 2)
    expect(page.locator("#aim")).to_contain_text("90°")
    finger.tap("A little clockwise")
    finger.tap("Done")
    assert table.match["view"]["aim"] == 93

    finger.tap("Talisman", "#cards")
    finger.tap("<b>One</b>", ".sheet")
    finger.tap("Cancel", "#cards")
    finger.tap("Three", ".sheet")
    finger.tap("Two", "[data-topic=fall]")
    for label in ("Plain space", "Dark space", "Bridge"):
        expect(banner.locator("h1")).to_have_text("Three")
        finger.tap(label, "[data-topic=move]")
    finger.tap("Steal jewel", "[data-topic=move]")
    expect(banner).to_contain_text("Two only stands up.")
    finger.tap("Fake Jewel", "#cards")
    finger.tap("Three", ".sheet")
    finger.tap("Trade Two's token for a full hand")
    expect(page.locator(".player").nth(1).get_by_role("img", name="4 of 4")).to_be_visible()
    finger.tap("Dock", "[data-topic=move]")
    expect(page.locator("#whole")).to_contain_text("Three escapes with the jewel!", timeout=60_000)


def test_a_whole_game_on_the_map(page, table):
    table.ask("/api/matches", {"game": "classic", "setup": setup(2)})
    table.act({"type": "begin"})
    finger = Finger(page)
    page.goto(table.url)
    expect(page.locator("[data-haul=f] path")).to_have_count(2)
    finger.space("f")
    finger.tap("Play a card")
    finger.tap("Ahead 4", ".sheet")
    finger.tap("A on B", ".sheet")
    expect(page.locator("[data-space]")).to_have_count(1)
    finger.space("d")
    finger.space("summit")
    finger.tap("B", "[data-topic=fall]")
    finger.tap("The rules, right now")
    expect(page.locator(".sheet")).to_contain_text("Where does B stand up?")
    finger.tap("Close")
    finger.at(".space:has-text('P') >> nth=1")
    assert table.match["view"]["figures"]["blue"]["space"] == "high"

    finger.tap("Fix")
    finger.tap("B has the jewel", ".sheet")
    expect(page.locator("#jewel")).to_contain_text("B")
    finger.tap("Undo")
    finger.space("k")
    finger.space("dock")
    expect(page.locator("#whole")).to_contain_text("A escapes with the jewel!", timeout=60_000)


def test_a_corrected_pit_is_remembered_in_the_next_game(station):
    station.session.start("classic", setup(), with_map=False)
    station.session.play.act([{"type": "fireball"}, {"type": "fall", "figure": "blue", "to": "high"}])
    station.session.start("classic", setup(2), with_map=False)
    station.session.play.act([{"type": "fireball"}, {"type": "fall", "figure": "red"}])
    assert station.session.play.match.state.figures["red"].space == "high"
