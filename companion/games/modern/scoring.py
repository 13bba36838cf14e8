"""What makes a tally impossible, and who wins."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from companion.games.game import Json, Name
from companion.games.standing import NAMED_PART

Count = Annotated[int, Field(ge=0, le=9999)]

OTHER_POINTS = "Other points"
MOST_OTHER_POINTS, MOST_NAMES = 999, 20
_Points = Annotated[int, Field(ge=-MOST_OTHER_POINTS, le=MOST_OTHER_POINTS)]
OtherPoints = _Points | Annotated[dict[Name, _Points], Field(max_length=MOST_NAMES)]  # in all, or by name


def other_parts(points: OtherPoints) -> dict[str, int]:
    named = points if isinstance(points, dict) else {OTHER_POINTS: points}
    return {NAMED_PART + name: each for name, each in named.items() if each}


def check_names(names: Sequence[str]) -> None:
    if len(set(names)) < len(names):
        raise ValueError("two players have the same name")


def check_only_one(thing: str, holders: Sequence[str]) -> None:
    if len(holders) > 1:
        raise ValueError(f"there is only one {thing}, but {' and '.join(holders)} each have it")


def check_supply(things: str, held: int, there: int) -> None:
    if held > there:
        raise ValueError(f"the players hold {held} {things}, but the game has only {there}")


def ranked(parts: Mapping[str, Mapping[str, int]], tie_breaks: Mapping[str, tuple[float, ...]]) -> Json:
    """The lower tie-break wins."""
    scores = {name: sum(each.values()) for name, each in parts.items()}
    rank = {name: (-score, tie_breaks[name]) for name, score in scores.items()}
    return {"scores": scores, "winners": [name for name in rank if rank[name] == min(rank.values())], "parts": parts}
