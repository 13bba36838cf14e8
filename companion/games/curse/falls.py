"""Actions for figures that are knocked over, and for what that costs."""

from typing import Literal

from pydantic import Field

from companion.games.curse import loot, piles, turns
from companion.games.curse.action import Action, Story
from companion.games.curse.state import KINDS, MAW, CurseState, Debt, Down, Item, Turn, Where
from companion.games.curse.turns import TurnAction
from companion.games.errors import Malformed


def _pardon(state: CurseState, debt: Debt, keeps_souvenir: bool, story: Story) -> None:
    """Takes a recorded fall back."""
    figure, player = state.figures[debt.giver], state.player(debt.giver)
    if debt.paid and loot.holds(state, debt.taker, debt.paid):
        loot.pass_item(state, debt.paid, debt.taker, debt.giver)
    if debt.souvenir and player.souvenirs and not keeps_souvenir:
        player.souvenirs -= 1
        state.souvenirs.deck += 1
    turn = state.turn
    if figure.down or (turn.figure == debt.giver and not turn.moved):
        figure.down, figure.space = None, debt.stood_on
    if turn.figure == debt.giver and not turn.moved and debt.turn < turn.number:
        turn.was_down = None
        turns.stand_for_turn(state, turn)
    state.debts.remove(debt)
    story.append(f"{state.who(debt.giver)} stands up again and loses nothing.")


def _only_lost_embers(turn: Turn) -> bool:
    """Whether every marble that this turn could have sent has left the island."""
    card = turn.card
    return turn.lost_embers > 0 and not (card and (card.cataclysm or card.embers > turn.lost_embers))


class _Lying(Action):
    figure: str
    where: Where = "space"
    near: list[str] = Field([], max_length=40)

    def lay_down(self, state: CurseState) -> None:
        figure = state.figure(self.figure)
        for space in self.near:
            state.check_space(space)
        figure.down = Down(where=self.where, near=self.near)
        if self.near and self.where in ("space", "off"):
            figure.space = self.near[0]
        elif self.where != "space":
            figure.space = None


class Fall(_Lying):
    """`by` is the figure on whose turn it happened; left out, it is this turn's."""

    type: Literal["fall"]
    cause: Literal["marble", "vibration", "bump"] = "marble"
    by: str | None = None

    def apply(self, state: CurseState, story: Story) -> None:
        figure, victim = state.figure(self.figure), state.who(self.figure)
        if figure.place != "island":
            raise Malformed(f"{victim} is safe in the Hello-copter.")
        if self.cause == "bump":
            story.append(f"Only a bump: put {victim} back.")
            return
        if figure.down:
            self.lay_down(state)
            story.append(f"{victim} is down already, and pays only once.")
            return
        turn = TurnAction(figure=self.by or state.turn.figure, anyway=self.anyway).turn(state, story)
        if _only_lost_embers(turn):
            story.append(f"The ember left the island, so {victim} stands up again and loses nothing.")
            if state.house.souvenir_after_lost_ember:
                piles.draw_souvenir(state, self.figure, story)
            return
        own = state.figures[turn.figure].player == figure.player
        taker = MAW if own else turn.figure
        debt = Debt(turn=turn.number, reason="fall", giver=self.figure, taker=taker, stood_on=figure.space)
        story.append(f"{victim} is knocked over by {'their own marble' if own else state.who(taker)}!")
        if loot.choices(state, debt) or state.house.souvenir_without_treasure:
            debt.souvenir = piles.draw_souvenir(state, self.figure, story)
        state.debts.append(debt)
        self.lay_down(state)
        if turn is not state.turn and self.figure == state.turn.figure and not state.turn.moved:
            turns.stand_for_turn(state, state.turn)


class Lie(_Lying):
    """Where a fallen figure is now. Pushed about or stood up early, it stays down until its turn."""

    type: Literal["lie"]

    def apply(self, state: CurseState, story: Story) -> None:
        if not state.figure(self.figure).down:
            raise Malformed(f"{state.who(self.figure)} is not down.")
        self.lay_down(state)


class Excuse(Action):
    """A recorded fall was only a bump."""

    type: Literal["excuse"]
    figure: str

    def apply(self, state: CurseState, story: Story) -> None:
        falls = [debt for debt in state.debts if debt.reason == "fall" and debt.giver == self.figure]
        if not falls:
            raise Malformed(f"{state.who(self.figure)} has not just fallen.")
        _pardon(state, falls[-1], False, story)


class LoseEmber(TurnAction):
    """An ember left the island. `victims` are those it knocked over; left out, all who fell this turn."""

    type: Literal["lose_ember"]
    victims: list[str] | None = None

    def apply(self, state: CurseState, story: Story) -> None:
        turn = self.turn(state, story)
        for victim in self.victims or []:
            state.figure(victim)
        self.require(not turn.card or turn.card.embers > turn.lost_embers, "This card has no ember to launch.")
        turn.lost_embers += 1
        story.append(f"{state.who(self.figure)}'s ember leaves the island.")
        for debt in [debt for debt in state.debts if debt.reason == "fall" and debt.turn == turn.number]:
            if self.victims is None or debt.giver in self.victims:
                _pardon(state, debt, state.house.souvenir_after_lost_ember, story)
        state.debts.append(Debt(turn=turn.number, reason="ember", giver=self.figure, taker=MAW))


class HandOver(Action):
    """Picks the token for the oldest debt of `giver`: a figure, or "maw" for someone who has boarded."""

    type: Literal["hand_over"]
    giver: str
    item: Item

    def apply(self, state: CurseState, story: Story) -> None:
        debt = next((debt for debt in state.debts if debt.open and debt.giver == self.giver), None)
        if debt is None:
            raise Malformed(f"Nothing is owed by {state.who(self.giver)}.")
        if self.item not in KINDS and loot.holds(state, self.giver, self.item):
            self.require(self.item in loot.choices(state, debt), "That is not a treasure that can be lost.")
        loot.pay(state, debt, self.item, story)
