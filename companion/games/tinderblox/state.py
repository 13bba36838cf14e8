"""Everything that is known about a game in progress."""

from typing import Literal

from pydantic import Field

from companion.games.errors import Malformed
from companion.games.game import Face, Record
from companion.games.tinderblox.setup import HouseRules, Setup

RAIN = (1, 2, 2, 3, 4)  # cubes for each place on the storm tracker
Cause = Literal["building", "between_turns", "bump"]


class Card(Face):
    """The pieces that a card asks for."""

    pieces: list[Literal["log", "red", "yellow"]] = Field(min_length=1, max_length=3)  # from the bottom up
    switch_hands: bool = False

    @property
    def name(self) -> str:
        return (", ".join(self.pieces) + ", switch hands" * self.switch_hands).capitalize()


class Storm(Face):
    """A Storm card. They are all alike."""

    @property
    def name(self) -> str:
        return "Storm"


class Turn(Record):
    """What is known of one turn."""

    number: int
    player: int
    drawn: bool = False
    card: Card | None = None  # None for a card that was not named, and for a Storm card
    rain: int = 0
    placed: int = 0  # how often the camera saw the fire grow

    @property
    def built(self) -> bool:
        """As far as is known. Rain cubes may go on one at a time."""
        return self.placed >= max(1, self.rain)


class Fall(Record):
    """A fall of the fire, with what is needed to take it back."""

    cause: Cause
    turn: Turn
    eliminated: int | None
    builder: int | None = None  # as it was before


class TinderbloxState(Record):
    """Everything that is known about a game of Tinderblox."""

    setup: Setup
    phase: Literal["setup", "playing", "over"] = "setup"
    turn: Turn
    out: list[int] = []  # in the order of their elimination
    extra_turns: list[int] = []
    skipped_turns: list[int] = []
    deck: int
    discards: list[str | None] = []
    storm: int = 0  # cards on the tracker
    fall: Fall | None = None  # the latest, for as long as it can be overruled
    to_clear: bool = False
    height_mm: int = 0
    tallest_mm: int = 0
    tallest_before_mm: int = 0  # without the latest measure, which may yet be replaced
    builder: int | None = None  # who had the last turn
    winners: list[str] = []

    @property
    def house(self) -> HouseRules:
        return self.setup.house

    @property
    def campers(self) -> list[int]:
        return [index for index in range(len(self.setup.players)) if index not in self.out]

    @property
    def storms_left(self) -> int:
        return self.house.storm_cards - self.storm - self.discards.count("Storm") if self.setup.storm else 0

    @property
    def built_last(self) -> int | None:
        """Without a camera to see the fire grow, a card that has been drawn is taken as built."""
        turn = self.turn
        return turn.player if turn.placed or (turn.drawn and not self.tallest_mm) else self.builder

    def who(self, player: int) -> str:
        if not 0 <= player < len(self.setup.players):
            raise Malformed(f"There is no player {player}. They count from 0 to {len(self.setup.players) - 1}.")
        return self.setup.players[player].name
