"""The places beside the practice table's board where cards are played, and the piles that grow there."""

import cmath
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.practice.faces import HEIGHT, WIDTH, Face, sprite
from vision.images import Image, Point, encode

__all__ = ["DrawnPiles", "Face", "photo"]

LEFT, SIDE = 1280, 240  # each place has a square of the picture
_PLACES = 3
_INSET = 10
_APART = 10
_SCATTER = 12  # how far from a place's middle a card may land


@dataclass(frozen=True)
class _Card:
    face: Face
    angle: float
    offset: Point

    def distance(self, other: "_Card") -> float:
        """How far apart their corners lie, at most."""
        turn = cmath.rect(1, -math.radians(self.angle)) - cmath.rect(1, -math.radians(other.angle))
        shift = complex(*self.offset) - complex(*other.offset)
        return max(abs(shift + turn * complex(x * WIDTH, y * HEIGHT) / 2) for x in (-1, 1) for y in (-1, 1))


class _Pile:
    def __init__(self, cards: Sequence[_Card] = ()) -> None:
        self.cards: list[_Card] = []
        self._paint = np.zeros((SIDE, SIDE, 3), np.uint8)
        self._bare = np.full((SIDE, SIDE, 3), 255, np.uint8)  # how much of the table shows
        for card in cards:
            self.add(card)

    def add(self, card: _Card) -> None:
        self.cards.append(card)
        art = sprite(card.face)
        middle = np.array(art.shape[1::-1]) / 2
        pose = cv2.getRotationMatrix2D(tuple(middle), card.angle, 1)
        pose[:, 2] = pose[:, 2] + SIDE + 2 * np.array(card.offset) - middle
        laid = cv2.resize(cv2.warpAffine(art, pose, (2 * SIDE, 2 * SIDE)), (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        through = cv2.merge([255 - laid[..., 3]] * 3)
        self._paint[:] = cv2.add(cv2.multiply(self._paint, through, scale=1 / 255), laid[..., :3])
        self._bare[:] = cv2.multiply(self._bare, through, scale=1 / 255)

    def draw(self, square: Image) -> None:
        if self.cards:
            square[:] = cv2.add(cv2.multiply(square, self._bare, scale=1 / 255), self._paint)


class DrawnPiles:
    """Up to three places, one above the other in columns 1280 to 1520 of a picture 720 high."""

    def __init__(self, names: Sequence[str], rng: random.Random) -> None:
        if len(names) > _PLACES or len(set(names)) < len(names):
            raise ValueError(f"The practice table has room for {_PLACES} places, each with its own name.")
        self._rng = rng
        self._tops = {name: (_PLACES - len(names) + 2 * row) * SIDE // 2 for row, name in enumerate(names)}
        self._piles = {name: _Pile() for name in names}
        near, far = _INSET, SIDE - _INSET
        self.places: dict[str, list[Point]] = {
            name: [(LEFT + x, top + y) for x, y in ((near, near), (far, near), (far, far), (near, far))]
            for name, top in self._tops.items()
        }

    def centre(self, place: str) -> Point:
        return LEFT + SIDE / 2, self._tops[place] + SIDE / 2

    def draw(self, picture: Image) -> None:
        for name, top in self._tops.items():
            self._piles[name].draw(picture[top : top + SIDE, LEFT : LEFT + SIDE])

    def drop(self, place: str, face: Face, squarely: bool = False) -> None:
        """At another angle than the last card, or `squarely` on it, where a twin leaves nothing to see."""
        pile = self._piles[place]
        if squarely and pile.cards:
            pile.add(_Card(face, pile.cards[-1].angle + self._rng.uniform(-1.5, 1.5), pile.cards[-1].offset))
            return
        while True:
            card = _Card(face, self._rng.uniform(0, 360), self._scatter(_SCATTER))
            if not pile.cards or card.distance(pile.cards[-1]) > _APART:
                pile.add(card)
                return

    def straighten(self, place: str) -> None:
        """Squares the pile up, as well as a hand would. Each card turns the shorter way."""
        self._piles[place] = _Pile(
            [
                _Card(card.face, 180 * round(card.angle / 180) + self._rng.uniform(-1.5, 1.5), self._scatter(1.5))
                for card in self._piles[place].cards
            ]
        )

    def take_back(self, place: str) -> None:
        """Takes the top card off."""
        self._piles[place] = _Pile(self._piles[place].cards[:-1])

    def clear(self, place: str) -> None:
        self._piles[place] = _Pile()

    def _scatter(self, reach: float) -> Point:
        return self._rng.uniform(-reach, reach), self._rng.uniform(-reach, reach)


def photo(face: Face) -> bytes:
    """A JPEG of a place with this card in it, from which the card can be taught."""
    square = np.full((SIDE, SIDE, 3), (84, 116, 150), np.uint8)
    _Pile([_Card(face, 4, (0, 0))]).draw(square)
    return encode(square)
