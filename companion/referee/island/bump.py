"""Putting the figures back after the table was bumped."""

import math
from dataclasses import dataclass

from companion.referee.island.changes import UNSEEN, same
from vision.island.observation import Observation, Sighting


@dataclass(frozen=True)
class Bump:
    """Where the figures stood before the table was bumped."""

    stood: dict[str, Sighting]  # where each figure belongs
    step: float

    def back(self, seen: Observation) -> dict[str, bool]:
        return {colour: self._is_back(was, seen.figures.get(colour, UNSEEN)) for colour, was in self.stood.items()}

    def _is_back(self, was: Sighting, now: Sighting) -> bool:
        if was.pose == now.pose == "fallen" and was.on_board and now.on_board:
            return math.dist(was.on_board, now.on_board) < self.step  # nobody can lay a figure down exactly
        return same(was, now, self.step)
