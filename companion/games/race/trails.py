"""Walking the island: caves are a choice, and the race ends on the helipad."""

from collections.abc import Iterator

from companion.games.modern.trails import Route, Trails


class RaceTrails(Trails):
    """The trails as this game walks them."""

    def _in_cave(self, route: Route, rolls: int) -> Iterator[Route]:
        yield route
        yield from self._roll(route, rolls)


class HomewardTrails(RaceTrails):
    """The trails during the race, when the helipad stops a move."""

    def _stops(self, space: str) -> bool:
        return space == self.board.helipad or super()._stops(space)
