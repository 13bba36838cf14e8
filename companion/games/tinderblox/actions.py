"""What happens in a turn: a card is drawn, and the fire grows or falls."""

from typing import Literal

from pydantic import Field

from companion.games.errors import Malformed
from companion.games.game import BaseAction, Story
from companion.games.tinderblox import events, turns
from companion.games.tinderblox.state import Card, Cause, Fall, TinderbloxState


class Action(BaseAction[TinderbloxState]):
    """An action in Tinderblox."""


class Begin(Action):
    """Ends the set-up, and starts play."""

    type: Literal["begin"]

    def apply(self, state: TinderbloxState, story: Story) -> None:
        story.append(events.began(state, state.turn.player))


class EndTurn(Action):
    """The fire stands, and the tweezers pass on."""

    type: Literal["end_turn"]

    def apply(self, state: TinderbloxState, story: Story) -> None:
        story.append(events.turn_ended(state, state.turn.player))
        turns.finish_turn(state, story)


class _Told(Action):
    """A card may be named or not, or be a Storm card."""

    card: Card | None = None
    storm: bool = False

    def tell(self, state: TinderbloxState, story: Story) -> None:
        if self.storm:
            self.require(state.storms_left > 0, "No Storm card is left in this game's deck.")
            turns.make_storm(state, story)
            return
        state.turn.card = self.card
        state.discards[-1:] = [self.card.name if self.card else None]
        story.append(events.card_drawn(state, state.turn.player, self.card.name if self.card else None))


class Draw(_Told):
    """Draws a card. The next player's card ends the turn before it."""

    type: Literal["draw"]

    def apply(self, state: TinderbloxState, story: Story) -> None:
        if state.deck and (state.turn.drawn or state.turn.built):
            turns.finish_turn(state, story)
        if state.phase == "playing":
            turns.take_card(state)
            self.tell(state, story)
        if state.fall and state.turn.number > state.fall.turn.number + 1:
            state.fall = None
        state.to_clear = False


class NameCard(_Told):
    """Says what the card of this turn is."""

    type: Literal["name_card"]

    def apply(self, state: TinderbloxState, story: Story) -> None:
        if state.turn.rain:
            raise Malformed("This turn's card is a Storm card. Undo to change that.")
        if not state.turn.drawn:
            turns.take_card(state)
        self.tell(state, story)


class Measure(Action):
    """The fire stands at this height. `placed` says that it has grown, and `replaces` that the last was misread."""

    type: Literal["measure"]
    height_mm: int = Field(ge=0, le=2000)
    placed: bool = False
    replaces: bool = False

    def apply(self, state: TinderbloxState, story: Story) -> None:
        wider = self.placed and state.height_mm == self.height_mm
        story.append(events.measured(state, self.height_mm, wider))
        if not self.replaces:
            state.tallest_before_mm = state.tallest_mm
        state.height_mm, state.tallest_mm = self.height_mm, max(state.tallest_before_mm, self.height_mm)
        state.to_clear = False
        state.turn.placed += self.placed
        if self.placed and state.turn.drawn and state.turn.built and not state.deck:
            turns.end_game(state, story)


class Fell(Action):
    """The fire falls.

    `player` is who caused it. Left out, it is whoever holds the tweezers or, between turns, whoever built last.
    """

    type: Literal["fall"]
    cause: Cause = "building"
    player: int | None = None

    def _blamed(self, state: TinderbloxState) -> int | None:
        house = state.house
        counts = {"building": True, "between_turns": house.between_turns_eliminates, "bump": house.bump_eliminates}
        if self.player is not None:
            who = state.who(self.player)
            if counts[self.cause] and self.player in state.out:
                raise Malformed(f"{who} is out already.")
            return self.player if counts[self.cause] else None
        if self.cause == "bump" and house.bump_eliminates:
            raise Malformed("Who bumped the table? By your house rule, they are out.")
        player = state.turn.player if self.cause == "building" else state.built_last
        return player if counts[self.cause] and player not in state.out else None

    def apply(self, state: TinderbloxState, story: Story) -> None:
        player = self._blamed(state)
        if state.setup.light and player is not None:
            state.turn.player = player
        own_turn = player == state.turn.player
        if player is not None and self.cause == "building":
            self.require(own_turn, f"It is not {state.who(player)}'s turn.")
            if own_turn and not state.turn.drawn and state.deck:
                turns.take_card(state)
        state.fall = Fall(cause=self.cause, turn=state.turn.model_copy(), eliminated=player, builder=state.builder)
        state.to_clear = True
        story.append(events.collapsed(state, player, self.cause))
        if player is not None:
            state.out.append(player)
            if own_turn or len(state.campers) < 2:
                turns.pass_tweezers(state, story)


class Overrule(Action):
    """Takes the latest fall back, even after it has ended the game."""

    type: Literal["overrule"]

    def apply(self, state: TinderbloxState, story: Story) -> None:
        if state.fall is None:
            raise Malformed("There is no fall to overrule.")
        fall, state.fall, state.to_clear = state.fall, None, False
        if fall.eliminated in state.out:
            state.out.remove(fall.eliminated)
            story.append(events.collapse_overruled(state, fall.eliminated, fall.turn.number))
        if state.turn.number == fall.turn.number + 1 and not (state.turn.drawn or state.turn.placed):
            state.turn, state.builder = fall.turn, fall.builder
        state.phase, state.winners = "playing", []
