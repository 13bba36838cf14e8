"""A Flask app with what every page shares: templates, static files, limits, and errors as JSON."""

from typing import Any, TypeVar

from flask import Flask, Response, request
from pydantic import BaseModel
from werkzeug.exceptions import HTTPException, UnsupportedMediaType

from companion.files import parse_model
from companion.games.errors import Malformed
from vision.errors import VisionError

Model = TypeVar("Model", bound=BaseModel)
Refusal = tuple[dict[str, Any], int]

MAX_REQUEST_BYTES = 16 * 1024 * 1024
_POLICY = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'"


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

    @app.after_request
    def keep_to_this_host(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = _POLICY
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return app


def refusal(kind: str, message: str, status: int) -> Refusal:
    return {"error": message, "kind": kind}, status


def body(model: type[Model]) -> Model:
    """The request's JSON. Insisting on the content type keeps forms on other sites from posting here."""
    if not request.is_json:
        raise UnsupportedMediaType("Send JSON, with the content type application/json.")
    return parse_model(model, request.get_data(), "The request")
