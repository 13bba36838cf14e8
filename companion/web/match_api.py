"""Starting, playing and scoring a match. Each change answers with the new state."""

from flask import Blueprint
from pydantic import Field

from companion.app.station import Station
from companion.catalog import find_game
from companion.games.game import Json, Record
from companion.practice.island import layout
from companion.web.page_state import page_state
from companion.web.shell import body, json_body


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


def match_routes(station: Station) -> Blueprint:
    api = Blueprint("match", __name__, url_prefix="/api")

    @api.get("/games/<game>")
    def describe(game: str) -> Json:
        """A game's house rules, and the figures and map that its table has."""
        rules = find_game(game)
        with station.session.lock:
            table = station.camera.table if station.bridge.practice else station.camera.saved_table(game)
        return {
            "title": rules.title,
            "players": {"least": rules.seats[0], "most": rules.seats[-1]},
            "house": rules.house_rules.model_json_schema()["properties"],
            "figures": layout.FIGURES if station.bridge.practice else table.figures,
            "map": table.board is not None,
        }

    @api.post("/games/<game>/score")
    def score(game: str) -> Json:
        """Scores a final tally, with no match."""
        return find_game(game).score(json_body("The tally"))

    @api.post("/matches")
    def start() -> Json:
        """Starts a game. The one that is left stays stored."""
        asked = body(_Start)
        station.session.start(asked.game, asked.setup, asked.map)
        return page_state(station)

    @api.post("/actions")
    def act() -> Json:
        """Does all of the actions or none, as one step for undo."""
        asked = body(_Actions)
        with station.session.playing(asked.revision, asked.match) as play:
            play.act(asked.actions)
        return page_state(station)

    @api.post("/undo")
    def undo() -> Json:
        """Takes back the latest step."""
        asked = body(Revised)
        with station.session.playing(asked.revision, asked.match) as play:
            play.undo()
        return page_state(station)

    @api.post("/redo")
    def redo() -> Json:
        """Does the step that was last undone again."""
        asked = body(Revised)
        with station.session.playing(asked.revision, asked.match) as play:
            play.redo()
        return page_state(station)

    return api
