"""Rules on each still look at the 1986 island."""

from companion.games.classic.state import ClassicState
from companion.games.game import Json, Option
from companion.referee.classic.reading import Reading
from companion.referee.island.draft import Draft
from companion.referee.island.referee import IslandReferee
from companion.referee.question import Question
from vision.island.observation import Observation


def _summary(first: Draft[ClassicState], second: Draft[ClassicState]) -> Question:
    """Several moves between two looks. With two players, either may have come first."""
    draft, other = sorted((first, second), key=lambda each: bool(each.notes))
    options = [Option("Accept anyway" if draft.notes else "That is right", draft.actions)]
    if other.movers != draft.movers and other.subjects == draft.subjects and not other.notes:
        options.append(Option(f"{other.state.who(other.movers[0])} moved first", other.actions))
    return Question(" ".join(draft.story + draft.notes), options, frozenset(draft.subjects), stands=True)


class Referee(IslandReferee):
    marble = False  # kept across looks, since a figure that was only touched shows it later, by arriving in a pit

    def see(self, seen: Observation, state: ClassicState) -> None:
        self.marble |= seen.marble
        super().see(seen, state)

    def reset(self) -> None:
        super().reset()
        self.marble = False

    def answered(self) -> None:
        super().answered()
        self.marble = False

    def rule(self, state: ClassicState) -> list[Json]:
        seen = self.seen
        if seen is None or state.phase != "playing":
            self.reset()
            return []
        lying = frozenset(colour for colour, sighting in seen.figures.items() if sighting.pose == "fallen")
        changes, reading = self.accepted.moved(seen, self.step), Reading(Draft(state), self.step, self.marble, lying)
        reading.read(changes)
        draft = reading.draft
        if len(draft.movers) > 1:
            other = Reading(Draft(state), self.step, self.marble, lying, paused=True)
            other.read(changes)
            self.question = _summary(draft, other.draft)
            return []
        if draft.notes:
            at, anyway = seen.figures[draft.movers[0]].on_board, [Option("Accept anyway", draft.actions)]
            self.question = Question(" ".join(draft.notes), anyway, frozenset(draft.subjects), at, stands=True)
            return []
        self._accept(draft.subjects)
        self.question, self.marble = next(iter(draft.questions), None), reading.marble
        return draft.actions
