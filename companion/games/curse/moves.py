"""Actions that stand a figure up and move it."""

from typing import Literal

from companion.games.curse import gains, routes, turns
from companion.games.curse.action import Story
from companion.games.curse.state import MAW, CurseState, Debt, Down, Gain, Turn, Where
from companion.games.curse.turns import TurnAction
from companion.games.errors import Malformed
from companion.games.island.movement import COPTER


def _put_down(state: CurseState, turn: Turn, end: str | None, anyway: bool, story: Story) -> None:
    if turn is state.turn or not (turn.moved or state.turn.moved):
        turn.others = routes.in_the_way(state, turn.figure)
    turn.moved, turn.arrived, turn.end, turn.ways, turn.chosen = True, True, end, [], []
    turn.accepted, turn.note = anyway, None
    state.figures[turn.figure].space = None if end == COPTER else end
    routes.retrace(state, turn, story)


class StandUp(TurnAction):
    """`where` says where the figure lay, if that was not known when it fell."""

    type: Literal["stand_up"]
    space: str | None = None
    where: Where | None = None

    def apply(self, state: CurseState, story: Story) -> None:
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
        story.append(f"{state.who(self.figure)} stands up.")


class Move(TurnAction):
    """Where the figure is now. Said again, it replaces the move, so a pause on the way does no harm."""

    type: Literal["move"]
    to: str | None = None

    def apply(self, state: CurseState, story: Story) -> None:
        if self.to:
            state.check_space(self.to)
        turn = self.turn_on_foot(state, story)
        self.require(not state.figures[self.figure].down, f"{state.who(self.figure)} is down until their next turn.")
        self.require(self.to not in routes.in_the_way(state, self.figure), "Two figures cannot share a space.")
        story.append(f"{state.who(self.figure)} moves.")
        state.figures[self.figure].down = None
        _put_down(state, turn, self.to, self.anyway, story)
        self.require(not turn.note, turn.note or "")


class Accept(TurnAction):
    """Lets a move stand that turned out not to fit its card."""

    type: Literal["accept"]

    def apply(self, state: CurseState, story: Story) -> None:
        turn = self.turn(state, story)
        turn.accepted, turn.arrived, turn.note = True, turn.moved, None
        story.append(f"{state.who(self.figure)}'s move stands.")


class ClimbAboard(TurnAction):
    type: Literal["climb_aboard"]

    def apply(self, state: CurseState, story: Story) -> None:
        turn = self.turn_on_foot(state, story)
        figure = state.figures[self.figure]
        _put_down(state, turn, COPTER, self.anyway, story)
        if state.copter_slot is None and gains.can_summon(state, state.player(self.figure).snapshots):
            turns.call_copter(state, turn, story)
        self.require(state.copter_slot is not None, "The Hello-copter has not come back yet.")
        self.require(not turn.note, turn.note or "")
        if state.copter_slot is None:
            turns.call_copter(state, turn, story)
        gains.return_to_helipad(state, self.figure)
        figure.place, figure.down = "aboard", None
        story.append(f"{state.who(self.figure)} climbs aboard the Hello-copter.")
        state.debts.append(Debt(turn=turn.number, reason="boarding", giver=MAW, taker=self.figure))


class ReachHelipad(TurnAction):
    """For play without a map. With one, the move shows it."""

    type: Literal["reach_helipad"]

    def apply(self, state: CurseState, story: Story) -> None:
        turn = self.turn_on_foot(state, story)
        gains.return_to_helipad(state, self.figure)
        story.append(f"{state.who(self.figure)} is back at the helipad.")
        if state.copter_slot is None and gains.can_summon(state, state.player(self.figure).snapshots):
            turns.call_copter(state, turn, story)


class ChooseWay(TurnAction):
    type: Literal["choose_way"]
    spaces: list[str]

    def apply(self, state: CurseState, story: Story) -> None:
        turn = self.turn(state, story)
        if self.spaces not in [way.spaces for way in turn.ways]:
            raise Malformed("That is not one of the ways on offer.")
        turn.chosen = self.spaces
        story.append(f"{state.who(self.figure)}'s way is settled.")
        routes.retrace(state, turn, story)


class Decline(TurnAction):
    """Snapshots and the Heart are taken in passing, unless the player says no."""

    type: Literal["decline"]
    gain: Gain

    def apply(self, state: CurseState, story: Story) -> None:
        turn = self.turn(state, story)
        if self.gain not in turn.gains or self.gain.kind not in ("snapshot", "heart"):
            raise Malformed("That was not picked up on this move.")
        turn.declined.append(self.gain)
        routes.retrace(state, turn, story)
