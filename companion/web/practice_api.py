"""Going to the practice table, and moving its pieces."""

from collections.abc import Callable

from flask import Blueprint

from companion.games.errors import Malformed
from companion.games.game import Json, Record
from companion.games.island.board import Point
from companion.practice.live import LivePractice
from companion.station import Station
from companion.web.page_state import page_state
from companion.web.shell import body


class _Switch(Record):
    on: bool


class _Figure(Record):
    figure: str


class _Carry(_Figure):
    to: Point | None  # null takes it off the table


class _Token(Record):
    slab: str
    socket: int


def practice_routes(station: Station) -> Blueprint:
    api = Blueprint("practice", __name__, url_prefix="/api/practice")

    def at_the_table(deed: Callable[[LivePractice], None]) -> Json:
        with station.changing():
            if station.practice is None:
                raise Malformed("The practice table is not in use.")
            deed(station.practice)
        return page_state(station)

    @api.post("")
    def switch() -> Json:
        station.set_practice(body(_Switch).on)
        return page_state(station)

    @api.post("/autoplay")
    def autoplay() -> Json:
        on = body(_Switch).on
        return at_the_table(lambda practice: setattr(practice, "autoplay", on))

    @api.post("/carry")
    def carry() -> Json:
        asked = body(_Carry)
        return at_the_table(lambda practice: practice.carry(asked.figure, asked.to))

    @api.post("/topple")
    def topple() -> Json:
        asked = body(_Figure)
        return at_the_table(lambda practice: practice.topple(asked.figure))

    @api.post("/take")
    def take() -> Json:
        asked = body(_Token)
        return at_the_table(lambda practice: practice.take(asked.slab, asked.socket))

    return api
