"""Random trails that wind, branch, join and run side by side."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from vision.images import Image

Chance = np.random.Generator


def heading(angle: float | Image) -> Image:
    return np.array([np.cos(angle), np.sin(angle)])


@dataclass
class Layout:
    """Spaces, and trails as lists of their numbers. A trail may begin or end on a space of an earlier one."""

    step: float
    spaces: list[Image] = field(default_factory=list)
    trails: list[list[int]] = field(default_factory=list)

    @property
    def links(self) -> list[tuple[int, int]]:
        return [link for trail in self.trails for link in pairwise(trail)]

    def nearest(self, at: Image, but: list[int]) -> tuple[int, float]:
        if not self.spaces:
            return -1, np.inf
        distances = np.hypot(*(np.array(self.spaces) - at).T)
        distances[but] = np.inf
        return int(distances.argmin()), float(distances.min())

    def add(self, at: Image) -> int:
        self.spaces.append(at)
        return len(self.spaces) - 1


def lay_out(rng: Chance, side: int, step: float, width: float) -> Layout:
    """`width` is the trail's, in steps."""
    layout = Layout(step)
    uneven, bend = rng.uniform(0.03, 0.24), rng.uniform(0.05, 0.3)
    wanted = rng.uniform(0.14, 0.42) * (side / step) ** 2 * (rng.random() > 0.04)
    for _ in range(2 * int(wanted)):
        if len(layout.spaces) >= wanted:
            break
        kind = rng.random() if layout.trails else 1
        trail = layout.trails[rng.integers(len(layout.trails))] if layout.trails else []
        if kind < 0.45 and len(trail) > 2:
            index = rng.integers(1, len(trail) - 1)
            dx, dy = layout.spaces[trail[index + 1]] - layout.spaces[trail[index - 1]]
            angle = np.arctan2(dy, dx) + rng.choice((-1, 1)) * rng.uniform(0.8, 2.3)
            _walk(rng, layout, side, [trail[index]], angle, uneven, bend)
        elif kind < 0.62 and len(trail) > 5:
            _run_beside(rng, layout, trail, width)
        else:
            start = rng.uniform(0, side, 2)
            if rng.random() < 0.8:
                start[rng.integers(2)] = rng.choice((0, side))
            if layout.nearest(start, [])[1] > 1.8 * step:
                dx, dy = side / 2 - start
                _walk(rng, layout, side, [layout.add(start)], np.arctan2(dy, dx) + rng.normal(0, 0.5), uneven, bend)
    for _ in range(rng.integers(0, 10) if layout.trails else 0):
        _cut_across(rng, layout)
    return layout


def _cut_across(rng: Chance, layout: Layout) -> None:
    """A short way from one trail to another, or a spur. Its few spaces may be far apart."""
    trail = layout.trails[rng.integers(len(layout.trails))]
    if len(trail) < 3:
        return
    index = rng.integers(1, len(trail) - 1)
    start, (dx, dy) = layout.spaces[trail[index]], layout.spaces[trail[index + 1]] - layout.spaces[trail[index - 1]]
    way = heading(np.arctan2(dy, dx) + rng.choice((-1, 1)) * rng.normal(np.pi / 2, 0.25))
    count, step = rng.choice((1, 1, 1, 2, 2, 3)), layout.step * rng.uniform(0.8, 1.65)
    other, miss = layout.nearest(start + way * step * (count + 1), [trail[index]])
    joins = miss < 0.8 * layout.step
    if not joins and rng.random() < 0.7:
        return
    end = layout.spaces[other] if joins else start + way * step * (count + 1)
    points = np.linspace(start, end, count + 2)[1:-1] + rng.normal(0, 0.05 * step, (count, 2))
    if all(layout.nearest(at, [])[1] > 0.75 * min(step, 1.2 * layout.step) for at in points):
        layout.trails.append([trail[index], *map(layout.add, points), *[other] * joins])


def _walk(rng: Chance, layout: Layout, side: int, trail: list[int], angle: float, uneven: float, bend: float) -> None:
    curve, drift = 0.0, rng.normal(0, 1.5 * uneven)
    for _ in range(rng.integers(4, 50)):
        drift = 0.8 * drift + rng.normal(0, 0.6 * uneven)
        step = layout.step * np.exp(np.clip(drift + rng.normal(0, 0.6 * uneven), -0.45, 0.55))
        at = layout.spaces[trail[-1]] + step * heading(angle)
        other, distance = layout.nearest(at, trail[-2:])
        if len(trail) == 1 and distance < 0.8 * layout.step:
            break
        if len(trail) > 1 and distance < 1.3 * layout.step:
            if distance > 0.7 * layout.step and other not in trail[-6:]:
                trail += [layout.add(at), other]
            elif other not in trail[-6:] and np.hypot(*(layout.spaces[other] - layout.spaces[trail[-1]])) < 1.5 * step:
                trail.append(other)
            break
        trail.append(layout.add(at))
        if not (-step < at.min() and at.max() < side + step):
            break
        curve = 0.7 * curve + rng.normal(0, 0.7 * bend)
        angle += curve + (rng.random() < 0.05) * rng.normal(0, 0.7)
    if len(trail) > 1:
        layout.trails.append(trail)
    elif not any(trail[0] in other for other in layout.trails):
        layout.spaces.pop()


def _run_beside(rng: Chance, layout: Layout, trail: list[int], width: float) -> None:
    line = np.array([layout.spaces[space] for space in trail])
    ahead = np.gradient(line, axis=0)
    apart = layout.step * (width + rng.uniform(0.25, 1.3))
    line = line + rng.choice((-1, 1)) * apart * ahead[:, ::-1] * (1, -1) / np.hypot(*ahead.T)[:, None]
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])
    stops = np.cumsum(layout.step * rng.uniform(0.85, 1.15, len(line)))
    points: list[Image] = []
    for stop in stops[stops < along[-1]]:
        at = np.array([np.interp(stop, along, axis) for axis in line.T])
        if layout.nearest(at, [])[1] > 0.9 * apart and all(np.hypot(*(at - p)) > 0.7 * layout.step for p in points):
            points.append(at)
        elif points:
            break
    if len(points) > 3:
        layout.trails.append([layout.add(at) for at in points])
