"""Events, amendments and the link to BG Stats, over HTTP."""

import json
import re
from urllib.parse import unquote

import pytest

from tests.support import evening


@pytest.fixture
def app(client):
    return evening.Asking(client)


def test_a_line_is_picked_put_right_and_undone(app, client):
    evening.start_curse(app, ["Ann", "Bo", "Cy"])
    for haul in (["red"], ["gold"], []):
        evening.take_turn(app, *haul)
    story = app.ask("/api/story")
    taken = next(event for event in story["events"] if event["type"] == "treasure_taken")
    offered = app.ask(f"/api/story/{taken['id']}")
    labels = [option["label"] for option in offered["options"]]
    assert labels == ["It did not happen", "Blue", "Gold", "It was Bo", "It was Cy"]

    asked = {"revision": offered["revision"], "event": taken["id"]}
    answer = app.ask("/api/amend", asked | {"option": labels.index("It was Bo")})
    assert answer["amended"] == {
        "taken_back": ["Ann takes a red treasure."],
        "added": ["Moved a red treasure from the island to Bo."],
        "left": [],
    }
    assert [player["score"] for player in answer["match"]["standing"]["players"]] == [0, 2, 0]
    assert [event["type"] for event in app.ask(f"/api/story?since={story['revision']}")["events"]] == [
        "item_moved",
        "amended",
    ]
    assert client.post("/api/amend", json=asked | {"option": 0}).status_code == 409
    app.ask("/api/undo", {"revision": answer["match"]["revision"]})
    assert app.ask("/api/story")["events"] == story["events"]


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"event": "9.9", "option": 0}, "no longer part of the story"),
        ({"option": 99}, "not one of the choices"),
        ({"option": -1}, "not one of the choices"),
        ({}, "Say what happened instead"),
        ({"card": {"move": 99}}, "The move must be 20 or less."),
        ({"actions": [{"type": "fly"}]}, "“fly” is nothing that can be done in this game."),
        ({"actions": [{"type": ["fly"]}]}, "is nothing that can be done in this game."),
    ],
)
def test_a_bad_amendment_is_refused_in_words_and_changes_nothing(app, client, asked, why):
    evening.start_curse(app, ["Ann", "Bo", "Cy"])
    evening.take_turn(app)
    story = app.ask("/api/story")
    answer = client.post("/api/amend", json={"revision": story["revision"], "event": story["events"][-1]["id"]} | asked)
    assert (answer.status_code, why in answer.json["error"], app.ask("/api/story")) == (400, True, story)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"players": [{"name": " ", "figures": ["red"]}] * 2}, "Player 1's name cannot be left empty. Player 2's name"),
        ({"players": [{"name": "A", "figures": ["red"]}]}, "The number of players must be at least 2."),
        ({"house": {"action_cards": 500}}, "The house rule “Action cards (0: count them at the first shuffle)” must"),
        ({"house": {"heart_can_be_lost": ""}}, "The house rule “The Heart may be the treasure lost in a fall” must"),
        ({"players": [{"name": "A", "figures": ["red"]}] * 2}, "Two figures have the same colour."),
    ],
)
def test_a_refused_set_up_names_the_thing_on_the_screen(client, change, said):
    seats = [{"name": "A", "figures": ["red"]}, {"name": "B", "figures": ["blue"]}]
    answer = client.post("/api/matches", json={"game": "race", "setup": {"players": seats} | change})
    assert answer.json["error"].startswith(said)


def test_a_finished_game_has_a_link_for_bg_stats(app):
    def play_of(match):
        link = app.ask(f"/api/history/{match}")["bgstats"]
        data = link and re.fullmatch(r"https://app\.bgstatsapp\.com/createPlay\.html\?data=([\w%.~-]+)", link)[1]
        return data and json.loads(unquote(data))

    play = play_of(evening.curse(app, {"Zoë & Co": ["red", "red"], "Bo+": ["gold"], "Cy": []}))
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", play["playDate"])
    assert play["game"] == {
        "name": "The Curse of Vul-Kar",
        "sourceGameId": "curse",
        "highestWins": True,
        "noPoints": False,
    }
    assert [(each["name"], each["score"], each["winner"]) for each in play["players"]] == [
        ("Zoë & Co", 3, True),
        ("Bo+", 1, False),
        ("Cy", 0, False),
    ]
    camp = play_of(evening.tinderblox(app, ["Ann", "Bo"]))
    assert (camp["game"]["noPoints"], camp["sourcePlayId"] != play["sourcePlayId"]) == (True, True)
    assert play_of(evening.start_curse(app, ["Ann", "Bo", "Cy"])) is None
