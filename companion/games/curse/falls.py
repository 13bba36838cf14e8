"""What a fall costs here: the victim picks and draws a souvenir, unless the ember left the island."""

from typing import Literal

from companion.games.curse import events, piles
from companion.games.curse.state import MAW, CurseState
from companion.games.game import Story
from companion.games.modern import events as modern_events
from companion.games.modern import falls, loot
from companion.games.modern.records import (
    Debt,
    Turn,
)
from companion.games.modern.turns import TurnAction


def _pardon(state: CurseState, debt: Debt, keeps_souvenir: bool, story: Story) -> None:
    player = state.player(debt.giver)
    if debt.consoled and player.souvenirs and not keeps_souvenir:
        player.souvenirs -= 1
        state.souvenirs.deck += 1
    falls.pardon(state, debt, story)


def _only_lost_embers(state: CurseState, turn: Turn) -> bool:
    """Whether every marble that this turn could have sent has left the island."""
    card, lost = turn.card, state.lost_embers(turn)
    return lost > 0 and not (card and (card.cataclysm or card.embers > lost))


class Fall(falls.Fall[CurseState]):
    def spared(self, state: CurseState, turn: Turn, story: Story) -> bool:
        if not _only_lost_embers(state, turn):
            return False
        story.append(modern_events.fall_spared(state, self.figure, "ember"))
        if state.house.souvenir_after_lost_ember:
            piles.draw_souvenir(state, self.figure, story)
        return True

    def charge(self, state: CurseState, debt: Debt, story: Story) -> None:
        if loot.choices(state, debt) or state.house.souvenir_without_treasure:
            debt.consoled = piles.draw_souvenir(state, self.figure, story)


class Excuse(falls.Excuse[CurseState]):
    def pardon(self, state: CurseState, debt: Debt, story: Story) -> None:
        _pardon(state, debt, False, story)


class LoseEmber(TurnAction[CurseState]):
    """An ember left the island. `victims` are those it knocked over; left out, all who fell this turn."""

    type: Literal["lose_ember"]
    victims: list[str] | None = None

    def apply(self, state: CurseState, story: Story) -> None:
        turn = self.turn(state, story)
        for victim in self.victims or []:
            state.figure(victim)
        self.require(not turn.card or turn.card.embers > state.lost_embers(turn), "This card has no ember to launch.")
        story.append(events.ember_lost(state, self.figure))
        for debt in [debt for debt in state.debts if debt.reason == "fall" and debt.turn == turn.number]:
            if self.victims is None or debt.giver in self.victims:
                _pardon(state, debt, state.house.souvenir_after_lost_ember, story)
        state.debts.append(Debt(turn=turn.number, reason="ember", giver=self.figure, taker=MAW))
