"""The buttons and questions that a game offers to a page."""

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
class LightRow:
    """One player's buttons in a light game. `lost` has the ways to lose something, which take a second tap."""

    text: str
    figure: str | None
    options: list[Option]
    lost: list[Prompt] = field(default_factory=list)


def light_view(rows: list[LightRow], table: list[Option], phase: str) -> Json:
    """The buttons of a game in which only the score and the end are recorded."""
    if phase != "playing":
        return {"rows": [], "table": []}
    return {"rows": [asdict(row) for row in rows], "table": [asdict(option) for option in table]}
