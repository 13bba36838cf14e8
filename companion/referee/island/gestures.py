"""What arms and marbles did between two looks: whose arm it was, where its fingers paused, and in which order."""

import cmath
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from vision.images import Point
from vision.island.observation import Reach, Timed
from vision.island.reaches import degrees_apart

TOUCH = 0.6  # steps from fingertips to something that they may be holding
_FIDDLING = 0.15  # steps; fingers that rest seem to move less
_SLOW = 9  # steps a second: counting a move out is slower than this, and crossing the board is faster
_SHARP = math.radians(70)
_DENSE_SECONDS = 0.25  # with longer gaps between frames, a touch can be missed
_LET_GO_SECONDS = 1.5  # an arm that holds still leaves no trace, and a marble is not known for one at once
_NEXT_MARBLE_SECONDS = 2.5
_SEAT_DEGREES = 30  # by which one player's arm comes from different sides


def nearest(points: Iterable[Timed], to: Point) -> float:
    return min((math.dist(point[1:], to) for point in points), default=math.inf)


@dataclass(frozen=True)
class Gestures:
    """The arms of one look. Without video it is empty, and says nothing either way."""

    reaches: Sequence[Reach] = ()
    rolls: Sequence[Timed] = ()
    step: float = 1
    seats: Mapping[str, float] = field(default_factory=dict)  # the side from which each figure is moved
    ends: Mapping[str, Point] = field(default_factory=dict)  # of the figures that have moved

    @property
    def dense(self) -> bool:
        """Whether the arms were followed so closely that what they were not seen to touch, they did not."""
        gaps = sorted(b[0] - a[0] for reach in self.reaches for a, b in pairwise(reach.path))
        return bool(gaps) and gaps[int(0.9 * len(gaps))] < _DENSE_SECONDS

    def pauses(self, reach: Reach) -> list[Timed]:
        """The points at which the fingers were slow, on the way there or away, or turned sharply."""
        slow = [math.dist(a[1:], b[1:]) <= _SLOW * self.step * (b[0] - a[0]) for a, b in pairwise(reach.path)]
        legs = [complex(b[1] - a[1], b[2] - a[2]) for a, b in pairwise(reach.path)]
        turned = [False, *(abs(cmath.phase(b * a.conjugate())) > _SHARP for a, b in pairwise(legs)), False]
        return [point for i, point in enumerate(reach.path) if turned[i] or any(slow[max(0, i - 1) : i + 1])]

    def touches(self, reach: Reach, at: Point) -> bool:
        return nearest(self.pauses(reach), at) < TOUCH * self.step

    def owner(self, reach: Reach, among: Iterable[str]) -> str | None:
        """Whose arm it is, by where it came from and which figure it put down. None if that does not tell."""

        def unlikely(colour: str) -> float:
            side = degrees_apart(reach.side, self.seats[colour]) / _SEAT_DEGREES if colour in self.seats else 1.2
            return side - (colour in self.ends and self.touches(reach, self.ends[colour]))

        first, *rest = sorted((unlikely(colour), colour) for colour in set(among))
        return first[1] if not rest or rest[0][0] - first[0] >= 0.7 else None

    def of(self, colour: str, among: Iterable[str]) -> list[Reach]:
        """The arms that are, or may be, this player's."""
        everyone = {colour, *among}
        return [reach for reach in self.reaches if self.owner(reach, everyone) in (colour, None)]

    def carrying(self, colour: str, among: Iterable[str], end: Point) -> list[Timed]:
        """Where the player's fingers paused, up to the moment of leaving the figure at `end`."""
        points = [point for reach in self.of(colour, among) for point in self.pauses(reach)]
        there = [point[0] for point in points if math.dist(point[1:], end) < TOUCH * self.step]
        return [point for point in points if point[0] <= max(there, default=math.inf)]

    def put_down_at(self, end: Point, within: float = TOUCH) -> float | None:
        """When fingers last paused within so many steps of there."""
        return max((p[0] for p in self._pauses_near(end, within)), default=None)

    def _pauses_near(self, at: Point, within: float) -> list[Timed]:
        return [p for reach in self.reaches for p in self.pauses(reach) if math.dist(p[1:], at) < within * self.step]

    def came_back_to(self, at: Point, within: float) -> float | None:
        """When fingers left there, if they returned after time enough for a throw."""
        times = sorted(p[0] for p in self._pauses_near(at, within))
        return next((left for left, back in pairwise(times) if back - left > _NEXT_MARBLE_SECONDS), None)

    def worked_at(self, at: Point, within: float, after: float) -> bool:
        """Whether fingers moved about slowly there, as they do to stand a figure up, and did not just touch or rest."""
        near = [p[1:] for p in self._pauses_near(at, within) if p[0] > after]
        return len(near) > 2 and any(math.dist(near[0], other) > _FIDDLING * self.step for other in near)

    def carried_at(self, start: Point | None, end: Point) -> float | None:
        """When a figure was brought from `start` to `end`. An arm that only passes there does not count."""
        own = [reach for reach in self.reaches if start and self.touches(reach, start) and self.touches(reach, end)]
        own.sort(key=lambda reach: math.dist(self.pauses(reach)[-1][1:], end))
        return replace(self, reaches=own[:1] or self.reaches).put_down_at(end)

    def stopover(self, start: Point, end: Point) -> Timed | None:
        """Where one visit of an arm left a figure, and a later one took it on to `end`."""
        for index, first in enumerate(self.reaches):
            if self.touches(first, start):
                left = self.pauses(first)[-1]
                onward = (r for r in self.reaches[index + 1 :] if self.touches(r, end) and self.touches(r, left[1:]))
                elsewhere = min(math.dist(left[1:], each) for each in (start, end)) > TOUCH * self.step
                if elsewhere and any(onward):
                    return left
        return None

    def throws(self) -> list["Gestures"]:
        """The same arms with each marble by itself. Two turns that run together may have one each."""
        marbles: list[list[Timed]] = [[]]
        for before, point in zip([*self.rolls[:1], *self.rolls], self.rolls, strict=False):
            marbles += [[]] * (point[0] - before[0] > _NEXT_MARBLE_SECONDS)
            marbles[-1] = [*marbles[-1], point]
        return [replace(self, rolls=rolls) for rolls in marbles]

    def at(self, victim: Point | None) -> "Gestures":
        """With only the marble that came nearest, or the last."""
        return min(reversed(self.throws()), key=lambda each: nearest(each.rolls, victim) if victim else 0)

    def wandered(self, start: Point, end: Point) -> bool:
        """Whether fingers took a figure up at `start`, and were slow far from the straight way before `end`."""
        for reach in self.reaches:
            points = self.pauses(reach)
            took = next((p[0] for p in points if math.dist(p[1:], start) < TOUCH * self.step), math.inf)
            left = max((p[0] for p in points if math.dist(p[1:], end) < TOUCH * self.step), default=-math.inf)
            ways = (math.dist(start, p[1:]) + math.dist(p[1:], end) for p in points if took < p[0] < left)
            if sum(way > math.dist(start, end) + 2 * self.step for way in ways) > 2:
                return True
        return False

    def threw(self, among: Iterable[str]) -> str | None:
        """Whose arm was over the board when the first marble set off."""
        start = self.rolls[0][0] if self.rolls else -math.inf
        there = [r for r in self.reaches if r.path and r.path[0][0] < start < r.path[-1][0] + _LET_GO_SECONDS]
        return replace(self, ends={}).owner(there[-1], among) if there else None

    def until(self, at: float) -> "Gestures":
        reaches = (replace(reach, path=tuple(p for p in reach.path if p[0] <= at)) for reach in self.reaches)
        return replace(self, reaches=[r for r in reaches if r.path], rolls=[p for p in self.rolls if p[0] <= at])

    def new_seats(self) -> dict[str, float]:
        """Only a figure that moved alone shows whose arm it was, and only if one arm touched it."""
        if len(self.ends) != 1:
            return {}
        [(colour, end)] = self.ends.items()
        sides = [reach.side for reach in self.reaches if self.touches(reach, end)]
        return {colour: sides[0]} if sides and all(degrees_apart(sides[0], s) < _SEAT_DEGREES for s in sides) else {}
