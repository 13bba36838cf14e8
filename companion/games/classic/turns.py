"""Whose turn it is, and how a turn opens and closes."""

import itertools
from collections.abc import Iterator
from typing import Literal

from companion.games.classic import backs, events
from companion.games.classic.action import Action, Story
from companion.games.classic.state import ClassicState, Turn
from companion.games.island import events as island_events


def _upcoming(state: ClassicState) -> Iterator[tuple[str, int]]:
    """The figure and seat of each turn after this one."""
    for colour in state.extra_turns:
        yield colour, state.turn.seat
    skipped = list(state.skipped_turns)
    for seat in itertools.count(state.turn.seat + 1):
        colour = state.order[seat % len(state.order)]
        if colour in skipped:
            skipped.remove(colour)
        else:
            yield colour, seat


def waiting(state: ClassicState) -> list[str]:
    """Who plays after this turn: any who only stand up, and then the next to roll."""
    down, found = {colour for colour, figure in state.figures.items() if figure.down}, []
    for colour, _ in _upcoming(state):
        found.append(colour)
        if colour not in down:
            break
        down.remove(colour)
    return found


def awaited(state: ClassicState) -> str:
    """Whose roll or move the table is waiting for."""
    return waiting(state)[-1] if state.turn.done else state.turn.figure


def _open(state: ClassicState, colour: str, seat: int, story: Story) -> None:
    figure = state.figures[colour]
    state.turn = Turn(number=state.turn.number + 1, seat=seat, figure=colour, lost=figure.down)
    figure.lying = False
    if figure.down:
        figure.down = False
        story.append(events.stood_up(state, colour))


def advance(state: ClassicState, story: Story) -> None:
    backs.settle(state, story, turn_over=True)
    colour, seat = next(_upcoming(state))
    del state.extra_turns[:1]
    for passed in range(state.turn.seat + 1, seat):
        state.skipped_turns.remove(state.order[passed % len(state.order)])
    _open(state, colour, seat, story)


def jump(state: ClassicState, colour: str, story: Story) -> None:
    backs.settle(state, story, turn_over=True)
    ahead = (state.order.index(colour) - state.turn.seat - 1) % len(state.order) + 1
    state.figures[colour].down, state.extra_turns = False, []
    _open(state, colour, state.turn.seat + ahead, story)


def coming(state: ClassicState) -> ClassicState:
    """The game as it will be on the awaited turn. Not to be changed."""
    if not state.turn.done:
        return state
    later = state.fork()
    for _ in waiting(state):
        advance(later, [])
    return later


def reach(state: ClassicState, colour: str, action: Action, story: Story, again: bool = False) -> Turn:
    """Makes it the figure's turn. With `again`, a turn that it has just played is meant rather than its next."""
    who, queue = state.who(colour), waiting(state)
    if colour == state.turn.figure and (again or not state.turn.done or colour != queue[-1]):
        return state.turn
    if colour == queue[-1]:
        for _ in queue:
            advance(state, story)
    else:
        action.require(colour not in queue, f"{who} spends this turn standing up.")
        action.require(False, f"It is not {who}'s turn.")
        jump(state, colour, story)
    return state.turn


class Begin(Action):
    """Ends the set-up, and starts play."""

    type: Literal["begin"]

    def apply(self, state: ClassicState, story: Story) -> None:
        story.append(island_events.began(state, state.turn.figure))


class EndTurn(Action):
    """Passes over what is awaited, whatever is known of it: a fireball, or else a turn."""

    type: Literal["end_turn"]

    def apply(self, state: ClassicState, story: Story) -> None:
        if ball := state.turn.open_fireball:
            ball.status = "rolled"
            story.append(events.missed(state))
            return
        turn = reach(state, awaited(state), self, story)
        story.append(island_events.turn_ended(state, turn.figure))
        advance(state, story)


class StandUp(Action):
    """A figure in a pit spends its turn standing up. Nobody has to say so: the next move implies it."""

    type: Literal["stand_up"]
    figure: str

    def apply(self, state: ClassicState, story: Story) -> None:
        figure = state.figure(self.figure)
        on_time = self.figure in waiting(state)[:-1]
        self.require(on_time, f"{figure.name} stands up on the turn after being sent to a pit.")
        while on_time and figure.down:
            advance(state, story)
        figure.down = False
