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


class _Map(Revised):
    board: Board | None


class _Stroke(_Map):
    stroke: list[Pixel] = Field(min_length=1, max_length=5000)
    count: int | None = Field(None, ge=1, le=MAX_SPACES)


class _Landmarks(Revised):
    pairs: list[tuple[Pixel, Pixel]] = Field(max_length=40)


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
        sent = body(_Map)
        return drafts.change(lambda record, _: mapping.set_map(record, sent.board), sent.revision)

    @api.post("/map/trail")
    def trail() -> Answer:
        """The page sends the map to draw on, so that it can redo a stroke with another count."""
        sent, draft = body(_Stroke), drafts.current()
        photo = draft.record.photo
        board, count = with_trail(sent.board, draft.album.image(photo) if photo else None, sent.stroke, sent.count)
        return drafts.change(lambda record, _: mapping.set_map(record, board), sent.revision) | {"count": count}

    @api.post("/map/import")
    def import_file() -> Answer:
        data, game = _upload(MAX_BYTES), drafts.current().game
        return drafts.change(lambda record, album: mapping.import_map(record, album, data, game))

    @api.post("/map/shipped")
    def shipped() -> Answer:
        body(Strict)
        game = drafts.current().game
        return drafts.change(lambda record, _: mapping.use_shipped(record, game))

    @api.post("/map/photo")
    def draw_on_photo() -> Answer:
        data = _upload(MAX_REQUEST_BYTES)
        return drafts.change(lambda record, album: mapping.draw_on(record, album, data))

    @api.post("/map/landmarks")
    def landmarks() -> Answer:
        sent = body(_Landmarks)
        return drafts.change(lambda record, _: mapping.fit_by_landmarks(record, sent.pairs), sent.revision)

    @api.post("/map/drop-loose")
    def drop_loose() -> Answer:
        body(Strict)
        return drafts.change(lambda _record, _album: {"loose": None})

    @api.get("/map/export")
    def export() -> Response:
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
