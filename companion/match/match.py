"""One game being played: its state is the log's effects, applied in order."""

import itertools
import json
import logging
from dataclasses import replace
from typing import Any, Self

from pydantic import TypeAdapter

from companion.catalog import find_game
from companion.games.errors import Malformed
from companion.games.events import FALLS, Event
from companion.games.game import Json, parse
from companion.games.hindsight import RETRACTIONS
from companion.match import effects, outcome
from companion.match.amending import Amendment, Outcome, Replay
from companion.match.entry import Entry, Rewritten, Source
from companion.match.identity import keep_ids
from companion.match.log import Log, StorageError, Stored
from companion.match.playing import Draft, numbered
from companion.match.steps import Steps

_LOG = logging.getLogger(__name__)


def _of_a_fall(step: Entry) -> bool:
    return any(event.type in FALLS or event.type in RETRACTIONS for event in step.events)


def _has_a_guess(step: Entry) -> bool:
    return any("guess" in action for action in step.actions)


class Stale(Exception):
    """The request was made for a state that has changed since."""


class Match:
    """A stored game that can be played on, undone, redone and amended. Every change is on disk when it returns."""

    def __init__(self, log: Log, stored: Stored) -> None:
        self.id, self.practice = stored.id, stored.practice
        self.revision = 0
        self.is_new = False  # the latest entry is an action or an amendment, not an undo or a redo
        self._log = log
        known, document = stored.snapshot or (0, stored.start)
        self._document = effects.copy(document)
        try:
            self.game = find_game(stored.game)
            self._steps = Steps(self.game, stored.start)
            for entry in stored.entries:
                if self.revision >= known:
                    effects.apply(self._document, entry.effects)
                self._count(entry)
            self.state = self.game.state_type.model_validate(self._document)
        except (LookupError, TypeError, ValueError) as error:
            _LOG.warning("Game %s cannot be opened, at step %s: %r", stored.id, self.revision, error)
            raise StorageError(f"Game {stored.id} cannot be opened: what is stored of it is damaged.") from error

    @classmethod
    def start(cls, log: Log, game: str, setup: Any, practice: bool = False) -> Self:
        return cls(log, log.create(game, practice, find_game(game).start(setup).model_dump(mode="json")))

    @property
    def done(self) -> list[Entry]:
        """The steps that stand, as amended. An amendment leaves one without actions, for its line of the story."""
        return self._steps.standing

    @property
    def undone(self) -> list[Entry]:
        return self._steps.undone

    def is_unplayed(self, game: str, setup: Any) -> bool:
        """Whether starting that game would give just this one again."""
        return not self.revision and game == self.game.name and bool(self.game.start(setup) == self.state)

    def check(self, revision: int) -> None:
        if revision != self.revision:
            raise Stale("Another tap or the camera came first. Look again, then tap.")

    def told_steps(self) -> list[Entry]:
        """`done`, with events even for the steps of an old log. Secrets are not hidden."""
        return self._steps.told()

    def events(self, since: int = -1, steps: int | None = None) -> list[Event]:
        """Those that stand and came after revision `since`, of the last so many steps. They tell no secret."""
        told = self.told_steps()
        first = max(len(told) - steps if steps else 0, self._steps.index.first_after(since))
        found = [event for step in told[first:] for event in step.events if event.revision > since]
        secret = any(event.veil for event in found) and self.game.is_secret(self.state)
        return [event.veiled() for event in found] if secret else found

    def last_falls(self) -> dict[Any, Event]:
        """Each figure's latest fall that still counts, by colour."""
        self._steps.told()
        return self.game.hindsight.last_falls(e for step in self._steps.index.where(_of_a_fall) for e in step.events)

    def guessed_steps(self) -> list[Entry]:
        """Those of `done` that have an action with a `guess`."""
        return self._steps.index.where(_has_a_guess)

    def actions_from(self, number: int) -> list[tuple[Entry, Json]]:
        """The actions that stand, each with its step, but for the first so many."""
        place, within = self._steps.index.find_action(number)
        return [(step, action) for step in self.done[place:] for action in step.actions][within:]

    def can_retract(self, action: Json) -> bool:
        """Whether the action says that a fall never happened, and there is such a fall."""
        figure = action.get("figure")
        is_one = action.get("type", "") == self.game.hindsight.retraction and set(action) <= {
            "type",
            "figure",
            "anyway",
        }
        return is_one and isinstance(figure, str | None) and figure in self.last_falls()

    def state_before(self, step: int) -> Any:
        return self.game.state_type.model_validate(self._document_before(self._steps.place_of(step)))

    def state_before_event(self, event: Event) -> Any:
        """Before the action that brought it."""
        state = self.state_before(event.step)
        for action in self.step(event.step).actions[: event.action]:
            state, _ = self.game.act(state, action)
        return state

    def act(self, actions: list[Json], source: Source = "tablet") -> None:
        """All of the actions or none, as one step for undo. A player's "never fell" amends that fall, however late."""
        if source == "tablet" and len(actions) == 1 and self.can_retract(actions[0]):
            fall, hindsight = self.last_falls()[actions[0].get("figure")], self.game.hindsight
            rest = hindsight.without(self.state_before_event(fall), self.step(fall.step).actions, fall)
            line = hindsight.never_fell(fall).replace("{", "{{").replace("}", "}}")
            self.amend(Amendment({fall.step: rest}, line=line, about=fall))
            return
        draft = Draft(self.game, self.state, self._document)
        for action in actions:
            draft.act(action)
        self._write(numbered(draft.close(source, self._steps.next_number), self.revision + 1))

    def step(self, number: int) -> Entry:
        return self.told_steps()[self._steps.place_of(number)]

    def try_amend(self, amendment: Amendment, source: Source = "tablet") -> Outcome:
        """What `amend` would come to. Nothing is changed."""
        return self._amended(amendment, source)[1]

    def amend(self, amendment: Amendment, source: Source = "tablet") -> Outcome:
        """Changes earlier steps and plays the later ones again, as one step for undo."""
        entry, result = self._amended(amendment, source)
        self._write(entry)
        return result

    def undo(self) -> None:
        if not self.done:
            raise Malformed("There is nothing to undo.")
        unseen = True
        while unseen and self.done:
            latest = self._steps.latest
            self._write(Entry("undo", "tablet", [], json.dumps(effects.reverse(latest.effects)), []))
            unseen = latest.is_unseen

    def redo(self) -> None:
        if not self.undone:
            raise Malformed("There is nothing to redo.")
        self._write(Entry("redo", "tablet", [], self.undone[-1].packed, []))
        while self.undone and self.undone[-1].is_unseen:
            self._write(Entry("redo", "tablet", [], self.undone[-1].packed, []))

    def _amended(self, amendment: Amendment, source: Source) -> tuple[Entry, Outcome]:
        kept = min(map(self._steps.place_of, [*amendment.replace, *amendment.before]), default=len(self.done))
        old, numbers = self.told_steps()[kept:], itertools.count(self._steps.next_number)
        replay = Replay(self.game, self._document_before(kept), source, numbers, self.game.is_secret(self.state))
        replay.run(old, amendment)
        place, number, turn = len(replay.steps), next(numbers), self.game.turn_of(replay.draft.state)[0]
        replay.add(amendment.then)
        before, ids = [e for step in old for e in step.events], (f"{self.revision + 1}.{n}" for n in itertools.count())
        steps = keep_ids(before, replay.steps, ids)
        result = outcome.compare(self.game, self.state, before, replay, steps)
        told = [
            replace(event, id=next(ids), step=number, source=source, turn=turn)
            for event in outcome.tell(amendment, result, source)
        ]
        story = [event.text for event in told]
        steps.insert(place, Entry("amend", source, [], "[]", story, told, number))
        changes = json.dumps(list(effects.between(self._document, replay.draft.document)))
        return Entry("amend", source, [], changes, story, rewritten=Rewritten(kept, steps)), result

    def _document_before(self, place: int) -> Json:
        document = effects.copy(self._document)
        for step in reversed(self.done[place:]):
            effects.apply(document, effects.reverse(step.effects))
        return document

    def _write(self, entry: Entry) -> None:
        """A state that would not open again is never stored."""
        effects.apply(self._document, entry.effects)
        try:
            state = parse(TypeAdapter(self.game.state_type), self._document, "The game after that")
            self._log.append(self.id, self.revision + 1, entry, self._document)
        except BaseException:
            effects.apply(self._document, effects.reverse(entry.effects))
            raise
        self.state = state
        self._count(entry)

    def _count(self, entry: Entry) -> None:
        self._steps.take(entry)
        self.revision, self.is_new = self.revision + 1, entry.kind in ("act", "amend")
