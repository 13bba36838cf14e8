"""A made-up island in relief, photographed from any angle in any light."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from vision.colours import colour_distance
from vision.images import Image
from vision.training import art, shapes, sprites
from vision.training.shapes import Vector

ACROSS = 32  # the board's side, in figure bases
_INK = 26  # pixels of art to a base
TOKENS = {"red": (0.15, 0.15, 0.85), "blue": (0.85, 0.35, 0.15), "gold": (0.15, 0.75, 0.9)}


@dataclass
class Camera:
    """A pinhole camera that looks at the middle of the board."""

    size: tuple[int, int] = (1280, 720)
    elevation: float = 70  # degrees
    turn: float = 0  # degrees round the board
    shift: tuple[float, ...] = (0, 0)  # of the point looked at, in bases

    def __post_init__(self) -> None:
        slant, self.focal = np.radians(90 - self.elevation), 1.05 * self.size[0]
        self.axes = (shapes.about("z", np.radians(self.turn)) @ shapes.about("x", np.pi + slant)).T
        distance = self.focal * ACROSS * (0.45 + 0.72 * np.cos(slant)) / self.size[1]
        self.at = np.array([*self.shift, 0]) - distance * self.axes[2] - np.array([*self.axes[2, :2], 0]) * 4

    def pixel(self, point: Vector) -> Image:
        x, y, z = self.axes @ (np.asarray(point) - self.at)
        return np.asarray(np.array([x, y]) / z * self.focal + np.array(self.size) / 2)


@dataclass
class Light:
    """One lamp, and how glossy the board is under it."""

    tint: tuple[float, ...] = (1, 1, 1)
    towards: tuple[float, ...] = (0.3, 0.2, 0.93)
    gloss: float = 0.1

    @classmethod
    def random(cls, rng: Generator) -> "Light":
        warmth, towards = rng.uniform(-0.15, 0.35), np.array([*rng.normal(0, 0.5, 2), 1])
        tint = np.array([1 - warmth, 1, 1 + warmth]) * rng.uniform(0.35, 1.15)
        return cls(tuple(tint), tuple(towards / np.linalg.norm(towards)), rng.uniform(0.02, 0.3))


@dataclass
class Thing:
    """A piece, posed and placed."""

    cloud: Image
    at: Image
    colour: Image
    gloss: float = 0.08
    name: str | None = None
    trim: Image | None = None  # the colour of every part but the body


@dataclass
class Photo:
    """A picture, with each figure's middle and the share of it that is in sight."""

    image: Image
    middles: dict[str, list[float]] = field(default_factory=dict)
    visible: dict[str, float] = field(default_factory=dict)


class Relief:
    """A hill with a path of spaces, four figures, trees and slabs for tokens."""

    def __init__(self, rng: Generator, shape: Callable[[Generator], Image] = shapes.explorer) -> None:
        self.rng, side = rng, ACROSS * _INK
        self.art = art.terrain(rng, side, _INK)
        grain = 1 + 0.07 * art.clouds(rng, (side, side), 7)[..., None]
        y, x = (np.mgrid[:side, :side] / _INK - ACROSS / 2).astype("f4")
        shore = np.clip((ACROSS / 2 - np.maximum(np.abs(x), np.abs(y))) / 4, 0, 1)
        self.heights = shore * (0.6 + 3.5 * np.exp(-(x * x + y * y) / 50) + 0.3 * art.clouds(rng, x.shape, 5 * _INK))
        self.spaces = {f"s{i:02}": at for i, at in enumerate(_spiral(84))}
        self.links = list(zip(self.spaces, list(self.spaces)[1:], strict=False))
        stone = np.array([0.62, 0.76, 0.84]) if rng.random() < 0.6 else art.ink(rng)
        for at in self.spaces.values():
            art.disc(self.art, (at + ACROSS / 2) * _INK, 0.72 * _INK, stone * 0.4, 9)
            art.disc(self.art, (at + ACROSS / 2) * _INK, 0.64 * _INK, stone * rng.uniform(0.9, 1.08), 9)
        self.art = np.clip(self.art * grain, 0, 255).astype("u1")
        self.slabs = {f"slab{i}": np.array(at) for i, at in enumerate([(-13, -13), (13, -13), (13, 13), (-13, 13)])}
        self.figures: dict[str, tuple[Image, Image]] = {}
        while len(self.figures) < 4:
            colour = art.paint(rng)
            if all(colour_distance(210 * colour, 210 * other) > 2.5 for _, other in self.figures.values()):
                self.figures["abcd"[len(self.figures)]] = shape(rng), colour
        self.trees = [(shapes.tree(rng), rng.uniform(-14, 14, 2)) for _ in range(5)]
        self.table = art.ink(rng) * (1 + 0.12 * cv2.resize(art.clouds(rng, (side, 40), 9), (side, side))[..., None])
        self._grounds: dict[object, tuple[Image, ...]] = {}

    def point(self, at: Vector, rise: float = 0.0) -> Image:
        column, row = np.clip((np.asarray(at) + ACROSS / 2) * _INK, 0, ACROSS * _INK - 1).astype(int)
        return np.array([*at, self.heights[row, column] + rise])

    def outline(self, camera: Camera) -> list[Image]:
        return [camera.pixel((x * ACROSS / 2, y * ACROSS / 2, 0)) for x, y in ((-1, 1), (1, 1), (1, -1), (-1, -1))]

    @staticmethod
    def socket(slab: Image, index: int) -> Image:
        return np.asarray(slab + np.array([(-0.55, -0.3), (0.55, -0.3), (0, 0.65)][index]))

    def _ground(self, camera: Camera, light: Light) -> tuple[Image, ...]:
        """Where each pixel's ray meets the relief, whether that is on the board, and the light that comes back."""
        key = (camera.size, camera.elevation, camera.turn, camera.shift, light.towards, light.gloss)
        if key not in self._grounds:
            v, u = np.mgrid[: camera.size[1], : camera.size[0]].astype("f4")
            rays = np.dstack([u - camera.size[0] / 2, v - camera.size[1] / 2, np.full_like(u, camera.focal)])
            rays = cv2.transform(rays / np.linalg.norm(rays, axis=2, keepdims=True), camera.axes.T)
            slope, height, eye = rays[..., :2] / rays[..., 2:], np.zeros_like(u), camera.at.astype("f4")
            for _ in range(6):
                inked = (eye[:2] + slope * (height - eye[2])[..., None] + ACROSS / 2) * _INK
                height = cv2.remap(self.heights, inked, None, cv2.INTER_LINEAR)
            dy, dx = (cv2.remap(-_INK * d, inked, None, cv2.INTER_LINEAR) for d in np.gradient(self.heights))
            normals = np.dstack([dx, dy, np.ones_like(u)]) / np.sqrt(dx * dx + dy * dy + 1)[..., None]
            towards = np.array(light.towards, "f4")
            half = (towards - rays) / np.linalg.norm(towards - rays, axis=2, keepdims=True)
            shine = light.gloss * np.clip((normals * half).sum(2), 0, 1) ** 90
            shade = 0.35 + 0.65 * np.clip(normals @ towards, 0, 1) / towards[2]
            table = cv2.remap(self.table.astype("f4"), inked / 2, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
            self._grounds = {
                key: (inked, shade[..., None], shine[..., None], np.clip(table * 255, 0, 255).astype("u1"))
            }
        return self._grounds[key]

    def photograph(
        self,
        camera: Camera,
        light: Light,
        things: Sequence[Thing] = (),
        tokens: Mapping[str, Sequence[str | None]] | None = None,
        hand: tuple[Image, float] | None = None,
    ) -> Photo:
        """`tokens` has a kind or None for each socket of each slab; `hand` is a fingertip and a heading."""
        rng, inked_art = self.rng, self.art.copy()
        for slab, kinds in (tokens or {}).items():
            for index, kind in enumerate(kinds):
                at = (self.socket(self.slabs[slab], index) + ACROSS / 2) * _INK
                for radius, colour in ((0.48, TOKENS[kind]), (0.2, (0.75, 0.78, 0.8))) if kind else ():
                    art.disc(inked_art, at, radius * _INK, np.array(colour))
        inked, shade, shine, table = self._ground(camera, light)
        flat = cv2.remap(inked_art, inked, None, cv2.INTER_LINEAR, table.copy(), cv2.BORDER_TRANSPARENT)
        canvas = cv2.LUT(flat, sprites.LINEAR) * shade + shine
        photo = Photo(canvas)
        covers: dict[str, list[Image]] = {}
        for thing in sorted(things, key=lambda t: -np.linalg.norm(t.at - camera.at)):
            cover = self._draw(canvas, camera, thing, photo)
            for other in covers.values():
                other[0] *= 1 - cover
            if thing.name:
                covers[thing.name] = [cover, cover.sum() + 1e-6]
        photo.visible = {name: round(float(cover.sum() / whole), 2) for name, (cover, whole) in covers.items()}
        if hand:
            self._reach(canvas, camera, *hand)
        canvas = cv2.GaussianBlur(canvas * np.array(light.tint, "f4"), (3, 3), 0.6)
        shot = (
            cv2.pow(np.clip(canvas, 1e-5, 1), 1 / 2.2) * 255
            + 2 * rng.standard_normal(canvas.shape[:2], "f4")[..., None]
        )
        photo.image = np.clip(shot, 0, 255).astype("u1")
        return photo

    def _draw(self, canvas: Image, camera: Camera, thing: Thing, photo: Photo) -> Image:
        sight = camera.at - thing.at
        sprite = sprites.draw(thing.cloud, np.arccos(sight[2] / np.linalg.norm(sight)), self.rng)
        foot = camera.pixel(thing.at)
        up = camera.pixel(np.add(thing.at, (0, 0, 1))) - foot
        place = sprites.placed(foot, camera.focal / (camera.axes[2] @ -sight), np.arctan2(up[0], -up[1]))
        place[:, 2] -= place[:, :2] @ sprite.foot
        if thing.name:
            photo.middles[thing.name] = place[:, 2].round(1).tolist()
        corner, whole = np.maximum(place[:, 2].astype(int) - 100, 0), np.zeros(canvas.shape[:2], "f4")
        window = np.s_[corner[1] : corner[1] + 200, corner[0] : corner[0] + 200]
        place[:, 2] -= corner
        if whole[window].size:
            albedos = [colour**2.2 for colour in (thing.colour, thing.trim) if colour is not None]
            whole[window] = sprites.paste(canvas[window], sprite, place, albedos, thing.gloss)
        return whole

    def _reach(self, canvas: Image, camera: Camera, tip: Image, heading: float) -> None:
        along, across = np.array([np.cos(heading), np.sin(heading)]), np.array([-np.sin(heading), np.cos(heading)])
        base = camera.focal / np.linalg.norm(camera.at)
        fingers = [((abs(k) / 3, k * 0.9), (4, k), 0.9) for k in (-1.5, -0.5, 0.5, 1.5)]
        skin = np.array([0.45, 0.58, 0.8]) ** 2.2 * np.random.default_rng(int(heading * 99)).uniform(0.2, 1.2)
        for *ends, width in (*fingers, ((6, 0), (40, 0), 3.4), ((4.5, 0), (6, 0), 4.6)):
            a, b = (
                camera.pixel([*(tip[:2] + along * x + across * y), tip[2] + 1 + x / 5]).astype(int) for x, y in ends
            )
            for share in np.linspace(1, 0.2, 8):
                cv2.line(
                    canvas,
                    a.tolist(),
                    b.tolist(),
                    (skin * (1.1 - 0.6 * share**3)).tolist(),
                    int(base * width * share) + 1,
                )


def _spiral(count: int) -> Image:
    """Places a step apart on a path that winds up the hill."""
    angle, places = 0.0, []
    for _ in range(count):
        radius = 13.6 - 0.56 * angle
        places.append((radius * np.cos(angle), radius * np.sin(angle)))
        angle += 1.7 / radius
    return np.array(places)
