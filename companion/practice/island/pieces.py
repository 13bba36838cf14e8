"""Draws what stands on the practice island and moves over it."""

import math
from functools import cache, lru_cache

import cv2
import numpy as np

from companion.games.island.board import Point
from companion.practice.paint import PAINT, Colour, disc, pixel, shade
from vision.images import Image

FIGURE_HEIGHT = 36  # as the camera sees a standing figure
_FINE = 4  # figures are drawn this many times too large, for smooth edges
_SIDE = 72


@cache
def _explorer(colour: Colour, lying: bool) -> Image:
    """Head up, with its middle in the middle. Lying down shows its whole length, and its base from the edge."""
    sprite = np.zeros((_SIDE * _FINE, _SIDE * _FINE, 4), np.uint8)
    height = FIGURE_HEIGHT * (1.3 if lying else 1)

    def at(x: float, rise: float) -> tuple[int, int]:
        return pixel(((_SIDE / 2 + x) * _FINE, (_SIDE / 2 + (0.42 - rise) * height) * _FINE))

    for grow, share in ((1.0, 0.55), (0, 0.92)):
        paint = (*shade(colour, share), 255)
        cv2.ellipse(
            sprite, at(0, 0), pixel(((11 + grow) * _FINE, ((2 if lying else 8) + grow) * _FINE)), 0, 0, 360, paint, -1
        )
    for grow, share in ((1.6, 0.55), (0, 1.0)):
        paint = (*shade(colour, share), 255)
        for side in (-1, 1):
            cv2.line(sprite, at(4 * side, 0.04), at(2.5 * side, 0.35), paint, round((5 + grow) * _FINE))
            cv2.line(sprite, at(5 * side, 0.62), at(10 * side, 0.4), paint, round((4 + grow) * _FINE))
        cv2.line(sprite, at(0, 0.42), at(0, 0.56), paint, round((13 + grow) * _FINE))
        cv2.circle(sprite, at(0, 0.84), round((6 + grow / 2) * _FINE), paint, -1)
    cv2.circle(sprite, at(-2, 0.88), 2 * _FINE, (*(c * 0.6 + 100 for c in colour), 255), -1)
    return cv2.resize(sprite, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)


@lru_cache(64)
def _stamp(colour: str, x: float, y: float, lying: float | None, size: float) -> tuple[Image, Image]:
    """How much of the table shows through a figure and its shadow, and the figure's paint."""
    place = cv2.getRotationMatrix2D((_SIDE / 2, _SIDE / 2), lying or 0, size)
    place[:, 2] = place[:, 2] + np.array([x, y]) - _SIDE / 2
    sprite = cv2.warpAffine(_explorer(PAINT[colour], lying is not None), place, (_SIDE, _SIDE))
    cover = sprite[..., 3].astype(np.float32) / 255
    shadow = cv2.GaussianBlur(np.roll(cover, (2, 4), (0, 1)), (0, 0), 2)
    return cv2.merge([(1 - 0.35 * shadow) * (1 - cover)] * 3), sprite[..., :3].astype(np.float32)


def figure(picture: Image, colour: str, at: Point, lying: float | None, lift: float = 0) -> None:
    """`at` is a standing figure's foot, or a lying one's middle; `lying` is the angle at which it lies."""
    x, y = at[0], at[1] - lift - (0.42 * FIGURE_HEIGHT if lying is None else 0)
    left, top = max(0, round(x) - _SIDE // 2), max(0, round(y) - _SIDE // 2)
    patch = picture[top : top + _SIDE, left : left + _SIDE]
    size = 0.92 + 0.16 * at[1] / picture.shape[0] + lift / 150
    through, paint = (part[: len(patch), : patch.shape[1]] for part in _stamp(colour, x - left, y - top, lying, size))
    patch[:] = np.minimum(patch * through + paint, 255)


def token(picture: Image, kind: str, at: Point) -> None:
    disc(picture, (at[0] + 1, at[1] + 1.5), 10, (60, 62, 66), 0.9)
    disc(picture, at, 10, PAINT[kind], 0.9)
    disc(picture, at, 3, (215, 220, 225), 0.9)


def marble(picture: Image, at: Point, ember: bool = False) -> None:
    colour = (30, 130, 245) if ember else (35, 35, 205)
    disc(picture, (at[0] + 2, at[1] + 2), 10, (40, 45, 45))
    disc(picture, at, 10, shade(colour, 0.75))
    disc(picture, (at[0] - 1.5, at[1] - 1.5), 7.5, colour)
    disc(picture, (at[0] - 3, at[1] - 4), 2, (225, 230, 255))


def idol(picture: Image, at: Point, turned: float) -> None:
    """`turned` is in whole turns, clockwise from facing the helipad."""
    x, y = at
    for rise in range(0, 44, 2):
        disc(picture, (x, y - rise), 44 - rise / 6, shade((74, 56, 62), 0.7 + rise / 110), 0.62)
    angle = math.pi / 2 + turned * math.tau
    disc(picture, (x + 21 * math.cos(angle), y - 42 + 13 * math.sin(angle)), 11, (25, 110, 250), 0.7)
    for eye in (angle + 2.1, angle - 2.1):
        disc(picture, (x + 15 * math.cos(eye), y - 42 + 9 * math.sin(eye)), 4.5, (90, 220, 255), 0.8)
