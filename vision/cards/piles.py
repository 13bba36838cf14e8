"""Watches live video for cards: on the known places, and wherever else one lands."""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import cv2
import numpy as np

from vision.cards.board import BoardAnchor
from vision.cards.landings import Landing, Landings
from vision.cards.outline import area
from vision.cards.place import Place
from vision.cards.played import UNPLACED, Played, Spot
from vision.cards.reader import CardReader
from vision.errors import VisionError
from vision.images import Image, Point, decode
from vision.registration import project
from vision.stillness import Shrinker

_MOST_SPOTS = 4  # watched besides the known places; the one that has gone longest without a card makes way
_ROOM = 1.55  # the side of a place, in lengths of the card that landed in its middle
_STACKED = 0.4  # share of a card that must lie on the one before it


def place_around(card: Sequence[Point], size: tuple[int, int]) -> list[Point]:
    """A square with room for a pile to grow on this card, cut to a picture of this size."""
    corners = np.array(card, np.float32)
    reach = _ROOM / 2 * max(cv2.minAreaRect(corners)[1])
    square = corners.mean(axis=0) + reach * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    return [(x, y) for x, y in np.clip(square, 0, size).round(1).tolist()]


class Piles:
    """Reports each card once, when the place where it was put down has come to rest.

    Given a `board`, the places follow it when the camera moves, and a card that lands anywhere else on the table is
    reported too, with the place `UNPLACED`.
    """

    def __init__(
        self,
        places: Mapping[str, Sequence[Point]],
        size: tuple[int, int],
        reader: CardReader,
        board: BoardAnchor | None = None,
    ) -> None:
        """Each place is a roomy quadrilateral in a frame of this width and height."""
        self._places = [Place(name, corners, size, reader) for name, corners in places.items()]
        self._spots: deque[Place] = deque(maxlen=_MOST_SPOTS)
        self._size, self._reader, self._board = size, reader, board
        self._landings, self._shrinker = Landings(), Shrinker()
        self.busy = False  # whether a hand or motion is at any place
        self.at_rest: Image | None = None  # a thumbnail of the table without arms, which shows whose arm lays a card

    def feed(self, jpeg: bytes, at: float, thumbnail: Image | None = None) -> list[Played]:
        """Takes the next frame, and its thumbnail from a `Shrinker` if there is one. Unreadable: VisionError."""
        board = self._board
        if not (self._places or board):
            return []
        if thumbnail is None:
            thumbnail = self._shrinker.thumbnail(jpeg)
        if board and self._landings.due(at):
            for landing in self._landings.look(jpeg, at, thumbnail, lambda: self._free(board, thumbnail)):
                self._watch_spot(board, landing, jpeg, thumbnail)
        played = []
        if due := [place for place in (*self._places, *self._spots) if place.due(thumbnail, at)]:
            frame = decode(jpeg, name="A frame from the camera")
            if board and board.due(thumbnail):
                board.follow(frame, thumbnail)
            cards = ((place, self._look(place, frame, thumbnail, at)) for place in due)
            played = [place.with_side(card, self.at_rest) for place, card in cards if card]
        self.busy = any(place.unsettled for place in (*self._places, *self._spots))
        return played

    def _free(self, board: BoardAnchor, thumbnail: Image) -> Image:
        free = board.free(thumbnail)
        for place in (*self._places, *self._spots):
            free[place.mask(thumbnail) > 0] = 0
        return free

    def _watch_spot(self, board: BoardAnchor, landing: Landing, jpeg: bytes, thumbnail: Image) -> None:
        if board.due(thumbnail):
            board.follow(decode(jpeg), thumbnail)
        card = project(np.linalg.inv(board.moved), landing.corners) * self._size
        with suppress(VisionError):  # it lies outside the board photo
            spot = Place(UNPLACED, place_around(card.tolist(), self._size), self._size, self._reader)
            spot.start_from(decode(landing.before), board.moved)
            self._spots.append(spot)

    def _look(self, place: Place, frame: Image, thumbnail: Image, at: float) -> Played | None:
        under = place.top
        played = place.look(frame, thumbnail, at, self._board.moved if self._board else None)
        if played is None or played.place != UNPLACED:
            return played
        if not played.landed or place.top is None:
            return None
        self._spots.remove(place)
        self._spots.append(place)
        card = (place.top * self._size).astype(np.float32)
        stacked = under is not None and _covers(card, (under * self._size).astype(np.float32))
        return replace(played, spot=Spot(self._size, tuple((x, y) for x, y in card.tolist()), stacked))


def _covers(card: Image, under: Image) -> bool:
    """Whether a card lies on another of about its size."""
    shared, _ = cv2.intersectConvexConvex(card, under)
    return bool(shared > _STACKED * area(card) and 0.6 < area(card) / area(under) < 1.6)
