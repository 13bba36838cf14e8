"""Actions for figures that are knocked over, and for what that costs."""

from typing import Generic, Literal

from pydantic import Field

from companion.games.errors import Malformed
from companion.games.game import BaseAction, Name, Story
from companion.games.modern import events, loot, turns
from companion.games.modern.action import Action, State
from companion.games.modern.records import (
    Debt,
    Down,
    Item,
    Turn,
    Where,
)
from companion.games.modern.state import ModernState
from companion.games.modern.turns import TurnAction


def pardon(state: ModernState, debt: Debt, story: Story) -> None:
    """Takes a recorded fall back."""
    figure = state.figures[debt.giver]
    if debt.paid and loot.holds(state, debt.taker, debt.paid):
        loot.pass_item(state, debt.paid, debt.taker, debt.giver)
    turn = state.turn
    if figure.down or (turn.figure == debt.giver and not turn.moved):
        figure.down, figure.space = None, debt.stood_on
    if turn.figure == debt.giver and not turn.moved and debt.turn < turn.number:
        turn.was_down = None
        turns.stand_for_turn(state, turn)
    state.debts.remove(debt)
    story.append(events.fall_excused(state, debt.giver))


class _Lying(BaseAction[State], Generic[State]):
    figure: str
    where: Where = "space"
    near: list[str] = Field([], max_length=40)

    def lay_down(self, state: ModernState) -> None:
        figure = state.figure(self.figure)
        for space in self.near:
            state.check_space(space)
        if state.light:
            return  # it would never be seen to stand up
        figure.down = Down(where=self.where, near=self.near)
        if self.near and self.where in ("space", "off"):
            figure.space = self.near[0]
        elif self.where != "space":
            figure.space = None


class Fall(_Lying[State], Generic[State]):
    """A figure is knocked over.

    `by` is the figure on whose turn it happened; left out, it is this turn's. The cause "other" is for expansions, and
    costs nothing by itself.
    """

    type: Literal["fall"]
    cause: Literal["marble", "vibration", "bump", "other"] = "marble"
    by: str | None = None
    name: Name = "something else"  # of another cause

    def spared(self, state: State, turn: Turn, story: Story) -> bool:
        """Whether this game's rules let the figure stand up again at no cost."""
        raise NotImplementedError

    def charge(self, state: State, debt: Debt, story: Story) -> None:
        """What this game's rules add to the debt of a fall."""
        raise NotImplementedError

    def apply(self, state: State, story: Story) -> None:
        figure, victim = state.figure(self.figure), state.who(self.figure)
        if figure.place != "island":
            raise Malformed(f"{victim} is not on the island, so is safe.")
        if self.cause == "bump":
            story.append(events.fall_spared(state, self.figure, "bump"))
            return
        if figure.down:
            self.lay_down(state)
            story.append(events.fall_spared(state, self.figure, "down"))
            return
        if self.cause == "other":
            fall = Debt(turn=state.turn.number, reason="fall", giver=self.figure, taker=state.lost_to, open=False)
            fall.stood_on = figure.space
            state.debts.append(fall)
            story.append(events.fell_otherwise(state, self.figure, self.name))
            self.lay_down(state)
            return
        turn = TurnAction[ModernState](figure=self.by or state.turn.figure, anyway=self.anyway).turn(state, story)
        if self.spared(state, turn, story):
            return
        own = state.figures[turn.figure].player == figure.player
        taker = state.lost_to if own else turn.figure
        debt = Debt(turn=turn.number, reason="fall", giver=self.figure, taker=taker, stood_on=figure.space)
        charged: Story = []
        self.charge(state, debt, charged)
        picker = (taker if debt.taker_picks else self.figure) if loot.choices(state, debt) else None
        story += [events.fell(state, self.figure, None if own else taker, picker, debt.consoled), *charged]
        state.debts.append(debt)
        self.lay_down(state)
        if turn is not state.turn and self.figure == state.turn.figure and not state.turn.moved:
            turns.stand_for_turn(state, state.turn)


class Lie(_Lying[ModernState]):
    """Where a fallen figure is now. Pushed about or stood up early, it stays down until its turn."""

    type: Literal["lie"]

    def apply(self, state: ModernState, story: Story) -> None:
        if not state.figure(self.figure).down:
            raise Malformed(f"{state.who(self.figure)} is not down.")
        self.lay_down(state)


class Excuse(BaseAction[State], Generic[State]):
    """A recorded fall does not count."""

    type: Literal["excuse"]
    figure: str

    def pardon(self, state: State, debt: Debt, story: Story) -> None:
        pardon(state, debt, story)

    def apply(self, state: State, story: Story) -> None:
        falls = [debt for debt in state.debts if debt.reason == "fall" and debt.giver == self.figure]
        if not falls:
            raise Malformed(f"{state.who(self.figure)} has not just fallen.")
        self.pardon(state, falls[-1], story)


class HandOver(Action):
    """Picks the token for the oldest debt of `giver`."""

    type: Literal["hand_over"]
    giver: str
    item: Item

    def apply(self, state: ModernState, story: Story) -> None:
        debt = next((debt for debt in state.debts if debt.open and debt.giver == self.giver), None)
        if debt is None:
            raise Malformed(f"Nothing is owed by {state.who(self.giver)}.")
        if self.item not in state.kinds and loot.holds(state, self.giver, self.item):
            self.require(self.item in loot.choices(state, debt), "That is not a treasure that can be lost.")
        loot.pay(state, debt, self.item, story)
