"""Actions that end the game."""

from typing import Generic, Literal

from companion.games.errors import Malformed
from companion.games.game import BaseAction, Json, Story
from companion.games.modern import counting, events
from companion.games.modern.action import Action, State
from companion.games.modern.state import ModernState


class Finish(Action):
    """Stops early, and goes to the count-up."""

    type: Literal["finish"]

    def apply(self, state: ModernState, story: Story) -> None:
        state.phase = "counting"
        story.append(events.counting(state, "stopped"))


class CountUp(BaseAction[State], Generic[State]):
    """Ends the game. Each game adds `tally`; without one, the count-up is taken as it stands."""

    type: Literal["count_up"]

    def count(self, state: State) -> Json:
        """Stores the tally, and gives its result."""
        raise NotImplementedError

    def apply(self, state: State, story: Story) -> None:
        self.require(state.phase == "counting", "The game has not ended yet.")
        for question in counting.unanswered(state, getattr(self, "tally", None))[:1]:
            self.require(False, f"Answer this first, as it may change who wins: “{question.text}”")
        result, names = self.count(state), [player.name for player in state.players]
        if list(result["scores"]) != names:
            raise Malformed(f"The tally must list this game's players, in order: {', '.join(names)}.")
        state.phase, state.result = "over", result
        story.append(events.won(state, result["winners"]))
