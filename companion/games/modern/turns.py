"""Whose turn it is, how a turn opens and closes, and how many are left."""

import itertools
from collections.abc import Iterator
from typing import Generic, Literal

from companion.games.errors import Malformed
from companion.games.game import BaseAction, Story
from companion.games.island import events as island_events
from companion.games.modern import events
from companion.games.modern.action import Action, State
from companion.games.modern.records import (
    Down,
    Turn,
)
from companion.games.modern.state import ModernState


def upcoming(state: ModernState) -> Iterator[tuple[str, int]]:
    """The figure and slot of each turn after this one. It is endless while the last one is not known."""
    for colour in state.extra_turns:
        yield colour, state.turn.slot
    last, skipped = state.last_slot(), list(state.skipped_turns)
    for slot in itertools.count(state.turn.slot + 1):
        if last is not None and slot > last:
            return
        colour = state.order[slot % len(state.order)]
        if colour in skipped:
            skipped.remove(colour)
        else:
            yield colour, slot


def next_figure(state: ModernState) -> str | None:
    return next((colour for colour, _ in upcoming(state)), None)


def standing_places(state: ModernState, colour: str, down: Down) -> list[str]:
    """Where a fallen figure may stand up. Empty if it could be anywhere."""
    board, space = state.board, state.figures[colour].space
    if board is None:
        return []
    by_rule = {"space": [space] if space else [], "river": board.marked("river_end"), "off": board.caves}
    taken = {other.space for name, other in state.figures.items() if name != colour and not other.down}
    return [place for place in down.near or by_rule.get(down.where, []) if place not in taken or state.has_room(place)]


def stand_for_turn(state: ModernState, turn: Turn) -> None:
    figure = state.figures[turn.figure]
    if figure.down:
        turn.was_down, turn.starts = figure.down.where, standing_places(state, turn.figure, figure.down)
        figure.down = None
    else:
        turn.starts = state.starts(turn.figure)


def set_out(state: ModernState, colour: str) -> None:
    if state.figures[colour].place == "waiting":
        state.figures[colour].place = "island"


def close_turn(state: ModernState, story: Story) -> None:
    turn = state.turn
    if turn.card and turn.moved and not turn.arrived:
        turn.note = f"{state.who(turn.figure)} stopped short of a move of {turn.card.move}."
    set_out(state, turn.figure)
    state.close_turn(story)


def open_turn(state: ModernState, colour: str, slot: int) -> None:
    if state.extra_turns[:1] == [colour] and slot == state.turn.slot:
        state.extra_turns.pop(0)
    for passed in range(state.turn.slot + 1, slot):
        if (skipped := state.order[passed % len(state.order)]) in state.skipped_turns:
            state.skipped_turns.remove(skipped)
    state.previous = state.turn
    state.turn = type(state.turn)(number=state.turn.number + 1, slot=slot, figure=colour)
    stand_for_turn(state, state.turn)


def advance(state: ModernState, story: Story) -> None:
    close_turn(state, story)
    if following := next(upcoming(state), None):
        open_turn(state, *following)
    else:
        state.phase = "counting"
        story.append(events.counting(state, "last_turn"))


def _seats_ahead(state: ModernState, colour: str) -> int:
    return (state.order.index(colour) - state.turn.slot - 1) % len(state.order) + 1


def jump(state: ModernState, colour: str, story: Story) -> None:
    turn, ahead = state.turn, _seats_ahead(state, colour)
    if state.last_slot() is None or ahead == 1 or ahead < len(state.order) - 1:
        close_turn(state, story)
        open_turn(state, colour, turn.slot + ahead)
    # The last turns are counted, so the player before is reached by going back. Going round would use up the others'.
    elif turn.card or turn.moved or ahead == len(state.order):
        close_turn(state, story)
        open_turn(state, colour, turn.slot)
    else:
        state.figures[turn.figure].down = Down(where=turn.was_down) if turn.was_down else None
        open_turn(state, colour, turn.slot - 1)


def _presume_turn(state: ModernState, colour: str) -> Turn:
    """A light game is not told of turns. Whoever does something is taken to be on their next one."""
    ahead = _seats_ahead(state, colour)
    open_turn(state, colour, state.turn.slot + ahead)
    state.turn.number += ahead - 1
    return state.turn


class TurnAction(BaseAction[State], Generic[State]):
    """Something done on a figure's turn. Done by the next figure, it ends this turn; by the one before, it is late."""

    figure: str

    def opens_turn(self, state: ModernState) -> bool:
        """With two figures in the game, the next one is also the one before. Most actions are then late ones."""
        return False

    def turn(self, state: ModernState, story: Story) -> Turn:
        state.figure(self.figure)
        if self.figure == state.turn.figure:
            return state.turn
        if state.light:
            return _presume_turn(state, self.figure)
        before = state.previous if state.previous and self.figure == state.previous.figure else None
        if self.figure == next_figure(state) and state.phase == "playing" and (not before or self.opens_turn(state)):
            advance(state, story)
        elif before:
            return before
        else:
            self.require(False, f"It is not {state.who(self.figure)}'s turn.")
            jump(state, self.figure, story)
        return state.turn

    def turn_on_foot(self, state: ModernState, story: Story) -> Turn:
        if state.figure(self.figure).place == "aboard":
            raise Malformed(f"{state.who(self.figure)} is aboard, and stays there.")
        turn = self.turn(state, story)
        set_out(state, self.figure)
        return turn


class Begin(Action):
    """Ends the set-up, and starts play."""

    type: Literal["begin"]

    def apply(self, state: ModernState, story: Story) -> None:
        story.append(island_events.began(state, state.turn.figure))


class EndTurn(Action):
    """Ends the turn, whatever is known of it."""

    type: Literal["end_turn"]

    def apply(self, state: ModernState, story: Story) -> None:
        if state.phase != "playing":
            raise Malformed("The last turn is over: count up.")
        story.append(island_events.turn_ended(state, state.turn.figure))
        advance(state, story)
