"""A camera that is never wrong, so that a referee can be tried on many practice games in seconds."""

import math

from companion.camera.pipeline import Seen
from companion.practice import rehearsal
from vision.cards.played import Played
from vision.island.observation import Observation, Sighting


class IdealSight:
    """Stands in for Sight, and is fed the practice game itself. Like Sight, it reports only when all is still."""

    def __init__(self, scene):
        self._last, self._still, self._marble, self._cards = None, 0, False, 0

    def __getattr__(self, name):
        return lambda *_: None

    def feed(self, game, clock):
        table, pile = game.table, game.piles._piles["discard"].cards
        now = repr((table.figures, table.marble, table.hand))
        self._marble |= table.marble is not None and not table.hand and now != self._last
        self._last, self._still = now, self._still + 1 if now == self._last and not table.hand else 0
        if self._still != 6:
            return Seen("still")
        played = [Played("discard", f"action:{card.face.title}", True, b"", b"") for card in pile[self._cards :]]
        figures = {colour: self._sighting(table.board, piece) for colour, piece in table.figures.items()}
        seen, self._marble, self._cards = Observation(figures=figures, marble=self._marble), False, len(pile)
        return Seen("still", seen, played)

    @staticmethod
    def _sighting(board, piece):
        away, name = min((math.dist(space.at, piece.at), name) for name, space in board.spaces.items())
        upright = piece.lying is None
        space = name if upright and away < board.step / 2 else None
        return Sighting("standing" if upright else "fallen", True, space, piece.at, piece.at)


def rehearse_ideally(monkeypatch, game, seed):
    monkeypatch.setattr(rehearsal, "Sight", IdealSight)
    return rehearsal.rehearse(game, seed, camera=lambda table, clock: table)
