"""Starting, playing and scoring a match. Each change answers with the new state."""

from typing import get_args

from flask import Blueprint, request
from pydantic import Field

from companion.files import parse_json
from companion.games.curse.setup import Colour, HouseRules
from companion.games.errors import Malformed
from companion.games.game import Json, Record
from companion.games.registry import find_game
from companion.station import Station
from companion.web.page_state import page_state
from companion.web.shell import body


class Revised(Record):
    """A request that only makes sense for the state that its sender saw."""

    revision: int
    match: int | None = None


class _Start(Record):
    game: str
    setup: Json
    map: bool = True


class _Actions(Revised):
    actions: list[Json] = Field(min_length=1, max_length=50)


class _Forget(Record):
    name: str


def match_routes(station: Station) -> Blueprint:
    api = Blueprint("match", __name__, url_prefix="/api")

    @api.get("/games/<game>")
    def describe(game: str) -> Json:
        rules = find_game(game)
        return {
            "title": rules.title,
            "colours": get_args(Colour),
            "house": HouseRules.model_json_schema()["properties"],
        }

    @api.post("/games/<game>/score")
    def score(game: str) -> Json:
        return find_game(game).score(parse_json(request.get_data(), "The tally"))

    @api.post("/matches")
    def start() -> Json:
        asked = body(_Start)
        station.start(asked.game, asked.setup, asked.map)
        return page_state(station)

    @api.post("/actions")
    def act() -> Json:
        asked = body(_Actions)
        with station.playing(asked.revision, asked.match) as play:
            station.act(play, asked.actions)
        return page_state(station)

    @api.post("/undo")
    def undo() -> Json:
        asked = body(Revised)
        with station.playing(asked.revision, asked.match) as play:
            play.undo()
        return page_state(station)

    @api.post("/redo")
    def redo() -> Json:
        asked = body(Revised)
        with station.playing(asked.revision, asked.match) as play:
            play.redo()
        return page_state(station)

    @api.post("/remap")
    def remap() -> Json:
        asked = body(Revised)
        with station.playing(asked.revision, asked.match) as play:
            if (board := station.lookout.table.board) is None:
                raise Malformed("There is no saved map.")
            play.act([{"type": "remap", "board": board.model_dump(mode="json")}])
            station.recalibrated(play.match.game.name)
        return page_state(station)

    @api.post("/deck/forget")
    def forget() -> Json:
        name = body(_Forget).name
        with station.changing():
            station.deck.forget(name)
        return page_state(station)

    return api
