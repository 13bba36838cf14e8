"""Actions that play cards and do what they show."""

from typing import Literal

from companion.games.curse import events, piles
from companion.games.curse.state import Card, CurseState, rotations_left
from companion.games.errors import Malformed
from companion.games.game import BaseAction, Name, Story
from companion.games.modern import cards
from companion.games.modern import events as modern_events
from companion.games.modern.piles import draw
from companion.games.modern.records import (
    Turn,
)
from companion.games.modern.turns import TurnAction


class PlayCard(cards.PlayCard[CurseState]):
    """Names the action card that a player plays from their hand."""

    card: Card

    def discard(self, state: CurseState, turn: Turn, story: Story) -> None:
        piles.name_card(state, turn, self.card, story)

    def idol_turns(self, turn: Turn) -> tuple[int, ...]:
        return (-self.card.rotates, self.card.rotates) if self.card.rotates else ()


class Rotate(TurnAction[CurseState]):
    """Turns Vul-Kar by one notch, or a tree."""

    type: Literal["rotate"]
    what: Literal["clockwise", "anticlockwise", "tree"]

    def apply(self, state: CurseState, story: Story) -> None:
        turn = self.turn(state, story)
        allowed = rotations_left(turn) + turn.rotations if turn.card else 1
        self.require(allowed, "This card does not rotate anything.")
        self.require(turn.rotations < allowed, "Each rotate symbol turns one tree, or Vul-Kar by one notch.")
        turn.rotations += 1
        if notches := {"clockwise": 1, "anticlockwise": -1, "tree": 0}[self.what]:
            state.facing += notches
            story.append(modern_events.vulkar_turned(state, self.figure, notches))
        else:
            story.append(events.tree_turned(state, self.figure))


class PlaySouvenir(BaseAction[CurseState]):
    """Plays a souvenir card, on anyone's turn. What the card does is recorded by corrections."""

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
        story.append(events.souvenir_played(state, self.figure, self.name))


class GiveCard(BaseAction[CurseState]):
    """Moves one card. `giver` and `taker` are each a figure, "deck", "discards" or, for action cards, "tracker"."""

    type: Literal["give_card"]
    kind: Literal["action", "souvenir"]
    giver: str
    taker: str

    def apply(self, state: CurseState, story: Story) -> None:
        pile, hand = (state.actions, "hand") if self.kind == "action" else (state.souvenirs, "souvenirs")
        face_up = {"discards": pile.discards} | ({"tracker": state.tracker} if self.kind == "action" else {})
        giver = f"the {self.giver}" if self.giver in (*face_up, "deck") else state.player(self.giver).name
        name = None
        if face_up.get(self.giver):
            name = face_up[self.giver].pop()
        elif self.giver in state.figures and getattr(player := state.player(self.giver), hand):
            setattr(player, hand, getattr(player, hand) - 1)
        elif self.giver != "deck" or not draw(pile, story, self.kind):
            raise Malformed(f"No {self.kind} card can be taken from {giver}.")
        if self.taker == "deck":
            pile.deck += 1
        elif self.taker in face_up:
            (pile.discards if self.taker == "discards" else state.tracker).append(name)
        else:
            player = state.player(self.taker)
            setattr(player, hand, getattr(player, hand) + 1)
        story.append(events.card_moved(state, self.kind, self.giver, self.taker))
