"""Rules on each still look at the 1986 island."""

from companion.games.classic.state import ClassicState
from companion.games.game import Json
from companion.referee.classic.reading import Reading
from companion.referee.island.changes import Meanwhile
from companion.referee.island.draft import Draft
from companion.referee.island.referee import IslandReferee
from vision.island.observation import Observation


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

    def _read(self, draft: Draft[ClassicState], seen: Observation, meanwhile: Meanwhile) -> None:
        memory, gestures = draft.memory, meanwhile.gestures
        lying = frozenset(colour for colour, sighting in seen.figures.items() if sighting.pose == "fallen")
        changes = memory.view.moved(seen, self.step)
        # With two players, the one who moved last may only have paused, and so have come first.
        paused = len(changes) > 1 and draft.state.turn.figure in changes and draft.choose(0, 1) == 1
        times = {colour: at for colour, end in gestures.ends.items() if (at := gestures.put_down_at(end)) is not None}
        marble = memory.marble or meanwhile.marble
        reading = Reading(draft, self.step, marble, lying, paused, self.card_unclaimed, times)
        reading.read(changes)
        memory.view.accept(seen, draft.subjects)
        memory.marble = reading.marble
