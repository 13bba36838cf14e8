"""The camera's pictures, and the players' word on what it saw."""

from flask import Blueprint, Response, send_file
from werkzeug.exceptions import NotFound

from companion.games.game import Json, Record
from companion.games.island.board import Point
from companion.station import Station
from companion.web.match_api import Revised
from companion.web.page_state import page_state
from companion.web.shell import body
from vision.island.observation import Pose, Sighting


class _Answer(Record):
    question: int
    option: int | None  # null dismisses it


class _Correction(Revised):
    figure: str
    pose: Pose  # "absent" is off the island
    space: str | None = None
    at: Point | None = None  # in the board's photo


class _Bump(Record):
    restoring: bool


def _jpeg(picture: bytes | None) -> Response:
    if picture is None:
        raise NotFound("The camera has no picture yet.")
    return Response(picture, mimetype="image/jpeg")


def camera_routes(station: Station) -> Blueprint:
    api = Blueprint("camera", __name__, url_prefix="/api")
    lookout = station.lookout

    @api.get("/camera.jpg")
    def live() -> Response:
        return _jpeg(lookout.eye.latest())

    @api.get("/still.jpg")
    def still() -> Response:
        return _jpeg(lookout.still)

    @api.get("/board.jpg")
    def photo() -> Response:
        if lookout.table.photo is None:
            raise NotFound("The board has not been photographed.")
        return send_file(lookout.table.photo.absolute())

    @api.get("/footage.zip")
    def footage() -> Response:
        with station.lock:
            packed = lookout.footage.export()
        named = {"Content-Disposition": "attachment; filename=emberwatch-footage.zip"}
        return Response(packed, mimetype="application/zip", headers=named)

    @api.post("/answer")
    def answer() -> Json:
        asked = body(_Answer)
        with station.playing() as play:
            station.answer(play, asked.question, asked.option)
        return page_state(station)

    @api.post("/correct")
    def correct() -> Json:
        asked = body(_Correction)
        with station.playing(asked.revision, asked.match) as play:
            state, seen, at = play.match.state, play.referee.seen, asked.at
            if asked.space:
                state.check_space(asked.space)
                at = at or state.board.spaces[asked.space].at
            if seen and asked.figure in seen.figures and asked.pose != "absent":
                at = at or seen.figures[asked.figure].on_board
            station.correct(play, asked.figure, Sighting(asked.pose, True, asked.space, on_board=at))
        return page_state(station)

    @api.post("/catch-up")
    def catch_up() -> Json:
        asked = body(Revised)
        with station.playing(asked.revision, asked.match) as play:
            play.catch_up()
        return page_state(station)

    @api.post("/bump")
    def bump() -> Json:
        restoring = body(_Bump).restoring
        with station.playing() as play:
            play.start_bump() if restoring else play.end_bump()
        return page_state(station)

    return api
