"""Events: each thing that happens in a game, with its facts. The story's words are made from them."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

_Facts = ParamSpec("_Facts")
_State = TypeVar("_State")

FALLS = frozenset({"fall", "collapse"})  # the types of event that a replay can show


@dataclass(frozen=True)
class Moment:
    """How an event is shown when it takes the whole screen."""

    title: str
    todo: str = ""


@dataclass(frozen=True)
class Event:
    """One thing that happened. The rules give the fields down to `veil`, and the match adds the rest."""

    type: str
    text: str
    facts: dict[str, Any] = field(default_factory=dict)
    who: str | None = None
    turn: int | None = None
    quiet: bool = False  # the announcer skips it
    moment: Moment | None = None
    veil: dict[str, Any] | None = None  # the `text` and `facts` to tell while scores are secret
    id: str = ""  # "REVISION.N". It stays the same when the event's step is played again
    step: int = 0
    source: str = "tablet"
    action: int = 0  # which of the step's actions brought it

    @property
    def revision(self) -> int:
        """The match's revision when this first happened."""
        return int(self.id.partition(".")[0] or 0)

    def veiled(self) -> "Event":
        return replace(self, **self.veil, veil=None) if self.veil else self

    def as_json(self) -> dict[str, Any]:
        shown = ("id", "revision", "step", "source", "turn", "type", "who", "facts", "text", "quiet")
        return {name: getattr(self, name) for name in shown} | {"moment": self.moment and asdict(self.moment)}


class Line(str):
    """A line of the story that carries the event which it tells."""

    event: Event


def line_for(told: Event) -> Line:
    line = Line(told.text)
    line.event = told
    return line


def events_in(story: Iterable[str]) -> list[Event]:
    """A plain string becomes a "note", which has no facts."""
    return [line.event if isinstance(line, Line) else Event("note", line) for line in story]


Words = str | tuple[str, Moment]


def event(
    kind: str, quiet: bool = False, hide: Callable[[Any, dict[str, Any]], dict[str, Any]] | None = None
) -> Callable[[Callable[Concatenate[_State, _Facts], Words]], Callable[Concatenate[_State, _Facts], Line]]:
    """Declares a type of event. The function's arguments after the state are its facts, and it gives its words.

        @event("climbed")
        def climbed(state: ClimbState, player: int, steps: int) -> Words:
            return f"{state.who(player)} climbs {steps}."

    The state must have `turn.number` and `who`. `hide` gives the facts to tell in place of any that are secret.
    """

    def declare(words: Callable[..., Words]) -> Callable[..., Line]:
        signature = inspect.signature(words)

        @wraps(words)
        def tell(state: Any, *args: Any, **named: Any) -> Line:
            given = signature.bind(state, *args, **named)
            given.apply_defaults()
            facts = dict(list(given.arguments.items())[1:])
            said = words(state, **facts)
            text, moment = (said, None) if isinstance(said, str) else said
            hidden = hide(state, facts) if hide else {}
            veil = {"text": words(state, **facts | hidden), "facts": facts | hidden} if hidden else None
            subject = facts.get("figure", facts.get("player"))
            who = None if subject is None else state.who(subject)
            return line_for(Event(kind, text, facts, who, state.turn.number, quiet, moment, veil))

        return tell

    return declare


def main_event(told: Sequence[Event]) -> Event:
    """Of the events that one action brought, the one that tells of the action itself."""
    turn = max(event.turn or 0 for event in told)
    return next((event for event in told if event.who and event.turn == turn), told[0])
