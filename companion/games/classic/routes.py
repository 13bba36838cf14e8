"""Where this turn's move can end, and which routes explain where it did. The roll may stay unknown."""

from collections.abc import Sequence

from companion.games.classic import gains, places
from companion.games.classic.action import Story
from companion.games.classic.state import ClassicState, Way
from companion.games.classic.walking import Route
from companion.games.island.board import Board


def counts(state: ClassicState) -> Sequence[int]:
    """How many steps the move may have."""
    turn = state.turn
    times = 2 if turn.doubled or (turn.fresh and state.doubled) else 1
    if turn.ahead:
        return [turn.ahead]
    return [turn.roll * times] if turn.roll else range(times, 6 * times + 1, times)


def _walks(state: ClassicState, board: Board) -> list[Route]:
    turn, colour = state.turn, state.turn.figure
    start = turn.start if turn.moved else state.figures[colour].space
    if start is None:
        return []
    trails, steps = places.trails(state, board, colour), counts(state)
    found = trails.walks(start, steps[-1])
    for route in [route for route in found if route.end in board.caves]:
        found += trails.warps(route)
    if start in board.caves and not (turn.roll or turn.ahead):
        here = Route((start,), stopped=True)
        found[:0] = [here, *(route for route in trails.warps(here) if board.spaces[route.end].cave in steps)]
    carries = (turn.jewel if turn.moved else state.jewel).holder == colour
    return [
        route
        for route in found
        if route.end not in trails.occupied
        or places.is_shared(board, route.end)
        or carries  # only the dock is left: nobody can block the escape
        or "jewel" in gains.along(state, board, route)
    ]


def _whole(walks: list[Route], steps: Sequence[int]) -> list[Route]:
    """If every trail is too short for the roll, the figure goes as far as it can."""
    furthest = max((route.steps for route in walks), default=0)
    return [r for r in walks if any(map(r.fits, steps))] or [r for r in walks if r.steps == furthest]


def legal_routes(state: ClassicState) -> list[Route]:
    """The whole moves that are open to this turn; none without a map."""
    turn = state.turn
    routes = _whole(_walks(state, state.board), counts(state)) if state.board else []
    return [route for route in routes if route.entrance == turn.entrance] if in_entrance(state) else routes


def in_entrance(state: ClassicState) -> bool:
    """The figure has stepped into a cave, and is still to roll."""
    turn = state.turn
    return turn.moved and not turn.done and state.figures[turn.figure].spot == "cave"


def _explaining(state: ClassicState, board: Board, end: str) -> tuple[list[Route], bool]:
    """The routes to `end`, and whether they are whole moves rather than a pause on the way."""
    turn, walks = state.turn, _walks(state, board)
    whole = [route for route in _whole(walks, counts(state)) if route.end == end]
    routes = whole or [route for route in walks if route.end == end]
    routes = [route for route in routes if list(route.spaces) == turn.chosen] or routes
    if end in board.caves:
        routes = [route for route in routes if route.entrance == turn.entrance] or routes
        routes = [route for route in routes if not route.steps] or routes
    return routes, bool(whole)


def retrace(state: ClassicState, board: Board, end: str, story: Story) -> bool:
    """Puts the figure at `end`, with what every route there brings. False if no route leads there."""
    turn = state.turn
    explaining, whole = _explaining(state, board, end)
    routes, whole = explaining or [Route((turn.start or end, end))], whole or not explaining
    ways: dict[object, Way] = {}
    for route in routes:
        brought = gains.along(state, board, route, whole)
        ways.setdefault(tuple(brought), Way(spaces=list(route.spaces), gains=brought))
    turn.ways, first = list(ways.values()), routes[0]
    stepped_in = bool(explaining) and end in board.caves and not first.warped and first.steps > 0
    turn.entrance = end if stepped_in else turn.entrance
    turn.arrived = whole and not (stepped_in and turn.cave_roll is None)
    behind = [] if first.warped or not explaining else first.spaces[:-1]
    turned_round = not behind or first.spaces[1] in turn.came[-1:]
    places.put(state.figures[turn.figure], board, end, [*([] if turned_round else turn.came), *behind])
    gains.keep_only(state, [gain for gain in turn.ways[0].gains if all(gain in w.gains for w in turn.ways)], story)
    return bool(explaining)
