"""What it means when a figure stands somewhere new."""

import math

from companion.games.game import Json
from companion.games.modern import routes, turns
from companion.games.modern.state import ModernState
from companion.referee.island.changes import Change
from companion.referee.island.draft import Draft
from companion.referee.island.gestures import Gestures
from companion.referee.modern import walking

_NUDGED, _PUT_THERE = 4.0, 6.0  # a figure changes space outside its move: to the next one, or further
_SKIPPED = 3.0  # each turn that passed without a trace
_STOOD_EARLY = 1.0
_TO_ANOTHER_START = 1.5
_WANDERED = 3.0  # fingers carry a figure about, or a token goes, and they only stand it up
_TELEPORTED = 3.0  # a figure that was out of sight is back on the very space from which it fell


def turn_order(state: ModernState) -> list[str]:
    """The figures, in the order in which their moves would have been made."""
    late = []
    if before := state.previous:
        done = state.has_walked(before)
        late = [] if done and (state.turn.moved or before.figure == turns.next_figure(state)) else [before.figure]
    first = state.order.index(state.turn.figure)
    return list(dict.fromkeys([*late, *state.order[first:], *state.order[:first]]))


def _played(draft: Draft[ModernState]) -> bool:
    turn = draft.state.turn
    return bool(turn.card or draft.memory.of_turn(turn.number).card) and draft.state.has_walked(turn)


def _passed_over(state: ModernState, colour: str) -> list[str]:
    """Whose turns come between this one and the figure's next."""
    coming = [figure for (figure, _), _ in zip(turns.upcoming(state), state.order, strict=False)]
    return coming[: coming.index(colour)] if colour in coming else [*coming, colour]


def _rises(draft: Draft[ModernState], colour: str, change: Change) -> Json | None:
    """The action, if the figure has only been stood up."""
    state = draft.state
    figure, turn, space = state.figures[colour], state.turn, change.now.space if state.board else None
    stand_up = {"type": "stand_up", "figure": colour, "space": space}
    if figure.down:
        places = turns.standing_places(state, colour, figure.down)
        stood_on = [d.stood_on for d in state.debts if d.giver == colour and d.reason == "fall" and d.stood_on]
        draft.surprise += _TELEPORTED * (figure.down.where == "off" and space in stood_on[-1:])
        if colour == turns.next_figure(state):
            if space not in [*places, *stood_on[-1:]] and (places or change.before.pose == "standing"):
                return None
            if _played(draft) and (space in places or not places):
                return stand_up
        elif change.before.pose == "standing":
            return None
        draft.surprise += _STOOD_EARLY
        where = "off" if figure.down.where == "off" else "space"  # a restart in a cave still takes no roll
        return {"type": "lie", "figure": colour, "where": where, "near": [space] if space else []}
    if colour == turn.figure and turn.was_down and not turn.moved:
        only_stood = space in turn.starts if turn.starts else change.before.pose != "standing"
        return stand_up if only_stood else None
    if any(each.figure == colour and each.was_down and not each.moved for each in state.open_turns):
        return None  # its turn ran into the next
    if change.before.pose == "fallen" and (space is None or colour not in (turn.figure, turns.next_figure(state))):
        return {"type": "place", "figure": colour, "space": space}
    return None


def _walked_too(draft: Draft[ModernState], colour: str, change: Change, gestures: Gestures) -> bool:
    """Where a figure may stand up in several places, a move from one of them can end on another."""
    state, start, end = draft.state, change.before.on_board, change.now.on_board
    down = state.figures[colour].down
    places = turns.standing_places(state, colour, down) if down else state.turn.starts
    if colour not in (state.turn.figure, turns.next_figure(state)) or (down and not _played(draft)):
        return False
    wandered = bool(start and end and gestures.wandered(start, end))
    if not (wandered or set(places) - {change.now.space}):
        return False
    return draft.choose(_WANDERED * (wandered or bool(draft.memory.owed)), _TO_ANOTHER_START) == 1


def stood(draft: Draft[ModernState], colour: str, change: Change, gestures: Gestures | None = None) -> None:
    state = draft.state
    figure, space = state.figures[colour], change.now.space if state.board else None
    if state.board and space is None:
        return  # between spaces, or beside the board: wait until it is put on one
    draft.subjects.add(colour)
    rise = _rises(draft, colour, change)
    if rise and rise["type"] != "place" and state.board and _walked_too(draft, colour, change, gestures or Gestures()):
        if not _moved(draft, colour, space, change.now.sure):
            draft.subjects.discard(colour)
        return
    unmoved = space == figure.space if state.board else change.before.pose != "standing" and figure.place == "island"
    if figure.place == "aboard" or (rise and not draft.attempt(rise)) or unmoved:
        return
    if not _moved(draft, colour, space, change.now.sure):
        draft.subjects.discard(colour)


def _moved(draft: Draft[ModernState], colour: str, space: str | None, sure: bool) -> bool:
    """It is the rest of a move already begun, or the move of a turn to come, or no move at all."""
    state = draft.state
    begun = next((turn for turn in reversed(state.open_turns) if turn.figure == colour), None)
    between = _passed_over(state, colour)
    unseen = sum(state.figures[other].place != "aboard" for other in between)
    if begun is None:
        same_turn = math.inf
    else:  # a finished move is seldom changed, and hardly ever once the next player has moved
        same_turn = 1.5 * begun.arrived * (begun.card is not None) + 2.5 * (
            begun is not state.turn and state.turn.moved
        )
    next_turn = _SKIPPED * unseen if colour not in between and state.phase == "playing" else math.inf
    figure = state.figures[colour]
    beside = state.board and figure.space and space in state.board.neighbours[figure.space]
    nudged = math.inf if figure.down and between else _NUDGED if beside else _PUT_THERE
    choice = draft.choose(same_turn, next_turn + 0.1, nudged + 2 * (begun is state.turn and not state.turn.arrived))
    move: Json = {"type": "move", "figure": colour, "to": space}
    if not sure or (choice == 1 and unseen):
        move["guess"] = f"{state.who(colour)} probably moved on turn {state.turn.number + choice * (len(between) + 1)}."
    if choice == 2:
        return not draft.attempt({"type": "place", "figure": colour, "space": space})
    if choice == 0 and begun:
        number = begun.number
        walking.forget_way(draft, number)
    else:
        opens = not between and begun is None  # the move itself then ends the turn before
        if draft.attempt(*[{"type": "end_turn"} for _ in range(0 if opens else len(between) + 1)]):
            return False
        number = draft.state.turn.number + opens
    if space in routes.in_the_way(draft.state, colour):
        draft.surprise += 1
    coming = number > draft.state.turn.number
    tries = (move, move | {"anyway": True})
    added = any(not draft.attempt(each) if coming else draft.within(number, each) for each in tries)
    draft.movers += [colour] * added
    return added
