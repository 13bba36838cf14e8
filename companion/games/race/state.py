"""Everything that is known about a game in progress."""

from typing import Literal

from companion.games.modern.records import ActionCard, Item, Turn
from companion.games.modern.state import ModernState
from companion.games.race.scoring import Tally
from companion.games.race.setup import HouseRules, Setup


class Card(ActionCard):
    """An action card. One that shows no move has a move of 0."""

    rotate: Literal["earthquake", "steal"] | None = None

    @property
    def signs(self) -> dict[str, int]:
        return ({self.rotate.capitalize(): 1} if self.rotate else {}) | super().signs


class RaceTurn(Turn):
    """A turn, with this game's kind of card."""

    card: Card | None = None


class RaceState(ModernState):
    """Everything that is known about a game of Race to Adventure."""

    words = {"normal": "a treasure", "gold": "a gold treasure", "unknown": "a face-down treasure", "heart": "the Heart"}
    kinds = ("normal", "gold")
    lost_to = "box"
    lost_words = "the box"

    setup: Setup
    turn: RaceTurn
    previous: RaceTurn | None = None
    deck_counted: bool = False  # the rulebook does not say how many cards there are
    race_from: int | None = None  # the turn on which the third gold treasure was found
    tally: Tally | None = None

    @property
    def house(self) -> HouseRules:
        return self.setup.house

    def found(self, kind: Item) -> int:
        """One that was lost again stays found."""
        return self.lost.count(kind) + sum(figure.loot.count(kind) for figure in self.figures.values())

    def racing(self, turn: Turn) -> bool:
        return self.race_from is not None and (self.light or turn.number >= self.race_from)


def rotation(turn: Turn) -> str | None:
    return turn.card.rotate if isinstance(turn.card, Card) else None
