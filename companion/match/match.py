"""One game being played: its state is the log's effects, applied in order."""

import copy
import json
from typing import Any, Self

from pydantic import ValidationError

from companion.catalog import find_game
from companion.games.errors import Malformed, explain
from companion.games.game import Json
from companion.match import effects
from companion.match.log import Entry, Log, Source, StorageError, Stored
from companion.storage.files import validate


class Stale(Exception):
    """The request was made for a state that has changed since."""


class Match:
    def __init__(self, log: Log, stored: Stored) -> None:
        self.id, self.practice = stored.id, stored.practice
        self.revision = 0
        self.is_new = False  # the latest entry is an action, not an undo or a redo
        self.done: list[Entry] = []
        self.undone: list[Entry] = []
        self._log = log
        known, document = stored.snapshot or (0, stored.start)
        self._document = copy.deepcopy(document)
        try:
            self.game = find_game(stored.game)
            for entry in stored.entries:
                if self.revision >= known:
                    effects.apply(self._document, entry.effects)
                self._count(entry)
            self.state = self.game.state_type.model_validate(self._document)
        except (LookupError, TypeError, ValueError) as error:
            cause = explain(error) if isinstance(error, ValidationError) else repr(error)
            raise StorageError(f"Game {stored.id} cannot be opened: at step {self.revision}, {cause}.") from error

    @classmethod
    def start(cls, log: Log, game: str, setup: Any, practice: bool = False) -> Self:
        return cls(log, log.create(game, practice, find_game(game).start(setup).model_dump(mode="json")))

    def is_unplayed(self, game: str, setup: Any) -> bool:
        """Whether starting that game would give just this one again."""
        if self.revision or game != self.game.name:
            return False
        return bool(self.game.start(setup).model_dump(mode="json") == self._document)

    def check(self, revision: int) -> None:
        if revision != self.revision:
            raise Stale(f"Another tap or the camera came first (revision {self.revision}, not {revision}). Look again.")

    def act(self, actions: list[Json], source: Source = "tablet") -> None:
        """All of the actions or none, as one step for undo."""
        state, story = self.state, []
        for action in actions:
            state, lines = self.game.act(state, action)
            story += lines
        changes = list(effects.between(self._document, state.model_dump(mode="json")))
        self._write(Entry("act", source, actions, json.dumps(changes), story))

    def undo(self) -> None:
        if not self.done:
            raise Malformed("There is nothing to undo.")
        self._write(Entry("undo", "tablet", [], json.dumps(effects.reverse(self.done[-1].effects)), []))

    def redo(self) -> None:
        if not self.undone:
            raise Malformed("There is nothing to redo.")
        self._write(Entry("redo", "tablet", [], self.undone[-1].packed, []))

    def _write(self, entry: Entry) -> None:
        """A state that would not open again is never stored."""
        effects.apply(self._document, entry.effects)
        try:
            state = validate(self.game.state_type, self._document, "The game after that")
            self._log.append(self.id, self.revision + 1, entry, self._document)
        except BaseException:
            effects.apply(self._document, effects.reverse(entry.effects))
            raise
        self.state = state
        self._count(entry)

    def _count(self, entry: Entry) -> None:
        self.revision, self.is_new = self.revision + 1, entry.kind == "act"
        if entry.kind == "act":
            self.done.append(entry)
            self.undone.clear()
        elif entry.kind == "undo":
            self.undone.append(self.done.pop())
        else:
            self.done.append(self.undone.pop())
