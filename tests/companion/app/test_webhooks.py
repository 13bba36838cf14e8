"""Events posted to the owner's addresses. Every address here is this test's own server, on loopback."""

import json
import re
import socket
import threading
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from werkzeug import Request, Response
from werkzeug.serving import make_server

from companion.app import webhooks
from companion.web.site import Site
from tests.support.curse import setup
from tests.support.running import HOST, KEY
from tests.support.visitor import CARD, NEXT, Visitor
from tests.waiting import until

FALL = {"type": "fall", "figure": "blue", "anyway": True}


@pytest.fixture
def house():
    heard, released = {}, threading.Event()

    @Request.application
    def answer(request):
        heard.setdefault(request.path, []).append(request.json)
        if request.path == "/slow":
            released.wait()
        return Response(status={"/missing": 404, "/moved": 307}.get(request.path, 200), headers={"Location": "/else"})

    server = make_server("127.0.0.1", 0, answer, threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", heard=heard)
    released.set()
    server.shutdown()


@pytest.fixture
def site(tmp_path):
    with closing(Site(tmp_path, names=[HOST])) as site:
        yield site


def add(visitor, url, **more):
    assert visitor.post("/api/webhooks", json={"url": url, **more}).status_code == 200


def types(house, path="/all"):
    return [event["type"] for event in house.heard.get(path, [])]


def test_each_event_is_posted_once_and_a_slow_address_holds_up_nothing(site, house, monkeypatch):
    monkeypatch.setattr(webhooks, "TIME_LIMIT", 600)
    visitor = Visitor(site)
    add(visitor, f"{house.url}/slow")
    add(visitor, f"{house.url}/all")
    add(visitor, f"{house.url}/json/state", types=["fall"], body='{"on": true, "ps": 2}')
    visitor.start()
    assert visitor.act(CARD, {"type": "place", "figure": "blue", "space": "c"}, FALL).status_code == 200
    visitor.post("/api/undo", json={"revision": 1})
    visitor.post("/api/redo", json={"revision": 2})
    assert visitor.act(NEXT).status_code == 200
    until(lambda: "turn_ended" in types(house) and "/json/state" in house.heard and "/slow" in house.heard)
    (fall,) = [event for event in house.heard["/all"] if event["type"] == "fall"]
    assert (fall["facts"]["figure"], fall["game"], fall["match"], fall["practice"]) == ("blue", "curse", 1, False)
    assert (house.heard["/json/state"], len(house.heard["/slow"])) == ([{"on": True, "ps": 2}], 1)


def test_addresses_outlast_a_restart_which_sends_nothing_again_and_can_be_removed(tmp_path, house):
    with closing(Site(tmp_path)) as site:
        add(visitor := Visitor(site), f"{house.url}/all", types=["card_played", "turn_ended"])
        visitor.start()
        visitor.act(CARD)
        until(lambda: types(house))
    with closing(Site(tmp_path)) as site:
        (visitor := Visitor(site)).act(NEXT)
        until(lambda: "turn_ended" in types(house))
        assert types(house) == ["card_played", "turn_ended"]
        (listed,) = visitor.get("/api/webhooks").json["webhooks"]
        del listed["fault"]
        assert visitor.post("/api/webhooks/remove", json=listed).json == {"webhooks": []}


def test_a_secret_score_stays_secret(site, house):
    add(visitor := Visitor(site), f"{house.url}/all")
    visitor.post("/api/matches", json={"game": "curse", "setup": setup() | {"house": {"secret": True}}})
    visitor.act({"type": "give", "item": "gold", "giver": "island", "taker": "red", "anyway": True}, NEXT)
    until(lambda: "turn_ended" in types(house))
    assert "gold" not in json.dumps(house.heard).lower()
    assert {player["score"] for event in house.heard["/all"] for player in event["standing"]["players"]} == {None}


def test_the_test_button_names_what_is_wrong(site, house, monkeypatch):
    def fault(url, **more):
        answer = Visitor(site).post("/api/webhooks/test", json={"url": url, **more}).json
        return answer.get("error") or answer["fault"]

    assert fault(f"{house.url}/all".removeprefix("http://")) is None
    assert "404" in fault(f"{house.url}/missing")
    assert ("307" in fault(f"{house.url}/moved"), "/else" in house.heard) == (True, False)
    assert "not a web address" in fault("ftp://127.0.0.1/")
    assert "The message is not JSON" in fault(house.url, body="{on}")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "Nothing answers" in fault(f"http://127.0.0.1:{deaf.getsockname()[1]}")
    monkeypatch.setattr(webhooks, "TIME_LIMIT", 0.1)
    assert "did not answer within" in fault(f"{house.url}/slow")


def test_an_address_is_added_and_tested_on_the_page(site, house, page, serve):
    site.pairing.admit("Tablet", KEY)
    page.goto(f"{serve(site)}/house")
    page.get_by_label("Address").fill(f"{house.url}/json/state")
    page.get_by_role("button", name="A fall or collapse").tap()
    page.get_by_label("A fixed message").fill("{“ps”: 1}")
    page.get_by_role("button", name="Add").tap()
    page.get_by_role("button", name="Test", exact=True).tap()
    expect(page.get_by_text("The test arrived.")).to_be_visible()
    assert house.heard == {"/json/state": [{"ps": 1}]}
    assert site.station.webhooks.view()[0]["types"] == ["fall", "collapse"]


def test_every_type_that_the_page_offers_is_one_that_a_game_has():
    root = Path(webhooks.__file__).parents[1]
    offered = re.findall(r'"(\w+)"(?=[^:]*\],\n)', (root / "web/static/devices/house.js").read_text().split("\n};")[0])
    declared = "".join(path.read_text() for path in (root / "games").rglob("events.py"))
    assert len(offered) > 8
    assert [name for name in offered if f'"{name}"' not in declared] == []
