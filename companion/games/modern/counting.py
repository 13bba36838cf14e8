"""The count-up: what the game has kept, with the players' changes, and what must be answered before a winner."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import Field

from companion.games.errors import Malformed
from companion.games.game import Json, Prompt, Story
from companion.games.modern import events, prompts
from companion.games.modern.action import Action
from companion.games.modern.state import ModernState

Counts = list[dict[str, int]]  # for each seat, by field; yes and no are 1 and 0

_ONLY_ONE = ("heart", "penny", "helipad")
_NOT_TOKENS = ("aboard", "helipad_order", "steps_from_helipad")


def counts(state: ModernState) -> Counts:
    return [known | state.counted.get(str(seat), {}) for seat, known in enumerate(state.known_counts())]


def follow(before: ModernState, state: ModernState) -> None:
    """A treasure that changes hands after the players have changed the count-up still counts."""
    if not state.counted:
        return
    for seat, (old, new) in enumerate(zip(before.known_counts(), state.known_counts(), strict=True)):
        mine = state.counted.get(str(seat), {})
        for field in [field for field in new if new[field] != old[field]]:
            if field in _ONLY_ONE:
                for changes in state.counted.values():
                    changes.pop(field, None)
            elif field in _NOT_TOKENS:
                mine.pop(field, None)
            elif field in mine:
                mine[field] = max(0, mine[field] + new[field] - old[field])


def unanswered(state: ModernState, given: Any = None) -> list[Prompt]:
    """The questions that could change the result. A game's last ones wait for the others, which may settle them."""
    asked = [prompt for prompt in prompts.questions(state, state.secret) if prompt.topic != "note"]
    return asked or state.last_questions(given)


def view(state: ModernState, score: Callable[[], Json]) -> Json | None:
    if state.phase != "counting":
        return None
    try:
        scores = score()["scores"]
    except Malformed as impossible:
        return {"ready": False, "why": str(impossible), "scores": None}
    why = "Answer this first: it may change who wins." if unanswered(state) else None
    return {"ready": why is None, "why": why, "scores": None if state.secret else scores}


class Count(Action):
    """Changes one field of one player's count-up. What only one player can have is taken from the others."""

    type: Literal["count"]
    player: int
    field: str
    value: int = Field(ge=0, le=999)

    def apply(self, state: ModernState, story: Story) -> None:
        if state.phase != "counting":
            raise Malformed("The count-up has not begun.")
        now = counts(state)
        if not 0 <= self.player < len(now) or self.field not in now[0]:
            raise Malformed("The count-up has no such box.")
        value = min(1, self.value) if self.field in (*_ONLY_ONE, "aboard") else self.value
        for seat, theirs in enumerate(now):
            if value and theirs[self.field] == value and self.field in (*_ONLY_ONE, "helipad_order"):
                state.counted.setdefault(str(seat), {})[self.field] = now[self.player][self.field]
        state.counted.setdefault(str(self.player), {})[self.field] = value
        story.append(events.counted(state, self.player, self.field, value))
