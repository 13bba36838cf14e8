"""Edits of a draft that teach the camera: the empty board, its corners, and photos of pieces."""

from collections.abc import Sequence
from contextlib import suppress

import cv2
import numpy as np

from companion.calibration.album import Album
from companion.calibration.draft import Changes
from companion.calibration.drawing import carried, carried_places, points_of
from companion.calibration.record import MAX_SHOTS, LooseMap, Record, Shot, Subject, Tap
from companion.games.errors import Malformed
from vision.errors import VisionError
from vision.images import Image, Point
from vision.island import fit
from vision.island.setup import IslandSetup
from vision.preview import guess_outline, in_order
from vision.registration import Tracker, locate


class OtherBoard(Malformed):
    """A new photo does not show the board that was taught. It can be taken anyway."""


class FiguresOnBoard(Malformed):
    """A new photo of the board has taught figures on it, which would then be unseen there. It can be taken anyway."""


def photograph_board(record: Record, album: Album, jpeg: bytes, anyway: bool = False) -> Changes:
    """The corners, the map and the figures are carried over to the new photo wherever they can be."""
    photo = album.add(jpeg)
    image = album.image(photo)
    known = record.outline or (fit.around(points_of(record.board)) if record.board else ())
    carry = fit.by_photo(album.image(record.photo), known, image) if record.photo and known else None
    if carry is None and record.from_camera and (record.shots or record.board) and not anyway:
        raise OtherBoard("The board that you photographed before is not in this picture.")
    if carry and not anyway and (standing := _figures_in(image, record, album)):
        names = " and ".join(filter(None, (", ".join(standing[:-1]), standing[-1])))
        raise FiguresOnBoard(f"The {names} figure{'s are' if standing[1:] else ' is'} on the island.")
    changes: Changes = {"photo": photo, "from_camera": True, "outline": ()}
    with suppress(VisionError):
        corners = carry(record.outline) if carry and record.outline else guess_outline(image)
        changes["outline"] = _checked_corners(image, corners or [])
    changes["shots"] = [shot for shot in record.shots if carry and shot.photo.has_shape_of(photo)]
    if record.board and carry:
        changes["board"] = carried(record.board, carry)
    elif record.board:
        changes |= {"board": None, "loose": LooseMap(board=record.board, photo=record.photo)}
    if record.photo and record.from_camera and carry:
        changes["places"] = carried_places(record.places, record.photo, photo, carry)
    if record.lens and not record.lens.suits(photo.size):
        changes["lens"] = None
    return changes


def _figures_in(image: Image, record: Record, album: Album) -> list[str]:
    from vision.island.reader import IslandReader  # the server starts sooner without the readers

    setup = record.setup()
    if not isinstance(setup, IslandSetup):
        return []
    photos = {photo.name: album.image(photo) for photo in record.photos}
    try:
        seen = IslandReader(setup.model_copy(update={"tokens": {}}), photos).read(image)
    except VisionError:
        return []  # the figures cannot be learned or the picture has another shape, and each is named elsewhere
    return [name for name, figure in seen.figures.items() if figure.pose != "absent"]


def set_corners(record: Record, album: Album, corners: Sequence[Point]) -> Changes:
    if not (record.photo and record.from_camera):
        raise Malformed("Photograph the board first.")
    return {"outline": _checked_corners(album.image(record.photo), corners)}


def _checked_corners(image: Image, corners: Sequence[Point]) -> list[Point]:
    if len(corners) != 4 or not cv2.isContourConvex(np.array(in_order(corners), np.float32)):
        raise VisionError("Those four corners do not go round a board.")
    Tracker(image, in_order(corners))  # refuses a board that is tiny or has nothing to recognise it by
    return in_order(corners)


def photograph_pieces(record: Record, album: Album, jpeg: bytes, shows: Subject) -> Changes:
    if not (record.photo and record.outline):
        raise Malformed("Photograph the board and mark its corners first.")
    shots = [shot for shot in record.shots if shot.taps]
    if len(shots) >= MAX_SHOTS:
        raise Malformed(f"There are {MAX_SHOTS} photos of pieces already. Remove one first.")
    photo = album.add(jpeg)
    if not photo.has_shape_of(record.photo):
        now, before = ("x".join(map(str, each.size)) for each in (photo, record.photo))
        raise Malformed(
            f"The picture is now {now}, another shape than the board's {before}. Photograph the board again."
        )
    if locate(album.image(record.photo), record.outline, album.image(photo)) is None:
        raise Malformed("The board is not in this picture. Take your hands away and try again.")
    return {"shots": [*shots, Shot(photo=photo, shows=shows)]}


def tap_pieces(record: Record, index: int, taps: Sequence[Tap] | None) -> Changes:
    """Replaces the taps on one photo. None removes the photo."""
    if not 0 <= index < len(record.shots):
        raise Malformed("That photo is no longer there.")
    shot = record.shots[index]
    tapped = [] if taps is None else [Shot(photo=shot.photo, shows=shot.shows, taps=tuple(taps))]
    return {"shots": [*record.shots[:index], *tapped, *record.shots[index + 1 :]]}
