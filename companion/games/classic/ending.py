"""The escape from the dock, and stopping early."""

from typing import Literal

from companion.games.classic import events, gains
from companion.games.classic.action import Action, Story
from companion.games.classic.state import ClassicState


def at_the_dock(state: ClassicState) -> bool:
    turn = state.turn
    return turn.moved and state.jewel.holder == turn.figure and state.figures[turn.figure].spot == "dock"


def _end(state: ClassicState, winner: str | None, story: Story) -> None:
    state.phase, state.winner, state.chain = "over", winner, None
    story.append(events.won(state, winner, [state.who(winner)] if winner else []))


def settle(state: ClassicState, story: Story) -> None:
    """A carrier who was robbed on the way to the dock first has the chance of a Fake Jewel."""
    robbed = gains.robbed(state)
    if state.phase == "playing" and at_the_dock(state) and not (robbed and state.figures[robbed].hand):
        _end(state, state.turn.figure, story)


class Finish(Action):
    """Ends the game now. Left out, `figure` is whoever has the jewel at the dock, or nobody."""

    type: Literal["finish"]
    figure: str | None = None

    def apply(self, state: ClassicState, story: Story) -> None:
        _end(state, self.figure or (state.turn.figure if at_the_dock(state) else None), story)
