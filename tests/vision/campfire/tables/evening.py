"""What happens at a random table, one still moment after another."""

import math
from dataclasses import replace

import numpy as np

from tests.vision.campfire.tables.solids import Solid, leaning, lowered, uncovered

CUBES = ("red", "yellow", "rain")


class Evening:
    def __init__(self, studio):
        self.studio, self.rng = studio, (rng := studio.rng)
        self.side = rng.uniform(6.5, 8.5)
        self._length, self._stacked = self.side * rng.uniform(3, 3.9), rng.random() < 0.3
        self._tin_at = np.array([rng.uniform(125, 145), rng.uniform(-20, 70)])
        self.fallen, self.beside = [], []
        self.lay_logs()
        self.put_tools_down()

    @property
    def groups(self):
        return [self.fire + self.fallen + self.beside, self._tin, self._tweezers]

    @property
    def tin_corners(self):
        return [(*self._tin_at + way, 0) for way in ((-30, -45), (30, -45), (30, 45), (-30, 45))]

    @property
    def height(self):
        return max(piece.top for piece in self.fire)

    def piece(self, kind=None, upright=False):
        rng = self.rng
        kind = kind or ("log" if rng.random() < 0.5 else str(rng.choice(CUBES)))
        half = np.full(3, self.side / 2)
        if kind == "log":
            half[2 if upright else 0] = self._length / 2
        return Solid(kind, np.zeros(3), half, rng.uniform(0, math.pi), tint=rng.uniform(0.85, 1.15))

    def lay_logs(self):
        x, y = self.rng.uniform(-1, 1, 2)
        logs = [replace(self.piece("log"), turn=self.rng.normal(0, 0.015)) for _ in range(3)]
        self.fire = [log.at(x, y + row * (self.side + 0.6), 0) for row, log in zip((-1, 1, 0), logs, strict=True)]
        if self._stacked:
            self.fire[2] = replace(logs[2], turn=1.5).at(x, y, self.side)

    def put_tools_down(self):
        rng, (x, y) = self.rng, self._tin_at
        walls = [((x + way * 30, y), (0.4, 45)) for way in (-1, 1)] + [
            ((x, y + way * 45), (30, 0.4)) for way in (-1, 1)
        ]
        self._tin = [Solid("tin", np.array([*at, 9]), np.array([*half, 9])) for at, half in walls]
        self._tin += [self.piece().at(x + rng.uniform(-15, 15), y + rng.uniform(-30, 30), n / 2) for n in range(10)]
        heel, turn = np.array([rng.uniform(-135, -105), rng.uniform(-70, -10)]), rng.uniform(1.1, 2.1)
        self._tweezers = [
            Solid(
                "tweezers",
                np.array([*heel + 45 * np.array([math.cos(way), math.sin(way)]), 1]),
                np.array([45, 1.6, 1]),
                way,
            )
            for way in (turn - 0.05, turn + 0.05)
        ]

    def moments(self):
        """Yields the tags of each."""
        rng = self.rng
        while True:
            tags, chance = [], rng.random()
            self.put_tools_down()
            if rng.random() < 0.08:
                self.studio.relight()
                tags.append("light changed")
            if rng.random() < 0.04:
                self.studio.bump()
                tags.append("camera bumped")
            if chance < 0.17:
                foot = self._lying(self.piece(), 62, 85)
                self.beside = [foot, self.piece().at(*foot.middle[:2], foot.top)][: rng.integers(1, 3)]
                yield [*tags, "pieces laid beside the fire"]
                self.beside = []
            elif chance < 0.42 or self.height > 95:
                yield [*tags, self._fall()]
                self.fallen = []
                if len(self.fire) == 3:
                    self.lay_logs()
                yield ["fallen pieces cleared"]
            else:
                self._build()
                yield tags

    def _build(self):
        rng = self.rng
        foot = self.piece(upright=rng.random() < 0.25)
        while not (placed := lowered(foot.at(*rng.uniform(-16, 16, 2), 0), self.fire)):
            pass
        self.fire.append(placed)
        for _ in range(rng.choice((0, 0, 1, 1, 2))):
            self.fire.append(self.piece().at(*self.fire[-1].middle[:2] + rng.uniform(-1, 1, 2), self.fire[-1].top))

    def _fall(self):
        rng = self.rng
        count = 30 if self.height > 95 else int(rng.choice((0, 0, 1, 3, 30)))
        knocked = []
        while len(knocked) < count and len(self.fire) > 3:
            self.fire.remove(top := uncovered(self.fire[:2] + self.fire[3:])[0])
            knocked.append(self.piece(top.kind))
        for piece in knocked or [self.piece()]:
            if piece.kind == "log" and not self.fallen and rng.random() < 0.3:
                self.fallen.append(leaning(piece, rng.uniform(0, math.tau), self.fire[:2]))
            else:
                self.fallen.append(self._lying(piece, 14, 85 if knocked else 28))
        return "most fell" if len(knocked) > 3 else "the top fell" if knocked else "one piece fell"

    def _lying(self, piece, nearest, furthest):
        others = [other for other in self.fire + self.fallen if other.bottom < self.side - 0.1]
        while True:
            reach, angle = self.rng.uniform(nearest, furthest), self.rng.uniform(0, math.tau)
            placed = piece.at(reach * math.cos(angle), reach * math.sin(angle), 0)
            off_card = (np.abs(placed.middle[:2]) > np.divide(self.studio.card_mm, 2) + self._length / 2 + 2).any()
            if (off_card or nearest < 60) and all(placed.shared(other) is None for other in others):
                return placed
