"""Putting a figure on a space, and which pit serves which space."""

import math
from collections.abc import Sequence

from companion.games.classic.state import ClassicState, Figure, Spot
from companion.games.classic.walking import Trails
from companion.games.island.board import Board

_REMEMBERED = 12  # spaces behind a figure: enough for a few Move Back cards in a row
_SPOTS: tuple[Spot, ...] = ("pit", "water", "bridge", "dock")


def spot_of(board: Board, name: str) -> Spot:
    space = board.spaces[name]
    return "cave" if space.cave else next((spot for spot in _SPOTS if spot in space.marks), "trail")


def put(figure: Figure, board: Board, name: str, came: Sequence[str] = ()) -> None:
    figure.space, figure.spot, figure.cave = name, spot_of(board, name), board.spaces[name].cave
    figure.came, figure.stood = list(came[-_REMEMBERED:]), None


def occupied(state: ClassicState, but: str) -> dict[str, str]:
    return {figure.space: colour for colour, figure in state.figures.items() if colour != but and figure.space}


def is_shared(board: Board, name: str) -> bool:
    return bool({"start", "pit", "water"} & set(board.spaces[name].marks))


def trails(state: ClassicState, board: Board, colour: str) -> Trails:
    turn = state.turn
    jewel = turn.jewel if turn.moved and turn.figure == colour else state.jewel
    others = occupied(state, colour)
    notable = {*others, *board.marked("altar"), jewel.space or ""}
    return Trails(board, others, None if jewel.taken else jewel.space, notable)


def refuges(board: Board) -> list[str]:
    """Where a figure that is hit can be sent."""
    return board.marked("pit") + board.marked("water")


def refuge_for(state: ClassicState, board: Board, stood: str) -> str:
    """What the players said for that space, or else the map. Failing both, the nearest pit, or water from a bridge."""
    for named in (state.pits.get(stood), board.spaces[stood].pit):
        if named and named in refuges(board):
            return named
    wet = spot_of(board, stood) in ("bridge", "water") and board.marked("water")
    return min(wet or board.marked("pit"), key=lambda name: math.dist(board.spaces[name].at, board.spaces[stood].at))


def drop_space(board: Board, stood: str | None, refuge: str) -> str:
    """Where a carrier's jewel stays: on the bridge, or else outside the pit."""
    if stood and spot_of(board, stood) == "bridge":
        return stood
    if board.neighbours[refuge]:
        return board.neighbours[refuge][0]
    trail = [name for name in board.spaces if spot_of(board, name) == "trail"] or [refuge]
    return min(trail, key=lambda name: math.dist(board.spaces[name].at, board.spaces[refuge].at))
