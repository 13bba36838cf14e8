"""Doing actions on a state, and packing what they did as a step."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from companion.games.errors import Illegal, Malformed
from companion.games.events import Event
from companion.games.game import Game, Json
from companion.match import effects
from companion.match.entry import Entry, Source


class Draft:
    """A step in the making. It changes neither the state nor the document that it is given."""

    def __init__(self, game: Game[Any], state: Any, document: Json) -> None:
        self.state, self.document = state, document
        self.actions: list[Json] = []
        self.events: list[Event] = []
        self._game, self._before = game, state

    def act(self, action: Json) -> None:
        before, turn = self.state, None
        self.state, story = self._game.act(before, action)
        for event in map(self._game.event_of, story):
            turn = event.turn or turn or self._game.turn_of(before)[0]
            self.events.append(replace(event, turn=turn, action=len(self.actions)))
        self.actions.append(action)

    def close(self, source: Source, step: int) -> Entry:
        """Gives the step so far, and begins another."""
        # A set-up that is still the same object is unchanged, and its map is most of the state.
        shared = getattr(self.state, "setup", None) is getattr(self._before, "setup", False)
        dumped = self.state.model_dump(mode="json", exclude={"setup"} if shared else None)
        after = dumped | {"setup": self.document["setup"]} if shared else dumped
        packed = json.dumps(list(effects.between(self.document, after)))
        events = [replace(event, step=step, source=source) for event in self.events]
        entry = Entry("act", source, self.actions, packed, [event.text for event in events], events, step)
        self.document, self._before, self.actions, self.events = after, self.state, [], []
        return entry


def numbered(entry: Entry, revision: int) -> Entry:
    return replace(entry, events=[replace(event, id=f"{revision}.{n}") for n, event in enumerate(entry.events)])


def with_events(game: Game[Any], start: Json, steps: Iterable[Entry]) -> Iterator[Entry]:
    """Gives events to the steps of an old log, by doing their actions again. Their words stay as they were stored."""
    document = effects.copy(start)
    for step in steps:
        if step.story and not step.events:
            found = _told_again(game, document, step)
            told = [replace(event, text=line) for event, line in zip(found, step.story, strict=True)]
            # They are news to nobody, so their revision is 0.
            named = [
                replace(event, id=f"0.{step.step}.{n}", step=step.step, source=step.source)
                for n, event in enumerate(told)
            ]
            yield replace(step, events=named)
        else:
            yield step
        effects.apply(document, step.effects)


def _told_again(game: Game[Any], document: Json, step: Entry) -> list[Event]:
    """Where today's rules would tell another story, the lines become notes."""
    notes = [game.event_of(line) for line in step.story]
    try:
        draft = Draft(game, game.state_type.model_validate(document), document)
        notes = [replace(note, turn=game.turn_of(draft.state)[0]) for note in notes]
        for action in step.actions:
            draft.act(action)
    except (Illegal, Malformed, ValueError):
        return notes
    today = {event.text: event for event in draft.events}
    return [today.get(note.text) or replace(note, action=len(step.actions) - 1) for note in notes]
