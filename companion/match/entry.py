"""One entry of a match's log."""

import json
from dataclasses import dataclass, field
from typing import Literal

from companion.games.events import Event
from companion.games.game import Json
from companion.match.effects import Effect

Source = Literal["tablet", "camera"]


@dataclass(frozen=True)
class Entry:
    """Something done to a match. In `Match.done`, it is a step of play as it now stands."""

    kind: Literal["act", "undo", "redo", "amend"]
    source: Source
    actions: list[Json]
    packed: str  # the effects as JSON. They are most of a log, and few are needed again
    story: list[str]
    events: list[Event] = field(default_factory=list)  # one for each line; none in logs of format 2 and before
    step: int = 0  # its lasting number among the match's steps
    rewritten: "Rewritten | None" = None  # what an amendment did

    @property
    def effects(self) -> list[Effect]:
        unpacked: list[Effect] = json.loads(self.packed)
        return unpacked

    @property
    def is_unseen(self) -> bool:
        """An amendment that changed nothing and said nothing. It goes with the step before it in an undo."""
        return self.kind == "amend" and not self.story and self.packed == "[]"


@dataclass(frozen=True)
class Rewritten:
    """The steps that an amendment put in place of all but the first `kept`."""

    kept: int
    steps: list[Entry]
