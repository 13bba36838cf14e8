"""Practice players who also send marbles down the island."""

from collections.abc import Callable
from functools import partial

from companion.games.island.board import Point
from companion.games.modern import routes
from companion.games.modern.action import State
from companion.practice.island import layout
from companion.practice.island.table import Piece
from companion.practice.modern.players import Players
from companion.practice.video import Frames

_OFF_THE_ISLAND, _CARRIED_FAR = 0.05, 0.15  # shares of hits
_PUSH = 110  # pixels that an ember rolls before it reaches its target, when a finger pushes it gently


class Throwers(Players[State]):
    """Players who send marbles at each other's figures, and at their own."""

    def _aim(self) -> Frames:
        """The table may come to rest between the move and the marble."""
        if self._rng.random() < 0.4:
            yield from self._game.pause()
        self._habits.lean(over=True)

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
        card, near = self.truth.turn.card, max(0.0, 1 - _PUSH / max(1.0, abs(complex(x - cx, y - cy))))
        gently = card and card.embers and self._rng.random() < 0.3
        start = (cx + (x - cx) * near, cy + (y - cy) * near) if gently else layout.VULKAR
        yield from self._stage.reach(start)
        yield from self._stage.rest(self._rng.uniform(0.3, 1))
        yield from self._stage.roll([aim, (cx + (x - cx) * far, cy + (y - cy) * far)], hits, start)
        self._habits.lean(over=False)

    def _stand_early(self, victim: str) -> Frames:
        if space := self.truth.figures[victim].space:
            yield from self._stage.carry(victim, self._at(victim, space))

    def _topple(self, victim: str) -> None:
        self._stage.topple(victim)
        self._really({"type": "fall", "figure": victim})

    def _hit(self, victim: str) -> None:
        """It may be carried far, or off the island."""
        ends = [end for end in self._table.board.marked("river_end") if end not in routes.in_the_way(self.truth, "")]
        if self._rng.random() < _OFF_THE_ISLAND:
            del self._table.figures[victim]
            self._really({"type": "fall", "figure": victim, "where": "off"})
        elif ends and self._rng.random() < _CARRIED_FAR:
            end = self._rng.choice(ends)
            (x, y), (cx, cy) = self._table.board.spaces[end].at, layout.VULKAR
            self._table.figures[victim] = Piece((cx + (x - cx) * 0.72, cy + (y - cy) * 0.72), self._rng.uniform(0, 360))
            self._really({"type": "fall", "figure": victim, "where": "river", "near": [end]})
        else:
            self._topple(victim)
