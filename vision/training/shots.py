"""Draws a piece from one angle as layers of light, so that it can be pasted in any paint under any lamps."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.images import Image
from vision.training.shapes import about, moved

UNIT, SIDE = 24, 96  # pixels across a base, and across a shot
_FINE = 144  # the side at which points are drawn
_BRIGHTEST = 5.0  # light, where the open ground has 1
_MAP_UNIT, _MAP_SIDE = 18, 160  # of a shadow map
DECODE = np.dstack([_BRIGHTEST * (np.arange(256) / 255) ** 2] * 3 + [np.arange(256) / 255]).astype("f4")


@dataclass(frozen=True)
class Shot:
    """A piece with its middle at the centre and up at the top, and the ground round it."""

    light: Image  # bytes: the lamp's light, the room's light, the reflections, and what the piece covers
    parts: Image  # bytes, at half the size: base, head, legs and gear
    foot: Image  # from the middle, in bases
    tilt: float  # sine of the angle between the line of sight and the vertical


@dataclass(frozen=True)
class Stage:
    """A piece about its middle, the camera, and the lamp."""

    cloud: Image
    middle: Image
    view: Image  # rows: right, down, and towards the camera
    lamp: Image  # a rotation whose third column points at the lamp
    softness: float  # the lamp's width, in radians


def stage(cloud: Image, angle: float, rng: Generator) -> Stage:
    """`angle` is the line of sight's, from the vertical."""
    middle = (cloud[:, :3].min(0) + cloud[:, :3].max(0)) / 2
    c, s = np.cos(angle), np.sin(angle)
    view = np.array([[1, 0, 0], [0, -c, -s], [0, -s, c]], "f4")
    lamp = _direction(rng.uniform(0.25, 1), rng.uniform(0, 2 * np.pi))
    return Stage(moved(cloud, -middle), middle, view, lamp, float(np.exp(rng.uniform(-3, -0.3))))


def _direction(height: float, turn: float) -> Image:
    return np.asarray(about("z", turn) @ about("y", np.arccos(height)), "f4")


def _reached(points: Image, targets: Image, lamp: Image) -> Image:
    def cells(places: Image) -> tuple[Image, Image]:
        x, y, z = lamp.T @ places.T
        column, row = (np.clip(v * _MAP_UNIT + _MAP_SIDE / 2, 0, _MAP_SIDE - 1).astype("i4") for v in (x, y))
        return row * _MAP_SIDE + column, z

    nearest = np.full(_MAP_SIDE**2, -99, "f4")
    np.maximum.at(nearest, *cells(points))
    cell, depth = cells(targets)
    return np.asarray(depth > nearest[cell] - 0.12)


def _nearest_points(scene: Stage) -> Image:
    """For each fine pixel, the row of the cloud that it shows, or -1."""
    x, y, z = scene.view @ scene.cloud[:, :3].T
    column, row = (np.floor(v * (UNIT * _FINE / SIDE) + _FINE / 2).astype("i4") for v in (x, y))
    inside = np.flatnonzero((np.minimum(column, row) >= 0) & (np.maximum(column, row) < _FINE))
    order = inside[np.argsort((z[inside] * 2000).astype("i2"), kind="stable")]
    index = np.full(_FINE**2, -1)
    index[(row * _FINE + column)[order]] = order
    return index


def _shaded(scene: Stage, index: Image, rng: Generator) -> Image:
    """Light by shadow maps: one for the lamp, and seven for the room."""
    cover, eye = index >= 0, scene.view[2]
    surface, normal = scene.cloud[index[cover], :3], scene.cloud[index[cover], 3:6]
    normal = normal * np.where(normal @ eye < -0.2, -1, 1).astype("f4")[:, None]
    v, u = (np.mgrid[:48, :48].reshape(2, -1) - 23.5) * (SIDE / UNIT / 48)
    floor = -scene.middle[2]
    ground = np.stack([u, (eye[1] * floor - v) / eye[2], np.full_like(u, floor)], 1).astype("f4")
    targets, points = np.concatenate([surface + 0.04 * normal, ground]), scene.cloud[::3, :3].copy()
    lamps = [scene.lamp] + [_direction(rng.uniform(0.25, 0.95), 0.9 * k + rng.uniform(0, 0.9)) for k in range(7)]
    on_piece, on_ground, level = np.zeros((3, len(surface)), "f4"), np.zeros((2, len(ground)), "f4"), np.zeros(2)
    sharpness = np.exp(rng.uniform(2.3, 5))
    for number, lamp in enumerate(lamps):
        kind, towards, reached = min(number, 1), lamp[:, 2], _reached(points, targets, lamp)
        half = (towards + eye) / np.linalg.norm(towards + eye)
        on_piece[kind] += reached[: len(surface)] * np.maximum(normal @ towards, 0)
        power = 1 if number == 0 else rng.random() ** 4 * 0.6
        on_piece[2] += power * reached[: len(surface)] * np.maximum(normal @ half, 0.05) ** sharpness
        on_ground[kind] += towards[2] * reached[len(surface) :]
        level[kind] += towards[2]
    on_piece[2] += rng.uniform(0, 0.3) * (1 - np.abs(normal @ eye)) ** 3 + rng.uniform(0, 0.06) * (normal[:, 2] > 0.3)
    light = np.zeros((_FINE, _FINE, 3), "f4")
    for kind, blur in enumerate((0.4 + 4 * scene.softness, 1.8)):
        shadow = cv2.GaussianBlur(on_ground[kind].reshape(48, 48), (0, 0), blur)
        light[..., kind] = cv2.resize(shadow, (_FINE, _FINE)) / level[kind]
    light.reshape(-1, 3)[cover] = on_piece.T / (*level, 0.4)
    light.reshape(-1, 3)[cover, 1] += 0.1  # from the ground
    return cv2.resize(light, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def draw(scene: Stage, rng: Generator) -> Shot:
    index = _nearest_points(scene)
    fine = (index >= 0).reshape(_FINE, _FINE).astype("u1") * 255
    cover = cv2.resize(fine, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    light = _shaded(scene, index, rng)
    kinds = np.where(index >= 0, scene.cloud[index, 6], 0).reshape(_FINE, _FINE, 1)
    parts = cv2.resize((kinds == (1, 2, 3, 4)).astype("f4"), (SIDE // 2,) * 2, interpolation=cv2.INTER_AREA)
    share = cv2.resize(cover, (SIDE // 2,) * 2, interpolation=cv2.INTER_AREA)[..., None] / 255
    coded = cv2.convertScaleAbs(np.sqrt(np.maximum(light, 0) / _BRIGHTEST), alpha=255)
    return Shot(
        np.dstack([coded, cover]),
        cv2.convertScaleAbs(parts / (share + 1e-3), alpha=255),
        (scene.view @ -scene.middle)[:2],
        float(-scene.view[2, 1]),
    )
