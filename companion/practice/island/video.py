"""Things happening on the practice island, a frame at a time. Each method yields once for every frame."""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence

from companion.games.island.board import Point
from companion.practice.island import layout
from companion.practice.island.table import Hand, Piece, PracticeTable
from companion.practice.video import FRAMES_A_SECOND, Frames

_SKINS = ((150, 182, 228), (104, 144, 196), (58, 84, 128), (176, 200, 240))
_SLEEVES = ((150, 70, 60), (60, 60, 170), (70, 70, 70), (210, 210, 205))
_SEATS = ((640, 1000), (-300, 400), (640, -300), (1580, 400))
_HAND_SPEED, _MARBLE_SPEED = 1300, 520  # pixels a second


class Stage:
    def __init__(self, table: PracticeTable, rng: random.Random, rate: float = FRAMES_A_SECOND) -> None:
        self.table = table
        self.seat = 0
        self._rng, self._rate = rng, rate

    def _path(self, start: Point, end: Point, speed: float) -> Iterator[Point]:
        count = max(2, math.ceil(math.dist(start, end) / speed * self._rate))
        for step in range(1, count + 1):
            share = step / count
            yield start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

    def rest(self, seconds: float) -> Frames:
        for _ in range(round(seconds * self._rate)):
            yield

    def reach(self, to: Point, holding: Piece | None = None) -> Frames:
        if self.table.hand is None:
            seat = self.seat % len(_SEATS)
            self.table.hand = Hand(_SEATS[seat], _SEATS[seat], _SKINS[seat], _SLEEVES[seat])
        hand = self.table.hand
        for at in self._path(hand.tip, to, _HAND_SPEED):
            hand.tip = at
            if holding:
                holding.at = at
            yield

    def withdraw(self) -> Frames:
        if self.table.hand:
            yield from self.reach(self.table.hand.shoulder)
            self.table.hand = None
            yield

    def carry(self, colour: str, to: Point | None, hover: float = 0) -> Frames:
        """Picks a figure up and stands it at `to`, or takes it off the table. It may hang in the air first."""
        if colour in self.table.figures:
            yield from self.reach(self.table.figures[colour].at)
        piece = self.table.figures.setdefault(colour, Piece(_SEATS[self.seat % len(_SEATS)]))
        piece.lying, piece.lift = None, 18
        if hover and to:
            yield from self.reach((to[0] + self._rng.uniform(-60, 60), to[1] + self._rng.uniform(-60, 60)), piece)
            yield from self.rest(hover)
        yield from self.reach(to or _SEATS[self.seat % len(_SEATS)], piece)
        piece.lift = 0
        if to is None:
            del self.table.figures[colour]

    def take_token(self, slab: str, index: int) -> Frames:
        yield from self.reach(self.table.socket(slab, index))
        self.table.tokens[slab][index] = None
        yield

    def roll(self, past: Sequence[Point], hits: Mapping[Point, Callable[[], None]] | None = None) -> Frames:
        """A marble leaves Vul-Kar and rolls past some points. It stays where it stops."""
        at = layout.VULKAR
        for goal in past:
            for point in self._path(at, goal, _MARBLE_SPEED):
                self.table.marble = point
                yield
            at = goal
            if hits and goal in hits:
                hits[goal]()

    def topple(self, colour: str) -> None:
        piece, angle = self.table.figures[colour], self._rng.uniform(0, 360)
        slide = self._rng.uniform(10, 22)
        x, y = piece.at
        piece.at = (x - slide * math.sin(math.radians(angle)), y - slide * math.cos(math.radians(angle)))
        piece.lying = angle

    def fetch_marble(self) -> Frames:
        if self.table.marble:
            yield from self.reach(self.table.marble)
            self.table.marble = None
