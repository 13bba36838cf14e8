"""Drawing, importing, fitting and exporting the map."""

from flask import Blueprint, Response, request
from pydantic import Field
from werkzeug.exceptions import RequestEntityTooLarge, UnsupportedMediaType

from companion.calibration import mapping
from companion.calibration.drawing import with_trail
from companion.calibration.mapfile import MAX_BYTES, write_map
from companion.calibration.record import Pixel, Strict
from companion.games.errors import Malformed
from companion.games.island.board import Board
from companion.web.calibrate.drafts import Answer, Drafts, Revised
from companion.web.shell import MAX_REQUEST_BYTES, body
from vision.island.trail import MAX_SPACES

_LONGEST_STROKE = 5000  # points
_MOST_LANDMARKS = 40


class _Map(Revised):
    board: Board | None


class _Stroke(_Map):
    stroke: list[Pixel] = Field(min_length=1)
    count: int | None = Field(None, ge=1, le=MAX_SPACES)


class _Landmarks(Revised):
    pairs: list[tuple[Pixel, Pixel]]


def _upload(most: int) -> bytes:
    """No form on another site can send this content type."""
    if request.mimetype != "application/octet-stream":
        raise UnsupportedMediaType("Send the file with the content type application/octet-stream.")
    if (request.content_length or 0) > most:
        raise RequestEntityTooLarge(f"That file is larger than {most // 2**20} MB.")
    return request.get_data()


def map_routes(api: Blueprint, drafts: Drafts) -> None:
    @api.post("/map")
    def replace() -> Answer:
        """Replaces the map."""
        sent = body(_Map)
        return drafts.change(lambda record, _: mapping.set_map(record, sent.board), sent.revision)

    @api.post("/map/trail")
    def trail() -> Answer:
        """Adds the spaces under a finger's stroke to the map.

        The page sends the map to draw on, so that it can redo a stroke with another count.
        """
        sent, draft = body(_Stroke), drafts.current()
        if len(sent.stroke) > _LONGEST_STROKE:
            raise Malformed("That stroke is too long. Draw the trail a stretch at a time.")
        photo = draft.record.photo
        board, count = with_trail(sent.board, draft.album.image(photo) if photo else None, sent.stroke, sent.count)
        return drafts.change(lambda record, _: mapping.set_map(record, board), sent.revision) | {"count": count}

    @api.post("/map/import")
    def import_file() -> Answer:
        """Imports a map file, and fits it to the board's photo if it can."""
        data, game = _upload(MAX_BYTES), drafts.current().game
        return drafts.change(lambda record, album: mapping.import_map(record, album, data, game))

    @api.post("/map/shipped")
    def shipped() -> Answer:
        """Takes the draft map that comes with the game."""
        body(Strict)
        game = drafts.current().game
        return drafts.change(lambda record, _: mapping.use_shipped(record, game))

    @api.post("/map/photo")
    def draw_on_photo() -> Answer:
        """Takes a photo from the tablet to draw a map on."""
        data = _upload(MAX_REQUEST_BYTES)
        return drafts.change(lambda record, album: mapping.draw_on(record, album, data))

    @api.post("/map/landmarks")
    def landmarks() -> Answer:
        """Fits a waiting map by pairs of places in its picture and in the board's photo."""
        sent = body(_Landmarks)
        if len(sent.pairs) > _MOST_LANDMARKS:
            raise Malformed(f"{_MOST_LANDMARKS} pairs of places are the most. Undo some.")
        return drafts.change(lambda record, _: mapping.fit_by_landmarks(record, sent.pairs), sent.revision)

    @api.post("/map/drop-loose")
    def drop_loose() -> Answer:
        """Drops a map that is waiting to be fitted."""
        body(Strict)
        return drafts.change(lambda _record, _album: {"loose": None})

    @api.get("/map/export")
    def export() -> Response:
        """The map as a file to share."""
        draft = drafts.current()
        record = draft.record
        if record.board is None:
            raise Malformed("There is no map to export yet.")
        photo = draft.album.image(record.photo) if record.photo else None
        return Response(
            write_map(draft.game, record.board, photo, record.outline),
            mimetype="application/json",
            headers={"Content-Disposition": f'attachment; filename="{draft.game}-map.json"'},
        )
