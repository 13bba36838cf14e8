"""Makes the stock of shots from which training patches are put together."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from vision.images import Image
from vision.training import pieces, shots
from vision.training.shapes import about, moved, turned
from vision.training.shots import Shot

_STANDING, _FALLEN = 4, 3  # shots of each figure


@dataclass(frozen=True)
class Figure:
    """Shots of one shape."""

    kind: str  # its maker in `pieces`
    standing: list[Shot]
    fallen: list[Shot]


def _shoot(cloud: Image, angle: float, rng: Generator) -> Shot:
    return shots.draw(shots.stage(cloud, float(np.clip(abs(angle), 0, 1.05)), rng), rng)


def _toppled(cloud: Image, flat: bool, rng: Generator) -> Image:
    """With its head away from the camera it looks most like standing, so that heading is the commonest."""
    heading = np.pi + rng.normal(0, 0.35) if rng.random() < 0.25 else rng.uniform(0, 2 * np.pi)
    slope = rng.normal(0, 0.08) if flat else np.clip(rng.normal(0.08, 0.2), -0.5, 0.5)
    roll = 0 if flat else rng.uniform(0, 2 * np.pi)
    lying = turned(cloud, about("z", heading) @ about("x", np.pi / 2 + slope) @ about("z", roll))
    return moved(lying, (0, 0, -lying[:, 2].min()))


def figure(rng: Generator, shares: Mapping[pieces.Maker, float]) -> Figure:
    """One camera sees a figure at angles that differ only by where it stands on the board."""
    make = list(shares)[rng.choice(len(shares), p=list(shares.values()))]
    cloud, angle = make(rng), rng.uniform(0.05, rng.choice([0.4, 0.7, 0.95]))
    standing = [
        turned(cloud, about("x", rng.normal(0, 0.04)) @ about("z", rng.uniform(0, 2 * np.pi))) for _ in range(_STANDING)
    ]
    flat = make in (pieces.meeple, pieces.standee)
    fallen = [] if make is pieces.counter else [_toppled(cloud, flat, rng) for _ in range(_FALLEN)]
    up, down = ([_shoot(c, angle + rng.normal(0, 0.17), rng) for c in clouds] for clouds in (standing, fallen))
    return Figure(make.__name__, up, down)


def props(rng: Generator) -> dict[str, Shot]:
    """One of each thing that is no figure, by the name of its maker."""
    return {
        make.__name__: _shoot(turned(make(rng), about("z", rng.uniform(0, 2 * np.pi))), rng.uniform(0, 0.8), rng)
        for make in pieces.PROPS
    }
