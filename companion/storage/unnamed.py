"""A card that nobody has named, and what its plays have shown about it."""

from collections import Counter
from typing import Self

from pydantic import Base64Bytes

from companion.games.game import Record

_MOST_CLUES = 12


class Clue(Record):
    """What one play showed."""

    moves: list[int] = []  # the moves that would explain where the figure went, the likeliest first
    marble: bool = False


class Unnamed(Record):
    """A card that is known by its photo alone."""

    photo: Base64Bytes
    place: str  # the pile on which it was first seen
    clues: dict[str, Clue] = {}  # by play, oldest first

    def with_clue(self, play: str, clue: Clue) -> Self:
        latest = list((self.clues | {play: clue}).items())[-_MOST_CLUES:]
        return self.model_copy(update={"clues": dict(latest)})

    @property
    def moves(self) -> list[int]:
        """Those that explain the most plays, the likeliest first. One miscount is outvoted."""
        fits = Counter(move for clue in self.clues.values() for move in clue.moves)
        firsts = Counter(clue.moves[0] for clue in self.clues.values() if clue.moves)
        return sorted((move for move in fits if fits[move] == max(fits.values())), key=lambda move: -firsts[move])

    @property
    def throws(self) -> bool:
        """Throwing is optional, so one play in three is enough."""
        marbles = sum(clue.marble for clue in self.clues.values())
        return marbles > 0 and 3 * marbles >= len(self.clues)
