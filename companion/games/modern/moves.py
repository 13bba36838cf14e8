"""Actions that stand a figure up and move it."""

from typing import Literal

from companion.games.errors import Malformed
from companion.games.game import Story
from companion.games.island import events as island_events
from companion.games.modern import events, gains, routes, turns
from companion.games.modern.records import (
    Down,
    Gain,
    Turn,
    Where,
)
from companion.games.modern.state import ModernState
from companion.games.modern.turns import TurnAction


def put_down(state: ModernState, turn: Turn, end: str | None, anyway: bool, story: Story) -> None:
    if turn is state.turn or not (turn.moved or state.turn.moved):
        turn.others = routes.in_the_way(state, turn.figure)
    turn.moved, turn.arrived, turn.end, turn.ways, turn.chosen = True, True, end, [], []
    turn.accepted, turn.note = anyway, None
    state.figures[turn.figure].space = end if state.board and end in state.board.spaces else None
    routes.retrace(state, turn, story)


class StandUp(TurnAction[ModernState]):
    """A fallen figure stands up. `where` says where the figure lay, if that was not known when it fell."""

    type: Literal["stand_up"]
    space: str | None = None
    where: Where | None = None

    def opens_turn(self, state: ModernState) -> bool:
        return True

    def apply(self, state: ModernState, story: Story) -> None:
        turn = self.turn_on_foot(state, story)
        figure = state.figures[self.figure]
        self.require(turn.was_down and not turn.moved, "A figure stands up at the start of its turn, if it is down.")
        if self.where:
            turn.was_down, turn.starts = self.where, turns.standing_places(state, self.figure, Down(where=self.where))
            figure.space = figure.space if self.where == "space" else None
        if self.space:
            state.check_space(self.space)
            self.require(self.space in turn.starts or not turn.starts, "That is not where this figure stands up.")
            turn.starts, figure.space = [self.space], self.space
        figure.down = None
        story.append(events.stood_up(state, self.figure))


class Move(TurnAction[ModernState]):
    """Where the figure is now. Said again, it replaces the move, so a pause on the way does no harm."""

    type: Literal["move"]
    to: str | None = None

    def opens_turn(self, state: ModernState) -> bool:
        if state.turn.moved or not all(map(state.has_walked, state.open_turns)):
            return state.turn.moved
        # What looked like the end of the move before may have been a pause.
        return all(route.end != self.to for route in routes.legal_routes(state, state.open_turns[0]))

    def apply(self, state: ModernState, story: Story) -> None:
        if self.to:
            state.check_space(self.to)
        turn = self.turn_on_foot(state, story)
        self.require(not state.figures[self.figure].down, f"{state.who(self.figure)} is down until their next turn.")
        self.require(self.to not in routes.in_the_way(state, self.figure), "Two figures cannot share a space.")
        gained: Story = []
        state.figures[self.figure].down = None
        put_down(state, turn, self.to, self.anyway, gained)
        self.require(not turn.note, turn.note or "")
        way = [name for name in turn.ways[0].spaces if name in state.board.spaces] if state.board and turn.ways else []
        story += [island_events.moved(state, self.figure, self.to, way), *gained]


class Accept(TurnAction[ModernState]):
    """Lets a move stand that turned out not to fit its card."""

    type: Literal["accept"]

    def apply(self, state: ModernState, story: Story) -> None:
        turn = self.turn(state, story)
        turn.accepted, turn.arrived, turn.note = True, turn.moved, None
        story.append(events.move_accepted(state, self.figure))


class ChooseWay(TurnAction[ModernState]):
    """Says which of the possible routes a move took."""

    type: Literal["choose_way"]
    spaces: list[str]

    def apply(self, state: ModernState, story: Story) -> None:
        turn = self.turn(state, story)
        if self.spaces not in [way.spaces for way in turn.ways]:
            raise Malformed("That is not one of the ways on offer.")
        turn.chosen = self.spaces
        story.append(island_events.way_chosen(state, self.figure, self.spaces))
        routes.retrace(state, turn, story)


class Decline(TurnAction[ModernState]):
    """Leaves something that the route passed. Otherwise it counts as taken."""

    type: Literal["decline"]
    gain: Gain

    def apply(self, state: ModernState, story: Story) -> None:
        turn = self.turn(state, story)
        if self.gain not in turn.gains or not gains.is_optional(self.gain):
            raise Malformed("That was not picked up on this move.")
        turn.declined.append(self.gain)
        routes.retrace(state, turn, story)
