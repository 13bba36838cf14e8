"""Past matches: looking back, exporting, going on with one and playing one again."""

from dataclasses import asdict

from flask import Blueprint, Response, request
from werkzeug.exceptions import NotFound

from companion.app.station import Station
from companion.catalog import find_game
from companion.games.game import Json, Record
from companion.history import bgstats, export, honours
from companion.history.summaries import Summaries, summarise
from companion.history.turns import look_back
from companion.match.log import Stored
from companion.match.match import Match, Stale
from companion.web.page_state import page_state, replays
from companion.web.shell import body

_ONE = "/history/<int(max=999999999):number>"


class _Rematch(Record):
    match: int | None = None  # the one on screen, so that two tablets do not start two games


def _download(data: bytes, kind: str, mimetype: str) -> Response:
    named = {"Content-Disposition": f"attachment; filename=emberwatch-history.{kind}"}
    return Response(data, mimetype=mimetype, headers=named)


def history_routes(station: Station) -> Blueprint:
    api = Blueprint("history", __name__, url_prefix="/api")
    summaries = Summaries(station.session)

    def find(number: int) -> Stored:
        with station.session.lock:
            stored = station.session.log.read(number)
        if stored is None:
            raise NotFound(f"There is no game {number}.")
        return stored

    @api.get("/history")
    def history() -> Json:
        """Every real match, latest first, with wins, records and head-to-head; `?game=` keeps to one game."""
        everything, unreadable = summaries.read()
        game = find_game(request.args["game"]).name if request.args.get("game") else None
        matches = [match for match in everything if game in (None, match.game)]
        return {
            "matches": [match.model_dump() for match in reversed(matches)],
            "wins": [asdict(row) for row in honours.wins(matches)],
            "records": [asdict(record) for record in honours.records(matches)],
            "head_to_head": [asdict(duel) for duel in honours.head_to_head(matches)],
            "players": honours.returning(everything),
            "unreadable": unreadable,
        }

    @api.get("/history.csv")
    def as_csv() -> Response:
        """The history, with a row for each player of each match."""
        return _download(export.as_csv(summaries.read()[0]), "csv", "text/csv")

    @api.get("/history.json")
    def as_json() -> Response:
        """The history, with each score's parts."""
        return _download(export.as_json(summaries.read()[0]), "json", "application/json")

    @api.get(_ONE)
    def turn_by_turn(number: int) -> Json:
        """One match, turn by turn."""
        stored = find(number)
        match = Match(station.session.log, stored)
        game, finished = match.game, match.game.is_over(match.state)
        with station.session.lock:
            listed = next((each for each in station.session.log.matches() if each.id == number), None)
        return {
            "id": match.id,
            "game": game.name,
            "title": game.title,
            "finished": finished,
            "standing": asdict(game.standing(game.view(match.state))),
            "bgstats": None if listed is None or not finished else bgstats.link(summarise(match, listed.started)),
            "lead_title": game.lead_title,
            "turns": [asdict(turn) for turn in look_back(match, stored.start)],
        } | replays(station, match)

    @api.post(f"{_ONE}/rematch")
    def rematch(number: int) -> Json:
        """Starts a game with that match's players and house rules."""
        on_screen = body(_Rematch).match
        with station.session.lock:
            if on_screen is not None and not (station.session.play and station.session.play.match.id == on_screen):
                raise Stale("Another game has been started since. Look again, then tap.")
            match = Match(station.session.log, find(number))
            again = match.game.rematch(match.state)
            if match.practice != (station.bridge.practice is not None):
                station.session.set_practice(match.game.name if match.practice else None)
            station.session.start(again["game"], again["setup"], again["map"])
        return page_state(station)

    @api.post(f"{_ONE}/reopen")
    def reopen(number: int) -> Json:
        """Goes on with a stored match. The one that is left stays stored."""
        body(Record)
        station.session.reopen(number)
        return page_state(station)

    @api.post(f"{_ONE}/forget")
    def forget(number: int) -> Json:
        """Deletes a stored match and its replays."""
        body(Record)
        station.session.forget(number)
        return page_state(station)

    return api
