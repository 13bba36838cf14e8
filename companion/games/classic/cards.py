"""The fourteen cards."""

from typing import Literal

from companion.games.game import Face

Kind = Literal[
    "fireball",
    "talisman",
    "cancel",
    "fake_jewel",
    "reroll",
    "double",
    "another_turn",
    "take_card",
    "ahead_4",
    "ahead_5",
    "ahead_6",
    "back_1",
    "back_2",
    "back_3",
]

NAMES: dict[Kind, str] = {
    "fireball": "Fireball",
    "talisman": "Talisman",
    "cancel": "Cancel",
    "fake_jewel": "Fake Jewel",
    "reroll": "Reroll",
    "double": "Double",
    "another_turn": "Another Turn",
    "take_card": "Take a Card",
    "ahead_4": "Ahead 4",
    "ahead_5": "Ahead 5",
    "ahead_6": "Ahead 6",
    "back_1": "Back 1",
    "back_2": "Back 2",
    "back_3": "Back 3",
}


class Card(Face):
    """One of the 1986 game's cards, by its kind."""

    kind: Kind

    @property
    def name(self) -> str:
        return NAMES[self.kind]


def family(kind: Kind) -> str:
    """The kind without its number."""
    return kind.rstrip("_123456")


def spaces(kind: Kind) -> int:
    """How far an Ahead or a Back card moves."""
    return int(kind[-1])
