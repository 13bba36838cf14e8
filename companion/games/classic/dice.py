"""Actions that tell a roll, on the trail or in the caves. Nobody has to."""

from typing import Literal

from pydantic import Field

from companion.games.classic import backs, events, gains, moves, routes, turns
from companion.games.classic.action import Action, Story
from companion.games.classic.state import DEAD_END, ClassicState, Fireball


def _roll(state: ClassicState, value: int, story: Story) -> None:
    turn = state.turn
    backs.settle(state, story)
    turn.roll, turn.doubled, state.doubled = value, turn.doubled or state.doubled, False
    if value == 1 and not turn.doubled:
        turn.fireballs.append(Fireball(by=turn.figure, reason="roll"))
    story.append(events.rolled(state, turn.figure, value, turn.doubled))


def _end_in_cave(state: ClassicState, space: str | None, number: int | None, story: Story) -> None:
    turn, figure = state.turn, state.figures[state.turn.figure]
    if state.board and space:
        routes.retrace(state, state.board, space, story)
    else:
        figure.spot, figure.cave = "cave", number
        kept = [gain for gain in turn.gains if gain != "fireball"]
        gains.keep_only(state, [*kept, "fireball"] if turn.cave_roll == 1 else kept, story)


def _cave_roll(state: ClassicState, value: int, story: Story) -> None:
    turn, figure, board = state.turn, state.figures[state.turn.figure], state.board
    number = value * (1 + state.doubled)
    if number > 6 and not state.house.high_cave_roll_stays:
        story.append(events.cave_rolled(state, turn.figure, number, "again"))
        return
    state.doubled = False
    moves.set_out(state, story)
    turn.entrance, turn.cave_roll, turn.chosen = figure.space, number, []
    taken = number > 6 or any(other.cave == number for other in state.figures.values() if other is not figure)
    there = next((name for name in board.caves if board.spaces[name].cave == number), None) if board else None
    if taken or number == figure.cave:
        story.append(events.cave_rolled(state, turn.figure, number, "stays"))
        _end_in_cave(state, figure.space, figure.cave, story)
    else:
        story.append(events.cave_rolled(state, turn.figure, number, "goes"))
        figure.space = there
        _end_in_cave(state, there, number, story)
    turn.arrived = True


def take_back(state: ClassicState, story: Story) -> None:
    """The last roll is ignored. A figure that has moved by it stays there until it moves again."""
    turn = state.turn
    if turn.cave_roll:
        turn.cave_roll = None
        _end_in_cave(state, turn.entrance, None, story)
    elif not routes.in_entrance(state):
        turn.roll, turn.assumed, turn.doubled, turn.no_target = None, False, False, False
        turn.fireballs = [ball for ball in turn.fireballs if (ball.reason, ball.status) != ("roll", "open")]
        state.doubled &= turn.moved  # if nobody told the roll, a Double went with it
    turn.arrived = False
    story.append(events.rolls_again(state, turn.figure))


def could_be_a_one(state: ClassicState) -> bool:
    """Whether this turn's figure is due to roll, with a die that can bring a fireball."""
    turn = state.turn
    return not state.doubled and (turn.fresh or routes.in_entrance(state))


def assume_a_one(state: ClassicState, story: Story) -> None:
    if routes.in_entrance(state):
        _cave_roll(state, 1, story)
    else:
        _roll(state, 1, story)
        state.turn.assumed = True


class Roll(Action):
    """Tells a roll for a move on the trail. For a figure in a cave, that means that it comes out."""

    type: Literal["roll"]
    figure: str
    value: int = Field(ge=1, le=6)

    def apply(self, state: ClassicState, story: Story) -> None:
        turn, figure = turns.reach(state, self.figure, self, story), state.figures[self.figure]
        moves.may_move(state, turn, self)
        self.require(not turn.ahead, f"{figure.name} moves by the card, and does not roll.")
        self.require(not (turn.roll or turn.arrived), f"{figure.name} has rolled already.")
        self.require(figure.cave != DEAD_END, f"No trail leads out of cave {DEAD_END}: roll for another cave.")
        turn.ahead, turn.arrived, turn.assumed = None, False, False
        _roll(state, self.value, story)


class _InTheCaves(Action):
    figure: str

    def enter(self, state: ClassicState, story: Story) -> None:
        turn, figure = turns.reach(state, self.figure, self, story), state.figures[self.figure]
        moves.may_move(state, turn, self)
        self.require(figure.spot == "cave", f"{figure.name} is not in a cave.")
        if turn.assumed:
            turn.roll, turn.assumed = None, False
        self.require(turn.moved or turn.fresh, f"{figure.name} chose to come out, and must.")
        self.require(not turn.arrived, f"{figure.name} has rolled for a cave already, and does not roll again.")


class CaveRoll(_InTheCaves):
    """Tells the roll that picks which cave a figure goes to."""

    type: Literal["cave_roll"]
    value: int = Field(ge=1, le=6)

    def apply(self, state: ClassicState, story: Story) -> None:
        self.enter(state, story)
        _cave_roll(state, self.value, story)


class Stay(_InTheCaves):
    """The cave roll, whatever it was, left the figure where it is."""

    type: Literal["stay"]

    def apply(self, state: ClassicState, story: Story) -> None:
        self.enter(state, story)
        moves.set_out(state, story)
        state.turn.arrived, state.doubled = True, False
        story.append(events.cave_rolled(state, self.figure, None, "stays"))
