"""What it means when a figure lies down or is gone."""

import math

from companion.games.game import Json, Option
from companion.games.modern import routes
from companion.games.modern.records import Turn
from companion.games.modern.state import ModernState
from companion.referee.island.changes import Change, Meanwhile
from companion.referee.island.draft import Draft
from vision.island.observation import Sighting

_TOUCHING = 0.8  # steps from a lying figure's middle to a space that it may be touching


def _throws(turn: Turn) -> bool:
    return bool(turn.card and turn.card.throws)


def thrower(state: ModernState, meanwhile: Meanwhile) -> str | None:
    """Whose marble was in play, going by the cards and by what the video showed."""
    turn, before = state.turn, state.previous
    at_action = turn.moved or state.stays(turn)  # the action comes after the move
    earlier = [before] if before and before.number >= meanwhile.first_turn else []
    suspects = [turn, *earlier * meanwhile.marble] if at_action else [*earlier, turn]
    if meanwhile.marble and not at_action and before:
        suspects.append(before)  # the next player was quick to stand up or to play a card
    if meanwhile.marble and at_action and turn.card is None:
        return turn.figure
    unnamed = [suspect for suspect in suspects if suspect.card is None and meanwhile.marble]
    return next((suspect.figure for suspect in [*filter(_throws, suspects), *unnamed]), None)


def lying(state: ModernState, colour: str, seen: Sighting) -> Json:
    board, at = state.board, seen.on_board
    if seen.pose == "standing" and board and seen.space:
        return {"where": "space", "near": [state.figures[colour].space or seen.space]}
    if board is None or at is None:
        return {}
    away = {name: math.dist(space.at, at) / (board.step or 1) for name, space in board.spaces.items()}
    closest = sorted(away, key=away.__getitem__)
    stood_on = state.figures[colour].space
    if touched := [name for name in closest[:4] if away[name] < _TOUCHING]:
        return {"where": "space", "near": sorted(touched, key=lambda name: name != stood_on)}
    # A map does not show where rivers run, so their ends are all possible.
    return {"where": "elsewhere", "near": closest[:2] + board.marked("river_end")[:30]}


def moved_first(draft: Draft[ModernState], colour: str, seen: Sighting) -> bool:
    """A figure can be moved and felled by its own marble with no still moment between. It lies by the move's end."""
    state, at = draft.state, seen.on_board
    board, turn = state.board, state.turn
    if board is None or at is None or colour != turn.figure or turn.arrived or state.figures[colour].down:
        return False
    if turn.card is None:
        ends = set(board.spaces)
    else:
        ends = {route.end for route in routes.legal_routes(state, turn)} & set(board.spaces)
    away = {
        name: math.dist(board.spaces[name].at, at)
        for name in sorted(ends | {state.figures[colour].space or ""})
        if name
    }
    end = min(away, key=away.__getitem__, default=None)
    if end in ends and end != state.figures[colour].space and away[end] < _TOUCHING * board.step:
        draft.movers += [] if draft.attempt({"type": "move", "figure": colour, "to": end}) else [colour]
    return colour in draft.movers


def fell(draft: Draft[ModernState], colour: str, change: Change, meanwhile: Meanwhile, cause: str = "marble") -> None:
    state = draft.state
    figure, turn, where = state.figures[colour], state.turn, lying(state, colour, change.now)
    still_to_stand = colour == turn.figure and turn.was_down and not turn.moved and change.before.pose != "standing"
    fall: Json = {"type": "fall", "figure": colour} | where
    if figure.down:
        draft.attempt({"type": "lie", "figure": colour} | where)
    elif figure.place == "island" and change.before.pose != "fallen" and not still_to_stand:
        by = thrower(state, meanwhile)
        if by is None or draft.attempt(fall | {"by": by, "cause": cause}):
            options = [
                Option("Only a bump", [fall | {"cause": "bump"}]),
                Option(f"Knocked over by {state.who(turn.figure)}", [fall]),
                Option("Shaken over by a marble", [fall | {"cause": "vibration"}]),
            ]
            options.insert(0, options.pop(meanwhile.marble))
            draft.ask(f"{state.who(colour)} fell. Why?", options, colour, change.now.on_board)
            return
    draft.subjects.add(colour)


def vanished(draft: Draft[ModernState], colour: str, change: Change, meanwhile: Meanwhile) -> None:
    """Unseen is not gone: the figure keeps its place, and only a marble raises the question."""
    state = draft.state
    figure = state.figures[colour]
    if figure.place == "aboard" and colour != state.turn.figure:
        draft.subjects.add(colour)
    elif meanwhile.marble and figure.place == "island" and not figure.down and change.before.pose == "standing":
        fall = {"type": "fall", "figure": colour, "by": thrower(state, meanwhile)}
        options = [
            Option("Knocked off the island", [fall | {"where": "off"}]),
            Option("Knocked over, out of sight", [fall | {"where": "elsewhere"}]),
        ]
        draft.ask(f"Where is {state.who(colour)}?", options, colour, change.before.on_board)
