"""Going to the practice table, and moving its pieces."""

from flask import Blueprint
from pydantic import RootModel

from companion.app.live_practice import LivePractice
from companion.app.station import Station
from companion.games.errors import Malformed
from companion.games.game import Json, Record
from companion.web.page_state import page_state
from companion.web.shell import body


class _Practise(Record):
    game: str | None  # null leaves the practice table


class _Switch(Record):
    on: bool


def practice_routes(station: Station) -> Blueprint:
    api = Blueprint("practice", __name__, url_prefix="/api/practice")

    def table() -> LivePractice:
        if station.bridge.practice is None:
            raise Malformed("The practice table is not in use.")
        return station.bridge.practice

    @api.post("")
    def switch() -> Json:
        """Goes to the practice table, or leaves it."""
        station.session.set_practice(body(_Practise).game)
        return page_state(station)

    @api.post("/autoplay")
    def autoplay() -> Json:
        """Lets the practice table play itself."""
        with station.session.changing():
            table().autoplay = body(_Switch).on
        return page_state(station)

    @api.post("/deeds")
    def by_hand() -> Json:
        """Moves a piece on the practice table."""
        with station.session.changing():
            table().by_hand(body(RootModel[Json]).root)
        return page_state(station)

    return api
