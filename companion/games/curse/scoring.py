"""The final tally, its points and its tie-breaks."""

import math
from typing import Self

from pydantic import Field, model_validator

from companion.games.curse.setup import MOST_PLAYERS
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

_SET_POINTS = (0, 1, 3, 6, 10, 15)
_HEART_POINTS, _PENNY_POINTS = 7, 6


class Treasures(Typed):
    """How many treasures of each colour a player holds."""

    red: Count = 0
    blue: Count = 0
    gold: Count = 0


class Entry(Typed):
    """One player's part of a tally."""

    name: Name
    treasures: Treasures = Treasures()
    heart: bool = False
    penny: bool = False
    snapshots: Count = 0
    aboard: bool = False
    helipad_order: Count = 0
    steps_from_helipad: Count = 0
    other_points: OtherPoints = 0


class Tally(Typed):
    """What everyone holds at the end."""

    players: list[Entry] = Field(min_length=1, max_length=MOST_PLAYERS)
    snapshot_points: Count = 5
    snapshot_cards: Count = 12
    treasure_tokens: Count = TREASURES
    tie_winners: list[Name] = []  # the players' answer, when the fields above leave a tie open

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
            raise ValueError("two players have the same place in the order of return, but they return one at a time")
        return self


def parts(entry: Entry, snapshot_points: int) -> dict[str, int]:
    sets = {kind: _SET_POINTS[min(count, 5)] for kind, count in entry.treasures.model_dump().items()}
    return (
        sets
        | {
            "heart": _HEART_POINTS * entry.heart,
            "penny": _PENNY_POINTS * entry.penny,
            "snapshots": snapshot_points * entry.snapshots * entry.aboard,
        }
        | other_parts(entry.other_points)
    )


def _tie_break(entry: Entry) -> tuple[float, ...]:
    """Whoever is aboard has returned, even if nobody said when."""
    returned = entry.helipad_order or entry.aboard
    return entry.helipad_order or math.inf, not returned, 0 if returned else entry.steps_from_helipad


def _open_tie(best: list[Entry]) -> tuple[str, list[str]] | None:
    """The question that would settle a tie which the tally leaves open, and who it is between."""
    returned = [entry for entry in best if entry.helipad_order or entry.aboard]
    if len(returned) > 1 and not all(entry.helipad_order for entry in returned):
        first = min((entry.helipad_order for entry in returned if entry.helipad_order), default=0)
        rivals = [entry.name for entry in returned if entry.helipad_order in (0, first)]
        return None if first == 1 else ("It is a tie. Who was back at the helipad first?", rivals)
    if len(best) > 1 and not returned and not all(entry.steps_from_helipad for entry in best):
        return "It is a tie. Who is nearest the helipad?", [entry.name for entry in best]
    return None


def level(tally: Tally) -> list[Entry]:
    """Those who have the most points."""
    scores = [sum(parts(entry, tally.snapshot_points).values()) for entry in tally.players]
    return [entry for entry, score in zip(tally.players, scores, strict=True) if score == max(scores)]


def tie_question(text: str, rivals: list[str]) -> Json:
    options = [{"label": name, "tie_winners": [name]} for name in rivals]
    return {"text": text, "options": [*options, {"label": "They are level", "tie_winners": rivals}]}


def result(tally: Tally) -> Json:
    """With `tie`, a question, if the winners can only be told by looking at the table."""
    points = {entry.name: parts(entry, tally.snapshot_points) for entry in tally.players}
    found, best = ranked(points, {entry.name: _tie_break(entry) for entry in tally.players}), level(tally)
    if chosen := [entry.name for entry in best if entry.name in tally.tie_winners]:
        return found | {"winners": chosen}
    return found | {"tie": tie_question(*tie)} if (tie := _open_tie(best)) else found
