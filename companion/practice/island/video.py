"""Things happening on the practice island, a frame at a time. Each method yields once for every frame."""

import math
import random
from collections.abc import Callable, Mapping, Sequence

from companion.games.island.board import Point
from companion.practice.hands import Hands
from companion.practice.island import layout
from companion.practice.island.table import Piece, PracticeTable
from companion.practice.video import FRAMES_A_SECOND, Frames

_MARBLE_SPEED = 520  # pixels a second


class Stage(Hands):
    """Films hands, figures, tokens and marbles on the practice island."""

    seats = ((640, 1000), (-300, 400), (640, -300), (1580, 400))
    speed = 1300

    def __init__(self, table: PracticeTable, rng: random.Random, rate: float = FRAMES_A_SECOND) -> None:
        super().__init__(table, rate)
        self.table, self._rng = table, rng

    def _bring(self, piece: Piece, to: Point, speed: float | None = None) -> Frames:
        for _ in self.reach(to, speed=speed):
            assert self.table.hand
            piece.at = self.table.hand.tip
            yield

    def carry(self, colour: str, to: Point | None, hover: float = 0, speed: float | None = None) -> Frames:
        """Picks a figure up and stands it at `to`, or takes it off the table. It may hang in the air first."""
        hand, held = self.table.hand, self.table.figures.get(colour)
        if held and not (hand and hand.tip == held.at):
            yield from self.reach(self.table.figures[colour].at)
        piece = self.table.figures.setdefault(colour, Piece(self.shoulder))
        piece.lying, piece.lift = None, 18
        if hover and to:
            yield from self._bring(piece, (to[0] + self._rng.uniform(-60, 60), to[1] + self._rng.uniform(-60, 60)))
            yield from self.rest(hover)
        yield from self._bring(piece, to or self.shoulder, speed)
        piece.lift = 0
        if to is None:
            del self.table.figures[colour]

    def take_token(self, slab: str, index: int) -> Frames:
        yield from self.reach(self.table.socket(slab, index))
        yield
        self.table.tokens[slab][index] = None
        yield

    def roll(
        self, past: Sequence[Point], hits: Mapping[Point, Callable[[], None]] | None = None, at: Point = layout.VULKAR
    ) -> Frames:
        """A marble leaves Vul-Kar, or `at`, and rolls past some points. It stays where it stops."""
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
