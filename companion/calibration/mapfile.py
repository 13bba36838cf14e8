"""A map as a file to share: JSON that holds the board, and the photo that it was drawn on."""

import base64
import binascii
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal

import cv2
import numpy as np
from pydantic import field_validator

from companion.calibration.drawing import SHEET, points_of, scaled
from companion.calibration.pictures import read_photo
from companion.calibration.record import ISLAND_GAMES, Strict
from companion.catalog import find_game
from companion.games.errors import Malformed
from companion.games.island.board import Board, Point
from companion.storage.files import parse_model
from companion.storage.spelling import among
from vision.images import Image, encode

MAX_BYTES = 12 * 1024 * 1024


class MapFile(Strict):
    """The contents of a map file."""

    format: Literal["emberwatch-map"]
    version: Literal[1]
    game: Literal[*ISLAND_GAMES]  # type: ignore[valid-type]  # the catalog is read at run time
    board: Board
    photo: str | None = None  # a JPEG or PNG, in base64

    @field_validator("board", mode="before")
    @classmethod
    def _spelt_alike(cls, board: Any) -> Any:
        """A link or a slab may name its place in another letter case."""
        with suppress(AttributeError, KeyError, TypeError):  # the model names what is wrong
            board["links"] = [[among(end, board["spaces"]) for end in link] for link in board.get("links", ())]
            for space in board["spaces"].values():
                if space.get("slab"):
                    space["slab"] = among(space["slab"], board.get("slabs", ()))
                if space.get("pit"):
                    space["pit"] = among(space["pit"], board["spaces"])
                if space.get("snapshot"):
                    space["snapshot"] = space["snapshot"].lower()
        return board


def write_map(game: str, board: Board, photo: Image | None, outline: Sequence[Point] = ()) -> bytes:
    """The room round the board is blacked out, since the file is meant for strangers."""
    if photo is not None and outline:
        corners = np.array([*outline, *points_of(board)])
        grown = corners + 0.1 * (corners - np.mean(outline, axis=0))
        mask = cv2.fillConvexPoly(np.zeros(photo.shape[:2], np.uint8), cv2.convexHull(grown.astype(np.int32)), (1,))
        photo = photo * mask[..., None]
    file = {
        "format": "emberwatch-map",
        "version": 1,
        "game": game,
        "board": board.model_dump(exclude_defaults=True),
        "photo": None if photo is None else base64.b64encode(encode(photo)).decode(),
    }
    return json.dumps(file, indent=1, ensure_ascii=False).encode()


def read_map(data: bytes, game: str) -> tuple[Board, Image | None]:
    """The board is in pixels of the photo, or of a blank sheet if there is none."""
    if len(data) > MAX_BYTES:
        raise Malformed(f"The map file is larger than {MAX_BYTES // 2**20} MB.")
    try:
        file = parse_model(MapFile, data, "The map file")
    except Malformed as error:
        # Whoever wrote a map by hand needs the place of the mistake. Whoever picked the wrong file does not.
        if b"emberwatch-map" in data.replace(b"\0", b"").lower():
            raise
        raise Malformed("That is not an Emberwatch map. Pick a file that was made with Export this map.") from error
    if file.game != game:
        raise Malformed(
            f"That map is for {find_game(file.game).title}, and you are setting up {find_game(game).title}."
        )
    if not file.photo:
        return _on_sheet(file.board), None
    try:
        picture = base64.b64decode(file.photo)
    except (binascii.Error, ValueError) as error:
        raise Malformed("The photo in the map file is damaged. Export the map again.") from error
    photo, scale = read_photo(picture, "The map's photo")
    board = scaled(file.board, scale) if scale != 1 else file.board
    check_within(board, (photo.shape[1], photo.shape[0]))
    return board, photo


def check_within(board: Board, size: tuple[int, int]) -> None:
    """A camera may miss the board's edge, so a place may lie outside the photo, but not far."""
    for x, y in points_of(board):
        if not (-size[0] <= x <= 2 * size[0] and -size[1] <= y <= 2 * size[1]):
            raise Malformed(f"The map has a place at {x:g}, {y:g}, far outside its {size[0]}x{size[1]} picture.")


def _on_sheet(board: Board) -> Board:
    """Without a photo any unit will do, so a map that does not suit the sheet is scaled to it."""
    points = np.array(points_of(board))
    if np.abs(points).max() > 1e9:
        raise Malformed("The map has a place more than a billion units from its origin.")
    low, high = points.min(axis=0), points.max(axis=0)
    if (low >= 0).all() and (high <= SHEET).all() and (high - low).max() >= SHEET[1] / 4:
        return board
    scale = 0.9 / max(float(((high - low) / SHEET).max()), 1e-9)
    x, y = (np.array(SHEET) - (low + high) * scale) / 2
    return scaled(board, scale, (float(x), float(y)))
