"""Decides which find is which figure, on what space, and whether that is beyond doubt."""

import itertools
import math
import statistics
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.colours import colour_distance
from vision.images import Image, Point
from vision.island import doubts
from vision.island.aligned_frame import AlignedFrame
from vision.island.finder import Find, same_place
from vision.island.limits import LIMITS
from vision.island.looks import Look, margins
from vision.island.observation import Sighting
from vision.island.setup import IslandSetup


def alike(looks: Mapping[str, Look]) -> list[tuple[str, str]]:
    pairs = itertools.combinations(looks.items(), 2)
    return [(a, b) for (a, one), (b, other) in pairs if one.distance(other) < LIMITS.too_alike]


def nearest_rival(find: Find, looks: Mapping[str, Look]) -> tuple[float, str]:
    """By how much, as a log ratio, a find's colours suit its own figure better than the next, and which that is."""
    others = [name for name in looks if name != find.name]
    leads = margins([looks[name] for name in (find.name, *others)], find.colour, find.codes)
    return min(zip(leads, others, strict=True), default=(math.inf, ""))


def _point(array: Image) -> Point:
    return round(float(array[0]), 1), round(float(array[1]), 1)


class Spaces:
    """The map's spaces, as points of the empty photo."""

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
    """Adds what the network cannot know: the other figures' colours, the board's art, and the spaces."""
    presence = find.presence + 6 * min(0, nearest_rival(find, looks)[0])
    presence -= 20 * max(0, find.printed - LIMITS.printed)
    if not spaces:
        return replace(find, presence=presence)
    space, distance, _ = spaces.nearest(foot)
    hinted = LIMITS.hint if space in hints and distance < 0.5 else 0
    upright = float(np.interp(distance, (0.2, 0.7, 1, 2), (1, -2.5, -2.5, -4.5))) + hinted
    lying = float(np.interp(distance, (1, 2), (0, -1)))  # it may lie anywhere, but is usually near its trail
    presence += float(np.logaddexp(find.standing + upright, lying) - np.logaddexp(find.standing, 0))
    return replace(find, presence=presence, standing=find.standing + upright - lying)


def _sighting(find: Find, view: AlignedFrame, spaces: Spaces, why: str | None) -> Sighting:
    if find.standing < 0:
        on_board = view.placement.to_reference(find.middle)
        return Sighting("fallen", why is None, None, _point(find.middle), _point(on_board), why)
    foot, space = view.placement.to_reference(find.foot), None
    if spaces:
        nearest, distance, lead = spaces.nearest(foot)
        space = nearest if distance < LIMITS.on_space else None
        reasons = {
            doubts.OFF_TRAIL: space is None,
            doubts.UNPLACED: not view.placement.trusted(foot),
            doubts.BETWEEN: lead <= max(LIMITS.next_space, 0.5 * distance),
        }
        why = why or next((doubts.worded(reason, find.name) for reason, holds in reasons.items() if holds), None)
    return Sighting("standing", why is None, space, _point(find.middle), _point(foot), why)


def _same_thing(one: Find, other: Find) -> bool:
    return same_place(one, other, 0.25) or (same_place(one, other) and colour_distance(one.colour, other.colour) < 0.4)


def _doubt(find: Find, ranked: Sequence[Find], chosen: Mapping[str, Find], looks: Mapping[str, Look]) -> str | None:
    """Why this may not be the figure, or not in that pose."""
    bar = looks[find.name].sure
    if find.standing < 0:
        bar = max(bar, LIMITS.sure_fall) if find.standing > LIMITS.plain_fall else bar - LIMITS.plain_fall_credit
    if find.presence <= bar:
        return doubts.worded(doubts.FAINT, find.name)
    for rival in ranked:
        if rival.presence < find.presence - LIMITS.lead:
            break
        if rival.name == find.name:
            if not same_place(rival, find, 1) and not any(_same_thing(rival, other) for other in chosen.values()):
                return doubts.worded(doubts.TWO_PLACES, find.name)
        elif _same_thing(rival, find) and (
            rival.name not in chosen or chosen[rival.name].presence < rival.presence + LIMITS.lead
        ):
            return doubts.worded(doubts.TWINS, find.name, rival.name)
    margin, twin = nearest_rival(find, looks)
    if margin < math.log(LIMITS.twin) and not find.taught:
        return doubts.worded(doubts.TWINS, find.name, twin)
    # One end of a half-hidden fallen figure can pass for a small standing one.
    lying = [f for f in ranked if f.name == find.name and f.standing < LIMITS.fallen and same_place(f, find, 2.2)]
    part = find.standing > 0 and any(f.presence > find.presence - 2 * LIMITS.lead for f in lying)
    return doubts.worded(doubts.POSE, find.name) if part or LIMITS.fallen < find.standing < LIMITS.standing else None


@dataclass(frozen=True)
class Verdict:
    """What the reader made of a frame's candidates."""

    sightings: dict[str, Sighting]
    chosen: dict[str, Find]
    candidates: list[Find]  # with their final scores, best first


def decide(
    finds: Sequence[Find],
    view: AlignedFrame,
    looks: Mapping[str, Look],
    spaces: Spaces,
    hints: Mapping[str, Collection[str]],
) -> Verdict:
    feet = view.placement.to_reference(np.array([find.foot for find in finds])) if finds else ()
    weighed = [_weighed(f, foot, looks, spaces, hints.get(f.name, ())) for f, foot in zip(finds, feet, strict=True)]
    ranked = sorted(weighed, key=lambda find: -find.presence)
    chosen: dict[str, Find] = {}
    for find in ranked:
        if find.presence > LIMITS.seen and not any(_same_thing(find, other) for other in chosen.values()):
            chosen.setdefault(find.name, find)
    sightings = {name: Sighting("absent", why=doubts.worded(doubts.UNSEEN, name)) for name in looks}
    for name, find in chosen.items():
        sightings[name] = _sighting(find, view, spaces, _doubt(find, ranked, chosen, looks))
    return Verdict(sightings, chosen, ranked)


def judge(
    finds: Sequence[Find],
    view: AlignedFrame,
    looks: Mapping[str, Look],
    spaces: Spaces,
    hints: Mapping[str, Collection[str]],
) -> dict[str, Sighting]:
    return decide(finds, view, looks, spaces, hints).sightings
