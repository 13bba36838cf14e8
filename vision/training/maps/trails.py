"""Paints trails as flagstones or as stepping stones, in a random style."""

import cv2
import numpy as np

from vision.images import Image
from vision.training.maps.ground import (
    Colour,
    any_colour,
    blob,
    fill,
    shade,
    stroke,
)
from vision.training.maps.layout import Chance, Layout, heading


def _unit(vector: Image) -> Image:
    return np.asarray(vector / (np.hypot(*vector) + 1e-9))


def _rounded(corners: Image, cut: float) -> Image:
    following = np.roll(corners, -1, axis=0)
    return np.stack([corners + cut * (following - corners), following + cut * (corners - following)], 1).reshape(-1, 2)


def _paving(rng: Chance, line: Image, width: float, gap: float, rough: float) -> list[Image]:
    """A flagstone for each point of a line, which reaches halfway to the next."""
    line = np.vstack([2 * line[0] - line[1], line, 2 * line[-1] - line[-2]])
    joints, ahead = (line[1:] + line[:-1]) / 2, np.diff(line, axis=0)
    angles = np.arctan2(ahead[:, 1], ahead[:, 0]) + np.pi / 2 + rng.normal(0, 2 * rough, len(ahead))
    across = heading(angles).T * width / 2 * np.exp(rng.normal(0, rough, (len(ahead), 1)))
    stones = []
    for index, at in enumerate(line[1:-1]):
        back, on = (joint + _unit(at - joint) * gap / 2 for joint in joints[index : index + 2])
        one, other = across[index : index + 2]
        middle = _unit(one + other) * width / 2
        stones.append(np.array([back + one, at + middle, on + other, on - other, at - middle, back - one]))
    return stones


def _emblem(rng: Chance, picture: Image, at: Image, radius: float, colour: Colour) -> None:
    kind = rng.random()
    if kind < 0.4:
        corner = np.rint(at + np.array([-0.45, 0.5]) * radius).astype(int).tolist()
        cv2.putText(picture, rng.choice(list("123456H?")), corner, cv2.FONT_HERSHEY_DUPLEX, radius / 22, colour, 2)
    elif kind < 0.8:
        angle = rng.uniform(0, 7)
        for along in (-0.5, -0.17, 0.17, 0.5):
            middle = at + radius * (along * heading(angle) + 0.45 * heading(angle + np.pi / 2))
            fill(picture, blob(rng, middle, (radius / 4,) * 2, angle + 0.5, 3), colour)
    else:
        stroke(picture, blob(rng, at, (radius * rng.uniform(0.2, 1),) * 2, 0, rng.integers(3, 12)), colour, 3, True)


def paint_trails(rng: Chance, picture: Image, layout: Layout, colour: Colour, paved: bool, width: float) -> None:
    step, spaces = layout.step, np.array(layout.spaces)
    width *= step
    path = any_colour(rng) if rng.random() < 0.4 else shade(rng, colour, rng.uniform(0.3, 0.75), 14)
    rim = shade(rng, colour, rng.uniform(0.15, 0.6) if rng.random() < 0.85 else 1.6, 5)
    rim_width = rng.uniform(1, 3.4) * (rng.random() < (0.9 if paved else 0.4))
    other = shade(rng, colour, rng.uniform(0.35, 0.75), 5) if rng.random() < 0.8 else any_colour(rng)
    others, odd, motley = rng.uniform(-0.1, 0.4), rng.uniform(-0.05, 0.1), rng.random() < 0.07
    vary, rough, cut, marked = (
        rng.uniform(0.02, 0.16),
        rng.uniform(0, 0.13),
        rng.uniform(0, 0.3),
        rng.uniform(-0.1, 0.4),
    )
    planked = rng.uniform(-0.04, 0.06)
    gap = step * rng.uniform(0.03, 0.25) if rng.random() < 0.35 or not rim_width else 0
    corners, stretch = rng.choice((4, 5, 6, 7, 8, 10, 16, 16)), rng.uniform(0.9, 1.15)
    banks = [(any_colour(rng), width * rng.uniform(1.2, 2.4)) for _ in range(rng.integers(0, 3) * (rng.random() < 0.5))]
    banks.sort(key=lambda bank: -bank[1])
    if rng.random() < (0.4 if paved else 0.8):
        banks.append((path, width * (rng.uniform(0.9, 1.3) if paved else rng.uniform(0.15, 1.2))))
    for paint, wide in banks:
        for trail in layout.trails:
            if wide < 1.3 * width or rng.random() < 0.6:
                stroke(picture, spaces[trail] + rng.normal(0, max(0, wide - 1.3 * width) / 4, 2), paint, wide)
    if paved and rng.random() < 0.4:
        cv2.GaussianBlur(picture, (0, 0), rng.uniform(1, 3), picture)
    shapes: dict[int, Image] = {}
    for trail in layout.trails:
        line = spaces[trail]
        loose = paved and rng.random() < 0.15
        stones = _paving(rng, line, width * rng.uniform(0.65, 1.2), step * 0.4 if loose else gap, rough)
        for space, stone, (dx, dy) in zip(trail, stones, np.gradient(line, axis=0), strict=True):
            radii = np.array([stretch, 1 / stretch]) * width / 2 * rng.uniform(0.92, 1.08) * (1 + 1 / corners**2 * 3)
            disc = blob(rng, spaces[space], radii, np.arctan2(dy, dx), corners, rough / 2)
            shapes.setdefault(space, _rounded(stone, cut) if paved else disc)
    for space, shape in reversed(shapes.items()):
        paint = any_colour(rng, 1.5) if motley or rng.random() < odd else other if rng.random() < others else colour
        paint = shade(rng, paint, np.exp(rng.normal(0, vary)), 3)
        fill(picture, shape, paint)
        if rng.random() < 0.3:
            patch = spaces[space] + (shape - spaces[space]) * rng.uniform(0.4, 0.8) + rng.normal(0, width / 14, 2)
            fill(picture, patch, shade(rng, paint, rng.uniform(0.88, 1.14)))
        if rng.random() < planked:
            angle = rng.uniform(0, 7)
            fill(picture, blob(rng, spaces[space], (0.65 * width,) * 2, angle, 4), wood := any_colour(rng))
            for along in np.linspace(-0.33, 0.33, rng.integers(3, 6)):
                plank = np.outer((-0.45, 0.45), heading(angle)) + along * heading(angle + np.pi / 2)
                stroke(picture, spaces[space] + width * plank, shade(rng, wood, 0.5), 2)
            continue
        if rng.random() < marked:
            _emblem(rng, picture, spaces[space], 0.45 * width, shade(rng, any_colour(rng, 3), 0.7))
        if rim_width:
            stroke(
                picture,
                shape,
                shade(rng, np.array(rim) + rng.uniform(0, 0.5) * np.subtract(paint, rim)),
                rim_width,
                True,
            )
