"""Actions that turn up cards and do what they show."""

from typing import Literal

from pydantic import Field

from companion.games.errors import Malformed
from companion.games.game import BaseAction, Story
from companion.games.modern import cards, piles
from companion.games.modern import events as modern_events
from companion.games.modern.records import Debt, Pile, Turn
from companion.games.modern.turns import TurnAction
from companion.games.race import events
from companion.games.race.state import Card, RaceState, rotation

FIREBALLS = 4
QUAKE = (-3, -2, -1, 1, 2, 3)  # the notches on offer; a further tap goes on from there


def turn_up(state: RaceState, turn: Turn, story: Story) -> None:
    """The top card goes on the discards, whether or not anyone names it."""
    if not turn.spent:
        turn.spent = True
        if state.deck_counted:
            piles.draw(state.actions, story, "action")
        state.actions.discards.append(None)


class PlayCard(cards.PlayCard[RaceState]):
    """Names the card that was turned up."""

    card: Card

    def discard(self, state: RaceState, turn: Turn, story: Story) -> None:
        turn_up(state, turn, story)
        piles.name_discard(state.actions, self.card.name)
        if self.card.cataclysm:
            story.append(modern_events.cataclysm(state, FIREBALLS, always_all=True))

    def idol_turns(self, turn: Turn) -> tuple[int, ...]:
        return {"earthquake": QUAKE, "steal": (-1, 1), None: ()}[self.card.rotate]


class Reshuffle(BaseAction[RaceState]):
    """The deck ran out, so every card is among the discards. That counts them."""

    type: Literal["reshuffle"]

    def apply(self, state: RaceState, story: Story) -> None:
        if not state.actions.discards:
            raise Malformed("There are no discards to shuffle.")
        self.require(not state.actions.deck, f"The deck still has {state.actions.deck} cards.")
        state.actions = Pile(deck=state.actions.deck + len(state.actions.discards))
        state.deck_counted = True
        story.append(events.deck_counted(state, state.actions.deck))


class Rotate(TurnAction[RaceState]):
    """Turns Vul-Kar. `notches` are clockwise."""

    type: Literal["rotate"]
    notches: int = Field(ge=-99, le=99)

    def apply(self, state: RaceState, story: Story) -> None:
        if not self.notches:
            raise Malformed("Vul-Kar turns by one notch or more.")
        turn = self.turn(state, story)
        self.require(rotation(turn) or not turn.card, "This card does not turn Vul-Kar.")
        if rotation(turn) == "steal":
            self.require(abs(self.notches) == 1 and not turn.rotations, "Steal turns Vul-Kar by one notch.")
            self.require(not turn.moved, "Steal turns Vul-Kar before the move.")
        turn.rotations += 1
        state.facing += self.notches
        story.append(modern_events.vulkar_turned(state, self.figure, self.notches))


class Steal(TurnAction[RaceState]):
    """Takes a treasure from a player. The rulebook does not say that a Steal card does; this is for cards that do."""

    type: Literal["steal"]
    victim: str

    def apply(self, state: RaceState, story: Story) -> None:
        if self.victim == self.figure or not state.figure(self.victim).loot:
            raise Malformed(f"{state.who(self.figure)} can take nothing from {state.who(self.victim)}.")
        turn = self.turn(state, story)
        self.require(rotation(turn) == "steal" and not has_stolen(state, turn), "That takes a Steal card.")
        story.append(events.stole(state, self.figure, self.victim))
        debt = Debt(turn=turn.number, reason="steal", giver=self.victim, taker=self.figure, taker_picks=True)
        state.debts.append(debt)


def has_stolen(state: RaceState, turn: Turn) -> bool:
    return any(debt.reason == "steal" and debt.turn == turn.number for debt in state.debts)
