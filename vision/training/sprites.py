"""Draws the pieces of the generated islands. The network is trained on `shots`, so these are new to it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.images import Image
from vision.training.shapes import Vector, about, moved, turned

UNIT = 32  # pixels across a figure's base
SIDE = 120
LINEAR = ((np.arange(256) / 255) ** 2.2).astype("f4")
_SHADOW_UNIT, _SHADOW_SIDE = 16, 128


@dataclass
class Sprite:
    """A lit piece seen from one angle, ready to paste in any colour."""

    layers: Image  # cover, diffuse light, highlight, and the shadow on the ground; the middle is at the centre
    foot: Image  # from the middle, in units
    tilt: float  # sine of the angle between the line of sight and the vertical; up is up in the picture
    trim: Image  # where the piece has its second colour, from 0 to 1


def stood(cloud: Image, rng: Generator) -> Image:
    return turned(cloud, about("x", rng.normal(0, 0.06)) @ about("z", rng.uniform(0, 7)))


def toppled(cloud: Image, rng: Generator) -> Image:
    """On its side, on ground that may slope."""
    heading = rng.uniform(0, 7)
    slope = np.clip(rng.normal(0.05, 0.22), -0.55, 0.55)
    lying = turned(cloud, about("z", heading) @ about("x", np.pi / 2 + slope) @ about("z", rng.uniform(0, 7)))
    return moved(lying, (0, 0, -lying[:, 2].min()))


def _direction(rng: Generator, lowest: float) -> Image:
    z, turn = rng.uniform(lowest, 1), rng.uniform(0, 7)
    return about("z", turn) @ about("y", np.arccos(z))


def _lit(points: Image, targets: Image, frame: Image) -> Image:
    """Which targets a light along the frame's third axis reaches."""

    def cells(places: Image) -> tuple[Image, Image]:
        seen = places @ frame.astype("f4")
        xy = np.clip(seen[:, :2] * _SHADOW_UNIT + _SHADOW_SIDE / 2, 0, _SHADOW_SIDE - 1).astype("i4")
        return xy[:, 0] * _SHADOW_SIDE + xy[:, 1], np.ascontiguousarray(seen[:, 2])

    nearest = np.full(_SHADOW_SIDE**2, -99, "f4")
    np.maximum.at(nearest, *cells(points))
    cell, depth = cells(targets)
    return np.asarray(depth > nearest[cell] - 0.11)


def draw(cloud: Image, angle: float, rng: Generator) -> Sprite:
    """`angle` is the line of sight's, from the vertical."""
    middle = (cloud[:, :3].min(0) + cloud[:, :3].max(0)) / 2
    cloud = moved(cloud, -middle)
    c, s = np.cos(angle), np.sin(angle)
    view = np.array([[1, 0, 0], [0, -c, -s], [0, -s, c]], "f4")
    seen = cloud[:, :3] @ view.T
    xy = np.clip(np.rint(seen[:, :2] * UNIT + SIDE / 2), 0, SIDE - 1).astype("i4")
    order = np.argsort(seen[:, 2])
    index = np.full(SIDE * SIDE, -1)
    index[(xy[:, 1] * SIDE + xy[:, 0])[order]] = order
    cover = index >= 0
    surface, normal = cloud[index[cover], :3], cloud[index[cover], 3:6]
    v, u = (np.mgrid[: SIDE // 2, : SIDE // 2].reshape(2, -1) * 2 - SIDE / 2) / UNIT
    ground = np.stack([u, (s * middle[2] - v) / c, np.full_like(u, -middle[2])], 1).astype("f4")
    targets = np.concatenate([surface + 0.03 * normal, ground])
    key = rng.uniform(0.2, 0.7)
    lights = [(key, _direction(rng, 0.45))] + [((1 - key) / 5, _direction(rng, 0.15)) for _ in range(5)]
    (diffuse, shine), flat = np.zeros((2, len(surface))), 0.0
    shadow: Image = np.zeros(len(ground))
    sharpness = np.exp(rng.uniform(2.5, 5))
    for power, frame in lights:
        reached, towards = _lit(cloud[::3, :3], targets, frame), frame[:, 2]
        on_piece = power * reached[: len(surface)]
        diffuse += on_piece * np.maximum(normal @ towards, 0)
        half = (towards + view[2]) / np.linalg.norm(towards + view[2])
        shine += on_piece * power * np.maximum(normal @ half, 0) ** sharpness
        shadow += power * towards[2] * ~reached[len(surface) :]
        flat += power * towards[2]
    layers: Image = np.zeros((SIDE * SIDE, 4), "f4")
    bounce = rng.uniform(0.08, 0.35)
    layers[cover, 0], layers[cover, 1], layers[cover, 2] = 1, bounce + (1 - bounce) * diffuse / flat, shine / key**2
    layers = layers.reshape(SIDE, SIDE, 4)
    shadow = cv2.GaussianBlur((shadow / flat).reshape(SIDE // 2, -1).astype("f4"), (0, 0), rng.uniform(0.8, 2.5))
    layers[..., 3] = cv2.resize(shadow, (SIDE, SIDE))
    trim = (cover & (cloud[index, 6] > 0)).reshape(SIDE, SIDE).astype("f4")
    return Sprite(cv2.GaussianBlur(layers, (3, 3), 0.6), (view @ -middle)[:2], float(s), trim)


def paste(canvas: Image, sprite: Sprite, place: Image, albedos: Sequence[Image], gloss: float) -> Image:
    """Draws on a canvas of linear light. `place` is 2x3, from units about the middle. Returns the cover."""
    linear = place[:, :2] / UNIT
    matrix = np.column_stack([linear, place[:, 2] - linear @ (SIDE / 2, SIDE / 2)])
    layers = cv2.warpAffine(sprite.layers, matrix, canvas.shape[1::-1])
    cover = layers[..., 0]
    canvas *= ((1 - 0.7 * layers[..., 3]) * (1 - cover))[..., None]
    mix = np.zeros((3, 4), "f4")
    mix[:, 1], mix[:, 2] = albedos[0], gloss
    canvas += cv2.transform(layers, mix)
    trim = cv2.warpAffine(sprite.trim, matrix, canvas.shape[1::-1]) * layers[..., 1]
    canvas += trim[..., None] * (albedos[-1] - albedos[0])
    return cover


def placed(at: Vector, size: float, turn: float) -> Image:
    c, s = size * np.cos(turn), size * np.sin(turn)
    return np.array([[c, -s, at[0]], [s, c, at[1]]])
