"""Holds docs/openapi.json and docs/api.md against the routes and their real answers."""

import json
import re
from contextlib import closing

import pytest
from jsonschema import Draft202012Validator

from companion.catalog import CATALOG, find_entry
from companion.web.site import Site
from tests.openapi.describe import FILE, JSON, api_rules, describe
from tests.support.visitor import CARD, Visitor

SPEC = json.loads(FILE.read_text())
LOOK_AT_THE_MACHINE = ("/api/doctor", "/api/calibration/cameras", "/api/network")
NEEDS_MORE = re.compile(
    r"\.jpg$|/replays/|/footage|/photos/|/map/export|/advice$|/story/"
)  # than a new game with no camera


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with closing(Site(tmp_path_factory.mktemp("data"))) as site:
        yield site


def mistakes(value, content):
    validator = Draft202012Validator(content[JSON]["schema"] | {"components": SPEC["components"]})
    return [error.message[:200] for error in validator.iter_errors(value)]


def check(answer, operation):
    described = operation["responses"].get(str(answer.status_code), SPEC["components"]["responses"]["Refused"])
    assert answer.mimetype in described["content"], operation["operationId"]
    if answer.mimetype == JSON:
        assert mistakes(answer.json, described["content"]) == [], operation["operationId"]


def test_the_file_is_what_the_routes_say(site):
    fresh = json.loads(json.dumps(describe(site.app)))
    same = fresh == SPEC
    assert same, "A route or an action has changed. Run: python -m tests.openapi"


@pytest.mark.parametrize("game", CATALOG)
def test_a_game_is_started_and_played_as_described(site, game):
    visitor = Visitor(site)
    for path, sent in {
        "/api/matches": {
            "game": game,
            "setup": json.loads(json.dumps(find_entry(game).practice.setup(3), default=dict)),
        },
        "/api/actions": {"revision": 0, "actions": [{"type": "begin"}]},
        "/api/undo": {"revision": 1},
    }.items():
        operation, answer = SPEC["paths"][path]["post"], visitor.post(path, json=sent)
        assert (answer.status_code, mistakes(sent, operation["requestBody"]["content"])) == (200, [])
        check(answer, operation)


def test_the_description_refuses_what_the_route_refuses(site):
    visitor, operation = Visitor(site), SPEC["paths"]["/api/actions"]["post"]
    visitor.start()
    for sent in ({"actions": [CARD]}, {"revision": 0, "actions": [CARD | {"type": "fly"}]}):
        answer = visitor.post("/api/actions", json=sent)
        assert (answer.status_code, bool(mistakes(sent, operation["requestBody"]["content"]))) == (400, True)
        check(answer, operation)


def test_what_can_be_fetched_is_answered_as_described(site):
    visitor = Visitor(site)
    values = {"game": "curse", "number": visitor.start()["id"], "name": "none", "index": 0}
    refused = {}
    for path, methods in SPEC["paths"].items():
        if "get" in methods and not path.startswith(LOOK_AT_THE_MACHINE):
            with visitor.get(re.sub(r"\{(\w+)\}", lambda found: str(values.get(found[1], 1)), path)) as answer:
                check(answer, methods["get"])
                if answer.status_code != 200:
                    refused[path] = answer.status_code
    # A refusal fits the description too, so only a route with nothing to give may answer with one.
    assert {path: status for path, status in refused.items() if status >= 500 or not NEEDS_MORE.search(path)} == {}


def test_every_route_has_a_summary_of_its_own(site):
    views = [site.app.view_functions[rule.endpoint] for rule in api_rules(site.app)]
    bare = [f"{view.__module__}.{view.__name__}" for view in views if len((view.__doc__ or "").split()) < 3]
    assert not bare, " ".join(bare)


def test_every_route_in_the_manual_exists():
    known = {
        (method.upper(), re.sub(r"\{\w+\}", "*", path)) for path in SPEC["paths"] for method in SPEC["paths"][path]
    }
    named = re.findall(r"`(GET|POST) (/[^`?]*)", FILE.with_name("api.md").read_text())
    assert len(named) > 20
    assert [route for route in named if (route[0], re.sub(r"[A-Z]+", "*", route[1])) not in known] == []
