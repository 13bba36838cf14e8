"""The Curse of Vul-Kar's page in Chromium, against the real server."""

import itertools

from playwright.sync_api import expect

from tests.support.curse import setup
from tests.support.finger import Finger
from tests.support.running import Running


def test_a_whole_game_by_tap(page, app, record_property):
    finger, names = Finger(page), ["<b>One</b>", "Two", "Three"]
    page.emulate_media(reduced_motion="reduce")
    page.goto(app.url)
    finger.on(page.get_by_role("link", name="Play by tap"))
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Name of player {number}").fill(name)
    finger.tap("Start")
    finger.tap("Ready")
    expect(page.locator("#banner h1")).to_have_text("<b>One</b>")

    cards = {"Move 5": None, "Move 6, rotate": "Rotate", "Move 4, Cataclysm": "Cataclysm"}
    kinds = itertools.cycle(["Red", "Blue", "Gold", "Red"])
    for turn, (card, symbol) in enumerate(itertools.cycle(cards.items()), 1):
        if turn <= len(cards):
            finger.tap("New card")
            if symbol:
                finger.tap(symbol, ".sheet")
            finger.tap(card[:6], ".sheet")
        else:
            finger.tap(card, "#cards")
        if turn % 2:
            finger.tap(next(kinds), "[data-topic=pickup]")
        if turn == 4:
            finger.tap("Heart")
        if turn == 7:
            finger.tap("Pick its colour")
            finger.tap("green", ".sheet")
        if turn in (2, 8):
            finger.tap("Clockwise")
        if turn == 9:
            finger.tap("<b>One</b>", "[data-topic=fall]")
            finger.tap("Red", "[data-topic=debt]")
        if turn == 19:
            expect(page.locator(".countdown")).to_have_text("Leaves in 6 turns")
            expect(page.locator("#scar [role=img]")).to_have_attribute("aria-label", "4 of 4")
            finger.tap("Climbs aboard")
        if turn == 24:
            break
        if turn == 18:
            expect(page.locator("#facing")).to_contain_text("Turn Vul-Kar to 2 notches")
    finger.tap("End of game")
    expect(page.locator(".entry strong")).to_have_text(["21", "5", "8"])
    finger.tap("Who won?")
    expect(page.locator(".verdict")).to_have_text("<b>One</b> wins!")
    record_property("taps", finger.taps)
    assert finger.taps <= 2.5 * turn


def test_moves_on_the_map_rule_notes_corrections_and_undo_reach_every_page(page, table, browser):
    table.ask("/api/matches", {"game": "curse", "setup": setup()})
    table.act({"type": "play_card", "figure": "red", "card": {"move": 4}})
    finger, other = Finger(page), browser.new_context().new_page()
    other.goto(table.url)
    page.goto(table.url)
    expect(page.locator("[data-space]")).to_have_count(2)
    trails = page.locator("#map > svg").element_handle()
    finger.space("c")
    expect(other.get_by_role("img", name="green snapshot")).to_be_visible()
    assert trails.evaluate("node => node.isConnected"), "a move draws only the marks again"
    finger.tap("Undo")
    expect(other.get_by_role("img", name="green snapshot")).to_have_count(0)
    finger.tap("Redo")

    finger.at(".space >> nth=5")
    expect(page.locator(".sheet")).to_contain_text("cannot get there in a move of 4")
    finger.tap("Accept anyway")
    expect(other.locator(".player strong").first).to_have_text("7")

    finger.tap("Fix")
    finger.tap("heart from A")
    finger.tap("B", ".sheet")
    expect(other.locator(".player strong")).to_have_text(["0", "7", "0"])
    other.context.close()


def test_just_score_it(page, table):
    finger = Finger(page)
    page.goto(f"{table.url}/score")
    for _ in range(4):
        finger.tap("Player 2: more gold")
    finger.tap("Penny", ".entry >> nth=1")
    finger.tap("Heart", ".entry >> nth=0")
    expect(page.locator(".entry strong")).to_have_text(["7", "16"])
    finger.tap("Who won?")
    expect(page.locator(".verdict")).to_have_text("Player 2 wins!")


def test_a_page_says_when_the_server_is_gone_and_catches_up_when_it_is_back(page, tmp_path):
    with Running(tmp_path) as first:
        page.goto(first.url)
        expect(page.get_by_text("No camera was found")).to_be_visible()
    expect(page.locator("#offline")).to_be_visible()
    with Running(tmp_path, "--port", first.port) as second:
        second.ask("/api/matches", {"game": "curse", "setup": setup()})
        expect(page.get_by_text("Set up The Curse of Vul-Kar")).to_be_visible()


def test_a_person_plays_on_the_practice_table_and_then_lets_it_play_itself(page, table):
    finger = Finger(page)
    page.goto(table.url)
    finger.tap("Practice table")
    finger.tap("The Curse of Vul-Kar")
    finger.tap("Move the pieces myself")
    expect(page.locator(".badge")).to_have_text("Practice")
    finger.tap("Move 5, ember")
    expect(page.locator("#banner")).to_contain_text("Move 5")

    handles = page.locator(".handle").evaluate_all("(all) => all.map((each) => each.getBoundingClientRect().width)")
    assert min(handles) >= 44
    finger.drag("[data-grab=red]", "[data-space=shore3]")
    expect(page.locator("#story")).to_contain_text("Red moves.")
    assert table.match["view"]["figures"]["red"]["space"] == "shore3"
    finger.at("[data-token=slab3]")
    expect(page.locator(".player strong").first).to_have_text("1")
    finger.at("[data-grab=red]")
    expect(page.locator("#story")).to_contain_text("knocked over by their own marble")

    finger.tap("Let it play")
    expect(page.locator("#banner h1")).to_have_text("Yellow", timeout=120_000)
    assert table.match["view"]["figures"]["blue"]["space"]
