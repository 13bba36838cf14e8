"""The referee's memory: the stories that fit what it has seen, and the question that is open."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any

from companion.games.game import Json
from companion.referee.island.changes import AcceptedView, Meanwhile
from companion.referee.island.draft import Draft
from companion.referee.island.gestures import Gestures
from companion.referee.island.stories import Reader, Stories
from companion.referee.question import Question
from vision.island.observation import Observation
from vision.island.reaches import degrees_apart


class IslandReferee(ABC):
    """Weighs each look at an island. It acts on change alone, so it never redoes what a person has undone."""

    def __init__(self, step: float) -> None:
        self.step = step
        self.seen: Observation | None = None
        self.stories = Stories(Draft[Any](None))
        self.question: Question | None = None
        self._meanwhile = Meanwhile(0)
        self._sides: dict[str, list[float]] = {}  # from which each figure was moved, the last few times

    @property
    def accepted(self) -> AcceptedView:
        return self.stories.best.memory.view

    def reset(self) -> None:
        """Takes the table as it was last seen, without acting on it."""
        self.stories.commit()
        if self.seen:
            self._take_as_it_is(self.seen, first=False)
        self.question = None
        self._meanwhile = Meanwhile(self._meanwhile.first_turn)

    def answered(self) -> None:
        self.stories.commit()
        self.stories.best.memory.suspected = {}
        if self.question and self.seen:
            self.accepted.accept(self.seen, set(self.question.subjects))
        self.question = None

    def lapse(self, seen: Observation) -> list[Json]:
        """Closes a question that play has left behind, and gives the actions that follow from that."""
        if not (self.question and self.question.stands and self.seen):
            return []
        moved = AcceptedView(dict(self.seen.figures)).moved(seen, self.step)
        moved_on = {name for name, change in moved.items() if change.now.sure and change.now.pose != "absent"}
        if not moved_on or moved_on & self.question.subjects:
            return []
        actions = self.question.options[0].actions
        self.answered()
        return actions

    def see(self, seen: Observation, state: Any) -> None:
        first, before = self.seen is None, self.seen.figures if self.seen else {}
        marble = self._marble_about(seen)
        figures = {
            name: self.accepted.second_guess(name, sighting, self.step, marble)
            for name, sighting in seen.figures.items()
            if name in state.figures
        }
        self.seen = replace(seen, figures=figures)
        if first:
            self.reset()
            self._take_as_it_is(self.seen, first=True)
            return
        moved = self.accepted.moved(self.seen, self.step)
        ends = {name: c.now.on_board for name, c in moved.items() if c.now.on_board and c.now.space}
        gestures = Gestures(seen.reaches, seen.rolls, self.step, self._seats(), ends)
        for name, side in gestures.new_seats().items():
            if moved[name].before.pose != "fallen":  # anybody may stand a figure up
                self._sides[name] = [*self._sides.get(name, [])[-4:], side]
        # With no marble, a figure that was briefly down was dropped or bumped, and has been put right.
        toppled = seen.toppled & set(figures) if seen.marble else frozenset()
        first_turn = self._meanwhile.first_turn
        self._meanwhile = Meanwhile(first_turn, seen.marble, toppled, gestures, seen.passing, seen.struck, before)

    def rule(self, state: Any) -> list[Json]:
        """Weighs the last look, and gives the actions that the best story adds. It may open a question as well."""
        if self.stories.best.state != state:
            self.stories.commit()
            self.stories.best.state, self.stories.best.deeds = state, ()
        seen, meanwhile = (
            self.seen,
            replace(self._meanwhile, gestures=replace(self._meanwhile.gestures, step=self.step)),
        )
        if seen is None or state.phase in ("setup", "over"):
            if seen:
                self._take_as_it_is(seen, first=True)
            return []
        self._meanwhile = Meanwhile(meanwhile.first_turn)
        self._weigh(seen, meanwhile)
        self.question = next(iter(self.stories.best.questions), None)
        return self.stories.best.actions

    def think(self, read: Reader) -> None:
        """Weighs evidence other than a look, such as a card."""

        def both(draft: Draft[Any]) -> None:
            read(draft)
            self._tidy(draft)

        self.stories.weigh(both)

    def heard(self, actions: list[Json]) -> None:
        """Actions are in the match, and in the stories, that did not come from looking at the board."""
        if self.question and any(action.get("figure") in self.question.subjects for action in actions):
            self.question = None

    def undone(self) -> None:  # noqa: B027
        """A person has changed the past, so what was worked out from it must not be worked out again."""

    def looked(self, state: Any) -> None:
        """A look at the table has been dealt with: what happens next belongs to this turn or a later one."""
        self._meanwhile = Meanwhile(state.turn.number)

    def _marble_about(self, seen: Observation) -> bool:
        return seen.marble

    def _seats(self) -> dict[str, float]:
        """The most typical side for each figure, since now and then one player moves it for another."""
        return {
            name: min(reversed(sides), key=lambda side: sum(degrees_apart(side, other) for other in sides))
            for name, sides in self._sides.items()
        }

    def _weigh(self, seen: Observation, meanwhile: Meanwhile) -> None:
        self.stories.weigh(lambda draft: self._read(draft, seen, meanwhile))

    @abstractmethod
    def _read(self, draft: Draft[Any], seen: Observation, meanwhile: Meanwhile) -> None:
        """Carries one story through one look."""

    def _tidy(self, draft: Draft[Any]) -> None:  # noqa: B027
        """Works out what follows in a story from evidence other than a look."""

    def _take_as_it_is(self, seen: Observation, first: bool) -> None:
        """`first`: nothing is to be made of how anything differs from the look before."""
        self.accepted.accept(seen)
        self.stories.best.memory.bumped, self.stories.best.memory.suspected = {}, {}
