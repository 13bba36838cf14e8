"""Photographing the board and the pieces, marking the cards' places, and saving."""

from collections.abc import Callable

from flask import Blueprint, Response
from werkzeug.exceptions import NotFound

from companion.calibration import photographing
from companion.calibration.album import Album
from companion.calibration.places import mark_places
from companion.calibration.proposing import tap_figures
from companion.calibration.record import CardPlaces, Strict, Subject, Tap
from companion.calibration.sharing import pass_on
from companion.camera import Eye
from companion.web.calibrate.camera import advice, picture
from companion.web.calibrate.drafts import Answer, Corners, Drafts, Revised
from companion.web.shell import body


class _Board(Strict):
    anyway: bool = False


class _Places(CardPlaces, Revised):
    pass


class _Pieces(Strict):
    shows: Subject
    propose: bool = False  # also guess where each figure is


class _Taps(Revised):
    shot: int
    taps: list[Tap] | None


def table_routes(api: Blueprint, drafts: Drafts, eye: Eye, on_saved: Callable[[str], None]) -> None:
    @api.get("/draft")
    def describe() -> Answer:
        """The calibration as it is being changed, with its steps, questions and faults."""
        return drafts.describe()

    @api.get("/photos/<name>")
    def photo(name: str) -> Response:
        """One of the calibration's photos."""
        draft = drafts.current()
        albums = [(draft.album, draft.record)]
        if saved := draft.saved():
            albums.append((Album(saved.folder), saved.record))
        for album, record in albums:
            for each in record.photos:
                if each.name == name:
                    return Response(album.read(each), mimetype="image/jpeg", headers={"Cache-Control": "max-age=86400"})
        raise NotFound("There is no such photo.")

    @api.post("/board")
    def photograph_board() -> Answer:
        """Photographs the empty board."""
        anyway, jpeg = body(_Board).anyway, picture(eye)
        return drafts.change(lambda record, album: photographing.photograph_board(record, album, jpeg, anyway))

    @api.get("/board/advice")
    def advise_on_board() -> Answer:
        """What is wrong with the view in the board's photo."""
        draft = drafts.current()
        record = draft.record
        return {"advice": advice(record, draft.album.image(record.photo), list(record.outline)) if record.photo else []}

    @api.post("/corners")
    def corners() -> Answer:
        """Sets the board's four corners."""
        sent = body(Corners)
        return drafts.change(
            lambda record, album: photographing.set_corners(record, album, sent.corners), sent.revision
        )

    @api.post("/pieces")
    def photograph_pieces() -> Answer:
        """Photographs figures or treasures on the board."""
        sent, jpeg = body(_Pieces), picture(eye)
        answer = drafts.change(lambda record, album: photographing.photograph_pieces(record, album, jpeg, sent.shows))
        return drafts.change(tap_figures) if sent.propose else answer

    @api.post("/taps")
    def taps() -> Answer:
        """Replaces the taps on one photo of pieces, or removes the photo."""
        sent = body(_Taps)
        return drafts.change(lambda record, _: photographing.tap_pieces(record, sent.shot, sent.taps), sent.revision)

    @api.post("/places")
    def places() -> Answer:
        """Replaces the places where cards are played."""
        sent, game = body(_Places), drafts.current().game
        return drafts.change(lambda _record, _album: mark_places(game, sent.size, sent.outlines), sent.revision)

    @api.post("/watch")
    def watch() -> Answer:
        """Turns the camera to what is saved for this game, from another's."""
        body(Strict)
        on_saved(drafts.current().game)
        return {}

    @api.post("/save")
    def save() -> Answer:
        """Saves the calibration, if the camera can learn from it."""
        body(Strict)
        draft = drafts.current()
        alike = draft.save()
        pass_on(drafts.calibrations, draft.game)
        on_saved(draft.game)
        return drafts.describe() | {"alike": alike}

    @api.post("/discard")
    def discard() -> Answer:
        """Goes back to the saved calibration."""
        body(Strict)
        drafts.current().discard()
        return drafts.describe()
