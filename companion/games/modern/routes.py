"""Works out which routes explain where a figure ended, whichever of card and move came first."""

from companion.games.game import Story
from companion.games.island.board import Board
from companion.games.modern import gains
from companion.games.modern.records import Turn, Way
from companion.games.modern.state import ModernState
from companion.games.modern.trails import Route

_LONGEST_UNNAMED_MOVE = 12


def in_the_way(state: ModernState, colour: str) -> dict[str, str]:
    return {
        figure.space: name
        for name, figure in state.figures.items()
        if name != colour
        and figure.space
        and not state.has_room(figure.space)
        and (state.house.fallen_blocks or not figure.down)
    }


def _walks(state: ModernState, board: Board, turn: Turn) -> list[Route]:
    return state.walks(board, turn, turn.card.move if turn.card else _LONGEST_UNNAMED_MOVE)


def _whole(walks: list[Route], move: int) -> list[Route]:
    """If every trail is too short for the card, the figure goes as far as it can."""
    furthest = max((route.steps for route in walks), default=0)
    return [route for route in walks if route.completes(move)] or [r for r in walks if r.completes(furthest)]


def as_found(state: ModernState, turn: Turn) -> Turn:
    """The turn, with the other figures where its move finds them."""
    return turn if turn.moved else turn.model_copy(update={"others": in_the_way(state, turn.figure)})


def legal_routes(state: ModernState, turn: Turn) -> list[Route]:
    """The whole moves that the turn's card allows; none without a card or a map."""
    if state.board is None or turn.card is None:
        return []
    return _whole(_walks(state, state.board, as_found(state, turn)), turn.card.move)


def _shortest(routes: list[Route]) -> list[Route]:
    return [route for route in routes if route.steps == routes[0].steps]


def slabs_along(board: Board, spaces: list[str] | tuple[str, ...]) -> list[str]:
    """A slab for each treasure space."""
    return [slab for name in dict.fromkeys(spaces) if name in board.spaces and (slab := board.spaces[name].slab)]


def _explaining(state: ModernState, board: Board, turn: Turn) -> tuple[list[Route], bool]:
    """The routes to the turn's end, and whether they are whole moves rather than a pause on the way."""
    walks = _walks(state, board, turn)
    there = [route for route in walks if route.end == turn.end]
    whole = [route for route in _whole(walks, turn.card.move) if route.end == turn.end] if turn.card else []
    routes = whole or there
    robbed = {taken.slab for taken in turn.treasures if taken.slab}
    routes = [route for route in routes if robbed <= set(slabs_along(board, route.spaces))] or routes
    routes = [route for route in routes if list(route.spaces) == turn.chosen] or routes
    if not whole:
        routes = _shortest([route for route in routes if not route.rolls]) + _shortest(routes)
    return routes, bool(whole) or turn.card is None


def retrace(state: ModernState, turn: Turn, story: Story) -> None:
    """Gives the turn what every route that could explain its move brings, and takes back the rest."""
    board = state.board
    if board is None or turn.end is None or not turn.starts:
        return
    routes, turn.arrived = _explaining(state, board, turn)
    turn.note = None
    if not routes:
        routes, turn.arrived = [Route((turn.end,))], True
        allowed = f"a move of {turn.card.move}" if turn.card else "one move"
        turn.note = f"{state.who(turn.figure)} cannot get there in {allowed}."
    if turn.accepted:
        turn.arrived, turn.note = True, None
    ways: dict[object, Way] = {}
    for route in routes:
        way = Way(spaces=list(route.spaces), gains=state.gains_along(board, turn, route))
        ways.setdefault((outcome(way), tuple(sorted(slabs_along(board, route.spaces)))), way)
    turn.ways = list(ways.values())
    certain = [gain for gain in turn.ways[0].gains if all(gain in way.gains for way in turn.ways)]
    gains.keep_only(state, turn, certain, story)


def outcome(way: Way) -> frozenset[tuple[str, str]]:
    return frozenset((gain.kind, gain.source) for gain in way.gains)


def ways_to_choose(turn: Turn) -> list[Way]:
    """One way for each different haul. Empty when it makes no difference which was taken."""
    different = list({outcome(way): way for way in reversed(turn.ways)}.values())[::-1]
    return different if len(different) > 1 else []


def slabs_in_reach(state: ModernState, turn: Turn) -> list[str] | None:
    """The slabs that the turn has passed and not yet taken from. None if that cannot be known."""
    board = state.board
    if board is None or not turn.starts or (turn.moved and not turn.ways):
        return None
    passed = [slabs_along(board, way.spaces) for way in turn.ways] or [slabs_along(board, [s]) for s in turn.starts]
    left: list[str] = []
    for slabs in passed:
        for taken in turn.treasures:
            if taken.slab in slabs:
                slabs.remove(taken.slab)
        if len(slabs) > sum(taken.slab is None for taken in turn.treasures):
            left += slabs
    return list(dict.fromkeys(left))
