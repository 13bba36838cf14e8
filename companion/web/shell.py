"""A Flask app with what every page shares: templates, static files, limits, and errors as JSON."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar

from flask import Flask, Response, render_template, request
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, UnsupportedMediaType
from werkzeug.routing import Rule

from companion.games import errors
from companion.games.errors import Malformed
from companion.storage.files import parse_json
from vision.errors import VisionError

Model = TypeVar("Model", bound=BaseModel)
Refusal = tuple[dict[str, Any], int]

MAX_REQUEST_BYTES = 16 * 1024 * 1024
MAX_JSON_BYTES = 1024 * 1024
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "frame-ancestors 'self'; form-action 'self'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_IN_WORDS = {
    404: "There is nothing at that address.",
    405: "That address does not take that kind of request.",
    413: f"That is larger than {MAX_REQUEST_BYTES // 2**20} MB.",
    500: "Something went wrong inside Emberwatch. The game is saved. If it happens again, use Check the rig.",
}


class _LazyRule(Rule):
    """Werkzeug compiles two functions for each route, which only `url_for` calls. That was a tenth of the start."""

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        compiled = cache(partial(super()._compile_builder, append_unknown))
        return lambda *arguments, **values: compiled()(*arguments, **values)


class _App(Flask):
    url_rule_class = _LazyRule


def make_shell() -> Flask:
    app = _App(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]

    @app.errorhandler(Malformed)
    @app.errorhandler(VisionError)
    def bad_input(error: Exception) -> Refusal:
        problem, status = refusal("malformed", str(error), 400)
        return problem | ({"detail": detail} if (detail := getattr(error, "detail", None)) else {}), status

    @app.errorhandler(HTTPException)
    def http_error(error: HTTPException) -> Refusal:
        stock = error.description == type(error).description
        said = _IN_WORDS.get(error.code or 500, f"{error.name}.") if stock else error.description
        return refusal("http", said or error.name, error.code or 500)

    @app.errorhandler(OSError)
    def disk_error(error: OSError) -> Refusal:
        return refusal("storage", f"Cannot use {error.filename or 'the data folder'}: {error.strerror or error}.", 507)

    @app.after_request
    def show_refusals_to_people(response: Response) -> Response:
        """A browser that followed a link would show the JSON itself."""
        followed_a_link = request.method == "GET" and request.accept_mimetypes.best == "text/html"
        if followed_a_link and response.status_code >= 400 and (problem := response.get_json(silent=True)):
            response.set_data(render_template("refused.html", cause=problem.get("error")))
            response.mimetype = "text/html"
        return response

    @app.after_request
    def keep_to_this_host(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return app


def refusal(kind: str, message: str, status: int) -> Refusal:
    return {"error": message, "kind": kind}, status


def body(model: type[Model]) -> Model:
    """The request's JSON as a model. A mistake is refused in words, with its field's path as the `detail`."""
    sent = json_body("The request")
    try:
        return model.model_validate(sent)
    except ValidationError as error:
        raise errors.refusal(error, sent, "The request") from error


def json_body(name: str) -> Any:
    """The request's JSON. Insisting on the content type keeps forms on other sites from posting here."""
    if not request.is_json:
        raise UnsupportedMediaType("Send JSON, with the content type application/json.")
    if (request.content_length or 0) > MAX_JSON_BYTES:
        raise RequestEntityTooLarge(f"{name} is larger than {MAX_JSON_BYTES // 2**20} MB.")
    return parse_json(request.get_data(), name)
