"""The players' hands at a practice table, coming and going a frame at a time."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Protocol

from companion.practice.paint import Colour
from companion.practice.video import FRAMES_A_SECOND, Frames
from vision.images import Point

_SKINS = ((150, 182, 228), (104, 144, 196), (58, 84, 128), (176, 200, 240))
_SLEEVES = ((150, 70, 60), (60, 60, 170), (70, 70, 70), (210, 210, 205))


@dataclass
class Hand:
    """One drawn hand and its arm."""

    tip: Point  # of the tweezers, if it holds them
    shoulder: Point
    skin: Colour
    sleeve: Colour
    tweezers: bool = False


class _Table(Protocol):
    hand: Hand | None


class Hands:
    """Moves the hands at a practice table. `seat` chooses whose hand it is."""

    seats: ClassVar[tuple[Point, Point, Point, Point]]  # where the shoulders are
    speed: ClassVar[float]  # pixels a second

    def __init__(self, table: _Table, rate: float = FRAMES_A_SECOND) -> None:
        self.seat = 0
        self._table, self._rate = table, rate

    @property
    def shoulder(self) -> Point:
        return self.seats[self.seat % len(self.seats)]

    def rest(self, seconds: float) -> Frames:
        yield from [None] * round(seconds * self._rate)

    def reach(self, to: Point, tweezers: bool = False, speed: float | None = None) -> Frames:
        if self._table.hand is None:
            seat = self.seat % len(self.seats)
            self._table.hand = Hand(self.shoulder, self.shoulder, _SKINS[seat], _SLEEVES[seat], tweezers)
        hand = self._table.hand
        for at in self._path(hand.tip, to, speed or self.speed):
            hand.tip = at
            yield

    def withdraw(self) -> Frames:
        if self._table.hand:
            yield from self.reach(self._table.hand.shoulder)
            self._table.hand = None
            yield

    def _path(self, start: Point, end: Point, speed: float) -> Iterator[Point]:
        count = max(2, math.ceil(math.dist(start, end) / speed * self._rate))
        for step in range(1, count + 1):
            share = step / count
            yield start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
