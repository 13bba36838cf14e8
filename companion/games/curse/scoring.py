"""The final tally, its points and its tie-breaks."""

import math
from typing import Annotated, Self

from pydantic import Field, model_validator

from companion.games.curse.setup import TREASURES
from companion.games.game import Json, Name, Typed

Count = Annotated[int, Field(ge=0, le=9999)]

_SET_POINTS = (0, 1, 3, 6, 10, 15)
_HEART_POINTS, _PENNY_POINTS = 7, 6


class Treasures(Typed):
    red: Count = 0
    blue: Count = 0
    gold: Count = 0


class Entry(Typed):
    name: Name
    treasures: Treasures = Treasures()
    heart: bool = False
    penny: bool = False
    snapshots: Count = 0
    aboard: bool = False
    helipad_order: Count = 0
    steps_from_helipad: Count = 0


class Tally(Typed):
    players: list[Entry] = Field(min_length=1, max_length=4)
    snapshot_points: Count = 5
    snapshot_cards: Count = 12
    treasure_tokens: Count = TREASURES

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        players = self.players
        if len({entry.name for entry in players}) < len(players):
            raise ValueError("two players have the same name")
        for thing, names in (
            ("Heart", [entry.name for entry in players if entry.heart]),
            ("lucky penny", [entry.name for entry in players if entry.penny]),
        ):
            if len(names) > 1:
                raise ValueError(f"there is only one {thing}, but {' and '.join(names)} each have it")
        for things, held, there in (
            ("treasures", sum(sum(entry.treasures.model_dump().values()) for entry in players), self.treasure_tokens),
            ("snapshots", sum(entry.snapshots for entry in players), self.snapshot_cards),
        ):
            if held > there:
                raise ValueError(f"the players hold {held} {things}, but the game has only {there}")
        orders = [entry.helipad_order for entry in players if entry.helipad_order]
        if len(set(orders)) < len(orders):
            raise ValueError("two players have the same helipad_order, but they return one at a time")
        return self


def parts(entry: Entry, snapshot_points: int) -> dict[str, int]:
    sets = {kind: _SET_POINTS[min(count, 5)] for kind, count in entry.treasures.model_dump().items()}
    return sets | {
        "heart": _HEART_POINTS * entry.heart,
        "penny": _PENNY_POINTS * entry.penny,
        "snapshots": snapshot_points * entry.snapshots * entry.aboard,
    }


def result(tally: Tally) -> Json:
    points = {entry.name: parts(entry, tally.snapshot_points) for entry in tally.players}
    scores = {name: sum(each.values()) for name, each in points.items()}
    rank = {
        entry.name: (-scores[entry.name], entry.helipad_order or math.inf, entry.steps_from_helipad)
        for entry in tally.players
    }
    return {"scores": scores, "winners": [name for name in rank if rank[name] == min(rank.values())], "parts": points}
