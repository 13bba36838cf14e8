"""What the state of every island game tells the camera and Vul-Kar."""

from typing import Literal, Protocol

from companion.games.errors import Malformed
from companion.games.game import Record
from companion.games.island.board import Board

Colour = Literal[
    "red", "orange", "yellow", "green", "teal", "sky", "blue", "purple", "pink", "white", "grey", "black", "brown"
]


class Vulkar(Protocol):
    """Whatever turns the idol."""

    def follow(self, facing: int) -> None:
        """Notches, clockwise."""

    def aim(self, degrees: float) -> None:
        """Any angle, clockwise."""


class IslandState(Record):
    """What every island game's state has, with `phase`, `figures` by colour, `turn.number` and `setup.board`."""

    @property
    def board(self) -> Board | None:
        raise NotImplementedError

    def turn_vulkar(self, vulkar: Vulkar) -> None:
        raise NotImplementedError

    def check_space(self, space: str) -> None:
        if self.board is None:
            raise Malformed("This game has no map, so it has no spaces.")
        if space not in self.board.spaces:
            raise Malformed(f'The map has no space "{space}".')
