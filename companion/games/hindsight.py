"""What a game knows about putting an earlier step right, and about playing the later ones again."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from companion.games.buttons import Json, Option
from companion.games.events import FALLS, Event

_State = TypeVar("_State")
RETRACTIONS = ("fall_excused", "collapse_overruled")  # the types of event that take a fall back


class Hindsight(Generic[_State]):
    """How a game's earlier steps are amended.

    The defaults suit any game: an action can be struck out, and later ones are played again as they were said.
    """

    answers: frozenset[str] = frozenset()  # types of action that only follow from an earlier one, and go when it goes
    retraction: str | None = None  # the type of action that says that the latest fall never happened
    cards: dict[str, str] = {}  # for each type of action that names a card, the kind of card

    def without(self, state: _State, actions: list[Json], told: Event) -> list[Json]:
        """A step's actions, had the event not happened. `state` is the game before the event's action."""
        return swapped(actions, told)

    def otherwise(self, state: _State, actions: list[Json], told: Event) -> Iterable[Option]:
        """Other things that may have happened in its place, each with all of the step's actions."""
        return ()

    def restate(self, state: _State, action: Json, told: Sequence[Event]) -> list[Json]:
        """A later action, for a game that may have changed under it. `told` is what it brought the first time."""
        return [action]

    def never_fell(self, fall: Event) -> str:
        """The story's line for a retraction."""
        return f"{fall.who} did not fall, and loses nothing."

    def last_falls(self, events: Iterable[Event]) -> dict[Any, Event]:
        """Each figure's latest fall that still counts. In a game without figures, the key is None."""
        falls: dict[Any, list[Event]] = {}
        for told in events:
            if told.type in FALLS:
                falls.setdefault(told.facts.get("figure"), []).append(told)
            elif told.type in RETRACTIONS:
                del falls.get(told.facts.get("figure"), [])[-1:]
        return {figure: counted[-1] for figure, counted in falls.items() if counted}


def swapped(actions: list[Json], told: Event, *instead: Json) -> list[Json]:
    """The step's actions, with others in place of the one that brought the event."""
    return [*actions[: told.action], *instead, *actions[told.action + 1 :]]


def changed(actions: list[Json], told: Event, **fields: object) -> list[Json]:
    """The step's actions, with other values in the one that brought the event. That is then no guess."""
    known = {name: value for name, value in actions[told.action].items() if name != "guess"}
    return swapped(actions, told, known | fields)


def other_figures(
    names: dict[str, str], actions: list[Json], told: Event, field: str = "figure", label: str = "It was {}"
) -> Iterator[Option]:
    """The same action with each other figure in one field. `names` are by colour."""
    for colour, name in names.items():
        if colour != (actions[told.action].get(field) or told.facts.get(field)):
            yield Option(label.format(name), changed(actions, told, **{field: colour}), colour=colour)
