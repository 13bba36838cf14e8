"""Walking the trails of the modern islands: hopping, unstable spaces and caves."""

from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from companion.games.island.board import Board

# Caves multiply the routes to a space. Beyond this many that pass different things, more add nothing to choose from.
_MOST_VARIANTS = 32


@dataclass(frozen=True)
class Route:
    """One way to walk from a space."""

    spaces: tuple[str, ...]  # the start, then each space entered
    hopped: tuple[str, ...] = ()  # occupied spaces passed
    steps: int = 0
    rolls: int = 0
    came_from: str | None = None
    ending: Literal["open", "stopped", "rolling"] = "open"  # rolling: in a cave, and the die is still to be rolled

    @property
    def end(self) -> str:
        return self.spaces[-1]

    def completes(self, move: int) -> bool:
        return self.ending == "stopped" or (self.ending == "open" and self.steps == move)


@dataclass(frozen=True)
class Trails(ABC):
    """A board as one figure finds it on one turn."""

    board: Board
    occupied: Collection[str]
    rolls_per_cave: int = 1

    def walks(self, starts: Iterable[str], move: int, roll_at_start: bool = True) -> list[Route]:
        """Every way to have walked up to `move` steps, shortest first."""
        found = type(self), id(self.board), frozenset(self.occupied), self.rolls_per_cave
        outset = _Outset(self, found, tuple(starts), roll_at_start)
        return [route for steps in range(move + 1) for route in _level(outset, steps)]

    def _exits(self, space: str) -> tuple[str, ...]:
        return self.board.neighbours[space]

    def _stops(self, space: str) -> bool:
        return self.board.spaces[space].unstable

    @abstractmethod
    def _in_cave(self, route: Route, rolls: int) -> Iterator[Route]:
        """What can come of standing in a cave, with so many rolls of the die to go."""

    def _step(self, route: Route) -> Iterator[Route]:
        ahead: list[tuple[str, str | None, tuple[str, ...]]] = [(route.end, route.came_from, ())]
        passed = {route.end}
        for here, behind, hopped in ahead:
            for space in self._exits(here):
                if space == behind or (hopped and space in passed):
                    continue
                if space in self.occupied:
                    passed.add(space)
                    ahead.append((space, here, (*hopped, space)))
                    continue
                entered = Route((*route.spaces, space), route.hopped + hopped, route.steps + 1, route.rolls, here)
                if self._stops(space):
                    yield replace(entered, ending="stopped")
                else:
                    yield from self._arrive(entered, True)

    def _arrive(self, route: Route, roll: bool) -> Iterator[Route]:
        if roll and route.end in self.board.caves:
            yield from self._in_cave(route, self.rolls_per_cave)
        else:
            yield route

    def _roll(self, route: Route, rolls: int) -> Iterator[Route]:
        for cave in self.board.caves:
            if cave not in self.occupied:
                spaces = route.spaces if cave == route.end else (*route.spaces, cave)
                out = Route(spaces, route.hopped, route.steps, route.rolls + 1)
                yield from self._in_cave(out, rolls - 1) if rolls > 1 else [out]

    def _distinct(self, routes: Iterable[Route]) -> Iterator[Route]:
        seen = set()
        variants: Counter[object] = Counter()
        dull = {name for name in self.board.spaces if not self._notable(name)}
        for route in routes:
            heading = (route.end, route.came_from, route.ending, route.rolls > 0)
            if variants[heading] >= _MOST_VARIANTS:
                continue
            key = (heading, tuple(name for name in route.spaces if name not in dull), frozenset(route.hopped))
            if key not in seen:
                seen.add(key)
                variants[heading] += 1
                yield route

    def _notable(self, name: str) -> bool:
        space = self.board.spaces.get(name)
        return space is None or bool(space.slab or space.snapshot or {"heart", "helipad"} & set(space.marks))


@dataclass(frozen=True)
class _Outset:
    """All that decides a walk. It keeps the board alive, so that the board's `id` stays its own."""

    trails: Trails = field(compare=False)
    found: Hashable
    starts: tuple[str, ...]
    roll: bool


@lru_cache(160)
def _level(outset: _Outset, steps: int) -> tuple[Route, ...]:
    """The routes of just so many steps. The referee asks for the same ones in every story that it weighs."""
    trails = outset.trails
    if not steps:
        return tuple(route for start in outset.starts for route in trails._arrive(Route((start,)), outset.roll))
    before = _level(outset, steps - 1)
    return tuple(trails._distinct(r for route in before if route.ending == "open" for r in trails._step(route)))


def steps_to_helipad(board: Board, start: str) -> int | None:
    """Along the trails, without caves. None if they do not lead there."""
    distance = {start: 0}
    queue = deque([start])
    while queue:
        space = queue.popleft()
        if space == board.helipad:
            return distance[space]
        for other in board.neighbours[space]:
            if other not in distance:
                distance[other] = distance[space] + 1
                queue.append(other)
    return None
