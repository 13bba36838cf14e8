"""Walking the island: caves are compulsory, and the Hello-copter is one step beyond the helipad."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.modern.trails import Route, Trails

COPTER = "hello-copter"  # stands where a space's name would, at either end of a route


class CurseTrails(Trails):
    """The trails as this game walks them."""

    def _exits(self, space: str) -> tuple[str, ...]:
        helipad = self.board.helipad
        if space == COPTER:
            return (helipad,) if helipad else ()
        return super()._exits(space) + ((COPTER,) if space == helipad else ())

    def _stops(self, space: str) -> bool:
        return space == COPTER or super()._stops(space)

    def _in_cave(self, route: Route, rolls: int) -> Iterator[Route]:
        yield replace(route, ending="rolling")
        numbers = {cave: self.board.spaces[cave].cave for cave in self.board.caves}
        if set(numbers.values()) - {number for cave, number in numbers.items() if cave not in self.occupied}:
            yield replace(route, ending="stopped")
        yield from self._roll(route, rolls)
