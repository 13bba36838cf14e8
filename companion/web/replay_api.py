"""Serves a replay as a list of times and single JPEGs, which every browser can show."""

from dataclasses import asdict

from flask import Blueprint, Response

from companion.games.game import Json
from companion.storage.replays import NoReplay, Replays
from companion.web.shell import Refusal, refusal


def replay_routes(replays: Replays) -> Blueprint:
    api = Blueprint("replays", __name__, url_prefix="/api/replays")

    @api.get("/<name>")
    def describe(name: str) -> Json:
        """A replay's title, and the time of each frame."""
        return asdict(replays.find(name))

    @api.get("/<name>/<int(max=9999):index>.jpg")
    def frame(name: str, index: int) -> Response:
        """One frame of a replay."""
        return Response(replays.frame(name, index), mimetype="image/jpeg", headers={"Cache-Control": "max-age=86400"})

    @api.errorhandler(NoReplay)
    def gone(error: NoReplay) -> Refusal:
        return refusal("no_replay", str(error), 404)

    @api.errorhandler(OSError)
    def unreadable(error: OSError) -> Refusal:
        return refusal("storage", f"The replay cannot be read: {error.strerror or error}.", 507)

    return api
