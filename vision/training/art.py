"""Random island art, and the colours of plastic and ink."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator

from vision.images import Image
from vision.training.shapes import Vector


def paint(rng: Generator) -> Image:
    """The BGR colour, from 0 to 1, of a plastic piece."""
    kind = rng.random()
    if kind < 0.14:
        hsv = rng.uniform(0.05, 0.2) if kind < 0.08 else rng.random(), rng.uniform(0, 0.3), rng.uniform(0.7, 1)
    elif kind < 0.22:
        hsv = rng.random(), rng.uniform(0, 0.3), rng.uniform(0.08, 0.45)
    else:
        hue = rng.uniform(-0.03, 0.16) % 1 if kind < 0.42 else rng.random()
        hsv = hue, rng.uniform(0.45, 0.98), rng.uniform(0.45, 1)
    return np.array(colorsys.hsv_to_rgb(*hsv)[::-1], "f4")


def ink(rng: Generator) -> Image:
    """A printed colour: often foliage, sand or rock."""
    u = rng.uniform
    hsv = [
        (u(0.2, 0.42), u(0.4, 0.9), u(0.2, 0.7)),
        (u(0.06, 0.15), u(0.1, 0.45), u(0.6, 0.95)),
        (u(), u(0, 0.4), u(0.15, 0.8)),
        (u(), u(0.4, 0.95), u(0.3, 0.95)),
    ][rng.integers(4)]
    return np.array(colorsys.hsv_to_rgb(*hsv)[::-1], "f4")


def clouds(rng: Generator, shape: tuple[int, ...], grain: float, channels: int = 1) -> Image:
    """Smooth noise with features about `grain` pixels across."""
    coarse = rng.standard_normal((int(shape[0] / grain) + 2, int(shape[1] / grain) + 2, channels), "f4")
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def pen(colour: Image) -> list[float]:
    return [float(value) for value in np.clip(colour * 255, 0, 255)]


def polygon(at: Vector, radius: float, sides: int, turn: float = 0.0, squash: float = 1.0) -> Image:
    angles = turn + np.arange(sides) * 2 * np.pi / sides
    return np.asarray(np.rint(16 * (np.stack([np.cos(angles), squash * np.sin(angles)], 1) * radius + at)).astype("i4"))


def disc(
    image: Image, at: Vector, radius: float, colour: Image, sides: int = 24, turn: float = 0.0, squash: float = 1.0
) -> None:
    cv2.fillConvexPoly(image, polygon(at, radius, sides, turn, squash), pen(colour), cv2.LINE_AA, 4)


def terrain(rng: Generator, side: int, unit: int) -> Image:
    """Art without a path. `unit` is the width of a figure's base in pixels."""
    shape, u = (side, side), rng.uniform
    image = np.zeros((side, side, 3), "f4") + ink(rng)
    for _ in range(rng.integers(1, 6)):
        field = clouds(rng, shape, unit * u(2, 9)) + 0.3 * clouds(rng, shape, unit * u(0.4, 1.5))
        band = (u(0.1, 0.4) - np.abs(field) if rng.random() < 0.5 else field - u(0.2, 1)) * np.exp(u(0.5, 3.5))
        share, second = np.clip(band, 0, 1)[..., None], ink(rng)
        mottle = np.clip(clouds(rng, shape, unit * u(0.2, 1)) * u(0, 0.6), 0, 1)[..., None]
        image += share * (ink(rng) * (1 - mottle) + second * mottle - image)
    drawn = np.clip(image * 255, 0, 255).astype("u1")
    if rng.random() < 0.55:
        for _ in range(int((side / unit) ** 2 * u(1, 14))):
            x, y = rng.integers(side, size=2).tolist()
            colour = paint(rng) if rng.random() < 0.07 else image[y, x] * u(0.5, 1.6) + rng.normal(0, 0.04, 3)
            axes = (int(unit * u(0.08, 0.33)), int(unit * u(0.03, 0.12)))
            cv2.ellipse(drawn, (x, y), axes, u(0, 180), 0, 360, pen(colour), -1, cv2.LINE_AA)
    return np.asarray(drawn)


def board(rng: Generator, side: int, unit: int) -> tuple[Image, Image]:
    """Terrain with stepping stones or squares, numbers and printed look-alikes; and where its spaces are."""
    image, u = terrain(rng, side, unit), rng.uniform
    if rng.random() < 0.14:
        square, colours = int(unit * u(1.3, 2.2)), [ink(rng), np.array([u(0.55, 0.75), 0.8, 0.83]) * u(0.9, 1.1)]
        for y in range(0, side, square):
            for x in range(0, side, square):
                image[y : y + square, x : x + square] = pen(colours[(x + y) // square % 2])
        return image, (rng.integers(side // square, size=(60, 2)) + 0.5) * square
    spaces = []
    stone = np.array([u(0.5, 0.8), u(0.72, 0.82), u(0.75, 0.9)]) if rng.random() < 0.6 else ink(rng)
    trail, sides, radius, edged = ink(rng) * 0.6, rng.choice([4, 6, 9, 24]), unit * u(0.5, 0.9), rng.random() < 0.4
    for _ in range(int((side / unit) ** 2 / 60)):
        heading = np.cumsum(rng.normal(0, 0.3, 10)) + u(0, 7)
        path = u(0, side, 2) + np.cumsum(np.stack([np.cos(heading), np.sin(heading)], 1), 0) * radius * u(2.2, 3)
        cv2.polylines(image, [path.astype("i4")], False, pen(trail), int(unit * u(0.1, 1)) + 1, cv2.LINE_AA)
        spaces.extend(path)
        for at in path:
            turn = u(0, 7)
            if edged:
                disc(image, at, radius * 1.1, trail * 0.6, sides, turn)
            disc(image, at, radius, paint(rng) if rng.random() < 0.12 else stone * u(0.85, 1.1), sides, turn)
            if rng.random() < 0.25:
                corner, text = (at + np.array([-0.3, 0.3]) * unit).astype(int).tolist(), rng.choice(list("123456^*H"))
                cv2.putText(image, str(text), corner, 0, unit / 30, pen(paint(rng) * 0.7), 2, cv2.LINE_AA)
    return image, np.array(spaces)
