"""The camera's pictures, and the players' word on what it saw."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, Response, request, send_file
from werkzeug.exceptions import NotFound

from companion.app.station import Station
from companion.calibration import from_play
from companion.games.errors import Malformed
from companion.games.game import Json, Record
from companion.games.island.board import Point
from companion.match.match import Stale
from companion.referee.island.play import IslandPlay
from companion.web.match_api import Revised
from companion.web.page_state import page_state
from companion.web.shell import body
from vision.island.observation import Pose, Sighting


class _Answer(Record):
    question: int
    option: int | None  # null dismisses it


class _GuessAnswer(Record):
    number: int
    option: int


class _CardAnswer(Record):
    """Says which card it is, picks one of the options, or with neither dismisses the question."""

    number: int
    kind: str | None = None
    card: Json = {}
    option: int | None = None


class _Correction(Revised):
    figure: str
    pose: Pose  # "absent" is off the island
    space: str | None = None
    at: Point | None = None  # in the board's photo


class _MapAnswer(Record):
    number: int
    accept: bool


class _Bump(Record):
    restoring: bool


def _jpeg(picture: bytes | None) -> Response:
    if picture is None:
        raise NotFound("The camera has no picture yet.")
    return Response(picture, mimetype="image/jpeg")


def camera_routes(station: Station) -> Blueprint:
    api = Blueprint("camera", __name__, url_prefix="/api")
    camera = station.camera

    @contextmanager
    def on_the_island(revision: int | None = None, match: int | None = None) -> Iterator[IslandPlay]:
        with station.session.playing(revision, match) as play:
            if not isinstance(play, IslandPlay):
                raise Malformed(f"{play.match.game.title} has no island.")
            yield play

    @api.get("/card.jpg")
    def card_picture() -> Response:
        """The card that was last played, or the waiting card with this `number`."""
        play, number = station.session.play, request.args.get("number", type=int)
        played = play.last_card if play else None
        if play and number not in (None, play.card_number):
            played = getattr(play.cards_waiting.get(number or 0), "played", None)
        return _jpeg(played.picture if played else None)

    @api.get("/fall.jpg")
    def fall_picture() -> Response:
        """The latest fall."""
        return _jpeg(station.media.fall_picture())

    @api.get("/camera.jpg")
    def live() -> Response:
        """The camera's newest frame."""
        return _jpeg(camera.eye.latest())

    @api.get("/still.jpg")
    def still() -> Response:
        """The frame that was last read."""
        return _jpeg(camera.still)

    @api.get("/board.jpg")
    def photo() -> Response:
        """The photo that the map is drawn on."""
        if camera.table.photo is None:
            raise NotFound("The board has not been photographed.")
        return send_file(camera.table.photo.absolute())

    @api.get("/footage.zip")
    def footage() -> Response:
        """The latest game's stills, as a labelled scene."""
        packed = camera.footage.export()
        named = {"Content-Disposition": "attachment; filename=emberwatch-footage.zip"}
        return Response(packed, mimetype="application/zip", headers=named)

    @api.post("/answer")
    def answer() -> Json:
        """Answers the camera's question, or dismisses it."""
        asked = body(_Answer)
        with station.session.playing() as play:
            question = play.question
            play.answer(asked.question, asked.option)
            if question and question.doubted:
                camera.teach(min(question.subjects), question.doubted[asked.option is not None])
        return page_state(station)

    @api.post("/guess")
    def settle_guess() -> Json:
        """Confirms one of the referee's guesses, or says what happened instead."""
        asked = body(_GuessAnswer)
        with station.session.playing() as play:
            play.settle_guess(asked.number, asked.option)
        return page_state(station)

    @api.post("/card")
    def card() -> Json:
        """Says which card was played."""
        asked = body(_CardAnswer)
        with station.session.playing() as play:
            if asked.kind:
                play.name_card(asked.number, asked.kind, asked.card)
            else:
                play.answer_card(asked.number, asked.option)
        return page_state(station)

    @api.post("/remap")
    def remap() -> Json:
        """Goes on with the saved map."""
        asked = body(Revised)
        with on_the_island(asked.revision, asked.match) as play:
            if (board := station.bridge.saved_map(play.match.game.name)) is None:
                raise Malformed("There is no saved map.")
            play.act([{"type": "remap", "board": board.model_dump(mode="json")}])
            station.bridge.recalibrated(play.match.game.name)
        return page_state(station)

    @api.post("/map-proposal")
    def answer_map_proposal() -> Json:
        """Adds the space or the link that play suggests to the saved map and the game's, or refuses it."""
        asked = body(_MapAnswer)
        with on_the_island() as play:
            proposal, match = play.map_proposal, play.match
            if proposal is None or proposal.number != asked.number:
                raise Stale("That proposal has been answered already.")
            play.map_gaps.refuse()
        if asked.accept:
            saved, game = camera.calibrations, match.game.name
            if proposal.is_space:
                board = from_play.add_space(saved, game, proposal.at, proposal.link)
            else:
                board = from_play.add_link(saved, game, *proposal.link)
            with on_the_island(match=match.id) as play:
                spaces = sorted(board.spaces.keys() - match.state.board.spaces.keys())
                play.act([{"type": "remap", "board": board.model_dump(mode="json")}, *play.moves_to(proposal, spaces)])
                station.bridge.recalibrated(game)
        return page_state(station)

    @api.post("/correct")
    def correct() -> Json:
        """Corrects a figure, and teaches the camera."""
        asked = body(_Correction)
        with on_the_island(asked.revision, asked.match) as play:
            state, seen, at = play.match.state, play.referee.seen, asked.at
            if asked.space:
                state.check_space(asked.space)
                at = at or state.board.spaces[asked.space].at
            if seen and asked.figure in seen.figures and asked.pose != "absent":
                at = at or seen.figures[asked.figure].on_board
            truth = Sighting(asked.pose, True, asked.space, on_board=at)
            play.correct(asked.figure, truth)
            if station.bridge.map_fits:
                camera.teach(asked.figure, truth)
        return page_state(station)

    @api.post("/catch-up")
    def catch_up() -> Json:
        """Takes the table as it stands."""
        asked = body(Revised)
        with on_the_island(asked.revision, asked.match) as play:
            play.catch_up()
        return page_state(station)

    @api.post("/bump")
    def bump() -> Json:
        """Starts or ends putting the figures back."""
        restoring = body(_Bump).restoring
        with on_the_island() as play:
            play.start_bump() if restoring else play.end_bump()
        return page_state(station)

    return api
