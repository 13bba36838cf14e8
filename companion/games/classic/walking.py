"""Walking the trails of the 1986 island: an occupied space is a step, and landing on one pushes you on."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from companion.games.classic.state import DEAD_END
from companion.games.island.board import Board


@dataclass(frozen=True)
class Route:
    """One way to walk from a space."""

    spaces: tuple[str, ...]  # the start, then each space entered
    steps: int = 0
    stopped: bool = False  # a special space ends it, whatever is left of the roll
    warped: bool = False  # its last space was reached by a cave roll

    @property
    def end(self) -> str:
        return self.spaces[-1]

    @property
    def entrance(self) -> str:
        """Where the walk ended, before any cave roll."""
        return self.spaces[-1 - self.warped]

    def fits(self, count: int) -> bool:
        return self.steps == count or (self.stopped and self.steps < count)


@dataclass(frozen=True)
class Trails:
    """A board as one figure finds it on one turn."""

    board: Board
    occupied: Collection[str]
    jewel: str | None = None  # the summit, while the jewel is there
    notable: Collection[str] = ()  # two routes to a space differ only if they pass different ones of these

    def walks(self, start: str, most: int) -> list[Route]:
        """Every way to end a walk of up to `most` steps, shortest first."""
        found: list[Route] = []
        level = [] if self.board.spaces[start].cave == DEAD_END else [Route((start,))]
        for steps in range(1, most + 1):
            onward: dict[object, Route] = {}
            for route in level:
                for space in self._exits(route.spaces):
                    spaces = (*route.spaces, space)
                    key = (route.end, space, tuple(each for each in spaces if each in self.notable))
                    onward.setdefault(key, Route(spaces, steps, self._stops(space)))
            level = [route for route in onward.values() if not route.stopped]
            for route in onward.values():
                found += [route] if route.stopped or route.end not in self.occupied else self._pushed(route)
        return found

    def warps(self, route: Route) -> list[Route]:
        """Where the die can send a figure whose route has ended in a cave."""
        free = [cave for cave in self.board.caves if cave not in self.occupied and cave != route.end]
        return [Route((*route.spaces, cave), route.steps, stopped=True, warped=True) for cave in free]

    def backwards(self, start: str, came: Sequence[str], count: int) -> list[Route]:
        """Along `came` while that lasts, then any way on. Where the trail gives out, it goes as far as it can."""
        found, routes = [], [Route((start,))]
        for route in routes:
            exits = [space for space in self._exits(route.spaces) if self._can_go_back_to(space)]
            if len(route.spaces) <= len(came):
                exits = [space for space in exits if space == came[-len(route.spaces)]]
            free = route.end not in self.occupied or route.stopped
            if free and (route.stopped or route.steps >= count):
                found.append(route)
            elif not exits:
                last = max(i for i, space in enumerate(route.spaces) if not i or space not in self.occupied)
                found.append(Route(route.spaces[: last + 1], last))
            else:
                routes += [Route((*route.spaces, space), route.steps + 1, self._stops(space)) for space in exits]
        return list({route.end: route for route in reversed(found)}.values())[::-1]

    def _exits(self, spaces: tuple[str, ...]) -> Iterator[str]:
        for name in self.board.neighbours[spaces[-1]]:
            space = self.board.spaces[name]
            shut = space.cave and (space.cave == DEAD_END or name in self.occupied)
            if not (name in spaces or shut or "pit" in space.marks or "water" in space.marks):
                yield name

    def _stops(self, name: str) -> bool:
        space = self.board.spaces[name]
        if space.cave or name == self.jewel or "start" in space.marks or "dock" in space.marks:
            return True
        return "bridge" in space.marks and name not in self.occupied

    def _can_go_back_to(self, name: str) -> bool:
        space = self.board.spaces[name]
        return not (space.cave or name == self.jewel or "dock" in space.marks)

    def _pushed(self, route: Route) -> Iterator[Route]:
        """Stepping into a cave takes a move, and none is left."""
        for space in self._exits(route.spaces):
            onward = replace(route, spaces=(*route.spaces, space))
            if space in self.occupied and not self._stops(space):
                yield from self._pushed(onward)
            elif not self.board.spaces[space].cave:
                yield onward
