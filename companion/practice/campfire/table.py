"""Where everything is on the practice campfire's table, and the camera beside it."""

import math
import random
from collections.abc import Callable
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from companion.practice import paint
from companion.practice.campfire.blocks import SIDE, Block, Kind, starting_logs
from companion.practice.campfire.scenery import CARD_MM, TIN, TIN_HEIGHT, Scenery
from companion.practice.hands import Hand
from companion.practice.sensor import Sensor
from vision.campfire.setup import CampfireSetup, Shown
from vision.images import Image, Point

_TWEEZERS = 170  # pixels from their tips to the fingers
_LAMP = np.diag([0.62, 0.76, 0.88])
_KINDS: tuple[Kind, ...] = ("log", "red", "yellow", "rain")


_scenery = cache(Scenery)


class CampfireTable:
    """A drawn campfire. The seed changes the light, the noise and the tin. One calibration serves every seed."""

    def __init__(self, seed: int = 0, elevation: float = 36, bearing: float = 14) -> None:
        self.scenery = _scenery(elevation, bearing)
        self.fire = starting_logs()
        self.fallen: list[Block] = []
        self.beside: list[Block] = []  # never on the fire
        self.moving: list[Block] = []  # carried or falling
        self.tin: list[Block] = []
        self.lamp = False  # a dimmer, warmer light in place of the usual one
        self.hand: Hand | None = None
        self.extras: Callable[[Image], None] | None = None
        self._random = random.Random(seed)
        self._sensor = Sensor(self._random)
        self._drawn: tuple[list[Block], Image] | None = None
        self.stir_tin()

    @property
    def height_mm(self) -> float:
        return max((block.top for block in self.fire), default=0)

    def stir_tin(self) -> None:
        rng, (left, front, right, back) = self._random, TIN
        self.tin = [
            Block(
                rng.choice(_KINDS),
                rng.uniform(left + 16, right - 16),
                rng.uniform(front + 16, back - 16),
                count * 0.4,
                rng.uniform(0, math.pi),
            )
            for count in range(16)
        ]

    def draw(self) -> Image:
        scenery, resting = self.scenery, self.fire + self.fallen + self.beside
        if self._drawn is None or self._drawn[0] != resting + self.tin:
            still = scenery.bare.copy()
            scenery.blocks(still, self.tin)
            scenery.tin_walls(still, near=True)
            scenery.shadows(still, resting)
            scenery.blocks(still, resting)
            self._drawn = resting + self.tin, still
        picture = self._drawn[1].copy()
        if self.extras:
            self.extras(picture)
        hand = self.hand
        if not (hand and hand.tweezers):
            scenery.tweezers(picture, scenery.point((-105, 30, 0)), scenery.point((-112, -42, 0)))
        scenery.blocks(picture, self.moving)
        if hand:
            fingers = hand.tip
            if hand.tweezers:
                along = np.subtract(hand.shoulder, hand.tip) / max(1.0, math.dist(hand.shoulder, hand.tip))
                fingers, heel = (tuple(hand.tip + along * reach) for reach in (_TWEEZERS, _TWEEZERS + 60))
                if along.any():
                    scenery.tweezers(picture, hand.tip, heel)
            if math.dist(hand.tip, hand.shoulder) > _TWEEZERS + 1:
                paint.hand(picture, fingers, hand.shoulder, hand.skin, hand.sleeve)
        return cv2.transform(picture, _LAMP) if self.lamp else picture

    def photograph(self, clock: float = 0) -> bytes:
        return self._sensor.photograph(self.draw(), clock)

    def write_scene(self, folder: Path) -> None:
        """Calibrates this table, which is left as it is."""
        other = CampfireTable()
        other.scenery, other.extras = self.scenery, self.extras
        _calibrate(other, folder)


def write_scene(folder: Path) -> None:
    """Calibrates the practice campfire as its owner would: photos, and taps that are a little off."""
    _calibrate(CampfireTable(), folder)


def _calibrate(table: CampfireTable, folder: Path) -> None:
    finger, scenery = random.Random(0), table.scenery
    (folder / "setup").mkdir(parents=True, exist_ok=True)

    def photo(name: str, blocks: list[Block]) -> str:
        table.fire = blocks
        (folder / "setup" / f"{name}.jpg").write_bytes(table.photograph())
        return f"setup/{name}.jpg"

    def tap(at: Point) -> Point:
        return round(at[0] + finger.uniform(-2, 2), 1), round(at[1] + finger.uniform(-2, 2), 1)

    shown = [
        Block("log", -26, 2, turn=1.1),
        Block("red", -6, -12, turn=0.5),
        Block("yellow", 10, 12, turn=1.0),
        Block("rain", 28, -8, turn=0.8),
    ]
    image = photo("pieces", shown)
    setup = CampfireSetup(
        empty=photo("empty", []),
        card=[tap(corner) for corner in scenery.card.tolist()],
        card_mm=CARD_MM,
        tin=[tap(corner) for corner in scenery.rectangle(*TIN, TIN_HEIGHT).tolist()],
        pieces={b.kind: Shown(image=image, at=tap(scenery.point((b.x, b.y, SIDE / 2)))) for b in shown},
        start=photo("start", starting_logs()),
    )
    (folder / "setup.json").write_text(setup.model_dump_json())
