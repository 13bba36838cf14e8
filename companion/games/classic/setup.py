"""What is chosen before play: who plays, on which map, and by which house rules."""

from typing import Any, Self

from pydantic import Field, model_validator

from companion.games.classic.cards import NAMES, Kind
from companion.games.game import Name, Record
from companion.games.island.board import MAX_SPACES, Board, Label, Mark
from companion.games.island.state import Colour

HAND = 4
_NEEDED: dict[Mark, str] = {"start": "start", "summit": "summit", "dock": "dock", "pit": "smolder pit"}


def _cards(kind: Kind, count: int) -> Any:
    return Field(count, ge=0, le=20, title=f"{NAMES[kind]} cards")


class HouseRules(Record):
    """The table's own rules, and the deck. Each title is the sentence that the set-up page shows."""

    active_first: bool = Field(False, title="Of two cards announced at once, the active player's goes first")
    high_cave_roll_stays: bool = Field(False, title="A doubled cave roll above 6 stays put, and is not rolled again")
    ahead_leaves_cave: bool = Field(False, title="Move Ahead can walk a figure out of a cave")
    another_turn_any_time: bool = Field(False, title="Another Turn can be played between other players' turns")
    another_turn_on_others: bool = Field(False, title="Another Turn can be forced on an opponent")
    token_answers: bool = Field(False, title="A token can be traded in answer to a card or a fireball")
    back_any_way: bool = Field(False, title="Whoever plays Move Back picks the direction")
    back_any_time: bool = Field(False, title="Move Back can be played when it is not the opponent's turn")
    long_shots: bool = Field(True, title="A long shot is a legal target for a fireball, if the table says so")
    must_land: bool = Field(False, title="A loose jewel or a token is collected only by landing on its space")
    fireball: int = _cards("fireball", 4)
    talisman: int = _cards("talisman", 4)
    cancel: int = _cards("cancel", 4)
    fake_jewel: int = _cards("fake_jewel", 2)
    reroll: int = _cards("reroll", 4)
    double: int = _cards("double", 4)
    another_turn: int = _cards("another_turn", 4)
    take_card: int = _cards("take_card", 4)
    ahead_4: int = _cards("ahead_4", 3)
    ahead_5: int = _cards("ahead_5", 3)
    ahead_6: int = _cards("ahead_6", 3)
    back_1: int = _cards("back_1", 3)
    back_2: int = _cards("back_2", 3)
    back_3: int = _cards("back_3", 3)

    @property
    def deck(self) -> dict[Kind, int]:
        return {kind: getattr(self, kind) for kind in NAMES}


class Seat(Record):
    """A player's name and figure."""

    name: Name
    figures: list[Colour] = Field(min_length=1, max_length=1)


class Setup(Record):
    """What is chosen before play. Players are listed in turn order."""

    players: list[Seat] = Field(min_length=2, max_length=4)
    house: HouseRules = HouseRules()
    board: Board | None = None
    pits: dict[Label, Label] = Field({}, max_length=MAX_SPACES)  # which pit serves a space, from earlier games
    light: bool = False  # only the jewel and the escape are recorded, with no map

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        self.board = None if self.light else self.board
        if len({seat.figures[0] for seat in self.players}) < len(self.players):
            raise ValueError("two figures have the same colour")
        if len({seat.name.casefold() for seat in self.players}) < len(self.players):
            raise ValueError("two players have the same name")
        if sum(self.house.deck.values()) < len(self.players):
            raise ValueError("the deck has too few cards to deal one to each player")
        return self


def map_fault(board: Board) -> str | None:
    missing = next((name for mark, name in _NEEDED.items() if not board.marked(mark)), None)
    return missing and f"The map has no {missing}: mark it, or play without the map."


def checklist(setup: Setup) -> list[str]:
    return [
        "Vul-Kar on top, with the jewel before him. Both bridges in place.",
        "A fireball in his mouth, and one on each of the other perches.",
        "The tokens by the altar.",
        f"Shuffle the {sum(setup.house.deck.values())} cards and deal one to each player, face down.",
        "All figures on the start space.",
        f"Roll to see who goes first. If not {setup.players[0].name}: start, then tap Fix and their Plays now.",
    ]
