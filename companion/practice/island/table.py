"""Where everything is on the practice table, and the camera above it."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from companion.games.island.board import Board, Point
from companion.practice import paint
from companion.practice.hands import Hand
from companion.practice.island import layout, pieces
from companion.practice.island.scenery import empty_island
from companion.practice.sensor import Sensor
from vision.images import Image
from vision.island.setup import Example, IslandSetup

Beside = Callable[[Image], None]

_STRIP = 240
KINDS = ("red", "blue", "gold")
_SOCKETS = ((-12, 7), (12, 7), (0, -11))
_EMBERS = ((-110, -22), (-92, 22), (-140, 6), (110, -22), (92, 22), (140, 6))


@dataclass(frozen=True)
class Island:
    """One game's island. Making its map and its picture takes time, so both wait until they are needed."""

    board: Callable[[], Board] = layout.island
    picture: Callable[[], Image] = empty_island
    kinds: tuple[str, ...] = KINDS  # of treasure, as the camera sees them


MODERN = Island()


@dataclass
class Piece:
    """A figure on the practice table."""

    at: Point
    lying: float | None = None  # the angle at which it lies, in degrees
    lift: float = 0


@lru_cache(1)
def _shade(shape: tuple[int, int], shoulder: Point, depth: float) -> Image:
    """How much light a body leaves at each pixel, in 255ths."""
    rows, columns = np.indices((shape[0] // 16, shape[1] // 16)) * 16
    light = 1 - depth * np.exp(-((np.hypot(columns - shoulder[0], rows - shoulder[1]) / 750) ** 4))
    return np.asarray(cv2.merge([cv2.resize((255 * light).astype(np.uint8), shape[::-1])] * 3))


class PracticeTable:
    """The drawn island with all that is on it.

    Points are pixels of the camera's picture. A figure that is not in `figures` is off the table.

    With `beside`, the camera also sees a strip of table on the right, on which that function draws.
    """

    def __init__(self, seed: int = 0, beside: Beside | None = None, island: Island = MODERN) -> None:
        self.beside, self.island = beside, island
        self.board = island.board()
        self.figures: dict[str, Piece] = {}
        self.marble: Point | None = None
        self.hand: Hand | None = None
        self.elbow: Hand | None = None  # an arm that rests on the board
        self.leaning: tuple[Point, float] | None = None  # from where somebody shades the board, and how deeply
        self.facing: float = 0  # in notches
        self._drawn: tuple[str, Image] | None = None
        self._random = random.Random(seed)
        self.sensor = Sensor(self._random)
        bag = list(island.kinds) * (len(_SOCKETS) * len(self.board.slabs) // len(island.kinds))
        self._random.shuffle(bag)
        self.tokens: dict[str, list[str | None]] = {slab: [bag.pop() for _ in _SOCKETS] for slab in self.board.slabs}

    def stand(self, colour: str, space: str) -> None:
        self.figures[colour] = Piece(self.board.spaces[space].at)

    def socket(self, slab: str, index: int) -> Point:
        (x, y), (dx, dy) = self.board.slabs[slab], _SOCKETS[index]
        return x + dx, y + dy

    def _board(self) -> Image:
        """All that seldom changes, drawn again only when it has."""
        key = repr((self.tokens, self.facing))
        if self._drawn is None or self._drawn[0] != key:
            picture = cv2.copyMakeBorder(
                self.island.picture(), 0, 0, 0, _STRIP if self.beside else 0, cv2.BORDER_REPLICATE
            )
            for slab, kinds in self.tokens.items():
                for index, kind in enumerate(kinds):
                    if kind:
                        pieces.token(picture, kind, self.socket(slab, index))
            for dx, dy in _EMBERS:
                pieces.marble(picture, (layout.VULKAR[0] + dx, layout.VULKAR[1] - 14 + dy), ember=True)
            pieces.idol(picture, layout.VULKAR, self.facing / len(layout.FACINGS))
            self._drawn = key, picture
        return self._drawn[1]

    def draw(self) -> Image:
        picture = self._board().copy()
        if self.beside:
            self.beside(picture)
        if self.marble:
            pieces.marble(picture, self.marble)
        for colour, piece in sorted(self.figures.items(), key=lambda item: (item[1].lift, item[1].at[1])):
            pieces.figure(picture, colour, piece.at, piece.lying, piece.lift)
        for hand in filter(None, (self.elbow, self.hand)):
            paint.hand(picture, hand.tip, hand.shoulder, hand.skin, hand.sleeve)
        if self.leaning:
            cv2.multiply(picture, _shade(picture.shape[:2], *self.leaning), picture, 1 / 255)
        return picture

    def photograph(self, clock: float = 0) -> bytes:
        """A JPEG with a sensor's noise, in light that drifts as the clock's seconds pass."""
        return self.sensor.photograph(self.draw(), clock)


def write_scene(folder: Path, beside: Beside | None = None, island: Island = MODERN) -> None:
    """Calibrates the practice table as its owner would: photos, and taps that are a little off."""
    table, finger = PracticeTable(beside=beside, island=island), random.Random(0)
    board = table.board
    (folder / "setup").mkdir(parents=True, exist_ok=True)

    def photo(name: str) -> str:
        (folder / "setup" / f"{name}.jpg").write_bytes(table.photograph())
        return f"setup/{name}.jpg"

    def tap(at: Point, rise: float = 0) -> Point:
        return round(at[0] + finger.uniform(-2, 2), 1), round(at[1] - rise + finger.uniform(-2, 2), 1)

    empty = photo("empty")
    tokens: dict[str, list[Example]] = {}
    for slab, kinds in table.tokens.items():
        for index, kind in enumerate(kinds):
            if kind and kind not in tokens:
                tokens[kind] = [Example(image=empty, at=tap(table.socket(slab, index)))]
    figures: dict[str, list[Example]] = {colour: [] for colour in layout.FIGURES}
    for name, spaces in (
        ("standing-1", ("shore2", "shore12", "shore22", "peak16")),
        ("standing-2", ("shore19", "shore31", "peak1", "shore7")),
        ("fallen-1", ("shore28", "peak18", "shore10", "shore1")),
    ):
        placed = dict(zip(layout.FIGURES, spaces, strict=True))
        lying = name.startswith("fallen")
        table.figures = {
            c: Piece(board.spaces[s].at, finger.uniform(40, 320) if lying else None) for c, s in placed.items()
        }
        image = photo(name)
        for colour, space in placed.items():
            at = board.spaces[space].at
            figures[colour].append(
                Example(image=image, at=tap(at), pose="fallen")
                if lying
                else Example(image=image, at=tap(at, pieces.FIGURE_HEIGHT / 3), space=space)
            )
    setup = IslandSetup(
        empty=empty,
        outline=layout.OUTLINE,
        spaces={name: tap(space.at) for name, space in board.spaces.items()},
        links=list(board.links),
        figures=figures,
        slabs={name: tap(at) for name, at in board.slabs.items()},
        tokens=tokens,
    )
    (folder / "setup.json").write_text(setup.model_dump_json())
