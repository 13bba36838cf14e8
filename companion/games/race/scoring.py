"""The final tally, its points and its tie-breaks."""

from typing import Self

from pydantic import Field, model_validator

from companion.games.game import Json, Name, Typed
from companion.games.modern.scoring import (
    Count,
    OtherPoints,
    check_names,
    check_only_one,
    check_supply,
    other_parts,
    ranked,
)
from companion.games.modern.setup import TREASURES
from companion.games.race.setup import GOLD

_POINTS = {"normal": 1, "special": 2, "heart": 6, "helipad": 4}


class Entry(Typed):
    """One player's part of a tally. `special` treasures are the gold ones."""

    name: Name
    normal: Count = 0
    special: Count = 0
    heart: bool = False
    helipad: bool = False
    other_points: OtherPoints = 0


class Tally(Typed):
    """What everyone holds at the end."""

    players: list[Entry] = Field(min_length=1, max_length=4)

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        players = self.players
        check_names([entry.name for entry in players])
        check_only_one("Heart", [entry.name for entry in players if entry.heart])
        check_only_one("first place at the helipad", [entry.name for entry in players if entry.helipad])
        check_supply("special treasures", sum(entry.special for entry in players), GOLD)
        check_supply("normal treasures", sum(entry.normal for entry in players), TREASURES - GOLD)
        return self


def parts(entry: Entry) -> dict[str, int]:
    return {part: points * getattr(entry, part) for part, points in _POINTS.items()} | other_parts(entry.other_points)


def result(tally: Tally) -> Json:
    return ranked(
        {entry.name: parts(entry) for entry in tally.players},
        {entry.name: (-entry.heart, -(entry.normal + entry.special + entry.heart)) for entry in tally.players},
    )
