"""The buttons and questions that a game offers to a page."""

from dataclasses import dataclass, field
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
