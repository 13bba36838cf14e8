"""Weighs the ways that a figure may have gone, by the card, the fingers that carried it and the tokens that left."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.games.island.board import Board
from companion.games.modern import routes
from companion.games.modern.records import Turn
from companion.games.modern.state import ModernState
from companion.games.modern.trails import Route
from companion.referee.island.draft import Draft
from companion.referee.island.gestures import nearest

LONGEST = 10  # the move of a card that nobody has named
MISCOUNT = 4.0
_PAUSE = 2.5
_LOOSE = 1.0  # where a fallen figure counted as being, or stood up, is often not what the camera took it for
_IN_A_ROW, _FOLLOWED = 3, 0.25  # fingers that miss so many spaces by less than this were counting the move out


@dataclass(frozen=True)
class Way:
    """A route, and how unlikely it is."""

    route: Route
    turn: Turn  # with the starts and the other figures that the route takes for granted
    misfit: float  # for the card
    pause: bool = False  # the move is not over
    cost: float = 0  # in all


def _readings(state: ModernState, board: Board, turn: Turn, stood: str | None) -> Iterator[tuple[Turn, float]]:
    """The turn as the rules have it, and as the players may have had it."""
    yield turn, 0
    starts, others = turn.starts, turn.others
    if turn.was_down:
        by = [board.spaces[space].at for space in [*starts[:2], stood] if space in board.spaces]
        near = [name for name, s in board.spaces.items() if any(math.dist(s.at, at) < 1.6 * board.step for at in by)]
        starts = list(dict.fromkeys([*starts, *near, *board.marked("river_end")]))
        yield turn.model_copy(update={"starts": [space for space in starts if space not in others]}), _LOOSE
    for space, colour in others.items():
        if down := state.figures[colour].down:
            rest = {where: who for where, who in others.items() if where != space}
            for moved in [{}, *({near: colour} for near in down.near[:3] if near != space)]:
                yield turn.model_copy(update={"others": rest | moved}), _LOOSE
    for colour, figure in state.figures.items():
        for space in figure.down.near[:2] if figure.down and colour not in others.values() else ():
            yield turn.model_copy(update={"others": others | {space: colour}}), _LOOSE


def _candidates(state: ModernState, board: Board, turn: Turn, stood: str | None) -> Iterator[Way]:
    move = turn.card.move if turn.card else None
    for reading, loose in _readings(state, board, turn, stood):
        walks = state.walks(board, reading, LONGEST if move is None else move)
        furthest = max((route.steps for route in walks), default=0)
        for route in walks:
            if route.end == turn.end:
                whole = move is None or route.completes(move) or route.completes(furthest)
                yield Way(route, reading, loose + _PAUSE * (not whole), not whole)
        if move is None and any(route.end == turn.end for route in walks):
            return
    for route in state.walks(board, turn, move + 2) if move is not None else ():
        if route.end == turn.end and route.steps > (move or 0):
            yield Way(route, turn, MISCOUNT + route.steps - (move or 0) - 1)


def weigh(draft: Draft[ModernState], board: Board, turn: Turn, usual: Sequence[int] = ()) -> list[Way]:
    """Every way to the turn's end, the likeliest first. `usual` are the moves that an unnamed card has made before."""
    memory, misses = draft.memory, {}
    trace = memory.of_turn(turn.number).trace
    for name, space in board.spaces.items():
        misses[name] = min(1.0, max(0.0, (nearest(trace, space.at) / board.step - 0.4) / 0.5))
    left = Counter(owed.slab for owed in memory.owed)
    left += Counter(chance.slab for chance in memory.chances if chance.turn == turn.number and chance.seen)
    stood = next((debt.stood_on for debt in draft.state.debts if debt.giver == turn.figure), None)
    found = list(_candidates(draft.state, board, turn, stood))

    def missed(route: Route) -> list[float]:
        """Fingers lift a figure over those in its way, and may skip the space that it stood on."""
        return [misses[space] for space in route.spaces[1:] if space in misses]

    def counted_out(route: Route) -> bool:
        each = missed(route)
        return any(sum(each[i : i + _IN_A_ROW]) < _FOLLOWED * _IN_A_ROW for i in range(len(each) - _IN_A_ROW + 1))

    followed = any(counted_out(way.route) for way in found)
    ways = []
    for way in found:
        route = way.route
        cost = way.misfit + 0.3 * route.rolls - 2 * (Counter(routes.slabs_along(board, route.spaces)) & left).total()
        if followed:
            cost += 1.5 * sum(missed(route)) - 0.6 * sum(1 - misses.get(space, 1) for space in set(route.spaces))
        if turn.card is None:
            cost += 0.15 * route.steps + 2 * bool(usual and not any(map(route.completes, usual)))
        ways.append(replace(way, cost=cost))
    return sorted(ways, key=lambda way: way.cost)


def moves_that_fit(ways: Sequence[Way]) -> tuple[int, ...]:
    """The lengths of move that would explain the likely ways. A bridge or a cave can cut any longer one short."""
    likely = [way.route for way in ways if way.cost < ways[0].cost + 3]
    longer = [move for route in likely if route.ending != "open" for move in range(route.steps, LONGEST + 1)]
    return tuple(dict.fromkeys([*(route.steps for route in likely), *longer]))
