"""One game being played: its state is the log's effects, applied in order."""

import copy
from typing import Any, Self

from companion.games.errors import Malformed
from companion.games.game import Json
from companion.games.registry import find_game
from companion.match import effects
from companion.match.log import Entry, Log, Source, Stored


class Stale(Exception):
    """The request was made for a state that has changed since."""


class Match:
    def __init__(self, log: Log, stored: Stored) -> None:
        self.id, self.practice, self.game = stored.id, stored.practice, find_game(stored.game)
        self.revision = 0
        self.is_new = False  # the latest entry is an action, not an undo or a redo
        self.done: list[Entry] = []
        self.undone: list[Entry] = []
        self._log = log
        self._document = copy.deepcopy(stored.start)
        for entry in stored.entries:
            self._replay(entry)
        self.state = self.game.state_type.model_validate(self._document)

    @classmethod
    def start(cls, log: Log, game: str, setup: Any, practice: bool = False) -> Self:
        return cls(log, log.create(game, practice, find_game(game).start(setup).model_dump(mode="json")))

    def check(self, revision: int) -> None:
        if revision != self.revision:
            raise Stale(f"The game has moved on (revision {self.revision}, not {revision}). Look again, then tap.")

    def act(self, actions: list[Json], source: Source = "tablet") -> None:
        """All of the actions or none, as one step for undo."""
        state, story = self.state, []
        for action in actions:
            state, lines = self.game.act(state, action)
            story += lines
        changes = list(effects.between(self._document, state.model_dump(mode="json")))
        self._write(Entry("act", source, actions, changes, story))

    def undo(self) -> None:
        if not self.done:
            raise Malformed("There is nothing to undo.")
        self._write(Entry("undo", "tablet", [], effects.reverse(self.done[-1].effects), []))

    def redo(self) -> None:
        if not self.undone:
            raise Malformed("There is nothing to redo.")
        self._write(Entry("redo", "tablet", [], self.undone[-1].effects, []))

    def _write(self, entry: Entry) -> None:
        self._log.append(self.id, self.revision + 1, entry)
        self._replay(entry)
        self.state = self.game.state_type.model_validate(self._document)

    def _replay(self, entry: Entry) -> None:
        effects.apply(self._document, entry.effects)
        self.revision, self.is_new = self.revision + 1, entry.kind == "act"
        if entry.kind == "act":
            self.done.append(entry)
            self.undone.clear()
        elif entry.kind == "undo":
            self.undone.append(self.done.pop())
        else:
            self.done.append(self.undone.pop())
