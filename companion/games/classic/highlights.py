"""The spaces that are lit on the map: where a move can end, and what it would collect."""

from dataclasses import dataclass, field

from companion.games.classic import backs, ending, gains, places, routes
from companion.games.classic.state import ClassicState, Gain
from companion.games.game import Json


@dataclass
class End:
    """A lit space on which the move can end."""

    action: Json  # what a tap on it does
    counts: list[int] = field(
        default_factory=list
    )  # the rolls that lead there; none for a cave, which has its own number
    gains: list[Gain] = field(default_factory=list)


def ends(state: ClassicState, coming: ClassicState) -> dict[str, End]:
    """`coming` is the game as it will be on the awaited turn. While its roll is unknown, every roll's ends are lit."""
    board, colour = coming.board, coming.turn.figure
    if board is None or state.turn.open_fireball or ending.at_the_dock(state):
        return {}
    if back := backs.due(state):
        move_back = {"type": "move_back", "figure": back.figure}
        return {route.end: End(move_back | {"to": route.end}) for route in backs.routes(state, back)}
    steps, lit = routes.counts(coming), dict[str, End]()
    for route in routes.legal_routes(coming):
        counts = [count for count in steps if route.fits(count) and count > 1]  # a 1 is a fireball
        if (counts or len(steps) == 1) and route.end != coming.figures[colour].space:
            end = lit.setdefault(route.end, End({"type": "move", "figure": colour, "to": route.end}))
            end.counts = sorted({*end.counts, *([] if route.end in board.caves or len(steps) == 1 else counts)})
            end.gains = list(dict.fromkeys([*end.gains, *gains.along(coming, board, route)]))
    return lit


def pit_corrections(state: ClassicState) -> dict[str, list[Json]]:
    """A tap on another pit sends the latest victim there instead."""
    sent = [colour for colour in state.turn.hit if state.figures[colour].spot in ("pit", "water")]
    if not (state.board and sent):
        return {}
    others = [name for name in places.refuges(state.board) if name != state.figures[sent[-1]].space]
    return {name: [{"type": "choose_pit", "figure": sent[-1], "to": name}] for name in others}
