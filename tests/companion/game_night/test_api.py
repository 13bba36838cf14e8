import json

import pytest

from companion.web.events import MOST_STREAMS
from tests.support.curse import setup

CARD = {"type": "play_card", "figure": "red", "card": {"move": 4, "embers": 1}}


@pytest.fixture
def started(client):
    assert client.post("/api/matches", json={"game": "curse", "setup": setup()}).status_code == 200
    return client


def match(client):
    return client.get("/api/state").json["match"]


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("actions", {"revision": 0, "actions": [{"type": "fly"}]}, 400, "fly"),
        ("actions", {"revision": 0, "actions": [CARD, {"type": "move"}]}, 400, "figure is missing"),
        ("actions", {"actions": [CARD]}, 400, "is missing"),
        ("actions", {"revision": 7, "actions": [CARD]}, 409, "came first"),
        ("actions", {"revision": 0, "match": 99, "actions": [CARD]}, 409, "Another game"),
        ("actions", {"revision": 0, "actions": [CARD | {"figure": "yellow"}]}, 422, "not C's turn"),
        ("undo", {"revision": 0}, 400, "nothing to undo"),
        ("answer", {"question": 3, "option": 0}, 409, "lapsed"),
        ("correct", {"revision": 0, "figure": "red", "pose": "standing", "space": "zz"}, 400, 'no space "zz"'),
        ("catch-up", {"revision": 0}, 400, "not seen the table"),
        ("matches", {"game": "chess", "setup": {}}, 400, 'no game "chess"'),
        ("matches", {"game": "curse", "setup": {"players": []}}, 400, "at least 2"),
        ("practice/deeds", {"type": "topple", "figure": "red"}, 400, "not in use"),
        ("practice", {"game": "chess"}, 400, 'no game "chess"'),
        ("card", {"number": 1}, 409, "no longer in question"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(started, path, body, status, cause):
    before = started.get("/api/state").json
    answer = started.post(f"/api/{path}", json=body)
    assert (answer.status_code, cause in answer.json["error"]) == (status, True), answer.json
    assert started.get("/api/state").json == before


def test_a_body_that_is_not_json_is_named(started):
    assert "line 1" in started.post("/api/actions", data="{oops", content_type="application/json").json["error"]
    assert started.post("/api/actions", data="revision=0").status_code == 415


def test_acting_without_a_game_is_named(client):
    assert "No game" in client.post("/api/actions", json={"revision": 0, "actions": [CARD]}).json["error"]


def test_a_repeated_request_counts_once(started):
    statuses = [started.post("/api/actions", json={"revision": 0, "actions": [CARD]}).status_code for _ in range(2)]
    assert (statuses, match(started)["revision"]) == ([200, 409], 1)


def test_the_event_stream_sends_each_change(started):
    with started.get("/api/events") as stream:
        first = next(stream.response)
        started.post("/api/actions", json={"revision": 0, "actions": [CARD]})
        second = next(stream.response)
    assert [json.loads(event.removeprefix(b"data: "))["match"]["revision"] for event in (first, second)] == [0, 1]


def test_event_streams_are_capped_and_freed(client):
    streams = [client.get("/api/events") for _ in range(MOST_STREAMS)]
    assert client.get("/api/events").status_code == 503
    for stream in streams:
        stream.close()
    with client.get("/api/events") as again:
        assert again.status_code == 200


def test_the_real_game_waits_while_the_practice_table_is_in_use(started):
    real = match(started)
    state = started.post("/api/practice", json={"game": "curse"}).json
    assert state["practice"]
    assert state["match"]["id"] != real["id"]
    assert "practice table" in started.post("/api/calibration/save", json={}).json["error"]
    assert started.post("/api/practice", json={"game": None}).json["match"] == real
