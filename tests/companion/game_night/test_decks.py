import base64
import json

import numpy as np
import pytest
from playwright.sync_api import expect

from companion.catalog import find_game
from companion.storage.deck import Deck
from tests.support.curse import setup
from tests.support.finger import Finger
from vision.images import encode

PHOTO = encode(np.full((40, 40, 3), 90, np.uint8))
HIKE = {"kind": "action", "card": {"move": 6}, "photos": [base64.b64encode(PHOTO).decode()]}


def deck_file(*cards, **fields):
    return json.dumps({"version": 1, "game": "curse", "cards": cards} | fields)


def bring(client, text):
    return client.post("/api/decks/curse/file", data=text, content_type="application/json")


def names(client):
    return [card["name"] for card in client.get("/api/decks/curse").json["cards"]]


def test_tapped_cards_are_remembered_across_a_restart(client, tmp_path):
    client.post("/api/matches", json={"game": "curse", "setup": setup()})
    card = {"type": "play_card", "figure": "red", "card": {"move": 4, "embers": 1}}
    souvenir = {"type": "play_souvenir", "figure": "blue", "name": "Compass"}
    client.post("/api/actions", json={"revision": 0, "actions": [card, souvenir]})
    stored = Deck(find_game("curse"), tmp_path / "data/decks/curse.json")
    assert [known["name"] for known in stored.view()] == ["Move 4, ember", "Compass"]


def test_an_edited_card_keeps_its_photo_through_export_and_import(client):
    bring(client, deck_file(HIKE))
    client.post("/api/decks/curse", json={"key": "action:Move 6", "kind": "action", "card": {"move": 9}})
    exported = client.get("/api/decks/curse/file").data
    client.post("/api/decks/curse/forget", json={"key": "action:Move 9"})
    assert names(client) == []
    bring(client, b"\xef\xbb\xbf" + exported.replace(b"\n", b"\r\n"))
    assert client.get("/api/decks/curse/photo.jpg?key=action:Move 9").data == PHOTO


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[1,", "not JSON"),
        (deck_file(version=2), "version"),
        (deck_file(game="tinderblox"), 'for the game "tinderblox"'),
        (deck_file({"kind": "action", "card": {"move": 2}}, {"kind": "action", "card": {"move": 99}}), "cards[1]"),
        (deck_file({"kind": "joker"}), 'no "joker" cards'),
        (deck_file(HIKE | {"photos": ["bm90IGEgcGhvdG8="]}), "not a readable image"),
    ],
)
def test_a_bad_deck_file_is_named_and_changes_nothing(client, text, cause):
    bring(client, deck_file(HIKE))
    answer = bring(client, text)
    assert (answer.status_code, cause in answer.json["error"], names(client)) == (400, True, ["Move 6"]), answer.json


def test_the_deck_page(page, table, tmp_path):
    finger = Finger(page)
    (tmp_path / "deck.json").write_text(deck_file(HIKE, {"kind": "souvenir", "card": {"title": "<i>Map</i>"}}))
    page.goto(f"{table.url}/deck")
    page.locator("input[type=file]").set_input_files(tmp_path / "deck.json")
    expect(page.locator(".deck h3")).to_have_text(["Move 6", "<i>Map</i>"])
    expect(page.locator("#toast")).to_have_text("Imported deck.json: 2 new cards, 2 in all.")
    finger.tap("Change Move 6")
    finger.tap("Ember")
    finger.tap("Move 3")
    expect(page.locator(".deck h3").first).to_have_text("Move 3, ember")
    finger.tap("Forget <i>Map</i>")
    finger.tap("Forget it")
    expect(page.locator(".deck h3")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").tap()
    (card,) = json.loads(download.value.path().read_text())["cards"]
    assert (card["card"]["move"], card["photos"]) == (3, HIKE["photos"])


def test_a_card_that_was_worked_out_is_confirmed_with_a_tap(page, table):
    finger, card = Finger(page), {"move": 4, "embers": 1}
    unnamed = [{"key": "look:1", "kind": "action", "card": card, "name": "Move 4, ember", "why": "A marble followed."}]
    deck = {"cards": [], "unnamed": unnamed, "dealing": False}
    page.route("**/api/decks/curse", lambda route: route.fulfill(json=deck))
    page.goto(f"{table.url}/deck")
    expect(page.locator(".guess")).to_contain_text("A marble followed.")
    with page.expect_request(lambda request: request.method == "POST") as sent:
        finger.tap("That is right")
    assert sent.value.post_data_json == {"key": "look:1", "kind": "action", "card": card}
    finger.tap("Deal a deck under the camera")
    expect(page.locator("#toast")).to_contain_text("Calibrate it first")
