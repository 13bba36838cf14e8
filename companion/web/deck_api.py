"""The cards that Emberwatch knows: listing, editing, exporting and importing them."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, Response, request
from werkzeug.exceptions import NotFound, UnsupportedMediaType

from companion.app.station import Station
from companion.games.errors import Malformed
from companion.games.game import Json, Record
from companion.match.log import StorageError
from companion.referee.learned_cards import worked_out
from companion.web.shell import body


class _Key(Record):
    key: str


class _Card(Record):
    key: str | None = None  # the card to change; left out, this is a new one
    kind: str
    card: Json


class _Switch(Record):
    on: bool


def deck_routes(station: Station) -> Blueprint:
    api = Blueprint("decks", __name__, url_prefix="/api/decks/<game>")

    @contextmanager
    def editing() -> Iterator[None]:
        with station.session.changing():
            try:
                yield
            except OSError as error:
                raise StorageError(f"The deck cannot be saved: {error.strerror}.") from error

    @api.get("")
    def cards(game: str) -> Json:
        """The known cards."""
        with station.session.lock:
            deck = station.session.deck(game)
            return {
                "title": deck.game.title,
                "cards": deck.view(),
                "unnamed": worked_out(deck),
                "dealing": deck.dealing,
            }

    @api.get("/photo.jpg")
    def photo(game: str) -> Response:
        """The camera's photo of a card."""
        photos = station.session.deck(game).photos().get(request.args.get("key", ""))
        if not photos:
            raise NotFound("The camera has not seen that card.")
        return Response(photos[-1], mimetype="image/jpeg")

    @api.post("/dealing")
    def deal(game: str) -> Json:
        """Starts, keeps up or ends dealing cards under the camera, which remembers them and does not play them."""
        on, deck = body(_Switch).on, station.session.deck(game)
        if on and station.bridge.practice:
            raise Malformed("The camera is on the practice table. Leave it first, from the game's menu.")
        if on and station.camera.game != deck.game.name:
            station.bridge.recalibrated(deck.game.name)
        with station.session.changing():
            if on and not (station.camera.table.scene or station.camera.table.places):
                raise Malformed(f"The camera is not set up for {deck.game.title}. Calibrate it first.")
            if on and station.camera.camera is None:
                raise Malformed("No camera is in use. Pick one under Calibrate.")
            deck.dealing = on
            station.eye.know_cards(deck.photos())
        if not on:
            station.bridge.back_to_the_game()
        return cards(game)

    @api.post("")
    def save(game: str) -> Json:
        """Adds or changes a card."""
        asked, deck = body(_Card), station.session.deck(game)
        with editing():
            deck.edit(asked.key, asked.kind, asked.card) if asked.key else deck.learn(asked.kind, asked.card)
        return cards(game)

    @api.post("/forget")
    def forget(game: str) -> Json:
        """Forgets a card."""
        with editing():
            station.session.deck(game).forget(body(_Key).key)
        return cards(game)

    @api.get("/file")
    def export(game: str) -> Response:
        """The deck as a file."""
        data = station.session.deck(game).export()
        named = {"Content-Disposition": f"attachment; filename=emberwatch-{game}-deck.json"}
        return Response(data, mimetype="application/json", headers=named)

    @api.post("/file")
    def import_file(game: str) -> Json:
        """Adds the cards of a deck file."""
        if not request.is_json:
            raise UnsupportedMediaType("Send the deck file with the content type application/json.")
        data = request.get_data()
        with editing():
            station.session.deck(game).add_file(data)
        return cards(game)

    return api
