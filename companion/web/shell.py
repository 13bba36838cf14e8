"""A Flask app with what every page shares: templates, static files, limits, and errors as JSON."""

from typing import Any, TypeVar

from flask import Flask, Response, request
from pydantic import BaseModel
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, UnsupportedMediaType

from companion.games.errors import Malformed
from companion.storage.files import parse_json, validate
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


def make_shell() -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]

    @app.errorhandler(Malformed)
    @app.errorhandler(VisionError)
    def bad_input(error: Exception) -> Refusal:
        return refusal("malformed", str(error), 400)

    @app.errorhandler(HTTPException)
    def http_error(error: HTTPException) -> Refusal:
        return refusal("http", error.description or error.name, error.code or 500)

    @app.errorhandler(OSError)
    def disk_error(error: OSError) -> Refusal:
        return refusal("storage", f"Cannot use {error.filename or 'the data folder'}: {error.strerror or error}.", 507)

    @app.after_request
    def keep_to_this_host(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return app


def refusal(kind: str, message: str, status: int) -> Refusal:
    return {"error": message, "kind": kind}, status


def body(model: type[Model]) -> Model:
    return validate(model, json_body("The request"), "The request")


def json_body(name: str) -> Any:
    """The request's JSON. Insisting on the content type keeps forms on other sites from posting here."""
    if not request.is_json:
        raise UnsupportedMediaType("Send JSON, with the content type application/json.")
    if (request.content_length or 0) > MAX_JSON_BYTES:
        raise RequestEntityTooLarge(f"{name} is larger than {MAX_JSON_BYTES // 2**20} MB.")
    return parse_json(request.get_data(), name)
