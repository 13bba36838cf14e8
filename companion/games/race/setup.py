"""What is chosen before play, and the checklist."""

from typing import Self

from pydantic import Field, model_validator

from companion.games.modern.setup import ISLAND_CHECKLIST, TREASURES, ModernHouseRules, ModernSetup

GOLD = 3


class HouseRules(ModernHouseRules):
    """The table's own rules, and the size of the deck."""

    enter_helipad_again: bool = Field(True, title="Whoever is on the helipad when the race starts must enter it again")
    action_cards: int = Field(0, ge=0, le=200, title="Action cards (0: count them at the first shuffle)")


class Setup(ModernSetup):
    """What is chosen before play. Players are listed in turn order."""

    house: HouseRules = HouseRules()

    @model_validator(mode="after")
    def _one_figure_each(self) -> Self:
        if any(len(seat.figures) != 1 for seat in self.players):
            raise ValueError("each player takes one figure")
        return self


def checklist(setup: Setup) -> list[str]:
    return [
        *ISLAND_CHECKLIST,
        "Six embers on top. Four fireballs in the Scar.",
        f"The Heart on its slab. {TREASURES} shuffled treasures face down on the others.",
        "Shuffle the cards. On your turn, turn the top one straight onto the pile, and only then move.",
        f"All figures on the helipad. The youngest starts: {setup.players[0].name}.",
    ]
