"""Actions for fireballs: aiming, missing, and saying where one came from."""

from typing import ClassVar, Literal

from pydantic import Field

from companion.games.classic import card_events, dice, events, hands, hits, turns
from companion.games.classic.action import Action, Story
from companion.games.classic.state import ClassicState, Fireball
from companion.games.errors import Malformed


class Aim(Action):
    """Turns Vul-Kar to any angle, clockwise."""

    type: Literal["aim"]
    degrees: float = Field(ge=-360, le=360)
    keeps_chain: ClassVar[bool] = True

    def apply(self, state: ClassicState, story: Story) -> None:
        state.aim = round(self.degrees, 1) % 360


class Unannounced(Action):
    """A fireball is rolled that nothing has called for: a 1 on the awaited roll if it can be, or else a card."""

    type: Literal["fireball"]

    def apply(self, state: ClassicState, story: Story) -> None:
        if dice.could_be_a_one(turns.coming(state)):
            turns.reach(state, turns.awaited(state), self, story)
            dice.assume_a_one(state, story)
        else:
            state.turn.fireballs.append(Fireball(by=None, reason="card"))
            state.unclaimed += 1


class Claim(Action):
    """A fireball that has been rolled was this player's card. With no `figure`, it was nobody's."""

    type: Literal["claim"]
    figure: str | None = None

    def apply(self, state: ClassicState, story: Story) -> None:
        turn = state.turn
        if state.unclaimed:
            state.unclaimed -= 1
        elif turn.assumed and self.figure:
            turn.roll, turn.assumed = None, False
            for ball in turn.fireballs:
                ball.by, ball.reason = (self.figure, "card") if ball.reason == "roll" else (ball.by, ball.reason)
            if turn.closed:
                turn.closed = False
                hits.interrupt(state, turn)
        else:
            raise Malformed("No fireball is waiting to be explained.")
        if self.figure:
            refusal = hands.refusal(state, self.figure, "fireball")
            self.require(not refusal, refusal or "")
            hands.spend(state, self.figure, "fireball", story)
            story.append(card_events.fireball_claimed(state, self.figure))


class Miss(Action):
    """The fireball hits nobody. `spared` is a figure that was thought to have been hit."""

    type: Literal["miss"]
    spared: str | None = None

    def apply(self, state: ClassicState, story: Story) -> None:
        if (ball := state.turn.open_fireball) is None:
            raise Malformed("No fireball is waiting to be rolled.")
        ball.status = "rolled"
        story.append(events.missed(state, self.spared))


class NoTarget(Action):
    """No fireball can reach anybody, so the 1 is a move of one space."""

    type: Literal["no_target"]

    def apply(self, state: ClassicState, story: Story) -> None:
        turn, ball = state.turn, state.turn.open_fireball
        if ball is None or ball.reason != "roll" or turn.roll != 1:
            raise Malformed("Only a 1 that was rolled on the trail can become a move.")
        turn.fireballs.remove(ball)
        turn.no_target, turn.assumed = True, False
        story.append(events.no_target(state, turn.figure))
