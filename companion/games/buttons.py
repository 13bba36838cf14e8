"""The buttons and questions that a game offers to a page."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Option:
    """A button, and the actions that it stands for."""

    label: str
    actions: list[Json]
    icon: str | None = None
    colour: str | None = None
    trail: tuple[str, ...] = ()  # spaces to trace on the map


@dataclass(frozen=True)
class Prompt:
    """A question or a heading, with its row of buttons."""

    topic: str
    text: str
    figure: str | None = None
    options: list[Option] = field(default_factory=list)


@dataclass(frozen=True)
class Haul:
    """A button for several things that were picked up on one move, with an icon for each."""

    label: str
    actions: list[Json]
    icons: tuple[str, ...]


@dataclass(frozen=True)
class LightRow:
    """One player's buttons in a light game. `hauls` are for several treasures at once, and `lost` takes two taps."""

    text: str
    figure: str | None
    options: list[Option]
    lost: list[Prompt] = field(default_factory=list)
    hauls: list[Haul] = field(default_factory=list)


def light_view(rows: list[LightRow], table: list[Option], phase: str, now: Sequence[Prompt] = ()) -> Json:
    """The buttons of a game in which only the score and the end are recorded. `now` is for whoever tapped last."""
    parts: dict[str, Sequence[LightRow | Option | Prompt]] = {"rows": rows, "table": table, "now": now}
    return {name: [asdict(each) for each in part if phase == "playing"] for name, part in parts.items()}
