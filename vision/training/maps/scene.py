"""Paints a random stretch of board, with the places of its spaces, links and tokens."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.images import Image
from vision.training.maps.ground import Colour, any_colour, blob, clouds, fill, light, paint_ground, shade, stroke
from vision.training.maps.layout import Chance, Layout, heading, lay_out


@dataclass(frozen=True)
class Scene:
    """A picture and the truth about it, in its pixels."""

    picture: Image
    spaces: Image
    links: list[tuple[int, int]]
    tokens: Image


def _unit(vector: Image) -> Image:
    return vector / (np.hypot(*vector) + 1e-9)


def _rounded(corners: Image, cut: float) -> Image:
    following = np.roll(corners, -1, axis=0)
    return np.stack([corners + cut * (following - corners), following + cut * (corners - following)], 1).reshape(-1, 2)


def _paving(rng: Chance, line: Image, width: float, gap: float, rough: float) -> list[Image]:
    """A flagstone for each point of a line, which reaches halfway to the next."""
    line = np.vstack([2 * line[0] - line[1], line, 2 * line[-1] - line[-2]])
    joints, ahead = (line[1:] + line[:-1]) / 2, np.diff(line, axis=0)
    angles = np.arctan2(ahead[:, 1], ahead[:, 0]) + np.pi / 2 + rng.normal(0, 2 * rough, len(ahead))
    across = heading(angles).T * width / 2 * np.exp(rng.normal(0, rough, (len(ahead), 1)))
    stones = []
    for index, at in enumerate(line[1:-1]):
        back, on = (joint + _unit(at - joint) * gap / 2 for joint in joints[index : index + 2])
        one, other = across[index : index + 2]
        middle = _unit(one + other) * width / 2
        stones.append(np.array([back + one, at + middle, on + other, on - other, at - middle, back - one]))
    return stones


def _emblem(rng: Chance, picture: Image, at: Image, radius: float, colour: Colour) -> None:
    kind = rng.random()
    if kind < 0.4:
        corner = np.rint(at + np.array([-0.45, 0.5]) * radius).astype(int).tolist()
        cv2.putText(picture, rng.choice(list("123456H?")), corner, cv2.FONT_HERSHEY_DUPLEX, radius / 22, colour, 2)
    elif kind < 0.8:
        angle = rng.uniform(0, 7)
        for along in (-0.5, -0.17, 0.17, 0.5):
            middle = at + radius * (along * heading(angle) + 0.45 * heading(angle + np.pi / 2))
            fill(picture, blob(rng, middle, (radius / 4,) * 2, angle + 0.5, 3), colour)
    else:
        stroke(picture, blob(rng, at, (radius * rng.uniform(0.2, 1),) * 2, 0, rng.integers(3, 12)), colour, 3, True)


def _paint_trails(rng: Chance, picture: Image, layout: Layout, colour: Colour, paved: bool, width: float) -> None:
    step, spaces = layout.step, np.array(layout.spaces)
    width *= step
    path = any_colour(rng) if rng.random() < 0.4 else shade(rng, colour, rng.uniform(0.3, 0.75), 14)
    rim = shade(rng, colour, rng.uniform(0.2, 0.7) if rng.random() < 0.85 else 1.6, 5)
    rim_width = rng.uniform(1, 3.4) * (rng.random() < (0.9 if paved else 0.4))
    other = shade(rng, colour, rng.uniform(0.35, 0.75), 5) if rng.random() < 0.8 else any_colour(rng)
    others, odd, motley = rng.uniform(-0.1, 0.4), rng.uniform(-0.05, 0.1), rng.random() < 0.07
    vary, rough, cut, marked = (
        rng.uniform(0.02, 0.16),
        rng.uniform(0, 0.13),
        rng.uniform(0, 0.3),
        rng.uniform(-0.1, 0.4),
    )
    gap = step * rng.uniform(0.03, 0.25) if rng.random() < 0.35 or not rim_width else 0
    corners, stretch = rng.choice((4, 5, 6, 7, 8, 10, 16, 16)), rng.uniform(0.9, 1.15)
    banks = [(any_colour(rng), width * rng.uniform(1.2, 2.4)) for _ in range(rng.integers(0, 3) * (rng.random() < 0.5))]
    banks.sort(key=lambda bank: -bank[1])
    if rng.random() < (0.4 if paved else 0.8):
        banks.append((path, width * (rng.uniform(0.9, 1.3) if paved else rng.uniform(0.15, 1.2))))
    for paint, wide in banks:
        for trail in layout.trails:
            if wide < 1.3 * width or rng.random() < 0.6:
                stroke(picture, spaces[trail] + rng.normal(0, max(0, wide - 1.3 * width) / 4, 2), paint, wide)
    shapes: dict[int, Image] = {}
    for trail in layout.trails:
        line = spaces[trail]
        loose = paved and rng.random() < 0.15
        stones = _paving(rng, line, width * rng.uniform(0.8, 1.15), step * 0.4 if loose else gap, rough)
        for space, stone, (dx, dy) in zip(trail, stones, np.gradient(line, axis=0), strict=True):
            radii = np.array([stretch, 1 / stretch]) * width / 2 * rng.uniform(0.92, 1.08) * (1 + 1 / corners**2 * 3)
            disc = blob(rng, spaces[space], radii, np.arctan2(dy, dx), corners, rough / 2)
            shapes.setdefault(space, _rounded(stone, cut) if paved else disc)
    for space, shape in reversed(shapes.items()):
        paint = any_colour(rng, 1.5) if motley or rng.random() < odd else other if rng.random() < others else colour
        paint = shade(rng, paint, np.exp(rng.normal(0, vary)), 3)
        fill(picture, shape, paint)
        if rng.random() < 0.3:
            patch = spaces[space] + (shape - spaces[space]) * rng.uniform(0.4, 0.8) + rng.normal(0, width / 14, 2)
            fill(picture, patch, shade(rng, paint, rng.uniform(0.88, 1.14)))
        if rng.random() < marked:
            _emblem(rng, picture, spaces[space], 0.45 * width, shade(rng, any_colour(rng, 3), 0.7))
        if rim_width:
            stroke(
                picture,
                shape,
                shade(rng, np.array(rim) + rng.uniform(0, 0.5) * np.subtract(paint, rim)),
                rim_width,
                True,
            )


def _paint_tokens(rng: Chance, picture: Image, layout: Layout) -> list[Image]:
    step, tokens = layout.step, []
    radius, corners = step * rng.uniform(0.16, 0.3), rng.choice((6, 6, 8, 16, 16))
    kinds = [any_colour(rng, 3) for _ in range(rng.integers(1, 5))]
    mark, marked, slab, most = any_colour(rng), rng.uniform(-0.2, 0.6), any_colour(rng, 0.5), rng.integers(1, 5)
    on_slabs = rng.random() < 0.4
    for _ in range(int(rng.uniform(-0.1, 0.5) * len(layout.spaces))):
        at = layout.spaces[rng.integers(len(layout.spaces))] + step * rng.uniform(0.7, 1.4) * heading(rng.uniform(0, 7))
        count = rng.integers(1, most + 1)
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
    width = rng.uniform(0.33, 0.95) if paved else rng.uniform(0.5, 0.98)
    layout = lay_out(rng, canvas, 2 * step, width)
    colour = any_colour(rng, 0.6)
    colour = shade(rng, colour, rng.uniform(120, 225) / np.mean(colour)) if rng.random() < 0.75 else colour
    palette = [any_colour(rng) for _ in range(rng.integers(2, 6))] + [colour] * (rng.random() < 0.5)
    picture, tokens = paint_ground(rng, canvas, 2 * step, palette), []
    if layout.trails:
        _paint_trails(rng, picture, layout, colour, paved, width)
        tokens = _paint_tokens(rng, picture, layout)
    _paint_props(rng, picture, 2 * step)

    y, x = np.mgrid[:side, :side].astype(np.float32)
    squash = rng.uniform(1, 1.2)
    rise = clouds(rng, side, side / 48) * np.float32(rng.uniform(0, 6.5))
    small = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    small = cv2.remap(small, x, np.float32(y * squash + rise), cv2.INTER_CUBIC, None, cv2.BORDER_REPLICATE)

    def bent(points: list[Image]) -> Image:
        flat = np.reshape(points, (-1, 2)) / 2 - 0.25
        found = flat / (1, squash)
        for _ in range(8):
            column, row = np.clip(np.rint(found), 0, side - 1).astype(int).T
            found[:, 1] = (found[:, 1] + (flat[:, 1] - rise[row, column]) / squash) / 2
        return found

    small = cv2.GaussianBlur(light(rng, small), (0, 0), rng.uniform(0.2, 0.8))
    return Scene(small, bent(layout.spaces), layout.links, bent(tokens))
