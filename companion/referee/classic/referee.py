"""Rules on each still look at the 1986 island."""

import math
from functools import partial

from companion.games.classic.state import ClassicState
from companion.games.game import Json
from companion.referee.classic.reading import Reading
from companion.referee.island.changes import Meanwhile
from companion.referee.island.draft import Draft
from companion.referee.island.referee import IslandReferee
from vision.island.observation import Observation, Sighting

_NO_STOPOVER = 0.5  # fingers seem to have left a figure on its way, and did not
_MISTIMED = 1.0  # two figures were not moved in the order that the fingers showed


class Referee(IslandReferee):
    """The referee of Fireball Island 1986."""

    card_unclaimed = False  # nobody has said yet whose the last card was, and it may explain a move

    @property
    def marble(self) -> bool:
        """It is kept across looks, since a figure that was only touched shows it later, by arriving in a pit."""
        return self.stories.best.memory.marble

    @marble.setter
    def marble(self, rolled: bool) -> None:
        for story in self.stories.all:
            story.memory.marble = rolled

    def reset(self) -> None:
        super().reset()
        self.marble = False

    def answered(self) -> None:
        super().answered()
        self.marble = False

    def heard(self, actions: list[Json]) -> None:
        """A card or a roll that is told late may explain what was waiting."""
        if any(action["type"] in ("miss", "fall") for action in actions):
            self.marble = False
        self.rule(self.stories.best.state)

    def _weigh(self, seen: Observation, meanwhile: Meanwhile) -> None:
        if part := self._stopover(seen, meanwhile):
            self.stories.weigh(partial(self._read_part, seen=part, meanwhile=meanwhile))
        super()._weigh(seen, meanwhile)

    def _stopover(self, seen: Observation, meanwhile: Meanwhile) -> Observation | None:
        """The table between two moves of one figure, if its player had an extra turn and took it at once."""
        board, gestures = self.stories.best.state.board, meanwhile.gestures
        changes = self.accepted.moved(seen, self.step)
        ways = {colour: (c.before.on_board, c.now.on_board) for colour, c in changes.items()}
        for colour, (start, end) in ways.items() if board and not meanwhile.marble else ():
            if start and end and (left := gestures.stopover(start, end)):
                space = min(board.spaces, key=lambda name: math.dist(board.spaces[name].at, left[1:]))
                earlier = [c for c, (a, b) in ways.items() if b and (gestures.carried_at(a, b) or math.inf) < left[0]]
                there = Sighting("standing", True, space, on_board=board.spaces[space].at)
                return Observation(figures={c: seen.figures[c] for c in earlier} | {colour: there})
        return None

    def _read_part(self, draft: Draft[ClassicState], seen: Observation, meanwhile: Meanwhile) -> None:
        if draft.choose(0, _NO_STOPOVER) == 0:
            self._read(draft, seen, meanwhile)

    def _read(self, draft: Draft[ClassicState], seen: Observation, meanwhile: Meanwhile) -> None:
        memory, gestures = draft.memory, meanwhile.gestures
        lying = frozenset(colour for colour, sighting in seen.figures.items() if sighting.pose == "fallen")
        changes = memory.view.moved(seen, self.step)
        # With two players, the one who moved last may only have paused, and so have come first.
        paused = len(changes) > 1 and draft.state.turn.figure in changes and draft.choose(0, 1) == 1
        ways = {
            colour: (c.before.on_board, gestures.ends[colour])
            for colour, c in changes.items()
            if colour in gestures.ends
        }
        times = {colour: at for colour, way in ways.items() if (at := gestures.carried_at(*way)) is not None}
        if len(times) > 1 and draft.choose(0, _MISTIMED):
            times = {}
        marble = memory.marble or meanwhile.marble
        reading = Reading(draft, self.step, marble, lying, paused, self.card_unclaimed, times)
        reading.read(changes)
        memory.view.accept(seen, draft.subjects)
        memory.marble = reading.marble
