"""The final tally, its points and its tie-breaks."""

import math
from typing import Self

from pydantic import Field, model_validator

from companion.games.game import Json, Name, Typed
from companion.games.modern.scoring import Count, check_names, check_only_one, check_supply, ranked
from companion.games.modern.setup import TREASURES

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
        check_names([entry.name for entry in players])
        check_only_one("Heart", [entry.name for entry in players if entry.heart])
        check_only_one("lucky penny", [entry.name for entry in players if entry.penny])
        treasures = sum(sum(entry.treasures.model_dump().values()) for entry in players)
        check_supply("treasures", treasures, self.treasure_tokens)
        check_supply("snapshots", sum(entry.snapshots for entry in players), self.snapshot_cards)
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
    return ranked(points, {e.name: (e.helipad_order or math.inf, e.steps_from_helipad) for e in tally.players})
