"""Decides which find is which figure, on what space, and whether that is beyond doubt."""

import itertools
import math
import statistics
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from vision.colours import colour_distance, distances
from vision.images import Image, Point
from vision.island.aligned_frame import AlignedFrame
from vision.island.finder import Find, Look, same_place
from vision.island.observation import Sighting
from vision.island.setup import IslandSetup

_TOO_ALIKE = 0.8  # as a colour distance
# Log odds.
_SEEN, _SURE, _CLEAR_LEAD, _HINT = 0.0, 2.3, 3.0, 1.0
_FALLEN, _STANDING = -1.5, 4.0  # a figure that fell with its head away from the camera looks much as if it stood


def alike(looks: Mapping[str, Look]) -> list[tuple[str, str]]:
    pairs = itertools.combinations(looks.items(), 2)
    return [(a, b) for (a, one), (b, other) in pairs if colour_distance(one.colour, other.colour) < _TOO_ALIKE]


def _twinned(find: Find, looks: Mapping[str, Look]) -> bool:
    """Whether another figure's colour suits the find about as well as its own."""
    off = distances(np.array([look.colour for look in looks.values()]), find.colour)
    return bool((off < 1.5 * off[list(looks).index(find.name)] + 0.15).sum() > 1)


def _point(array: Image) -> Point:
    return round(float(array[0]), 1), round(float(array[1]), 1)


class Spaces:
    def __init__(self, setup: IslandSetup) -> None:
        self._names = list(setup.spaces)
        self._points = np.array(list(setup.spaces.values())).reshape(-1, 2)
        steps = [math.dist(setup.spaces[a], setup.spaces[b]) for a, b in setup.links]
        self.step = (statistics.median(steps) if steps else 0) or math.dist(*setup.outline[:2]) / 18

    def __bool__(self) -> bool:
        return bool(self._names)

    def nearest(self, foot: Image) -> tuple[str, float, float]:
        """The nearest space, its distance, and how much further the next is, in steps."""
        steps = np.linalg.norm(self._points - foot, axis=1) / self.step
        best = int(steps.argmin())
        # Spaces closer together than a figure's base cannot be told apart, by players either.
        apart = np.linalg.norm(self._points - self._points[best], axis=1) > 0.5 * self.step
        return self._names[best], float(steps[best]), float(steps[apart].min(initial=9) - steps[best])


def _weighed(find: Find, foot: Image, looks: Mapping[str, Look], spaces: Spaces, hints: Collection[str]) -> Find:
    """Adds what the network cannot know: the other figures' colours, and that figures stand on spaces."""
    off = dict(zip(looks, distances(np.array([look.colour for look in looks.values()]), find.colour), strict=True))
    own = off.pop(find.name)
    presence = find.presence - 5 * max(0, math.log((own + 0.15) / (min(off.values(), default=own) + 0.15)))
    if not spaces:
        return replace(find, presence=presence)
    space, distance, _ = spaces.nearest(foot)
    hinted = _HINT if space in hints and distance < 0.5 else 0
    upright = float(np.interp(distance, (0.2, 0.7, 1, 2), (1, -2.5, -2.5, -4.5))) + hinted
    lying = float(np.interp(distance, (1, 2), (0, -2)))  # it may lie anywhere, but is usually near its trail
    presence += float(np.logaddexp(find.standing + upright, lying) - np.logaddexp(find.standing, 0))
    return replace(find, presence=presence, standing=find.standing + upright - lying)


def _sighting(find: Find, view: AlignedFrame, spaces: Spaces, sure: bool) -> Sighting:
    if find.standing < 0:
        return Sighting("fallen", sure, None, _point(find.middle), _point(view.placement.to_reference(find.middle)))
    foot, space = view.placement.to_reference(find.foot), None
    if spaces:
        nearest, distance, lead = spaces.nearest(foot)
        space = nearest if distance < 0.9 else None
        sure = sure and space is not None and view.placement.trusted(foot) and lead > max(0.12, 0.5 * distance)
    return Sighting("standing", sure, space, _point(find.middle), _point(foot))


def judge(
    finds: Sequence[Find],
    view: AlignedFrame,
    looks: Mapping[str, Look],
    spaces: Spaces,
    hints: Mapping[str, Collection[str]],
) -> dict[str, Sighting]:
    feet = view.placement.to_reference(np.array([find.foot for find in finds])) if finds else ()
    weighed = [_weighed(f, foot, looks, spaces, hints.get(f.name, ())) for f, foot in zip(finds, feet, strict=True)]
    ranked = sorted(weighed, key=lambda find: -find.presence)
    chosen: dict[str, Find] = {}

    def taken(find: Find) -> bool:
        return any(same_place(find, c) and colour_distance(find.colour, c.colour) < 0.4 for c in chosen.values())

    for find in ranked:
        if find.name not in chosen and find.presence > _SEEN and not taken(find):
            chosen[find.name] = find
    sightings = dict.fromkeys(looks, Sighting("absent"))
    for name, find in chosen.items():
        elsewhere = [f for f in ranked if f.name == name and not same_place(f, find, 1) and not taken(f)]
        claims = [
            f for f in ranked if f.name != name and same_place(f, find) and colour_distance(f.colour, find.colour) < 0.4
        ]
        claims = [f for f in claims if f.name not in chosen or chosen[f.name].presence < f.presence + _CLEAR_LEAD]
        lead = find.presence - max((f.presence for f in elsewhere + claims), default=-math.inf)
        sure = find.presence > _SURE and lead > _CLEAR_LEAD and not _FALLEN < find.standing < _STANDING
        sightings[name] = _sighting(find, view, spaces, sure and (find.taught or not _twinned(find, looks)))
    return sightings
