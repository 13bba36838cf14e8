"""Serves a replay as video or as single JPEGs, and a match's highlights reel."""

import io
import zlib
from collections.abc import Callable
from dataclasses import asdict

from flask import Blueprint, Response, request, send_file

from companion.app import loading
from companion.app.station import Station
from companion.games.game import Json
from companion.match.match import Match
from companion.storage.replays import NoReplay, Replay, Replays
from companion.web.shell import Refusal, refusal


def _video(mp4: bytes, title: str, download: str | None) -> Response:
    """Safari plays only what is served in ranges."""
    name = " ".join("".join(letter if letter.isalnum() else " " for letter in title[:80]).split()) or "Replay"
    return send_file(io.BytesIO(mp4), "video/mp4", download is not None, f"{name}.mp4", etag=f"{zlib.crc32(mp4):08x}")


def highlights_in(station: Station) -> Callable[[int], list[Replay]]:
    def highlights(number: int) -> list[Replay]:
        session = station.session
        with session.lock:
            if session.match and session.match.id == number:
                return station.media.highlights(session.match)
            return station.media.highlights(Match(session.log, loading.real_match(session.log, number)))

    return highlights


def replay_routes(replays: Replays, highlights: Callable[[int], list[Replay]] | None = None) -> Blueprint:
    """`highlights` chooses the replays for a match's reel. Without it, all are in it."""
    api = Blueprint("replays", __name__, url_prefix="/api/replays")

    @api.get("/<name>")
    def describe(name: str) -> Json:
        """A replay's title, the time of each frame, and where and when it happened."""
        return asdict(replays.find(name))

    @api.get("/<name>/clip.mp4")
    def clip(name: str) -> Response:
        """A replay as H.264 video. With `download`, as a file to save."""
        return _video(replays.clip(name), replays.find(name).title, request.args.get("download"))

    @api.get("/reel/<int:match>.mp4")
    def reel(match: int) -> Response:
        """A match's falls or collapses, slowed and zoomed, as one video. With `download`, as a file to save."""
        return _video(
            replays.reel((highlights or replays.of)(match)),
            f"Emberwatch highlights {match}",
            request.args.get("download"),
        )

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
