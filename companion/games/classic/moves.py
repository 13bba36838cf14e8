"""Actions that move a figure, and that say what it collected."""

from typing import Literal

from companion.games.classic import backs, gains, places, routes, turns
from companion.games.classic.action import Action, Story
from companion.games.classic.setup import HAND
from companion.games.classic.state import DEAD_END, ClassicState, Turn
from companion.games.errors import Malformed
from companion.games.island import events as island_events


def set_out(state: ClassicState, story: Story) -> None:
    """Notes how things stood before the move. A roll that nobody told uses up a Double."""
    turn, figure = state.turn, state.figures[state.turn.figure]
    if turn.moved:
        return
    backs.settle(state, story)
    figure.lying = False
    if not (turn.roll or turn.ahead):
        turn.doubled, state.doubled = state.doubled, False
    turn.moved, turn.start, turn.came, turn.jewel = True, figure.space, figure.came, state.jewel


def may_move(state: ClassicState, turn: Turn, action: Action) -> None:
    who = state.who(turn.figure)
    action.require(not turn.lost, f"{who} spends this turn standing up.")
    action.require(not turn.closed, f"{who}'s move is over.")
    turn.lost = turn.closed = state.figures[turn.figure].down = False


def _drop_assumed_roll(state: ClassicState) -> None:
    """The figure has moved, so it did not roll a 1 on the trail."""
    turn = state.turn
    turn.assumed = False
    for ball in turn.fireballs:
        if ball.reason == "roll" and "fireball" not in turn.gains:
            ball.by, ball.reason = None, "card"
            state.unclaimed += 1


class Move(Action):
    """Where the figure is now. Said again, it replaces the move, so a pause on the way does no harm.

    `again` says so when the figure's next turn follows at once. Without a map, `spot` says what kind of place it is.
    """

    type: Literal["move"]
    figure: str
    to: str | None = None
    spot: Literal["trail", "bridge", "cave", "dock"] | None = None
    again: bool = False

    def apply(self, state: ClassicState, story: Story) -> None:
        if self.to:
            state.check_space(self.to)
        turn = turns.reach(state, self.figure, self, story, self.again)
        may_move(state, turn, self)
        if turn.assumed:
            turn.roll = None
        elif turn.roll == 1 and not (turn.doubled or turn.no_target):
            self.require(False, "A 1 means a fireball, not a move. You must try to hit someone, even yourself.")
            turn.roll = None
        if routes.in_entrance(state):
            state.doubled = False
        set_out(state, story)
        gained: Story = []
        turn.chosen, turn.cave_roll = [], None
        if self.to:
            self._on_the_map(state, self.to, gained)
        else:
            self._somewhere(state)
        story += [island_events.moved(state, self.figure, self.to, turn.ways[0].spaces if turn.ways else []), *gained]
        if turn.assumed:
            _drop_assumed_roll(state)

    def _on_the_map(self, state: ClassicState, end: str, story: Story) -> None:
        assert state.board
        turn, steps = state.turn, routes.counts(state)
        if routes.retrace(state, state.board, end, story):
            return
        taken = end in places.occupied(state, self.figure) and not places.is_shared(state.board, end)
        self.require(not taken, "Two figures cannot share a space.")
        allowed = f"a move of {steps[0]}" if len(steps) == 1 else "one move"
        self.require(not turn.start, f"{state.who(self.figure)} cannot get there in {allowed}.")

    def _somewhere(self, state: ClassicState) -> None:
        turn, figure = state.turn, state.figures[self.figure]
        self.require(figure.cave != DEAD_END or self.spot in (None, "cave"), f"No trail leads out of cave {DEAD_END}.")
        figure.spot = self.spot or ("cave" if figure.cave == DEAD_END else "trail")
        figure.space, figure.cave, figure.came, figure.stood = None, None, [], None
        turn.arrived, turn.ways = self.spot != "cave", []


class ChooseWay(Action):
    """Says which of the possible routes a move took."""

    type: Literal["choose_way"]
    spaces: list[str]

    def apply(self, state: ClassicState, story: Story) -> None:
        turn = state.turn
        if state.board is None or turn.closed or self.spaces not in [way.spaces for way in turn.ways]:
            raise Malformed("That is not one of the ways on offer.")
        turn.chosen = self.spaces
        story.append(island_events.way_chosen(state, turn.figure, self.spaces))
        routes.retrace(state, state.board, self.spaces[-1], story)


class Collect(Action):
    """What the move just made brought, for play without a map. With one, the move shows it."""

    type: Literal["collect"]
    figure: str
    what: Literal["card", "token", "jewel"]

    def apply(self, state: ClassicState, story: Story) -> None:
        turn, figure = turns.reach(state, self.figure, self, story, again=True), state.figures[self.figure]
        if self.what in turn.gains or (self.what == "jewel" and state.jewel.holder == self.figure):
            raise Malformed(f"{figure.name} has got {gains.WORDS[self.what]} already.")
        self.require(turn.moved and not turn.ways, f"{figure.name}'s move did not bring {gains.WORDS[self.what]}.")
        if self.what == "card":
            self.require(figure.hand < HAND, f"A hand of {HAND} is full.")
        elif self.what == "token":
            self.require(figure.token == "none", f"{figure.name} has had a token.")
        else:
            self.require(not turn.faked, "That jewel was a fake.")
            sheltered = state.jewel.holder and state.figures[state.jewel.holder].spot in backs.SHELTERED
            self.require(not sheltered, "Nobody can pass the carrier there.")
        gains.take(state, self.what, story)
