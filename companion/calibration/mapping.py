"""Edits of a draft's map: replacing it, importing one, and fitting it to the camera's photo."""

from collections.abc import Sequence

from companion.calibration.album import Album
from companion.calibration.draft import Changes
from companion.calibration.drawing import SHEET, carried, points_of
from companion.calibration.mapfile import check_within, read_map
from companion.calibration.pictures import read_photo
from companion.calibration.record import LooseMap, Record
from companion.calibration.shipped import shipped_map
from companion.games.errors import Malformed
from companion.games.island.board import Board, Point
from vision.images import Image, encode
from vision.island import fit


def set_map(record: Record, board: Board | None) -> Changes:
    if board:
        check_within(board, record.photo.size if record.photo else SHEET)
    return {"board": board}


def import_map(record: Record, album: Album, data: bytes, game: str) -> Changes:
    """With no camera photo the map is taken as it is. One that cannot be fitted by its photo waits for landmarks."""
    return _imported(record, album, *read_map(data, game)) | {"answered": None}


def _imported(record: Record, album: Album, board: Board, image: Image | None) -> Changes:
    if image is not None and record.photo and record.from_camera:
        carry = fit.by_photo(image, fit.around(points_of(board)), album.image(record.photo))
        if carry:
            return set_map(record, carried(board, carry)) | {"loose": None}
    photo = None if image is None else album.add(encode(image))
    if record.from_camera:
        return {"loose": LooseMap(board=board, photo=photo)}
    return {"board": board, "photo": photo, "loose": None}


def use_shipped(record: Record, game: str) -> Changes:
    """It has no photo, so with one of the user's board it waits for landmarks."""
    board = shipped_map(game)
    changes: Changes = {"loose": LooseMap(board=board)} if record.photo else {"board": board, "loose": None}
    return changes | {"answered": None}


def fit_by_landmarks(record: Record, pairs: Sequence[tuple[Point, Point]]) -> Changes:
    if record.loose is None:
        raise Malformed("No map is waiting to be fitted.")
    board = record.loose.board
    return set_map(record, carried(board, fit.by_landmarks(pairs, points_of(board)))) | {"loose": None}


def draw_on(record: Record, album: Album, picture: bytes) -> Changes:
    """Takes a photo from the tablet to draw a map on, for a table with no camera."""
    if record.from_camera:
        raise Malformed("The map is drawn on the camera's photo of the board.")
    photo = album.add(encode(read_photo(picture, "That file")[0]))
    loose = LooseMap(board=record.board, photo=record.photo) if record.board else record.loose
    return {"photo": photo, "board": None, "loose": loose}
