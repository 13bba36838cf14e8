"""Walks every route, action, set-up and tally with each field wrong in turn. Every refusal must be a sentence."""

import re
from contextlib import closing

import pytest

from companion.catalog import CATALOG, find_entry
from companion.web.site import Site
from tests.openapi.describe import JSON, describe
from tests.support.visitor import Visitor

# These would reach the machine's own devices or another host. Their own tests read their refusals.
REACH_OUT = re.compile(r"/api/(shut-down|doctor|network|webhooks/test|calibration/cameras?$|camera/(invite|secure))")
PROGRAMMERS = re.compile(
    r"[a-z]_[a-z]|\[\d+\]|[a-z]\.[a-z]+:|[{}<>]|'\w+'|\b(revision|None|null|Input should|Field required|Value error"
    r"|String should|List should|valid (integer|number|string|dictionary|list)|Error|Traceback)\b|\bThe request:"
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with closing(Site(tmp_path_factory.mktemp("data"))) as site:
        yield site


@pytest.fixture(scope="module")
def spec(site):
    return describe(site.app)


def resolved(spec, schema):
    while "$ref" in schema or "anyOf" in schema:
        named = schema.get("$ref", "").rpartition("/")[2]
        schema = spec["components"]["schemas"][named] if named else schema["anyOf"][0]
    return schema


def example(spec, schema, depth=0):
    schema = resolved(spec, schema)
    if "const" in schema or "enum" in schema:
        return schema.get("const") or schema["enum"][0]
    if schema.get("type") == "object":
        return {key: example(spec, schema["properties"][key], depth + 1) for key in schema.get("required", ())}
    if schema.get("type") == "array":
        parts = schema.get("prefixItems") or [schema.get("items", {})] * schema.get("minItems", 0)
        return [example(spec, part, depth + 1) for part in parts]
    return {"integer": schema.get("minimum", 1), "number": 1, "boolean": False}.get(schema.get("type"), "red")


def slips(spec, schema, value, depth=0):
    """The value, then copies with one thing that a form could get wrong: a box left empty, or filled too far."""
    schema = resolved(spec, schema)
    yield value
    if schema.get("type") == "string" and not {"enum", "const"} & schema.keys():
        yield from ("", "x" * 3000)
    elif schema.get("type") in ("integer", "number"):
        yield from (None, -1, 0.5, 10**6)
    elif isinstance(value, list) and depth < 4:
        yield from ([], value * 9)
        if value and "items" in schema:
            yield from ([wrong, *value[1:]] for wrong in slips(spec, schema["items"], value[0], depth + 1))
    elif isinstance(value, dict) and depth < 4:
        for key, part in schema.get("properties", {}).items():
            if key not in ("type", "board"):
                given = value[key] if key in value else example(spec, part)
                yield from (value | {key: wrong} for wrong in slips(spec, part, given, depth + 1))


class Listener:
    """Keeps each refusal that is no sentence for people."""

    def __init__(self, site):
        self.visitor, self.refusals, self.unfit = Visitor(site), 0, {}

    @property
    def report(self):
        return "\n".join(f"{path}: {said}" for said, path in self.unfit.items())

    def post(self, path, sent):
        answer = self.visitor.post(path, json=sent)
        if answer.status_code >= 400:
            self.refusals += 1
            said = re.sub("x{40,}", "x", answer.json["error"])
            plain = not PROGRAMMERS.search(said) and re.fullmatch(r'(red\b|[^a-z]).*[.?!][”"]?', said, re.DOTALL)
            if answer.status_code == 500 or not plain:
                self.unfit.setdefault(said[:150], path)
        return answer


def start_request(game):
    return {
        "game": game,
        "map": False,
        "setup": {"players": [dict(p) for p in find_entry(game).practice.setup(3)["players"]]},
    }


def test_the_listener_knows_a_programmers_message():
    for said in ("players[0].name: too short.", "The same helipad_order.", "Late (revision 55, not 54)."):
        assert PROGRAMMERS.search(said)


@pytest.mark.parametrize("game", CATALOG)
def test_every_slip_in_a_set_up_an_action_or_a_tally(site, spec, game):
    listener, schemas, start = Listener(site), spec["components"]["schemas"], start_request(game)
    for setup in slips(spec, schemas[f"{game.capitalize()}Setup"], start["setup"]):
        listener.post("/api/matches", start | {"setup": setup})
    if tally := schemas.get(f"{game.capitalize()}Tally"):
        for sent in slips(spec, tally, {"players": [{"name": "A"}, {"name": "B"}]}):
            listener.post(f"/api/games/{game}/score", sent)
    listener.post("/api/matches", start)
    listener.post("/api/actions", {"revision": 0, "actions": [{"type": "begin"}]})
    for kind in schemas[f"{game.capitalize()}Action"]["oneOf"]:
        for action in slips(spec, kind, example(spec, kind)):
            revision = site.station.session.match.revision
            if listener.post("/api/actions", {"revision": revision, "actions": [action]}).status_code == 200:
                listener.post("/api/undo", {"revision": revision})  # as from a tablet that is behind
                listener.post("/api/undo", {"revision": revision + 1})
    assert listener.refusals > 50
    assert not listener.unfit, listener.report


def test_every_slip_on_every_other_route(site, spec):
    listener, walked = Listener(site), 0
    number = listener.post("/api/matches", start_request("curse")).json["match"]["id"]
    for path, methods in spec["paths"].items():
        content = methods.get("post", {}).get("requestBody", {}).get("content", {})
        if JSON not in content or REACH_OUT.match(path) or path in ("/api/matches", "/api/practice"):
            continue
        address = re.sub(r"\{(\w+)\}", lambda found: {"game": "curse", "number": str(number)}.get(found[1], "1"), path)
        for sent in slips(spec, content[JSON]["schema"], example(spec, content[JSON]["schema"])):
            listener.post(address, sent)
        walked += 1
    assert (walked > 40, listener.refusals > 200) == (True, True)
    assert not listener.unfit, listener.report


@pytest.mark.parametrize(
    "path", ["/calibrate?game=foo", "/no-such-page", "/api/footage.zip", "/api/replays/none/0.jpg"]
)
def test_a_link_that_is_refused_opens_a_page_with_the_cause_and_a_way_back(site, path):
    answer = Visitor(site).get(path, headers={"Accept": "text/html,*/*;q=0.8"}, follow_redirects=True)
    assert (answer.mimetype, 'href="/"' in answer.text, "URL" in answer.text) == ("text/html", True, False)
