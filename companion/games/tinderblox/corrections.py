"""Free corrections, for mistakes and for the table's own rules."""

from typing import Literal

from pydantic import Field

from companion.games.errors import Malformed
from companion.games.game import Story
from companion.games.tinderblox import events, turns
from companion.games.tinderblox.actions import Action
from companion.games.tinderblox.state import RAIN, TinderbloxState


class ChangeTurns(Action):
    """Gives a player an extra turn, skips their next, or makes them play now."""

    type: Literal["change_turns"]
    player: int
    how: Literal["add", "skip", "now"]

    def apply(self, state: TinderbloxState, story: Story) -> None:
        who = state.who(self.player)
        if self.player in state.out:
            raise Malformed(f"{who} is out. Bring them back first.")
        if self.how == "now":
            state.turn.player = self.player
        else:
            (state.extra_turns if self.how == "add" else state.skipped_turns).append(self.player)
        story.append(events.turns_changed(state, self.player, self.how))


class SetOut(Action):
    """Puts a player out, or brings them back in."""

    type: Literal["set_out"]
    player: int
    out: bool

    def apply(self, state: TinderbloxState, story: Story) -> None:
        story.append(events.out_set(state, self.player, self.out))
        state.out = [player for player in state.out if player != self.player] + [self.player] * self.out
        if self.out and (self.player == state.turn.player or len(state.campers) < 2):
            turns.pass_tweezers(state, story)


class SetDeck(Action):
    """Corrects how many cards the deck holds."""

    type: Literal["set_deck"]
    cards: int = Field(ge=0, le=250)

    def apply(self, state: TinderbloxState, story: Story) -> None:
        state.deck = self.cards
        story.append(events.deck_set(state, self.cards))


class SetStorm(Action):
    """Corrects how many cards the storm tracker holds."""

    type: Literal["set_storm"]
    level: int = Field(ge=0, le=len(RAIN))

    def apply(self, state: TinderbloxState, story: Story) -> None:
        state.storm = self.level
        story.append(events.storm_set(state, self.level))


class Finish(Action):
    """Stops early. All who remain share the win."""

    type: Literal["finish"]

    def apply(self, state: TinderbloxState, story: Story) -> None:
        turns.end_game(state, story)
