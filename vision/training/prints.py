"""Boards as they are printed: flat colours, lines, rings and words, on card, wood or a photograph."""

from collections.abc import Sequence
from importlib.metadata import distribution

import cv2
import numpy as np
from numpy.random import Generator

from vision.images import Image
from vision.training import art

SIDE, UNIT = 400, 26  # pixels across a board, and across a figure's base on it
# Public domain or CC0, as scikit-image ships them.
_PHOTOS = (
    *("astronaut.png", "brick.png", "camera.png", "chelsea.png", "coffee.png", "coins.png"),
    *("grass.png", "gravel.png", "hubble_deep_field.jpg", "ihc.png", "retina.jpg", "rocket.jpg", "text.png"),
)


def photographs() -> list[Image]:
    package = distribution("scikit-image")
    return [np.asarray(cv2.imread(str(package.locate_file(f"skimage/data/{name}")))) for name in _PHOTOS]


def _photograph(rng: Generator, photos: Sequence[Image]) -> Image:
    photo = photos[int(rng.integers(len(photos)))]
    matrix: Image = cv2.getRotationMatrix2D((200, 200), rng.uniform(0, 360), np.exp(rng.uniform(-0.9, 0.5)))
    matrix[:, 2] += rng.uniform(-200, 200, 2)
    image = cv2.warpAffine(photo, matrix, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)
    if rng.random() < 0.4:
        return image
    inks = np.array([art.paint(rng) if rng.random() < 0.5 else art.ink(rng) for _ in range(rng.integers(2, 6))])
    ramp = cv2.resize(inks[None] * 255, (256, 1)).astype("u1")
    return cv2.addWeighted(image[..., rng.permutation(3)], (share := rng.random()), cv2.LUT(image, ramp), 1 - share, 0)


def _card(rng: Generator) -> Image:
    """White or cream paper, wood, or one printed colour."""
    u, kind = rng.uniform, rng.random()
    colour = (1 - u(0, 0.3) * np.array([1, 0.35, 0.1])) * u(0.75, 1) if kind < 0.55 else art.ink(rng)
    grain = cv2.resize(art.clouds(rng, (SIDE, int(rng.choice([20, SIDE]))), u(2, 9)), (SIDE, SIDE))
    return np.asarray(np.clip(255 * colour * (1 + 0.12 * u() ** 3 * grain[..., None]), 0, 255), "u1")


def _tracks(rng: Generator, image: Image) -> Image:
    """Fields of colour, a grid of squares or rings, and words. Returns the spaces."""
    u, inks = rng.uniform, [art.paint(rng) for _ in range(5)]
    for _ in range(rng.integers(0, 7)):
        art.disc(image, u(0, SIDE, 2), UNIT * u(1, 4), inks[rng.integers(5)], int(rng.choice([3, 4, 40])), u(0, 7))
    step, line, width = UNIT * u(1.05, 2.3), art.pen(art.ink(rng) * u(0, 0.8)), int(rng.choice([1, 1, 2, 3]))
    sides, filled, kept, blank = int(rng.choice([4, 4, 6, 30, 30])), u() ** 2, u(0.4, 1.4), u() < 0.4
    radius = step * (0.707 if sides == 4 else u(0.36, 0.5))
    spaces = [(x, y) for x in np.arange(0, SIDE, step) for y in np.arange(0, SIDE, step) if u() < kept]
    for at in spaces:
        if (coloured := u() < filled) or blank:
            art.disc(image, at, radius, inks[rng.integers(5)] if coloured else np.full(3, 0.9), sides, np.pi / 4)
        cv2.polylines(image, [art.polygon(at, radius, sides, np.pi / 4)], True, line, width, cv2.LINE_AA, 4)
    for _ in range(int(40 * u() ** 2)):
        words = "".join(chr(code) for code in rng.integers(48, 123, rng.integers(1, 9)))
        corner, ink = rng.integers(SIDE, size=2).tolist(), art.pen(inks[rng.integers(5)] * u(0, 1.2))
        cv2.putText(image, words, corner, int(rng.integers(5)), u(0.3, 1.2), ink, int(rng.integers(1, 3)), cv2.LINE_AA)
    return np.array(spaces)


def board(rng: Generator, photos: Sequence[Image]) -> tuple[Image, Image]:
    """A board of any kind, and where its spaces are."""
    kind = rng.random()
    if kind < 0.42:
        return art.board(rng, SIDE, UNIT)
    image = _card(rng) if kind < 0.8 or not photos else _photograph(rng, photos)
    return image, _tracks(rng, image) if kind < 0.88 else rng.uniform(0, SIDE, (20, 2))
