"""Actions that play cards and do what they show."""

from typing import Literal

from companion.games.curse import piles, routes, turns
from companion.games.curse.action import Action, Story
from companion.games.curse.state import Card, CurseState
from companion.games.curse.turns import TurnAction
from companion.games.errors import Malformed
from companion.games.game import Name


class PlayCard(TurnAction):
    type: Literal["play_card"]
    card: Card

    def apply(self, state: CurseState, story: Story) -> None:
        if state.turn.card and self.figure == state.turn.figure == turns.next_figure(state):
            turns.advance(state, story)
        turn = self.turn(state, story)
        if turn.card:
            raise Malformed(f"{state.who(self.figure)} has played {turn.card.name} already. Undo to change it.")
        turn.card = self.card
        story.append(f"{state.who(self.figure)} plays {self.card.name}.")
        piles.name_card(state, turn, self.card, story)
        turns.leave_copter(state, self.figure)
        routes.retrace(state, turn, story)


class Rotate(TurnAction):
    type: Literal["rotate"]
    what: Literal["clockwise", "anticlockwise", "tree"]

    def apply(self, state: CurseState, story: Story) -> None:
        turn = self.turn(state, story)
        allowed = turn.card.rotates if turn.card else 1
        self.require(allowed, "This card does not rotate anything.")
        self.require(turn.rotations < allowed, "Each rotate symbol turns one tree, or Vul-Kar by one notch.")
        turn.rotations += 1
        state.facing += {"clockwise": 1, "anticlockwise": -1, "tree": 0}[self.what]
        story.append(f"{state.who(self.figure)} turns {'a tree' if self.what == 'tree' else f'Vul-Kar {self.what}'}.")


class PlaySouvenir(Action):
    """On anyone's turn. What the card does is recorded by corrections."""

    type: Literal["play_souvenir"]
    figure: str
    name: Name | None = None

    def apply(self, state: CurseState, story: Story) -> None:
        player = state.player(self.figure)
        self.require(player.souvenirs, f"{player.name} has no souvenir.")
        if not player.souvenirs and not piles.draw_souvenir(state, self.figure, story):
            raise Malformed("Every souvenir is in another player's hand. Hand one over first.")
        player.souvenirs -= 1
        state.souvenirs.discards.append(self.name)
        story.append(f"{player.name} plays {self.name or 'a souvenir'}.")
