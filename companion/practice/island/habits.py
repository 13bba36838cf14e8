"""What people do at a table that has nothing to do with the game, and that a camera must put up with."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

from companion.games.island.board import Point
from companion.practice.island import layout
from companion.practice.island.video import Stage
from companion.practice.video import Frames

# Shares of turns.
HURRY, LATE_CARD, SECOND_THOUGHTS = 0.13, 0.25, 0.06
_POINT, _ELBOW, _LAMP, _COUNT_OUT = 0.3, 0.04, 0.035, 0.75
_COUNTING_SPEED = 260  # pixels a second
_ELBOW_REACH = 0.86  # of the way from the middle of the picture to a corner of the board


class Habits:
    """The fidgets of the practice island's players."""

    def __init__(self, stage: Stage, rng: random.Random) -> None:
        self._stage, self._table, self._rng = stage, stage.table, rng
        self._elbow_turns = 0

    def before_a_turn(self, elbows: bool) -> Frames:
        """Someone may switch a lamp, rest an arm on the board's corner for a few turns, or point while thinking."""
        rng, table, stage = self._rng, self._table, self._stage
        if rng.random() < _LAMP:
            table.sensor.switch_lamp()
        self._elbow_turns -= 1
        if table.elbow and self._elbow_turns <= 0:
            table.hand, table.elbow = table.elbow, None
            yield from stage.withdraw()
        elif elbows and not table.elbow and rng.random() < _ELBOW:
            corner = layout.OUTLINE[rng.choice((2, 3))]
            middle = layout.WIDTH / 2, layout.HEIGHT / 2
            x, y = (a + (b - a) * _ELBOW_REACH for a, b in zip(middle, corner, strict=True))
            yield from stage.reach((x, y))
            assert table.hand
            table.elbow, table.hand = replace(table.hand, shoulder=(x + (corner[0] - x) / 2, 1100)), None
            self._elbow_turns = rng.randint(1, 3)
        if rng.random() < _POINT:
            yield from stage.reach(rng.choice(list(table.board.spaces.values())).at)
            yield from stage.rest(rng.uniform(0.8, 2.5))
            yield from stage.withdraw()
            yield from stage.rest(rng.uniform(0.2, 1.4))

    def walk(self, colour: str, past: Sequence[Point], end: Point | None) -> Frames:
        """Most count a move out space by space. Others go straight there, and may hover first."""
        rng, stage = self._rng, self._stage
        if rng.random() < _COUNT_OUT:
            for at in past:
                piece = self._table.figures.get(colour)
                near = piece and math.dist(piece.at, at) < 3 * self._table.board.step
                yield from stage.carry(colour, at, speed=_COUNTING_SPEED if near else None)
        yield from stage.carry(colour, end, rng.uniform(0.6, 1.2) if rng.random() < 0.15 else 0)

    def lean(self, over: bool) -> None:
        """A player who aims a marble leans over the board and shades it."""
        self._table.leaning = (self._stage.shoulder, self._rng.uniform(0, 0.25)) if over else None
