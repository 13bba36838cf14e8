"""The page's state, asked for once or sent as it changes."""

import json
import threading
from collections.abc import Iterator

from flask import Blueprint, Response
from werkzeug.exceptions import ServiceUnavailable

from companion.app.station import Station
from companion.games.game import Json
from companion.web.page_state import page_state

MOST_STREAMS = 64  # each holds one of the server's threads
HEARTBEAT = 4.0


def event_routes(station: Station) -> Blueprint:
    api = Blueprint("events", __name__, url_prefix="/api")
    places = threading.BoundedSemaphore(MOST_STREAMS)
    latest = (-1, "")

    def message() -> tuple[int, str]:
        """Worked out once for each edition, however many pages are open."""
        nonlocal latest
        with station.session.lock:
            if latest[0] != station.changes.edition:
                now = page_state(station)
                latest = now["edition"], f"data: {json.dumps(now)}\n\n"
            return latest

    def stream() -> Iterator[str]:
        edition = -1
        while not station.changes.closed:
            if not station.changes.wait(edition, HEARTBEAT):
                yield "event: beat\ndata:\n\n"
            elif not station.changes.closed:
                edition, text = message()
                yield text

    @api.get("/state")
    def state() -> Json:
        """The state, once."""
        return page_state(station)

    @api.get("/events")
    def events() -> Response:
        """The state as server-sent events: at once, and after each change. A `beat` event fills silences."""
        if not places.acquire(blocking=False):
            raise ServiceUnavailable(f"{MOST_STREAMS} pages are open already. Close one.")
        response = Response(stream(), mimetype="text/event-stream")
        response.call_on_close(places.release)
        return response

    return api
