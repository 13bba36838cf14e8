"""Which steps of a match stand, after every undo, redo and amendment in its log."""

from dataclasses import replace
from typing import Any

from companion.games.errors import Malformed
from companion.games.game import Game, Json
from companion.match.entry import Entry, Rewritten
from companion.match.playing import with_events
from companion.match.step_index import StepIndex


class Steps:
    """Takes a log's entries in order, and keeps the list of steps that they leave."""

    def __init__(self, game: Game[Any], start: Json) -> None:
        self.standing: list[Entry] = []
        self.index = StepIndex(self.standing)
        self.undone: list[Entry] = []
        self.next_number = 1
        self._game, self._start = game, start
        self._taken: list[tuple[Entry, Rewritten]] = []  # each entry that counts, and the steps that it displaced
        self._some_untold = False

    @property
    def latest(self) -> Entry:
        """The entry that an undo would take back."""
        return self._taken[-1][0]

    def take(self, entry: Entry) -> None:
        if entry.kind == "undo":
            taken, displaced = self._taken.pop()
            self.standing[displaced.kept :] = displaced.steps
            self.index.forget(displaced.kept)
            self.undone.append(taken)
            return
        if entry.kind == "redo":
            entry = self.undone.pop()
        else:
            self.undone.clear()
            entry = replace(entry, step=self.next_number) if entry.kind == "act" else entry
        change = entry.rewritten or Rewritten(len(self.standing), [entry])
        self._taken.append((entry, Rewritten(change.kept, self.standing[change.kept :])))
        self.standing[change.kept :] = change.steps
        self.index.forget(change.kept)
        self.next_number = max(self.next_number, *(step.step + 1 for step in change.steps))
        self._some_untold |= any(step.story and not step.events for step in change.steps)

    def told(self) -> list[Entry]:
        """The events of an old log's steps are worked out when they are first wanted, since that is slow."""
        if self._some_untold and any(step.story and not step.events for step in self.standing):
            self.standing[:] = list(with_events(self._game, self._start, self.standing))
            self.index.forget(0)
        return self.standing

    def place_of(self, number: int) -> int:
        for place in reversed(range(len(self.standing))):
            if self.standing[place].step == number:
                return place
        raise Malformed("That line is no longer part of the story. Look again.")
