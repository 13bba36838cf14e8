"""The players' word on a spot where cards land."""

from flask import Blueprint, Response
from werkzeug.exceptions import NotFound

from companion.app.station import Station
from companion.games.game import Json, Record
from companion.web.page_state import page_state
from companion.web.shell import body


class _Pile(Record):
    number: int
    place: str | None  # null says that it is no pile


def pile_routes(station: Station) -> Blueprint:
    api = Blueprint("piles", __name__, url_prefix="/api/piles")

    @api.get("/card.jpg")
    def picture() -> Response:
        """The last card on the spot that is proposed as a pile."""
        if (jpeg := station.bridge.piles.picture()) is None:
            raise NotFound("No pile is proposed.")
        return Response(jpeg, mimetype="image/jpeg")

    @api.post("")
    def answer() -> Json:
        """Says which pile a proposed spot is, and saves it with the calibration."""
        said = body(_Pile)
        station.bridge.piles.answer(said.number, said.place)
        return page_state(station)

    return api
