"""What a fall costs here: the attacker picks, and shaking does not count."""

from companion.games.game import Story
from companion.games.modern import events, falls
from companion.games.modern.records import Debt, Turn
from companion.games.race.state import RaceState


class Fall(falls.Fall[RaceState]):
    """A figure is knocked over. The attacker picks the treasure, and shaking does not count."""

    def spared(self, state: RaceState, turn: Turn, story: Story) -> bool:
        if self.cause == "vibration":
            story.append(events.fall_spared(state, self.figure, "shaken"))
        return self.cause == "vibration"

    def charge(self, state: RaceState, debt: Debt, story: Story) -> None:
        debt.taker_picks = debt.taker != state.lost_to
