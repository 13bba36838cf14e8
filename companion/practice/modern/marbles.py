"""Practice players who also send marbles down the island."""

from collections.abc import Callable
from functools import partial

from companion.games.island.board import Point
from companion.games.modern import routes
from companion.games.modern.action import State
from companion.practice.island import layout
from companion.practice.island.table import Piece
from companion.practice.modern.players import RARELY, Players
from companion.practice.video import Frames


class Throwers(Players[State]):
    def _aim(self) -> Frames:
        """The table may come to rest between the move and the marble."""
        yield from self._stage.withdraw()
        self._paused = self.merged or self._paused or self._rng.random() < 0.5
        if self._paused:
            yield from self._settle()

    def _target(self) -> str | None:
        figures = self.truth.figures
        targets = [name for name, f in figures.items() if f.space and not f.down and name in self._table.figures]
        return self._rng.choice(targets) if targets and self._rng.random() < 0.4 else None

    def _roll(self, victim: str | None, hit: Callable[[str], None], beyond: float = 75) -> Frames:
        """A marble rolls at the victim, or at nobody, and so many pixels further."""
        board = self._table.board
        aim = self._table.figures[victim].at if victim else board.spaces[self._rng.choice(sorted(board.spaces))].at
        (x, y), (cx, cy) = aim, layout.VULKAR
        far = 1 + beyond / max(1.0, abs(complex(x - cx, y - cy)))
        hits: dict[Point, Callable[[], None]] = {aim: partial(hit, victim)} if victim else {}
        yield from self._stage.roll([aim, (cx + (x - cx) * far, cy + (y - cy) * far)], hits)

    def _stand_early(self, victim: str) -> Frames:
        if space := self.truth.figures[victim].space:
            yield from self._stage.carry(victim, self._at(victim, space))

    def _topple(self, victim: str) -> None:
        self._stage.topple(victim)
        self._really({"type": "fall", "figure": victim})

    def _hit(self, victim: str) -> None:
        """It may be carried far, unless the camera has yet to see where it stood."""
        if victim == self.truth.turn.figure and not self._paused:
            self._topple(victim)
            return
        ends = [end for end in self._table.board.marked("river_end") if end not in routes.in_the_way(self.truth, "")]
        if self._is_due("knock off"):
            self._rare_from = self.truth.turn.number + RARELY
            del self._table.figures[victim]
            self._really({"type": "fall", "figure": victim, "where": "off"})
        elif ends and self._rng.random() < 0.12:
            end = self._rng.choice(ends)
            (x, y), (cx, cy) = self._table.board.spaces[end].at, layout.VULKAR
            self._table.figures[victim] = Piece((cx + (x - cx) * 0.72, cy + (y - cy) * 0.72), self._rng.uniform(0, 360))
            self._really({"type": "fall", "figure": victim, "where": "river", "near": [end]})
        else:
            self._topple(victim)
