"""Actions that end the game."""

from typing import Literal

from companion.games.curse import scoring
from companion.games.curse.action import Action, Story
from companion.games.curse.scoring import Tally
from companion.games.curse.state import CurseState
from companion.games.curse.tally import known_tally
from companion.games.errors import Malformed


class Finish(Action):
    """Stops early, and goes to the count-up."""

    type: Literal["finish"]

    def apply(self, state: CurseState, story: Story) -> None:
        state.phase = "counting"
        story.append("Time to count up!")


class CountUp(Action):
    """Without a tally, the one that the game has kept."""

    type: Literal["count_up"]
    tally: Tally | None = None

    def apply(self, state: CurseState, story: Story) -> None:
        self.require(state.phase == "counting", "The game has not ended yet.")
        tally, names = self.tally or known_tally(state), [player.name for player in state.players]
        if [entry.name for entry in tally.players] != names:
            raise Malformed(f"The tally must list this game's players, in order: {', '.join(names)}.")
        result = scoring.result(tally)
        state.phase, state.tally, state.result = "over", tally, result
        story.append(f"{' and '.join(result['winners'])} {'wins' if len(result['winners']) == 1 else 'share the win'}!")
