"""What is chosen before play: who plays, on which map, and by which house rules."""

from typing import Self

from pydantic import Field, model_validator

from companion.games.game import Name, Record
from companion.games.island.board import Board
from companion.games.island.movement import COPTER
from companion.games.island.state import Colour

TREASURES = 36
HAND = 2


class HouseRules(Record):
    """Each title is the sentence that the set-up page shows."""

    fallen_blocks: bool = Field(True, title="A fallen figure blocks its space and can be robbed of the Heart")
    second_cave_roll: bool = Field(False, title="Arriving in a cave by a roll means rolling once more")
    refill_with_tracker: bool = Field(False, title="An empty action deck also takes back the tracker's Cataclysms")
    souvenir_without_treasure: bool = Field(True, title="A victim with no treasure still draws a souvenir")
    souvenir_after_lost_ember: bool = Field(False, title="The victim of an ember that left the island draws a souvenir")
    heart_can_be_lost: bool = Field(True, title="The Heart may be the treasure lost in a fall")
    copter_turn_counts: bool = Field(False, title="The turn on which the Hello-copter comes is one of the last two")
    last_turns_per_character: bool = Field(True, title="Two players: each character gets two last turns")
    snapshots_need_both: bool = Field(False, title="Two players: snapshots score only with both characters aboard")
    snapshot_points: int = Field(5, ge=0, le=20, title="Points for a snapshot")
    snapshots_per_space: int = Field(2, ge=1, le=12, title="Cards on each snapshot space")
    action_cards: int = Field(30, ge=11, le=200, title="Action cards")
    souvenir_cards: int = Field(12, ge=4, le=200, title="Souvenir cards")
    snapshot_cards: int = Field(12, ge=3, le=60, title="Snapshot cards")


class Seat(Record):
    name: Name
    figures: list[Colour]


class Setup(Record):
    """Players are listed in turn order."""

    players: list[Seat] = Field(min_length=2, max_length=4)
    house: HouseRules = HouseRules()
    board: Board | None = None

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        each = 2 if len(self.players) == 2 else 1
        if any(len(seat.figures) != each for seat in self.players):
            raise ValueError("two players take two figures each; three or four players take one")
        if len({colour for seat in self.players for colour in seat.figures}) < each * len(self.players):
            raise ValueError("two figures have the same colour")
        if len({seat.name.casefold() for seat in self.players}) < len(self.players):
            raise ValueError("two players have the same name")
        if self.board and self.board.helipad is None:
            raise ValueError("the map has no helipad: mark it, or play without the map")
        if self.board and COPTER in self.board.spaces:
            raise ValueError(f'the map has a space called "{COPTER}", which is a reserved name')
        return self


def checklist(setup: Setup) -> list[str]:
    steps = [
        "Vul-Kar on top, looking at the helipad. Both bridges and the ladder in place.",
        "Seven trees, roots pointing at Vul-Kar.",
        "Six embers on the fire pits. One fireball in the Scar, three on the cataclysm tracker.",
        f"The Heart on its slab. {TREASURES} shuffled treasures face up on the others; spares go in the Maw.",
        "The lucky penny in the Maw. Snapshot cards face up beside the island.",
        f"Everyone gets a reference card, one souvenir and {HAND} action cards, from shuffled decks.",
        f"All figures on the Hello-copter. The youngest starts: {setup.players[0].name}.",
    ]
    if len(setup.players) == 2:
        steps.insert(-1, "Each of you puts a turn marker on the card of your first character.")
    return steps
