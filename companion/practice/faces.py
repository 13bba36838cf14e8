"""Draws the faces of the practice cards, in art of our own."""

import colorsys
import math
import random
import textwrap
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from companion.practice.paint import Colour, disc, pixel
from vision.images import Image

WIDTH, HEIGHT = 92, 130  # as the camera sees a card
MARGIN = 8  # around a sprite, for its shadow
_FINE = 4  # faces are drawn this many times too large, for smooth edges
_INK, _PAPER = (38, 34, 40), (222, 234, 240)
_FONT = cv2.FONT_HERSHEY_DUPLEX
_Shape = list[tuple[float, float]]


def _star(points: int, inner: float) -> _Shape:
    corners = [(math.pi * step / points, inner if step % 2 else 1) for step in range(2 * points)]
    return [(reach * math.sin(angle), -reach * math.cos(angle)) for angle, reach in corners]


def _hook() -> _Shape:
    def arc(reach: float) -> _Shape:
        return [(reach * math.cos(step * 0.4), reach * math.sin(step * 0.4)) for step in range(13)]

    return [*arc(0.85), (0.1, -1.1), (0.8, -0.6), (0.1, -0.1), *reversed(arc(0.4))]


_CUBE: _Shape = [(-0.75, -0.75), (0.75, -0.75), (0.75, 0.75), (-0.75, 0.75)]
_ARROWS: _Shape = [(-1, 0), (-0.3, -0.8), (-0.3, -0.25), (0.3, -0.25), (0.3, -0.8), (1, 0)]
_SIGNS: dict[str, tuple[Colour, _Shape]] = {
    "rotate": ((150, 50, 110), _hook()),
    "ember": ((20, 120, 245), _star(9, 0.8)),
    "cataclysm": ((30, 25, 130), [(-1, 0.9), (-0.3, -0.8), (0, -0.3), (0.3, -0.8), (1, 0.9)]),
    "log": ((40, 75, 115), [(-0.35, -1), (0.35, -1), (0.35, 1), (-0.35, 1)]),
    "red": ((45, 45, 220), _CUBE),
    "yellow": ((30, 210, 245), _CUBE),
    "switch": ((60, 130, 30), _ARROWS + [(x, -y) for x, y in reversed(_ARROWS)]),
    "storm": ((170, 80, 20), [(0.6, -1), (-0.8, 0.25), (-0.1, 0.25), (-0.6, 1), (0.8, -0.25), (0.1, -0.25)]),
    "souvenir": ((160, 150, 10), _star(5, 0.45)),
}


@dataclass(frozen=True)
class Face:
    """What a made-up card shows."""

    title: str
    number: int | None = None
    signs: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if unknown := set(self.signs) - set(_SIGNS):
            raise ValueError(f"A practice card cannot show {min(unknown)!r}. The signs are: {', '.join(_SIGNS)}.")


def _at(x: float, y: float) -> tuple[int, int]:
    return pixel(((x + MARGIN) * _FINE, (y + MARGIN) * _FINE))


def _slab(sprite: Image, inset: float, colour: tuple[float, ...]) -> None:
    """The card's shape, with rounded corners."""
    low, right, bottom = inset + 3, WIDTH - inset - 3, HEIGHT - inset - 3
    corners = np.array([_at(low, low), _at(right, low), _at(right, bottom), _at(low, bottom)])
    cv2.fillPoly(sprite, [corners], colour)
    cv2.polylines(sprite, [corners], True, colour, 6 * _FINE)


def _write(sprite: Image, text: str, x: float, y: float, width: float, height: float) -> None:
    """Centred on a point, as large as fits."""
    (wide, high), _ = cv2.getTextSize(text, _FONT, 1, 3)
    scale = _FINE * min(width / max(wide, 1), height / max(high, 1))
    (wide, high), _ = cv2.getTextSize(text, _FONT, scale, 3)
    middle = _at(x, y)
    cv2.putText(sprite, text, (middle[0] - wide // 2, middle[1] + round(high * 0.4)), _FONT, scale, _INK, 3)


def _landscape(title: str, size: tuple[int, int]) -> Image:
    """Hills under a sun. Cards of one title share it, as in the real decks."""
    rng = random.Random(title)
    hue = rng.random()

    def paint(value: float) -> Colour:
        red, green, blue = colorsys.hsv_to_rgb((hue + rng.uniform(-0.2, 0.2)) % 1, 0.6, value)
        return blue, green, red

    art = np.full((size[1], size[0], 3), paint(215), np.uint8)
    disc(art, (rng.uniform(0.5, 0.9) * size[0], rng.uniform(0.12, 0.3) * size[1]), size[0] / 9, (190, 240, 250))
    for level, value in ((0.45, 175), (0.65, 130), (0.85, 90)):
        ridge = [(step / 6, level + rng.uniform(-0.16, 0.12)) for step in range(7)]
        cv2.fillPoly(art, [(np.array([*ridge, (1, 1), (0, 1)]) * size).astype(np.int32)], paint(value))
    return art


@lru_cache(maxsize=256)
def sprite(face: Face) -> Image:
    """The card and its shadow at twice its size: colours already weighted by the fourth channel, its cover."""
    shape = ((HEIGHT + 2 * MARGIN) * _FINE, (WIDTH + 2 * MARGIN) * _FINE)
    card, cover = np.zeros((*shape, 3), np.uint8), np.zeros(shape, np.uint8)
    _slab(cover, 0, (255,))
    _slab(card, 0, _INK)
    (left, top), (right, bottom) = _at(4, 4), _at(WIDTH - 4, HEIGHT - 4)
    card[top:bottom, left:right] = _PAPER
    horizon = _at(0, 66)[1]
    card[top:horizon, left:right] = _landscape(face.title, (right - left, horizon - top))
    if face.number is not None:
        disc(card, _at(24, 24), 15 * _FINE, _PAPER)
        _write(card, str(face.number), 24, 24, 24, 27)
    lines = textwrap.wrap(face.title.upper(), max(11, len(face.title) // 2 + 3))
    for row, line in enumerate(lines):
        _write(card, line, WIDTH / 2, 68 + 24 * (row + 0.5) / len(lines), WIDTH - 18, min(14, 24 / len(lines)))
    pitch = min(25, (WIDTH - 16) / max(1, len(face.signs)))
    for column, sign in enumerate(face.signs):
        colour, corners = _SIGNS[sign]
        middle = WIDTH / 2 + (column - (len(face.signs) - 1) / 2) * pitch
        points = np.array([_at(middle + x * pitch * 0.45, 107 + y * pitch * 0.45) for x, y in corners])
        cv2.fillPoly(card, [points], colour)
        cv2.polylines(card, [points], True, _INK, 2)
    shadowed = cv2.max(cover, cv2.GaussianBlur(cover // 3, (0, 0), 1.2 * _FINE))
    return cv2.resize(np.dstack([card, shadowed]), None, fx=2 / _FINE, fy=2 / _FINE, interpolation=cv2.INTER_AREA)
