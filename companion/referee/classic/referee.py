"""Rules on each still look at the 1986 island."""

from companion.games.classic.state import ClassicState
from companion.games.game import Json, Option
from companion.referee.classic.reading import Reading
from companion.referee.island.draft import Draft
from companion.referee.island.referee import IslandReferee
from companion.referee.question import Question
from vision.island.observation import Observation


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
        reading = Reading(Draft(state), self.step, self.marble, lying)
        reading.read(self.accepted.moved(seen, self.step))
        draft = reading.draft
        if len(draft.movers) > 1 or draft.notes:
            text = " ".join(draft.notes if len(draft.movers) == 1 else draft.story + draft.notes)
            option = Option("Accept anyway" if draft.notes else "That is right", draft.actions)
            at = seen.figures[draft.movers[0]].on_board if len(draft.movers) == 1 else None
            self.question = Question(text, [option], frozenset(draft.subjects), at, stands=True)
            return []
        self._accept(draft.subjects)
        self.question, self.marble = next(iter(draft.questions), None), reading.marble
        return draft.actions
