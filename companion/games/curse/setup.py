"""What is chosen before play: who plays, on which map, and by which house rules."""

from typing import Self

from pydantic import Field, model_validator

from companion.games.curse.trails import COPTER
from companion.games.modern.setup import ISLAND_CHECKLIST, TREASURES, ModernHouseRules, ModernSetup, Seat

HAND = 2
MOST_PLAYERS = 5  # the fifth comes with an expansion


class HouseRules(ModernHouseRules):
    """The table's own rules, and the sizes of the decks."""

    secret: bool = Field(False, title="Keep the scores secret until the end")
    refill_with_tracker: bool = Field(False, title="An empty action deck also takes back the tracker's Cataclysms")
    souvenir_without_treasure: bool = Field(True, title="A victim with no treasure still draws a souvenir")
    souvenir_after_lost_ember: bool = Field(False, title="The victim of an ember that left the island draws a souvenir")
    copter_turn_counts: bool = Field(False, title="The turn on which the Hello-copter comes is one of the last two")
    last_turns_per_character: bool = Field(True, title="Two players: each character gets two last turns")
    snapshots_need_both: bool = Field(False, title="Two players: snapshots score only with both characters aboard")
    snapshot_points: int = Field(5, ge=0, le=20, title="Points for a snapshot")
    snapshots_per_space: int = Field(2, ge=1, le=12, title="Cards on each snapshot space")
    action_cards: int = Field(30, ge=11, le=200, title="Action cards")
    souvenir_cards: int = Field(12, ge=4, le=200, title="Souvenir cards")
    snapshot_cards: int = Field(12, ge=3, le=60, title="Snapshot cards")


class Setup(ModernSetup):
    """What is chosen before play. Players are listed in turn order."""

    players: list[Seat] = Field(min_length=2, max_length=MOST_PLAYERS)
    house: HouseRules = HouseRules()

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        each = 2 if len(self.players) == 2 else 1
        if any(len(seat.figures) != each for seat in self.players):
            raise ValueError("two players take two figures each; three or more take one")
        if self.house.souvenir_cards < len(self.players):
            raise ValueError("there are too few souvenir cards to deal one to each player")
        if self.board and COPTER in self.board.spaces:
            raise ValueError(f'the map has a space called "{COPTER}", which is a reserved name')
        return self


def checklist(setup: Setup) -> list[str]:
    steps = [
        *ISLAND_CHECKLIST,
        "Six embers on the fire pits. One fireball in the Scar, three on the cataclysm tracker.",
        f"The Heart on its slab. {TREASURES} shuffled treasures face up on the others; spares go in the Maw.",
        "The lucky penny in the Maw. Snapshot cards face up beside the island.",
        f"Everyone gets a reference card, one souvenir and {HAND} action cards, from shuffled decks.",
        f"All figures on the Hello-copter. The youngest starts: {setup.players[0].name}.",
    ]
    if len(setup.players) == 2:
        steps.insert(-1, "Each of you puts a turn marker on the card of your first character.")
    return steps
