"""What is chosen before play: who plays, on which map, and by which house rules."""

from typing import Self

from pydantic import Field, model_validator

from companion.games.game import Name, Record
from companion.games.island.board import Board
from companion.games.island.state import Colour

TREASURES = 36
ISLAND_CHECKLIST = (
    "Vul-Kar on top, looking at the helipad. Both bridges and the ladder in place.",
    "Seven trees, roots pointing at Vul-Kar.",
)


class ModernHouseRules(Record):
    """The house rules that both games have. Each title is the sentence that the set-up page shows."""

    fallen_blocks: bool = Field(True, title="A fallen figure blocks its space and can be robbed of the Heart")
    second_cave_roll: bool = Field(False, title="Arriving in a cave by a roll means rolling once more")
    heart_can_be_lost: bool = Field(True, title="The Heart may be the treasure lost in a fall")
    vulkar_chooses: bool = Field(
        False, title="Vul-Kar chooses his own turn when a card turns him", json_schema_extra={"needs": "servo"}
    )


class Seat(Record):
    """A player's name and figures."""

    name: Name
    figures: list[Colour]


class ModernSetup(Record):
    """What is chosen before play. Players are listed in turn order."""

    players: list[Seat] = Field(min_length=2, max_length=4)
    house: ModernHouseRules
    board: Board | None = None
    light: bool = False  # only what changes the score or brings the end is recorded, with no map

    @model_validator(mode="after")
    def _can_be_told_apart(self) -> Self:
        self.board = None if self.light else self.board
        colours = [colour for seat in self.players for colour in seat.figures]
        if len(set(colours)) < len(colours):
            raise ValueError("two figures have the same colour")
        if len({seat.name.casefold() for seat in self.players}) < len(self.players):
            raise ValueError("two players have the same name")
        if self.board and self.board.helipad is None:
            raise ValueError("the map has no helipad: mark it, or play without the map")
        return self
