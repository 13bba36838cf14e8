"""The OpenAPI description, read from the routes' own code, so that a new route needs none written.

A route's docstring is its summary. `body(Model)` gives the request's schema, `request.args` its query, and
`return page_state(...)` says that the answer is the state.
"""

import ast
import inspect
import mimetypes
import re
import textwrap
from importlib.metadata import version
from pathlib import Path
from unittest import mock

from pydantic import TypeAdapter
from werkzeug.routing import AnyConverter, IntegerConverter

from companion.catalog import CATALOG, find_game
from companion.games.errors import Malformed
from companion.web.access import COOKIE, OPEN_ENDPOINTS
from tests.openapi.answers import Refusal, State

FILE = Path(__file__).parents[2] / "docs" / "openapi.json"
JSON, BYTES = "application/json", "application/octet-stream"
_VARIABLE = re.compile(r"<(?:[^<>]*:)?(\w+)>")


def reference(name):
    return {"$ref": f"#/components/schemas/{name}"}


def path_of(rule):
    return _VARIABLE.sub(r"{\1}", rule.rule)


def paths_of(rule):
    """Each word of an `any` is a path of its own: to OpenAPI, paths that differ only in a variable's name are one."""
    for name, converter in rule._converters.items():
        if isinstance(converter, AnyConverter):
            return {path_of(rule).replace(f"{{{name}}}", word): f".{word}" for word in sorted(converter.items)}
    return {path_of(rule): ""}


def api_rules(app):
    """All but the pages and their static files."""
    for rule in sorted(app.url_map.iter_rules(), key=path_of):
        if rule.endpoint != "static" and "render_template" not in app.view_functions[rule.endpoint].__code__.co_names:
            yield rule


class _Asked(Exception):
    pass


def _adapter_of(method, *arguments):
    """The first thing that a game's method does with its input is to validate it."""

    def note(adapter, *_, **__):
        raise _Asked(adapter)

    with mock.patch.object(TypeAdapter, "validate_python", note):
        try:
            method(*arguments)
        except _Asked as asked:
            return asked.args[0]
        except Malformed:
            return None


def _game_adapters():
    for name, game in ((name, find_game(name)) for name in CATALOG):
        asked = {"Setup": (game.start, {}), "Action": (game.act, None, {}), "Tally": (game.score, {})}
        for part, call in asked.items():
            if adapter := _adapter_of(*call):
                yield f"{name.capitalize()}{part}", adapter


def _parameters(rule, source):
    for name in _VARIABLE.findall(rule.rule):
        converter, schema = rule._converters[name], {"type": "string"}
        if isinstance(converter, IntegerConverter):
            schema = {"type": "integer"}
        elif name == "game":
            schema["enum"] = sorted(CATALOG)
        if not isinstance(converter, AnyConverter):
            yield {"name": name, "in": "path", "required": True, "schema": schema}
    asked = re.findall(r"""request\.args(?:\.get\(|\[)"(\w+)\"""", source) + ["game"] * ("calibration" in rule.rule)
    for name in dict.fromkeys(asked):
        yield {"name": name, "in": "query", "schema": {"type": "string"}}


def _request(view, source, endpoint, adapters):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "body":
            names = view.__globals__ | inspect.getclosurevars(view).nonlocals
            adapters[endpoint] = TypeAdapter(eval(ast.unparse(node.args[0]), names))
            return {JSON: {"schema": None}}
    return {BYTES: {}} if re.search(r"octet-stream|_upload\(", source) else {JSON: {"schema": {"type": "object"}}}


def _answer(rule, source):
    if "return page_state(" in source:
        return {JSON: {"schema": reference("State")}}
    named = re.search(r'mimetype="([^"]+)"', source)
    kind = named[1] if named else mimetypes.MimeTypes().guess_type(path_of(rule))[0] or JSON
    return {kind: {"schema": {"type": "object"}} if kind == JSON else {}}


def _operation(rule, view, adapters):
    source = textwrap.dedent(inspect.getsource(view))
    refused = {"$ref": "#/components/responses/Refused"}
    operation = {
        "tags": [rule.endpoint.split(".")[0]],
        "summary": (inspect.getdoc(view) or view.__name__.replace("_", " ").capitalize()).splitlines()[0],
        "responses": {"200": {"description": "Done", "content": _answer(rule, source)}, "default": refused},
    }
    if parameters := list(_parameters(rule, source)):
        operation["parameters"] = parameters
    if "POST" in rule.methods:
        operation["requestBody"] = {"required": True, "content": _request(view, source, rule.endpoint, adapters)}
    return operation | ({"security": []} if rule.endpoint in OPEN_ENDPOINTS else {})


def _untitled(schema):
    """Pydantic's titles only repeat the names."""
    if isinstance(schema, dict):
        return {key: _untitled(each) for key, each in schema.items() if not (key == "title" and isinstance(each, str))}
    return [_untitled(each) for each in schema] if isinstance(schema, list) else schema


def describe(app):
    games = dict(_game_adapters())
    adapters, paths, operations = {"State": TypeAdapter(State), "Refusal": TypeAdapter(Refusal)} | games, {}, {}
    for rule in api_rules(app):
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            operations[rule.endpoint] = _operation(rule, app.view_functions[rule.endpoint], adapters)
            for path, word in paths_of(rule).items():
                named = {"operationId": rule.endpoint + word} | operations[rule.endpoint]
                paths.setdefault(path, {})[method.lower()] = named
    inputs = [(name, "validation", adapter) for name, adapter in adapters.items()]
    tops, shared = TypeAdapter.json_schemas(inputs, ref_template=reference("{model}")["$ref"])
    schemas = shared["$defs"]
    for (name, _), schema in tops.items():
        if name in operations:
            operations[name]["requestBody"]["content"][JSON]["schema"] = schema
        elif schema != reference(name):
            assert name not in schemas, f"Two schemas are called {name}."
            schemas[name] = schema

    def of_any_game(part):
        return {"anyOf": [reference(name) for name in games if name.endswith(part)]}

    schemas["_Start"]["properties"]["setup"] = of_any_game("Setup")
    schemas["_Actions"]["properties"]["actions"]["items"] = of_any_game("Action")
    operations["match.score"]["requestBody"]["content"][JSON]["schema"] = of_any_game("Tally")
    return {
        "openapi": "3.1.0",
        "info": {"title": "Emberwatch", "version": version("emberwatch"), "description": "See api.md."},
        "servers": [{"url": "http://localhost:8080"}],
        "security": [{"bearer": []}, {"cookie": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer"},
                "cookie": {"type": "apiKey", "in": "cookie", "name": COOKIE},
            },
            "responses": {"Refused": {"description": "Refused", "content": {JSON: {"schema": reference("Refusal")}}}},
            "schemas": _untitled(dict(sorted(schemas.items()))),
        },
    }
