"""The referee's memory: the view that was last accepted, and the question that is open."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any

from companion.games.game import Json
from companion.referee.island.changes import AcceptedView, Meanwhile
from companion.referee.question import Question
from vision.island.observation import Observation


class IslandReferee(ABC):
    """It acts on change alone, so it never redoes what a person has undone."""

    def __init__(self, step: float) -> None:
        self.step = step
        self.seen: Observation | None = None
        self.accepted = AcceptedView()
        self.question: Question | None = None
        self._meanwhile = Meanwhile(0)

    def reset(self) -> None:
        """Takes the table as it was last seen, without acting on it."""
        if self.seen:
            self.accepted.accept(self.seen)
        self.question = None
        self._meanwhile = Meanwhile(self._meanwhile.first_turn)

    def answered(self) -> None:
        if self.question:
            self._accept(set(self.question.subjects))
        self.question = None

    def lapse(self, seen: Observation) -> list[Json]:
        """Closes a question that play has left behind, and gives the actions that follow from that."""
        if not (self.question and self.seen):
            return []
        moved = AcceptedView(dict(self.seen.figures)).moved(seen, self.step)
        moved_on = {name for name, change in moved.items() if change.now.sure and change.now.pose != "absent"}
        if not moved_on or moved_on & self.question.subjects:
            return []
        actions = self.question.options[0].actions if self.question.stands else []
        self.answered()
        return actions

    def see(self, seen: Observation, state: Any) -> None:
        first = self.seen is None
        meanwhile = self._meanwhile
        # With no marble, a figure that was briefly down was dropped or bumped, and has been put right.
        toppled = seen.toppled & set(state.figures) if seen.marble else frozenset()
        self._meanwhile = Meanwhile(
            meanwhile.first_turn,
            meanwhile.marble or seen.marble,
            meanwhile.toppled | toppled,
        )
        figures = {
            name: self.accepted.second_guess(name, sighting, self.step, self._meanwhile.marble)
            for name, sighting in seen.figures.items()
            if name in state.figures
        }
        self.seen = replace(seen, figures=figures)
        if first:
            self.reset()

    @abstractmethod
    def rule(self, state: Any) -> list[Json]:
        """The actions that the table calls for, which then count as done. It may open a question as well."""

    def looked(self, state: Any) -> None:
        """A look at the table has been dealt with: what happens next belongs to this turn or a later one."""
        if not self.question:
            self._meanwhile = Meanwhile(state.turn.number)

    def _accept(self, subjects: set[str]) -> None:
        if self.seen:
            self.accepted.accept(self.seen, subjects)
        self._meanwhile = replace(self._meanwhile, toppled=self._meanwhile.toppled - subjects)
