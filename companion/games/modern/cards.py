"""The action that plays the turn's card."""

import hashlib
from typing import Generic, Literal

from companion.games.errors import Malformed
from companion.games.game import Story
from companion.games.modern import events, routes, turns
from companion.games.modern.action import State
from companion.games.modern.records import (
    ActionCard,
    Turn,
)
from companion.games.modern.state import ModernState
from companion.games.modern.turns import TurnAction


class PlayCard(TurnAction[State], Generic[State]):
    """Names the turn's action card."""

    type: Literal["play_card"]
    card: ActionCard
    vulkar_chose: int | None = None  # the notches that he chose when this card was first played

    def opens_turn(self, state: ModernState) -> bool:
        return True

    def discard(self, state: State, turn: Turn, story: Story) -> None:
        raise NotImplementedError

    def idol_turns(self, turn: Turn) -> tuple[int, ...]:
        """The notches by which the card may turn Vul-Kar."""
        return ()

    def _let_vulkar_choose(self, state: State, turn: Turn, story: Story) -> None:
        """The choice is a checksum of the game so far. Nobody can foresee it, and an undo does not bring another."""
        if state.house.vulkar_chooses and not turn.rotations and (choices := self.idol_turns(turn)):
            so_far = repr(
                [[player.name for player in state.players], state.actions.discards, turn.number, state.facing]
            )
            notches = choices[hashlib.sha256(so_far.encode()).digest()[0] % len(choices)]
            notches = self.vulkar_chose if self.vulkar_chose in choices and self.vulkar_chose else notches
            state.facing, turn.rotations = state.facing + notches, abs(notches)
            story.append(events.vulkar_chose(state, notches))

    def apply(self, state: State, story: Story) -> None:
        if state.turn.card and self.figure == state.turn.figure == turns.next_figure(state):
            turns.advance(state, story)
        turn = self.turn(state, story)
        if turn.card:
            raise Malformed(f"{state.who(self.figure)} has played {turn.card.name} already. Undo to change it.")
        turn.card = self.card
        story.append(events.card_played(state, self.figure, self.card.name))
        self.discard(state, turn, story)
        self._let_vulkar_choose(state, turn, story)
        turns.set_out(state, self.figure)
        routes.retrace(state, turn, story)
