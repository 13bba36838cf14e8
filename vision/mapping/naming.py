"""Guesses which of the players' words fits a colour. A person always gets to change the guess."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.images import Image

# Blue, green and red of a plastic piece under room light.
_TYPICAL = {
    "red": (45, 40, 190),
    "orange": (35, 125, 230),
    "yellow": (50, 200, 220),
    "gold": (50, 175, 220),
    "green": (65, 150, 60),
    "teal": (160, 165, 40),
    "sky": (230, 190, 125),
    "blue": (190, 80, 40),
    "purple": (165, 60, 120),
    "pink": (175, 120, 230),
    "white": (215, 220, 220),
    "grey": (125, 125, 125),
    "black": (35, 35, 35),
    "brown": (40, 70, 110),
}


def shades(colours: Image) -> Image:
    """Points whose distances go mostly by hue, and by brightness where there is little hue."""
    hsv = cv2.cvtColor(np.asarray(colours, np.float32).reshape(-1, 1, 3) / 255, cv2.COLOR_BGR2HSV)
    hue, saturation, value = hsv[:, 0].T
    vivid = np.clip((saturation * value / (value + 0.12) - 0.1) / 0.3, 0, 1)
    turn = np.radians(hue)
    return np.column_stack([vivid * np.cos(turn), vivid * np.sin(turn), value * (1.3 - 0.7 * vivid), 0.6 * saturation])


def misfits(colours: Image, names: Sequence[str]) -> Image:
    """How badly each name, across, fits each colour, down."""
    typical = shades(np.array([_TYPICAL.get(name, _TYPICAL["grey"]) for name in names]))
    return np.asarray(np.linalg.norm(shades(colours)[:, None] - typical, axis=2))


def different_names(costs: Image, names: Sequence[str]) -> dict[int, str]:
    """Gives rows a name each, the best fits first, for as long as there are names."""
    named: dict[int, str] = {}
    for row, column in zip(*np.unravel_index(np.argsort(costs, axis=None), costs.shape), strict=True):
        if row not in named and names[column] not in named.values():
            named[int(row)] = names[column]
    return named
