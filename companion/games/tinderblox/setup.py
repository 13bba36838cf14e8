"""What is chosen before play: who plays, with which hand, with or without Storm, and by which house rules."""

from typing import Literal, Self

from pydantic import Field, model_validator

from companion.games.game import Name, Record


class HouseRules(Record):
    """The table's own rules, and the size of the deck. Each title is the sentence that the set-up page shows."""

    between_turns_eliminates: bool = Field(False, title="A fall between turns eliminates whoever built last")
    bump_eliminates: bool = Field(False, title="Whoever bumps the fire over is eliminated")
    relay_logs: bool = Field(True, title="Starting logs that were scattered are laid again")
    cards: int = Field(23, ge=1, le=200, title="Tinderblox cards (some tins hold 19)")
    storm_cards: int = Field(8, ge=1, le=50, title="Storm cards")


class Seat(Record):
    """A player's name, and the hand that they build with."""

    name: Name
    handed: Literal["right", "left"] = "right"


class Setup(Record):
    """What is chosen before play. Players are listed clockwise, from the one who starts."""

    players: list[Seat] = Field(min_length=2, max_length=6)
    storm: bool = True
    light: bool = False  # only eliminations and the end are recorded
    house: HouseRules = HouseRules()

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        if len({seat.name.casefold() for seat in self.players}) < len(self.players):
            raise ValueError("two players have the same name")
        return self


def checklist(setup: Setup) -> list[str]:
    storm = setup.storm
    return [
        "The campfire card in the middle, with three logs on it as it shows.",
        f"All other logs and cubes{', rain too,' if storm else ''} mixed in the tin. Tweezers next to it.",
        f"Shuffle the cards{' and the Storm cards together' if storm else ''} into a face-down deck.",
        *(["Open the storm tracker beside the tin."] if storm else []),
        f"Whoever last went camping starts: {setup.players[0].name}.",
    ]
