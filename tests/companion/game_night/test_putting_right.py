"""The screens for corrections, the count-up, light play and what the camera is unsure of."""

from playwright.sync_api import expect

from tests.support import evening, staged
from tests.support.curse import setup
from tests.support.finger import Finger


def scores(page):
    return page.locator(".player strong")


def test_an_earlier_line_is_struck_and_the_count_up_is_part_of_the_match(page, table):
    finger = Finger(page)
    evening.start_curse(table, ["Ann", "Bo", "Cy"])
    for haul in (["gold"], [], []):
        evening.take_turn(table, *haul)
    evening.take_turn(table)
    table.act(
        {"type": "play_card", "figure": "blue", "card": {"move": 2, "embers": 1}}, {"type": "fall", "figure": "red"}
    )
    for haul in (["red"], [], []):
        evening.take_turn(table, *haul)
    page.goto(table.url)
    expect(scores(page)).to_have_text(["0", "1", "1"])
    for name in ("Change the story", "Ann is knocked over by Bo!", "It did not happen"):
        finger.tap(name)
    expect(page.get_by_role("dialog", name="Put right")).to_contain_text("Taken back")
    finger.tap("OK")
    expect(scores(page)).to_have_text(["1", "0", "1"])

    for name in ("Menu", "End this game now", "End it"):
        finger.tap(name)
    expect(page.locator("#last-word")).to_contain_text("Who is nearest the helipad?")
    expect(page.get_by_role("button", name="Who won?")).to_have_count(0)
    page.get_by_role("button", name="Bo: more blue").evaluate("(more) => [1, 2, 3].forEach(() => more.click())")
    expect(page.locator(".entry strong")).to_have_text(["1", "6", "1"])
    finger.tap("Other points for Cy")
    page.get_by_label("What for").fill("Bees")
    finger.tap("Dock them")
    page.reload()
    expect(page.locator(".entry strong")).to_have_text(["1", "6", "0"])
    finger.tap("Undo")
    expect(page.locator(".entry strong")).to_have_text(["1", "6", "1"])
    finger.tap("Who won?")
    finger.tap("Skip to the winner")
    link = page.get_by_role("link", name="Send to BG Stats")
    expect(link).to_have_attribute("href", table.ask(f"/api/history/{table.match['id']}")["bgstats"])


def test_an_earlier_move_is_given_another_end(page, table):
    finger = Finger(page)
    table.ask("/api/matches", {"game": "curse", "setup": setup()})
    table.act({"type": "play_card", "figure": "red", "card": {"move": 4}}, {"type": "move", "figure": "red", "to": "c"})
    table.act({"type": "end_turn"})
    page.goto(table.url)
    for name in ("Change the story", "A moves.", "It ended somewhere else"):
        finger.tap(name)
    finger.at(".sheet .space >> nth=15")
    finger.tap("OK")
    assert table.match["view"]["figures"]["red"]["space"] == "o"


def test_five_keep_only_the_score_and_their_names_outlast_a_change_of_game(page, table):
    finger, names = Finger(page), ["Ann", "Bo", "Cy", "Di", "Ed"]
    page.goto(f"{table.url}/new?game=tinderblox&light")
    finger.tap("5 players")
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Name of player {number}").fill(name)
    finger.tap("The Curse of Vul-Kar")
    expect(page.get_by_text("Youngest first")).to_be_visible()
    expect(page.get_by_text("Vul-Kar chooses")).to_have_count(0)  # there is no servo
    for name in ("Start", "Ready", "Ed: Red + Red", "Ann: Gold", "Ann knocks over Ed: Red"):
        finger.tap(name)
    expect(page.locator(".player h2")).to_have_text(names)
    expect(scores(page)).to_have_text(["2", "0", "0", "0", "1"])
    for name in ("The Hello-copter is back", "Bo: Aboard with 2 snapshots"):
        finger.tap(name)
    expect(scores(page).nth(1)).to_have_text("16")  # with the penny, which is all that the Maw holds


def test_what_the_camera_is_unsure_of_is_shown_and_each_answer_names_its_subject(page, table):
    finger, sent = Finger(page), []

    def note(route):
        sent.append((route.request.url.rpartition("/")[2], route.request.post_data_json))
        route.fulfill(json={})

    for path in ("guess", "card", "answer", "map-proposal"):
        page.route(f"**/api/{path}", note)
    evening.start_curse(table, ["Ann", "Bo", "Cy"])
    staged.open_page(page, table)
    options = [{"label": "That is right"}, {"label": "Gold"}]
    guesses = [{"number": 4, "text": "Bo probably took a red.", "figure": "blue", "scores": True, "options": options}]
    cards = [{"number": number, "text": f"Card {number}?", "kind": "action", "options": []} for number in (7, 8)]
    proposal = {"number": 2, "text": "Is there a space here?", "at": [9, 9], "step": 50}
    staged.show(
        page, table, True, guesses=guesses, cards_waiting=cards, map_proposal=proposal, question=staged.QUESTION
    )
    expect(page.locator(".player:has(.guessed) h2")).to_have_text("Bo")
    finger.tap("A bump")
    finger.tap("The next question")
    finger.tap("Add it to the map")
    for name in ("1 guess", "Gold", "Close", "2 new cards"):
        finger.tap(name)
    finger.tap("Teach it", ".card-question:has-text('Card 7')")
    staged.show(page, table, True, card_number=9)  # another card is laid meanwhile
    assert "number=7" in page.locator(".sheet img").get_attribute("src")
    finger.tap("Move 4")
    assert sent[:3] == [
        ("answer", {"question": 1, "option": 1}),
        ("map-proposal", {"number": 2, "accept": True}),
        ("guess", {"number": 4, "option": 1}),
    ]
    assert [(path, body["number"], body["card"]["move"]) for path, body in sent[3:]] == [("card", 7, 4)]

    page.evaluate("show({ ...shown, doubts: [{ about: 'Bo', figure: 'blue', why: 'Glare hides it.' }] })")
    finger.tap("Unsure of 1")
    expect(page.locator(".sheet")).to_contain_text("Bo: Glare hides it.")
    table.act({"type": "finish"})
    page.evaluate(
        "(state) => show(state)", (state := table.ask("/api/state")) | {"match": state["match"] | {"guesses": guesses}}
    )
    expect(page.locator(".counting")).to_contain_text("Bo probably took a red.")
