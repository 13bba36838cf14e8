"""One patch being put together: pieces pasted under a lamp, then photographed by a cheap camera."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.images import Image
from vision.island.network import BASE, PATCH
from vision.training import shots
from vision.training.shots import Shot

SHAPE = (PATCH, PATCH)
_CENTRE = (PATCH - 1) / 2
_X, _Y = np.mgrid[:PATCH, :PATCH][::-1].astype("f4") - _CENTRE
_LUMA = np.array([0.15, 0.55, 0.3])


@dataclass(frozen=True)
class Finish:
    """A piece's paint and plastic."""

    albedos: Image  # linear BGR: one row, or one for the body and each of a shot's four parts
    gloss: float
    glow: float = 0  # how much light passes through it, from 0 to 1
    sheen: float = 0  # white light that its whole surface reflects
    outline: float | None = None  # for a piece as an illustrator would draw it: the light on the line round it


def _spread(plane: Image) -> Image:
    return cv2.merge([plane] * 3)


class Noise:
    """Random fields, made once, since cutting one out is far cheaper than making it."""

    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._white = rng.standard_normal((600, 600, 3), "f4")
        self._smooth = cv2.resize(rng.standard_normal((100, 100), "f4"), (1600, 1600), interpolation=cv2.INTER_CUBIC)

    def white(self, side: int) -> Image:
        x, y = self._rng.integers(600 - side, size=2)
        return self._white[y : y + side, x : x + side]

    def clouds(self, grain: float) -> Image:
        """Smooth, with features about `grain` pixels across."""
        (x, y), side = self._rng.integers(1200, size=2), int(PATCH * 16 / grain)
        return cv2.resize(self._smooth[y : y + side, x : x + side], SHAPE)


def edge(rng: Generator, distance: float) -> Image:
    """One side of a curved line that passes at a distance from the centre."""
    x, y = math.cos(turn := rng.uniform(0, 7)), math.sin(turn)
    along, across = _X * x + _Y * y, _X * y - _Y * x
    return np.asarray(np.clip(along - distance - rng.uniform(-0.01, 0.03) * across**2, 0, 1), "f4")


def placed(at: Image, size: float, turn: float, stretch: float = 1, mirror: int = 1) -> Image:
    """A 2x3 matrix from bases about a piece's middle to pixels about the patch's centre."""
    c, s = BASE * size * math.cos(turn), BASE * size * math.sin(turn)
    return np.array([[mirror * c / stretch, -s * stretch, at[0]], [mirror * s / stretch, c * stretch, at[1]]])


def _warped(layers: Image, place: Image) -> Image:
    linear = place[:, :2] * (shots.SIDE / shots.UNIT / len(layers))
    matrix = np.column_stack([linear, place[:, 2] + _CENTRE - linear.sum(1) * (len(layers) - 1) / 2])
    return cv2.warpAffine(layers, matrix, SHAPE, borderMode=cv2.BORDER_REPLICATE)


class Canvas:
    """Linear light, in which the open ground has its own colour whatever the lamps."""

    def __init__(self, rng: Generator, noise: Noise, ground: Image) -> None:
        self.rng, self.noise, self.image = rng, noise, ground
        share = rng.uniform(0, 0.5) if rng.random() < 0.5 else rng.uniform(0.4, 0.93)
        # A warm lamp in daylight casts blue shadows, and the other way round.
        warmth = rng.normal(0.15, 0.6) * rng.random() * np.array([-1, 0, 1.2]) + rng.normal(0, 0.07, 3)
        lamp = share * np.exp(warmth) / (share * np.exp(warmth) + 1 - share)
        self._lamps = np.column_stack([lamp, 1 - lamp, np.zeros((3, 2))])

    def cover(self, share: Image, colour: Image) -> None:
        self.image += _spread(share) * (colour - self.image)

    def paste(self, shot: Shot, place: Image, finish: Finish, shown: Image | None = None, ghost: bool = False) -> Image:
        """Returns what the piece covers. A `ghost` casts its shadow, and is not drawn."""
        layers = cv2.LUT(_warped(shot.light, place), shots.DECODE)
        cover, light = layers[..., 3].copy(), cv2.transform(layers, self._lamps)
        if shown is not None or ghost:
            hidden = cover if shown is None else cover * (1 - shown)
            light += _spread(hidden) * (np.float32(0.8) - light)
            cover = cover - hidden
        body = finish.albedos[0]
        mix = np.column_stack(
            [(finish.albedos[1:] - body).T / 255 if len(finish.albedos) > 1 else np.zeros((3, 4)), body]
        )
        paint: Image = cv2.transform(_warped(shot.parts, place).astype("f4"), mix)
        inside = _spread(cover)
        # Light that passes through plastic or bounces off it fills the shadows with its own colour.
        filling = inside * paint * np.float32(0.25 + finish.glow) + (1 - inside) * cv2.blur(paint * inside, (15, 15))
        light += np.maximum(1 - light, 0) * np.minimum(filling, 0.9)
        if finish.outline is not None:
            core = _spread(cv2.erode(cover, np.ones((3, 3))))
            light += inside * np.float32(0.85) * (core * 0.8 + (1 - core) * finish.outline - light)
        if finish.glow > 0.5:
            paint *= 0.55 + 0.7 * self.image
        self.image += inside * (paint - self.image)
        self.image *= light
        self.image += _spread(cover * (layers[..., 2] * np.float32(finish.gloss) + np.float32(finish.sheen)))
        return cover

    def shade(self) -> None:
        """The shadow of something outside the patch: an edge, or a long band."""
        rng = self.rng
        share = edge(rng, rng.uniform(-15, 15))
        if rng.random() < 0.5:
            share *= 1 - np.roll(share, rng.integers(-18, 19, 2), (0, 1))
        share = cv2.GaussianBlur(share, (0, 0), rng.uniform(0.6, 4))
        self.image *= share[..., None] * -self._lamps[:, 0].astype("f4") + 1

    def glare(self) -> None:
        rng, kind, clouds = self.rng, self.rng.random(), self.noise.clouds
        if kind < 0.3:  # on the ridges of a moulding
            spots = np.clip(1 - np.abs(clouds(rng.uniform(7, 20))) * rng.uniform(3, 9), 0, 1)
            white = spots * np.clip(clouds(14) - 0.2, 0, 1) * rng.uniform(0.1, 0.7)
        elif kind < 0.7:  # on card, whose grain sparkles
            sparkle = np.maximum(1 + rng.uniform(0, 0.6) * clouds(rng.uniform(2, 4)), 0)
            white = np.clip(clouds(rng.uniform(8, 60)) + rng.uniform(0, 1), 0, 1.5) * sparkle * 0.4 * rng.random() ** 2
        else:  # on one flat face, such as a stepping stone
            unlike = np.abs(np.sqrt(self.image) - np.sqrt(self.image[23, 23])).sum(2)
            white = np.clip(2 - unlike / rng.uniform(0.1, 0.25), 0, 1) * math.exp(rng.uniform(-3, -0.2))
            white *= 1 - edge(rng, rng.uniform(0, 25)) if rng.random() < 0.5 else np.hypot(_X, _Y) < rng.uniform(13, 20)
        self.image += _spread(white.astype("f4"))


class Camera:
    """What stays the same between a table's photos: how large a figure is, the lens, and the processing."""

    def __init__(self, rng: Generator, noise: Noise) -> None:
        self._rng, self._noise = rng, noise
        self._side = int(PATCH * rng.uniform(0.55, 1)) if rng.random() < 0.28 else PATCH
        self._blur, self._sharpen = 0.25 + 0.7 * rng.random() ** 2, rng.choice([0, 1.3]) * rng.random()
        self._vivid, self._gamma = rng.uniform(0.95, 1.3), rng.uniform(1.7, 2.4)
        self._grain, self._quality = 0.3 + 4 * rng.random() ** 2, int(rng.integers(55, 130))

    def develop(self, canvas: Canvas, change: float) -> Image:
        """Bytes, relit as the reader relights them. `change` is how far the light is from the set-up's, 0 to 1."""
        rng, side = self._rng, self._side
        tint = np.exp(change * (rng.normal(-0.1, 0.45) + rng.normal(0, 0.2) * np.array([-1, 0, 1])))
        vivid = self._vivid + change * rng.normal(0, 0.1)
        mix = vivid * np.eye(3) + (1 - vivid) * _LUMA
        mix += change * rng.normal(0, 0.07) * np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])  # lamps render hues apart
        haze = 0.004 + change * 0.05 * rng.random() ** 4
        image = canvas.image * _spread(np.exp(self._noise.clouds(rng.uniform(15, 60)) * (0.2 * change * rng.random())))
        image = cv2.GaussianBlur(image, (5, 5), self._blur * rng.uniform(0.9, 1.1 + 0.5 * change))
        image = cv2.transform(image, np.column_stack([mix * tint, tint * haze]))
        if side < PATCH:
            image = cv2.resize(image, (side, side), interpolation=cv2.INTER_AREA)
        power = 1 / (self._gamma * (1 + change * rng.normal(0, 0.06)))
        image = cv2.pow(np.clip(image, 1e-5, 1), power) * 255 + self._noise.white(side) * np.float32(self._grain)
        if self._sharpen:
            image = cv2.addWeighted(image, 1 + self._sharpen, cv2.GaussianBlur(image, (5, 5), 1), -self._sharpen, 0)
        shot = cv2.convertScaleAbs(np.maximum(image, 0))
        if self._quality < 98:
            coded = cv2.imencode(".jpg", shot, [cv2.IMWRITE_JPEG_QUALITY, self._quality])[1]
            shot = np.asarray(cv2.imdecode(coded, cv2.IMREAD_COLOR))
        gain = tint**-power * np.exp((0.3 + change) * (rng.normal(0, 0.05) + rng.normal(0, 0.03, 3)))
        return cv2.resize(cv2.transform(shot, np.diag(gain)), SHAPE)
