"""Solids as clouds of surface points, and the generated islands' pieces. A base is one unit across, and z is up.

A cloud's rows hold x, y, z, the normal, the part of the figure (which decides its paint), and the distance in rows
to the neighbour that closes a face of the mesh, or 0.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from vision.images import Image

GAP = 0.02  # between neighbouring points: under a pixel of a sprite
BODY, BASE, HEAD, LEGS, GEAR = range(5)
Vector = Sequence[float] | Image
Profile = list[tuple[float, float]]


def sheet(grid: Image) -> Image:
    """A cloud from a grid of points with their normals."""
    rows = np.zeros((*grid.shape[:2], 8), "f4")
    rows[..., :6], rows[:-1, :-1, 7] = grid, grid.shape[1]
    return rows.reshape(-1, 8)


def part(kind: int, cloud: Image) -> Image:
    cloud[:, 6] = kind
    return cloud


def lathe(profile: Profile) -> Image:
    """A turned shape, from (radius, height) pairs that run from the bottom up."""
    parts = []
    for (r0, z0), (r1, z1) in pairwise(profile):
        length = np.hypot(r1 - r0, z1 - z0)
        if length < 1e-6:
            continue
        along = np.linspace(0, 1, int(length / GAP) + 2)[:, None]
        turn = np.linspace(0, 2 * np.pi, int(2 * np.pi * max(r0, r1) / GAP) + 4)
        radius, out, c, s = r0 + (r1 - r0) * along, (z1 - z0) / length, np.cos(turn), np.sin(turn)
        columns = np.broadcast_arrays(
            radius * c, radius * s, z0 + (z1 - z0) * along, out * c, out * s, (r0 - r1) / length
        )
        parts.append(sheet(np.stack(columns, -1)))
    return np.concatenate(parts)


def arc(radius: float, height: float, steps: int = 9) -> Profile:
    return [(radius * np.sin(a), height - radius * np.cos(a)) for a in np.linspace(0, np.pi, steps)]


def turned(cloud: Image, rotation: Image) -> Image:
    whole = np.eye(8, dtype="f4")
    whole[:3, :3] = whole[3:6, 3:6] = rotation.T
    return np.asarray(cloud @ whole)


def moved(cloud: Image, offset: Vector) -> Image:
    return np.asarray(cloud + np.array([*offset, 0, 0, 0, 0, 0], "f4"))


def about(axis: str, angle: float) -> Image:
    c, s = np.cos(angle), np.sin(angle)
    return np.roll(np.array([[1, 0, 0], [0, c, -s], [0, s, c]]), ("xyz".index(axis),) * 2, (0, 1))


def ball(centre: Vector, radius: float, steps: int = 9) -> Image:
    return moved(lathe(arc(radius, 0, steps)), centre)


def limb(start: Vector, end: Vector, radius: float, taper: float = 1.0) -> Image:
    x, y, z = np.subtract(end, start)
    length = np.sqrt(x * x + y * y + z * z)
    rod = lathe([(0, -radius / 3), (radius, 0), (radius * taper, length), (0, length + radius / 3)])
    return moved(turned(rod, about("z", np.arctan2(y, x)) @ about("y", np.arccos(z / length))), start)


def box(centre: Vector, size: Vector) -> Image:
    faces = []
    for axis in range(3):
        a, b = (axis + 1) % 3, (axis + 2) % 3
        u, v = np.meshgrid(*(np.linspace(-size[k] / 2, size[k] / 2, int(size[k] / GAP) + 2) for k in (a, b)))
        for side in (-1, 1):
            face = np.zeros((u.size, 6), "f4")
            face[:, a], face[:, b], face[:, axis], face[:, 3 + axis] = u.ravel(), v.ravel(), side * size[axis] / 2, side
            faces.append(sheet(face.reshape(*u.shape, 6)))
    return moved(np.concatenate(faces), centre)


def explorer(rng: Generator) -> Image:
    """A miniature on a round base."""
    u = rng.uniform
    tall, base, stout = u(1.5, 2.35), u(0.07, 0.18), 0.85 + 0.85 * rng.random() ** 2
    hip, neck, head = tall * u(0.4, 0.5), tall * u(0.74, 0.8), u(0.13, 0.2) * stout**0.6
    parts = [lathe([(0, 0), (0.5, 0), (u(0.45, 0.5), base), (0, base)]), ball((0, 0, tall - head * 1.2), head)]
    parts.append(limb((0, 0, hip), (0, u(-0.05, 0.05), neck), 0.17 * stout, u(0.9, 1.3)))
    for side in (-1, 1):
        parts.append(limb((side * u(0.1, 0.24), u(-0.18, 0.18), base), (side * 0.09, 0, hip), 0.08 * stout, 1.2))
        hand = (side * u(0.25, 0.55), u(-0.3, 0.4), neck + u(-0.6, 0.1) + 0.4 * (rng.random() < 0.2))
        parts.append(limb((side * 0.2 * stout, 0, neck - 0.06), hand, u(0.05, 0.08) * stout))
        if rng.random() < 0.15:
            parts.append(limb(hand, np.add(hand, rng.normal(0, 0.2, 3)), 0.04))
    if rng.random() < 0.7:
        brim, crown, z = u(0.19, 0.31), head * u(0.6, 1), tall - head * 0.8
        parts.append(lathe([(0, z), (brim, z), (brim, z + 0.03), (crown, z + 0.04), (crown, tall), (0, tall)]))
    if rng.random() < 0.6:
        parts.append(box((0, -0.22, (hip + neck) / 2 + 0.05), (u(0.2, 0.38), u(0.14, 0.26), u(0.25, 0.45))))
    return np.concatenate(parts)


def pawn(rng: Generator) -> Image:
    """A turned piece: a cone with a ball, or a stem with collars and a crown."""
    u = rng.uniform
    tall, base, head, waist = u(1.35, 2.5), u(0.06, 0.25), u(0.18, 0.34), u(0.11, 0.24)
    neck = tall - 1.8 * head
    profile = [(0, 0), (0.5, 0), (0.5, base)]
    if rng.random() < 0.6:
        profile += [(u(0.25, 0.45), base + u(0.01, 0.15)), (waist * u(1, 1.6), base + u(0.2, 0.4))]
    if rng.random() < 0.5:
        collar = u(0.24, 0.37)
        profile += [(waist, neck - 0.16), (collar, neck - 0.12), (collar, neck - 0.06)]
    profile.append((waist, neck))
    kind = rng.random()
    if kind < 0.6:
        return np.concatenate([lathe(profile), ball((0, 0, tall - head), head)])
    if kind < 0.85:
        crown = lathe([*profile, (head, tall - 0.1), (head * 0.7, tall - 0.1), (0, tall - u(0, 0.25))])
        return np.concatenate([crown, ball((0, 0, tall), u(0.04, 0.1))])
    mane = limb((0, 0, base + 0.2), (0, -0.1, tall - 0.2), 0.28, 0.7)
    return np.concatenate([lathe(profile), mane, limb((0, -0.1, tall - 0.2), (0, 0.4, tall - 0.45), 0.18, 0.7)])


def figure(rng: Generator) -> Image:
    return explorer(rng) if rng.random() < 0.62 else pawn(rng)


def marble(rng: Generator) -> Image:
    radius = rng.uniform(0.36, 0.62)
    return ball((0, 0, radius), radius, 24)


def tree(rng: Generator) -> Image:
    """The crown of a palm."""
    count, reach, leaves = rng.integers(5, 10), rng.uniform(0.9, 1.45), []
    leaf = ball((0, 0, 0), reach / 2, 12)[::2]
    squash = np.array([1, rng.uniform(0.2, 0.4), 0.1], "f4")
    leaf[:, :3] *= squash
    leaf[:, 3:6] /= squash
    leaf[:, 3:6] /= np.linalg.norm(leaf[:, 3:6], axis=1, keepdims=True)
    for i in range(count):
        pose = about("z", 2 * np.pi * i / count + rng.normal(0, 0.1)) @ about("y", rng.uniform(0, 0.5))
        leaves.append(turned(moved(leaf, (reach / 2, 0, 0)), pose))
    return moved(np.concatenate([*leaves, ball((0, 0, 0), 0.18)]), (0, 0, 0.8))


def mouth(rng: Generator) -> Image:
    """A bar or an open slot, as long as a figure lying down."""
    u = rng.uniform
    length, height, depth = u(1.3, 2.8), u(0.2, 0.7), u(0.2, 0.8)
    parts = [box((0, 0, 0), (length, depth, height))]
    if rng.random() < 0.4:
        parts.append(box((0, u(-0.3, 0.3), -height), (length * u(0.8, 1.1), depth, height / 2)))
    return moved(turned(np.concatenate(parts), about("z", u(-1, 1)) @ about("x", u(-0.6, 0.6))), (0, 0, 0.5))


def clutter(rng: Generator) -> Image:
    """A die, a jewel, a tooth or an eye of the idol: solid, and no figure."""
    u = rng.uniform
    kind = rng.random()
    if kind < 0.55:
        lump = box((0, 0, 0), (u(0.3, 2.2), u(0.2, 0.8), u(0.15, 0.7)))
    elif kind < 0.75:
        lump = lathe([(0, -0.3), (u(0.2, 0.55), u(-0.3, 0)), (0, u(0.3, 1))])
    else:
        lump = np.concatenate([ball((x, 0, 0), u(0.2, 0.5), 16) for x in (-u(0.4, 0.6), u(0.4, 0.6))])
    return moved(turned(lump, about("y", u(-0.5, 0.5)) @ about("x", u(0, 3))), (0, 0, 0.4))
