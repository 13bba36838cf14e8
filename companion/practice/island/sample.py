"""A sample of play on the practice island, as a 1080p webcam would film it, for measuring speed."""

import itertools
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import cv2

from companion.camera import Pipeline, Places
from companion.games.island.board import Point
from companion.practice import piles
from companion.practice.island import layout
from companion.practice.island.table import PracticeTable, write_scene
from companion.practice.island.video import Stage
from companion.practice.video import Frames
from vision.images import Image, encode, load
from vision.island.setup import IslandSetup

RATE = 15  # frames a second
SIZE = (1920, 1080)
_ZOOM = SIZE[0] / (piles.LEFT + piles.SIDE)
_FACES = (piles.Face("Hike", 6), piles.Face("Spark", 5, ("ember",)), piles.Face("Twist", 4, ("rotate",)))
_STILL_SECONDS = 1.2  # after each deed


def _enlarged(picture: Image) -> Image:
    wide = cv2.resize(picture, (SIZE[0], round(len(picture) * _ZOOM)))
    return cv2.copyMakeBorder(wide, 0, SIZE[1] - len(wide), 0, 0, cv2.BORDER_REPLICATE)


def _zoomed(at: Point) -> Point:
    return at[0] * _ZOOM, at[1] * _ZOOM


class _Table(PracticeTable):
    def draw(self) -> Image:
        return _enlarged(super().draw())


class Sample:
    """A short film of the practice island, for measuring speed."""

    def __init__(self) -> None:
        self._piles = piles.DrawnPiles(["discard", "tracker", "souvenirs"], random.Random(1))
        self._table = _Table(beside=self._piles.draw)
        self._stage = Stage(self._table, random.Random(1), RATE)
        self._clock = itertools.count(step=1 / RATE)
        self._spaces = {colour: 3 + 9 * index for index, colour in enumerate(layout.FIGURES)}
        self.places = Places(SIZE, {name: [_zoomed(at) for at in box] for name, box in self._piles.places.items()})
        for colour, space in self._spaces.items():
            self._table.stand(colour, f"shore{space}")

    def write_scene(self, folder: Path) -> None:
        write_scene(folder, beside=self._piles.draw)
        for path in folder.glob("setup/*.jpg"):
            path.write_bytes(encode(_enlarged(load(path))))
        setup = IslandSetup.model_validate_json((folder / "setup.json").read_bytes())
        setup.outline = [_zoomed(at) for at in setup.outline]
        setup.spaces, setup.slabs = (
            {n: _zoomed(at) for n, at in named.items()} for named in (setup.spaces, setup.slabs)
        )
        for example in itertools.chain(*setup.figures.values(), *setup.tokens.values()):
            example.at = _zoomed(example.at)
        (folder / "setup.json").write_text(setup.model_dump_json())

    def sight(self, scene: Path) -> Pipeline:
        """Watches the scene and the piles, and knows the cards."""
        sight = Pipeline(scene)
        sight.watch_cards(self.places)
        sight.know_cards({face.title: [piles.photo(face)] for face in _FACES})
        return sight

    def rest(self, seconds: float) -> Iterator[bytes]:
        return self._film(self._stage.rest(seconds))

    def turn(self, number: int, fireball: bool = True) -> Iterator[bytes]:
        """A card and a move. Then a marble fells the figure, and both are picked up."""
        return self._film(self._turn(number, fireball))

    def _film(self, frames: Frames) -> Iterator[bytes]:
        return (self._table.photograph(next(self._clock)) for _ in frames)

    def _turn(self, number: int, fireball: bool) -> Frames:
        stage, colour = self._stage, layout.FIGURES[number % len(layout.FIGURES)]
        stage.seat = number
        self._spaces[colour] = (self._spaces[colour] + 4) % 40
        goal = self._table.board.spaces[f"shore{self._spaces[colour]}"].at
        yield from stage.reach(self._piles.centre("discard"))
        self._piles.drop("discard", _FACES[number % len(_FACES)])
        yield from self._pause()
        yield from stage.carry(colour, goal, hover=0.5)
        yield from self._pause()
        if fireball:
            yield from stage.roll([goal, (goal[0] + 70, goal[1] + 20)], {goal: partial(stage.topple, colour)})
            yield from self._pause()
            yield from stage.fetch_marble()
            yield from stage.carry(colour, goal)
            yield from self._pause()

    def _pause(self) -> Frames:
        yield from self._stage.withdraw()
        yield from self._stage.rest(_STILL_SECONDS)
