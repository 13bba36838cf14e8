"""The pieces that people play with, and what else lies on their tables, as random clouds of points."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from vision.images import Image
from vision.training import shapes
from vision.training.shapes import BASE, GAP, GEAR, HEAD, LEGS, ball, box, lathe, limb, moved, part


def _stretched(cloud: Image, by: shapes.Vector) -> Image:
    out, factors = cloud.copy(), np.array(by, "f4")
    out[:, :3] *= factors
    out[:, 3:6] /= factors
    out[:, 3:6] /= np.linalg.norm(out[:, 3:6], axis=1, keepdims=True) + 1e-9
    return out


def _extruded(outline: Image, depth: float, rounding: int) -> Image:
    """A shape sawn from a plank. Every corner (x, z) of the outline must be in sight of its centre."""
    closed = np.vstack([outline, outline[:1]])
    lengths = np.r_[0, np.cumsum(np.linalg.norm(np.diff(closed, axis=0), axis=1))]
    steps = np.arange(0, lengths[-1], GAP * 0.9)
    edge = np.stack([np.interp(steps, lengths, column) for column in closed.T], 1)
    edge = np.mean([np.roll(edge, shift, 0) for shift in range(-rounding, rounding + 1)], 0)
    tangent = np.roll(edge, -1, 0) - np.roll(edge, 1, 0)
    tangent /= np.linalg.norm(tangent, axis=1, keepdims=True) + 1e-9
    (x, z), (dx, dz) = np.vstack([edge, edge[:1]]).T, np.vstack([tangent, tangent[:1]]).T
    across = np.linspace(-depth / 2, depth / 2, int(depth / GAP) + 2)[:, None]
    inward, middle = np.linspace(0.01, 1, 48)[:, None], outline[:, 1].mean()
    grids = [np.broadcast_arrays(x, across, z, dz, 0.0, -dx)]
    for side in (-1.0, 1.0):
        grids.append(np.broadcast_arrays(x * inward, side * depth / 2, middle + (z - middle) * inward, 0.0, side, 0.0))
    return np.concatenate([shapes.sheet(np.stack(grid, -1)) for grid in grids])


def meeple(rng: Generator) -> Image:
    """A flat wooden person, or an animal or a house cut in the same way."""
    u = rng.uniform
    if rng.random() < 0.82:
        arm, head = u(0.38, 0.52), u(0.15, 0.21)
        half = [(0, u(0.08, 0.25)), (0.13, 0), (u(0.4, 0.5), 0), (0.44, 0.12), (u(0.22, 0.3), 0.48), (arm, 0.5)]
        half += [(arm, u(0.6, 0.68)), (head * 0.9, 0.75), (head, 0.88), (head * 0.6, 1)]
        outline = np.array(half + [(-x, z) for x, z in half[:0:-1]]) * (u(1.05, 1.4), u(1.15, 1.7))
        depth = u(0.5, 0.9)
    else:
        angles = np.linspace(-0.7, np.pi + 0.7, int(rng.integers(4, 11)))
        radii = u(0.4, 0.8, len(angles))
        top = np.stack([radii * np.cos(angles), 0.6 + radii * np.sin(angles)], 1)
        outline = np.vstack([[(-0.5, 0), (0.5, 0)], top]) * (1.1, 1.2)
        depth = u(0.4, 0.65)
    cloud = _extruded(outline, depth, int(rng.integers(1, 5)))
    cloud[cloud[:, 2] > 0.75 * cloud[:, 2].max(), 6] = HEAD
    return cloud


def cone(rng: Generator) -> Image:
    """The Ludo and Halma pawn, from tall to squat, with a straight, hollow or swelling side."""
    u = rng.uniform
    tall, head, rim, bend = u(1.15, 2.6), u(0.2, 0.42), u(0.03, 0.2), np.exp(u(-0.5, 1.1))
    waist, neck = head * u(0.4, 0.85), max(rim + 0.2, tall - 1.75 * head)
    side = [(waist + (0.5 - waist) * (1 - t) ** bend, rim + (neck - rim) * t) for t in np.linspace(0, 1, 7)]
    body = lathe([(0, 0), (0.5, 0), *side, (0, neck)])
    body[body[:, 2] < rim + 0.1, 6] = BASE
    top = ball((0, 0, 0), head, 12)
    return np.concatenate([body, part(HEAD, moved(_stretched(top, (1, 1, u(0.7, 1.1))), (0, 0, neck + 0.65 * head)))])


def turned_piece(rng: Generator) -> Image:
    """A chessman, a peg or a skittle."""
    u = rng.uniform
    if rng.random() < 0.65:
        cloud = _stretched(shapes.pawn(rng), (1, 1, u(0.85, 1.35)))
    else:
        tall, count = u(1.2, 2.5), int(rng.integers(2, 7))
        rings = [(u(0.2, 0.5), z) for z in np.linspace(0.2, tall, count + 1)[1:]]
        cloud = lathe([(0, 0), (0.5, 0), (0.5, 0.2), *rings, (0, tall + u(-0.1, 0.25))])
    cloud[cloud[:, 2] < 0.25, 6], cloud[cloud[:, 2] > 0.75 * cloud[:, 2].max(), 6] = BASE, HEAD
    return cloud


def explorer(rng: Generator) -> Image:
    cloud = shapes.explorer(rng)
    height = cloud[:, 2] / cloud[:, 2].max()
    cloud[:, 6] = np.select(
        [cloud[:, 2] < 0.19, height < 0.42, height > 0.8, cloud[:, 1] < -0.2], [BASE, LEGS, HEAD, GEAR]
    )
    return cloud


def miniature(rng: Generator) -> Image:
    """A sculpted hero or monster with cloak, shield and weapons, on a round or square base."""
    u = rng.uniform
    body = explorer(rng)
    width, thick = u(0.65, 1.1), u(0.06, 0.25)
    body[body[:, 6] == BASE, :3] *= (0.5, 0.5, 0.2)  # its own base shrinks into the new one
    body = _stretched(body, (width, width, u(0.55, 1)))
    tall = float(body[:, 2].max())
    square = rng.random() < 0.2
    base = box((0, 0, thick / 2), (0.9, 0.9, thick)) if square else lathe([(0, 0), (0.5, 0), (0.46, thick), (0, thick)])
    parts = [body, part(BASE, base)]
    if rng.random() < 0.5:
        parts.append(_stretched(lathe([(u(0.2, 0.38), thick), (0.13, tall * 0.75)]), (1, u(0.5, 1), 1)))
    for _ in range(rng.integers(2, 9)):
        at, kind = np.array([*rng.normal(0, 0.17, 2), u(0.3, 0.9) * tall]), rng.random()
        if kind < 0.35:
            extra = limb(at, at + rng.normal(0, 0.27, 3) + (0, 0, 0.15), u(0.025, 0.06))
        else:
            lump = _stretched(ball((0, 0, 0), u(0.1, 0.28), 7), u(0.25, 1, 3))
            extra = moved(shapes.turned(lump, shapes.about("z", u(0, 7)) @ shapes.about("x", u(0, 3))), at)
        parts.append(part(int(rng.choice([0, GEAR, LEGS])), extra))
    cloud = np.concatenate(parts)
    folds = np.sin(cloud[:, :3] @ rng.normal(0, 16, (3, 3)).astype("f4")) * u(0.1, 0.6)
    cloud[:, 3:6] += folds * (cloud[:, 6:7] != BASE)
    return _stretched(cloud, (1, 1, 1))


def standee(rng: Generator) -> Image:
    """A printed card in a plastic foot."""
    u = rng.uniform
    tall = u(1.3, 2.1)
    card = box((0, 0, tall / 2), (u(0.7, 1.1), 0.08, tall))
    card[:, 6] = np.array([0, HEAD, LEGS, GEAR])[(np.sin(card[:, :3] @ rng.normal(0, 4, (3, 2))) > 0) @ (1, 2)]
    return np.concatenate([card, part(BASE, lathe([(0, 0), (0.5, 0), (0.5, 0.1), (0.2, 0.2), (0, 0.2)]))])


def counter(rng: Generator) -> Image:
    """A squat piece that cannot fall over: a thick disc, a dome or a block."""
    u, kind = rng.uniform, rng.random()
    if kind < 0.5:
        tall, dent = u(0.2, 0.8), u(-0.05, 0.06)
        return lathe([(0, 0), (0.5, 0), (0.5, tall - 0.04), (0.46, tall), (0.36, tall), (0.32, tall - dent), (0, tall)])
    if kind < 0.7:
        return _stretched(lathe([(0, 0), *shapes.arc(0.5, 0, 13)[6:]]), (1, 1, u(0.8, 1.8)))
    tall = u(0.5, 1)
    return box((0, 0, tall / 2), (u(0.8, 1.2), u(0.7, 0.9), tall))


def die(rng: Generator) -> Image:
    side = rng.uniform(0.7, 1.35)
    cloud = box((0, 0, 0), (side,) * 3)
    flat = cloud[:, :3] * (1 - np.abs(cloud[:, 3:6])) / (0.27 * side)
    cell = np.rint(flat).clip(-1, 1)
    shown = rng.random(4) < (0.5, 0.3, 0.85, 0)
    cloud[(np.linalg.norm(flat - cell, axis=1) < 0.36) & shown[np.abs(cell).sum(1).astype(int)], 6] = GEAR
    return moved(cloud, (0, 0, side / 2))


def token(rng: Generator) -> Image:
    """A thin counter with a mark printed on it."""
    u = rng.uniform
    radius, thick = u(0.3, 0.75), u(0.03, 0.16)
    cloud = lathe([(0, 0), (radius, 0), (radius, thick), (0, thick)])
    sides, angle = rng.choice([4, 5, 6, 8, 40, 40]), np.arctan2(cloud[:, 1], cloud[:, 0])
    reach = np.hypot(cloud[:, 0], cloud[:, 1]) / radius
    cloud[:, :2] *= (np.cos(np.pi / sides) / np.cos(angle % (2 * np.pi / sides) - np.pi / sides))[:, None]
    cloud[reach < u(0.2, 0.65), 6], cloud[reach > u(0.8, 1.3), 6] = GEAR, BASE
    return cloud


def finger(rng: Generator) -> Image:
    u = rng.uniform
    radius, tip = u(0.4, 0.75), np.array([0, -u(0, 0.8), u(0.5, 0.8)])
    nail = moved(_stretched(ball((0, 0, 0), radius * 0.6), (1, 1, 0.4)), np.add(tip, (0, 0.1, radius * 0.8)))
    return np.concatenate([ball(tip, radius), limb(tip, (0, 2.2, u(0.7, 1.2)), radius, 1.1), part(GEAR, nail)])


Maker = Callable[[Generator], Image]
FIGURES: dict[Maker, float] = {  # and their shares
    explorer: 0.25,
    miniature: 0.19,
    cone: 0.2,
    turned_piece: 0.12,
    meeple: 0.16,
    standee: 0.02,
    counter: 0.06,
}
HARD_FIGURES: dict[Maker, float] = {
    explorer: 0.3,
    miniature: 0.14,
    cone: 0.15,
    turned_piece: 0.06,
    meeple: 0.32,
    counter: 0.03,
}
PROPS: tuple[Maker, ...] = (shapes.marble, token, die, shapes.clutter, shapes.mouth, shapes.tree, finger)
