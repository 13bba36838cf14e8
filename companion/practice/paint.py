"""Colours, shapes and hands, for every drawn table."""

import math

import cv2
import numpy as np

from companion.games.island.board import Point
from vision.images import Image

Colour = tuple[float, float, float]  # blue, green, red

PAINT: dict[str, Colour] = {
    "red": (48, 50, 222),
    "blue": (226, 98, 36),
    "yellow": (44, 222, 244),
    "purple": (190, 52, 142),
    "gold": (30, 178, 236),
    "green": (88, 200, 70),
    "pink": (190, 135, 250),
    "teal": (180, 190, 40),
}


def pixel(at: Point) -> tuple[int, int]:
    return round(at[0]), round(at[1])


def shade(colour: Colour, share: float) -> Colour:
    return colour[0] * share, colour[1] * share, colour[2] * share


def disc(picture: Image, at: Point, radius: float, colour: Colour, squash: float = 1) -> None:
    centre, axes = pixel((at[0] * 16, at[1] * 16)), pixel((radius * 16, radius * squash * 16))
    cv2.ellipse(picture, centre, axes, 0, 0, 360, colour, -1, cv2.LINE_AA, 4)


def hand(picture: Image, tip: Point, shoulder: Point, skin: Colour, sleeve: Colour) -> None:
    along = np.subtract(shoulder, tip) / max(1.0, math.dist(shoulder, tip))
    across = np.array([-along[1], along[0]])

    def at(back: float, aside: float = 0) -> tuple[int, int]:
        return pixel(tuple(tip + along * back + across * aside))

    for grow, share in ((4, 0.72), (0, 1.0)):
        paint = shade(skin, share)
        cv2.line(picture, at(130), at(330), paint, 74 + grow, cv2.LINE_AA)
        cv2.line(picture, at(92), at(120), paint, 100 + grow, cv2.LINE_AA)
        for reach, aside in ((6, -14), (0, 8), (10, 28), (30, 46), (40, -52)):
            cv2.line(picture, at(reach + 8, aside), at(92, aside * 0.75), paint, 18 + grow, cv2.LINE_AA)
    cv2.line(picture, at(340), at(1600), sleeve, 104, cv2.LINE_AA)
