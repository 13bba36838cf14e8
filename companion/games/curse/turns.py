"""Whose turn it is, how a turn opens and closes, and how many are left."""

import itertools
from collections.abc import Iterator
from typing import Literal

from companion.games.curse import piles
from companion.games.curse.action import Action, Story
from companion.games.curse.state import FULL_SCAR, CurseState, Down, Turn
from companion.games.errors import Malformed
from companion.games.island.movement import COPTER

_LAST_TURNS = 2


def last_slot(state: CurseState) -> int | None:
    if state.copter_slot is None:
        return None
    seats = len(state.figures if state.house.last_turns_per_character else state.players)
    return state.copter_slot + _LAST_TURNS * seats - state.house.copter_turn_counts


def upcoming(state: CurseState) -> Iterator[tuple[str, int]]:
    """The figure and slot of each turn after this one. It is endless until the Hello-copter comes."""
    for colour in state.extra_turns:
        yield colour, state.turn.slot
    last, skipped = last_slot(state), list(state.skipped_turns)
    for slot in itertools.count(state.turn.slot + 1):
        if last is not None and slot > last:
            return
        colour = state.order[slot % len(state.order)]
        if colour in skipped:
            skipped.remove(colour)
        else:
            yield colour, slot


def next_figure(state: CurseState) -> str | None:
    return next((colour for colour, _ in upcoming(state)), None)


def call_copter(state: CurseState, turn: Turn, story: Story) -> None:
    state.copter_slot = turn.slot
    story.append("The Hello-copter is back! Put it by the helipad.")


def check_scar(state: CurseState, turn: Turn, story: Story) -> None:
    if state.scar == FULL_SCAR and state.copter_slot is None:
        call_copter(state, turn, story)


def standing_places(state: CurseState, colour: str, down: Down) -> list[str]:
    """Where a fallen figure may stand up. Empty if it could be anywhere."""
    board, space = state.board, state.figures[colour].space
    if board is None:
        return []
    by_rule = {"space": [space] if space else [], "river": board.marked("river_end"), "off": board.caves}
    taken = {other.space for name, other in state.figures.items() if name != colour and not other.down}
    return [place for place in down.near or by_rule.get(down.where, []) if place not in taken]


def stand_for_turn(state: CurseState, turn: Turn) -> None:
    figure = state.figures[turn.figure]
    if figure.down:
        turn.was_down, turn.starts = figure.down.where, standing_places(state, turn.figure, figure.down)
        figure.down = None
    elif figure.place == "waiting" and state.board:
        turn.starts = [COPTER]
    else:
        turn.starts = [figure.space] if figure.space else []


def leave_copter(state: CurseState, colour: str) -> None:
    if state.figures[colour].place == "waiting":
        state.figures[colour].place = "island"


def close_turn(state: CurseState, story: Story) -> None:
    turn = state.turn
    piles.spend(state, turn)
    if turn.spent:
        piles.draw_action_card(state, state.player(turn.figure), story)
    if turn.card and turn.moved and not turn.arrived:
        turn.note = f"{state.who(turn.figure)} stopped short of a move of {turn.card.move}."
    leave_copter(state, turn.figure)
    check_scar(state, turn, story)


def open_turn(state: CurseState, colour: str, slot: int) -> None:
    if state.extra_turns[:1] == [colour] and slot == state.turn.slot:
        state.extra_turns.pop(0)
    for passed in range(state.turn.slot + 1, slot):
        if (skipped := state.order[passed % len(state.order)]) in state.skipped_turns:
            state.skipped_turns.remove(skipped)
    state.previous = state.turn
    state.turn = Turn(number=state.turn.number + 1, slot=slot, figure=colour)
    stand_for_turn(state, state.turn)


def advance(state: CurseState, story: Story) -> None:
    close_turn(state, story)
    if following := next(upcoming(state), None):
        open_turn(state, *following)
    else:
        state.phase = "counting"
        story.append("The Hello-copter leaves. Time to count up!")


def jump(state: CurseState, colour: str, story: Story) -> None:
    close_turn(state, story)
    ahead = (state.order.index(colour) - state.turn.slot - 1) % len(state.order) + 1
    open_turn(state, colour, state.turn.slot + ahead)


class TurnAction(Action):
    """Something done on a figure's turn. Done by the next figure, it ends this turn; by the one before, it is late."""

    figure: str

    def turn(self, state: CurseState, story: Story) -> Turn:
        state.figure(self.figure)
        if self.figure == state.turn.figure:
            return state.turn
        if self.figure == next_figure(state) and state.phase == "playing":
            advance(state, story)
        elif state.previous and self.figure == state.previous.figure:
            return state.previous
        else:
            self.require(False, f"It is not {state.who(self.figure)}'s turn.")
            jump(state, self.figure, story)
        return state.turn

    def turn_on_foot(self, state: CurseState, story: Story) -> Turn:
        if state.figure(self.figure).place == "aboard":
            raise Malformed(f"{state.who(self.figure)} is in the Hello-copter, and stays there.")
        turn = self.turn(state, story)
        leave_copter(state, self.figure)
        return turn


class Begin(Action):
    type: Literal["begin"]

    def apply(self, state: CurseState, story: Story) -> None:
        story.append(f"{state.who(state.turn.figure)} goes first.")


class EndTurn(Action):
    type: Literal["end_turn"]

    def apply(self, state: CurseState, story: Story) -> None:
        if state.phase != "playing":
            raise Malformed("The last turn is over: count up.")
        story.append(f"{state.who(state.turn.figure)}'s turn is over.")
        advance(state, story)
