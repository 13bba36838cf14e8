"""Paints a random stretch of board, with the places of its spaces, links and tokens."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.images import Image
from vision.training.maps.ground import (
    any_colour,
    blob,
    clouds,
    fill,
    light,
    paint_bands,
    paint_ground,
    shade,
)
from vision.training.maps.layout import Chance, Layout, heading, lay_out
from vision.training.maps.trails import paint_trails


@dataclass(frozen=True)
class Scene:
    """A picture and the truth about it, in its pixels."""

    picture: Image
    spaces: Image
    links: list[tuple[int, int]]
    tokens: Image


def _paint_tokens(rng: Chance, picture: Image, layout: Layout) -> list[Image]:
    step = layout.step
    tokens: list[Image] = []
    radius, corners = step * rng.uniform(0.17, 0.32), rng.choice((6, 6, 8, 16, 16))
    kinds = [any_colour(rng, 3) for _ in range(rng.integers(1, 5))]
    mark, marked, slab, most = any_colour(rng), rng.uniform(-0.1, 0.6), any_colour(rng, 0.5), rng.integers(1, 5)
    mark = mark if rng.random() < 0.5 else shade(rng, (215, 215, 215), rng.uniform(0.7, 1.1), 12)
    on_slabs = rng.random() < 0.4
    for _ in range(int(rng.uniform(-0.1, 0.9) * len(layout.spaces))):
        at = layout.spaces[rng.integers(len(layout.spaces))] + step * rng.uniform(0.7, 1.4) * heading(rng.uniform(0, 7))
        count = rng.choice(np.array([1, most, most]))
        group = blob(
            rng,
            at,
            (radius * 1.1 / np.sin(np.pi / count) * (count > 1) if count > 1 else 0,) * 2,
            rng.uniform(0, 7),
            count,
        )
        if any(layout.nearest(each, [])[1] < 0.6 * step for each in group) or any(
            np.hypot(*(at - token)) < 2.2 * radius * count**0.6 for token in tokens
        ):
            continue
        if on_slabs:
            fill(picture, blob(rng, at, (radius * (0.9 + 0.55 * count),) * 2, 0, 9, 0.06), slab)
        for each in group:
            colour = shade(rng, kinds[rng.integers(len(kinds))], rng.uniform(0.85, 1.15))
            shape = blob(rng, each, (radius, radius), rng.uniform(0, 7), corners)
            fill(picture, shape + np.array([0.1, 0.15]) * radius, shade(rng, colour, 0.45))
            fill(picture, shape, colour)
            if marked > 0.15:
                fill(picture, blob(rng, each, (radius * marked,) * 2, 0, 10), mark)
            tokens.append(each)
    return tokens


def _paint_props(rng: Chance, picture: Image, step: float) -> None:
    """Marbles, trees and an idol, any of which may hide a space."""
    side, colour = len(picture), any_colour(rng, 3)
    for _ in range(rng.integers(0, 6)):
        at, radius = rng.uniform(0, side, 2), step * rng.uniform(0.15, 0.36)
        for share in (1, 0.85, 0.65, 0.45):
            fill(
                picture,
                blob(rng, at - (1 - share) * radius / 2, (radius * share,) * 2, 0, 14),
                shade(rng, colour, 1.5 - share),
            )
        fill(picture, blob(rng, at - radius / 3, (radius / 6,) * 2, 0, 6), (245, 245, 245))
    colour = any_colour(rng, 2)
    for _ in range(rng.integers(0, 4)):
        at, reach, leaves = rng.uniform(0, side, 2), step * rng.uniform(0.25, 0.55), rng.integers(5, 10)
        for angle in np.arange(leaves) * 2 * np.pi / leaves + rng.normal(0, 0.12, leaves):
            leaf = blob(rng, at + reach * heading(angle), (reach, reach * rng.uniform(0.2, 0.4)), angle, 10)
            fill(picture, leaf, shade(rng, colour, rng.uniform(0.7, 1.25)))
    if rng.random() < 0.15:
        at, colour = rng.uniform(0, side, 2), shade(rng, any_colour(rng), 0.5)
        for _ in range(2):
            shape = blob(rng, at + rng.normal(0, step / 3, 2), step * rng.uniform(0.8, 1.5, 2), 0, 9, 0.08)
            fill(picture, shape, shade(rng, colour, rng.uniform(0.6, 1.3)))


def make_scene(rng: Chance, side: int, step: float) -> Scene:
    """It is painted at twice the size, and then bent as a relief seen at a slant would be."""
    canvas, paved = 2 * round(1.2 * side), rng.random() < 0.55
    width = rng.uniform(0.28, 0.9) if paved else rng.uniform(0.5, 0.98)
    layout = lay_out(rng, canvas, 2 * step, width)
    colour = any_colour(rng, 0.6)
    colour = shade(rng, colour, rng.uniform(120, 225) / np.mean(colour)) if rng.random() < 0.75 else colour
    palette = [any_colour(rng) for _ in range(rng.integers(2, 6))] + [colour] * (rng.random() < 0.5)
    picture, tokens = paint_ground(rng, canvas, 2 * step, palette), []
    paint_bands(rng, picture, 2 * step, colour)
    if layout.trails:
        bare = picture.copy()
        paint_trails(rng, picture, layout, colour, paved, width)
        if rng.random() < 0.35:
            showing = np.clip(0.2 + 0.2 * clouds(rng, canvas, 6), 0, 0.55)
            picture = cv2.blendLinear(picture, cv2.blur(bare, (9, 9)), 1 - showing, showing)
        tokens = _paint_tokens(rng, picture, layout)
    _paint_props(rng, picture, 2 * step)

    y, x = np.mgrid[:side, :side].astype(np.float32)
    squash = rng.uniform(1, 1.2)
    rise = clouds(rng, side, side / 48) * np.float32(rng.uniform(0, 6.5))
    small = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    small = cv2.remap(small, x, y * np.float32(squash) + rise, cv2.INTER_CUBIC, None, cv2.BORDER_REPLICATE)

    def bent(points: list[Image]) -> Image:
        flat = np.reshape(points, (-1, 2)) / 2 - 0.25
        found = flat / (1, squash)
        for _ in range(8):
            column, row = np.clip(np.rint(found), 0, side - 1).astype(int).T
            found[:, 1] = (found[:, 1] + (flat[:, 1] - rise[row, column]) / squash) / 2
        return np.asarray(found)

    small = cv2.GaussianBlur(light(rng, small), (0, 0), rng.uniform(0.2, 0.7))
    return Scene(small, bent(layout.spaces), layout.links, bent(tokens))
