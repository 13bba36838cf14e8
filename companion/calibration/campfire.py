"""Edits of a draft that teach the camera a campfire: the bare card, the tin, the pieces and the starting logs."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import cv2
import numpy as np

from companion.calibration import areas, cardsize
from companion.calibration.album import Album
from companion.calibration.draft import Changes
from companion.calibration.record import Campfire, Photo, Piece, Record
from companion.games.errors import Malformed
from vision import preview
from vision.images import Image, Point
from vision.stillness import Shrinker, changed

_BEYOND = 1.25  # a piece at the card's far edge shows beyond it
_LOWEST, _HIGHEST = 25, 72  # degrees above the table
_SHORTEST = 120  # pixels along the card, which leaves a cube about ten
_LIGHT: tuple[preview.Problem, ...] = ("dark", "glare")  # a card's soft art on a bare table would pass for blur


def _with(fire: Campfire, **changes: Any) -> Changes:
    return {"campfire": {**dict(fire), **changes}}


def _photographed(record: Record) -> Campfire:
    if record.campfire is None:
        raise Malformed("Photograph the bare card first.")
    return record.campfire


def _marked(record: Record) -> Campfire:
    if not (fire := _photographed(record)).card:
        raise Malformed("Tap the card's corners first.")
    return fire


def photograph_card(record: Record, album: Album, jpeg: bytes) -> Changes:
    """Starts again, since the other photos and taps belong to the old view. The card is still the same size."""
    return {"campfire": Campfire(empty=album.add(jpeg), card_mm=record.campfire and record.campfire.card_mm)}


def mark_card(record: Record, corners: Sequence[Point]) -> Changes:
    fire = _photographed(record)
    card = cardsize.long_edge_first(areas.checked(corners, fire.empty.size, "the card"), fire.empty.size)
    return _with(fire, card=card)


def choose_size(record: Record, name: str) -> Changes:
    if name not in cardsize.SIZES:
        raise Malformed(f"Choose a size from: {', '.join(cardsize.SIZES)}.")
    return _with(_photographed(record), card_mm=cardsize.SIZES[name])


def mark_tin(record: Record, corners: Sequence[Point]) -> Changes:
    """No corners: the tin is out of view."""
    fire = _marked(record)
    tin = areas.checked(corners, fire.empty.size, "the tin") if corners else []
    if tin and areas.overlap(tin, fire.card) > 0.02:
        raise Malformed("That takes in the campfire card too. Go round only the tin.")
    return _with(fire, tin=tin)


def photograph_pieces(record: Record, album: Album, jpeg: bytes) -> Changes:
    fire = _marked(record)
    return _with(fire, pieces=_photo_of_something(fire, album, jpeg), taps={})


def tap_pieces(record: Record, taps: Mapping[Piece, Point]) -> Changes:
    fire = _marked(record)
    if fire.pieces is None:
        raise Malformed("Photograph the pieces first.")
    for at in taps.values():
        inside = all(0 <= along < side for along, side in zip(at, fire.pieces.size, strict=True))
        if not inside or cv2.pointPolygonTest(areas.enlarged(fire.card, _BEYOND), at, False) < 0:
            raise Malformed("That is not on the campfire card. Tap a piece that lies on it.")
    return _with(fire, taps=taps)


def photograph_start(record: Record, album: Album, jpeg: bytes) -> Changes:
    fire = _marked(record)
    photo = _photo_of_something(fire, album, jpeg)
    if fire.pieces and not _card_differs(fire, album, fire.pieces, photo):
        raise Malformed("The loose pieces are still on the card. Lay only the three logs there.")
    return _with(fire, start=photo)


def advice(image: Image, card: Sequence[Point] = ()) -> list[str]:
    """What is wrong with the camera's view. Its place can be judged only once the card's corners are known."""
    found = [preview.ADVICE[problem] for problem in preview.problems(image, card) if problem in _LIGHT]
    if card:
        degrees = cardsize.elevation(card, (image.shape[1], image.shape[0]))
        length = max(math.dist(*card[:2]), math.dist(*card[1:3]))
        faults = {
            "Too low. Raise the camera.": degrees < _LOWEST,
            "Too high to see the fire's height. Lower the camera.": degrees > _HIGHEST,
            "The card is small. Move the camera closer.": length < _SHORTEST,
            "No room for the fire. Tilt the camera up.": np.mean(card, axis=0)[1] < 0.7 * length,
        }
        found += [words for words, present in faults.items() if present]
    return found


def _photo_of_something(fire: Campfire, album: Album, jpeg: bytes) -> Photo:
    photo = album.add(jpeg)
    if photo.size != fire.empty.size:
        now, before = ("x".join(map(str, each.size)) for each in (photo, fire.empty))
        raise Malformed(f"The picture is now {now}, and the bare card's was {before}. Photograph the card again.")
    if not _card_differs(fire, album, fire.empty, photo):
        raise Malformed("The card is still bare. Lay the pieces on it first.")
    return photo


def _card_differs(fire: Campfire, album: Album, one: Photo, other: Photo) -> bool:
    change = changed(*(Shrinker().thumbnail(album.read(photo)) for photo in (one, other)))
    corners = areas.enlarged(fire.card, _BEYOND) * change.shape[1] / one.size[0]
    return bool((change & cv2.fillPoly(np.zeros_like(change), [np.rint(corners).astype(np.int32)], (1,))).any())
