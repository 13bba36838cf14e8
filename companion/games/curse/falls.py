"""What a fall costs here: the victim picks and draws a souvenir, unless the ember left the island."""

from typing import Literal

from pydantic import Field

from companion.games.curse import events, piles
from companion.games.curse.state import MAW, CurseState
from companion.games.errors import Malformed
from companion.games.game import BaseAction, Story
from companion.games.modern import events as modern_events
from companion.games.modern import falls, loot
from companion.games.modern.records import (
    Debt,
    Turn,
)
from companion.games.modern.turns import TurnAction


def _pardon(state: CurseState, debt: Debt, keeps_souvenir: bool, story: Story) -> None:
    player = state.player(debt.giver)
    if debt.consoled and player.souvenirs and not (keeps_souvenir or state.light):
        player.souvenirs -= 1
        state.souvenirs.deck += 1
    falls.pardon(state, debt, story)


def _only_lost_embers(state: CurseState, turn: Turn) -> bool:
    """Whether every marble that this turn could have sent has left the island."""
    card, lost = turn.card, state.lost_embers(turn)
    return lost > 0 and not (card and (card.cataclysm or card.embers > lost))


class Fall(falls.Fall[CurseState]):
    """A figure is knocked over. Its player picks a treasure to lose, and draws a souvenir."""

    def spared(self, state: CurseState, turn: Turn, story: Story) -> bool:
        if state.light or not _only_lost_embers(state, turn):
            return False
        story.append(modern_events.fall_spared(state, self.figure, "ember"))
        if state.house.souvenir_after_lost_ember:
            piles.draw_souvenir(state, self.figure, story)
        return True

    def charge(self, state: CurseState, debt: Debt, story: Story) -> None:
        for ember in state.debts:  # it may have been told of before the figures that it hit
            ember.unclear |= (
                ember.reason == "ember" and ember.turn == debt.turn and not (ember.explained or state.light)
            )
        if loot.choices(state, debt) or state.house.souvenir_without_treasure:
            debt.consoled = state.light or piles.draw_souvenir(state, self.figure, story)


class Excuse(falls.Excuse[CurseState]):
    """Takes a recent fall back, with its treasure and its souvenir."""

    def pardon(self, state: CurseState, debt: Debt, story: Story) -> None:
        _pardon(state, debt, False, story)


def of_turn(state: CurseState, number: int) -> list[Debt]:
    return [debt for debt in state.debts if debt.reason == "fall" and debt.turn == number]


def _spare(state: CurseState, number: int, victims: list[str] | None, story: Story) -> None:
    for victim in victims or []:
        state.figure(victim)
    for debt in of_turn(state, number):
        if victims is None or debt.giver in victims:
            _pardon(state, debt, state.house.souvenir_after_lost_ember, story)


class LoseEmber(TurnAction[CurseState]):
    """An ember left the island. `victims` are those it knocked over. Left out, they are asked for if there is doubt."""

    type: Literal["lose_ember"]
    victims: list[str] | None = None

    def apply(self, state: CurseState, story: Story) -> None:
        turn = self.turn(state, story)
        self.require(not turn.card or turn.card.embers > state.lost_embers(turn), "This card has no ember to launch.")
        story.append(events.ember_lost(state, self.figure))
        debt = Debt(turn=turn.number, reason="ember", giver=self.figure, taker=MAW, explained=self.victims is not None)
        state.debts.append(debt)
        if self.victims is None and of_turn(state, turn.number) and not _only_lost_embers(state, turn):
            debt.open, debt.unclear = False, True  # its price waits too, as it may not be paid with a victim's treasure
        else:
            _spare(state, turn.number, self.victims, story)


class EmberHit(BaseAction[CurseState]):
    """Says whom a lost ember knocked over, when the turn had other marbles too."""

    type: Literal["ember_hit"]
    victims: list[str] = Field(max_length=8)

    def apply(self, state: CurseState, story: Story) -> None:
        ember = next((debt for debt in state.debts if debt.unclear), None)
        if ember is None:
            raise Malformed("No ember is waiting to be explained.")
        ember.open, ember.unclear, ember.explained = ember.paid is None, False, True
        _spare(state, ember.turn, self.victims, story)
