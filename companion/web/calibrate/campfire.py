"""Photographing and marking a campfire."""

from flask import Blueprint

from companion.calibration import campfire
from companion.calibration.record import Piece, Pixel, Strict
from companion.camera import Eye
from companion.web.calibrate.camera import picture
from companion.web.calibrate.drafts import Answer, Corners, Drafts, Revised
from companion.web.shell import body

_PHOTOS = {"card": campfire.photograph_card, "pieces": campfire.photograph_pieces, "start": campfire.photograph_start}
_AREAS = {"corners": campfire.mark_card, "tin": campfire.mark_tin}


class _Size(Strict):
    name: str


class _Taps(Revised):
    taps: dict[Piece, Pixel]


def campfire_routes(api: Blueprint, drafts: Drafts, eye: Eye) -> None:
    @api.post("/campfire/<any(card, pieces, start):subject>")
    def photograph_campfire(subject: str) -> Answer:
        """Photographs the bare campfire card, the pieces or the starting logs."""
        body(Strict)
        jpeg = picture(eye)
        return drafts.change(lambda record, album: _PHOTOS[subject](record, album, jpeg))

    @api.post("/campfire/<any(corners, tin):area>")
    def mark(area: str) -> Answer:
        """Sets the corners of the campfire card or of the tin."""
        sent = body(Corners)
        return drafts.change(lambda record, _: _AREAS[area](record, sent.corners), sent.revision)

    @api.post("/campfire/size")
    def choose_size() -> Answer:
        """Sets the campfire card's size."""
        name = body(_Size).name
        return drafts.change(lambda record, _: campfire.choose_size(record, name))

    @api.post("/campfire/taps")
    def tap_pieces() -> Answer:
        """Replaces the taps on the photo of the pieces."""
        sent = body(_Taps)
        return drafts.change(lambda record, _: campfire.tap_pieces(record, sent.taps), sent.revision)

    @api.get("/campfire/advice")
    def advise_on_card() -> Answer:
        """What is wrong with the view in the bare card's photo."""
        draft = drafts.current()
        fire = draft.record.campfire
        return {"advice": campfire.advice(draft.album.image(fire.empty), fire.card) if fire else []}
