"""Paints the practice island with nothing on it."""

from functools import cache

import cv2
import numpy as np

from companion.games.island.board import Board, Point, Space
from companion.practice.island import layout
from companion.practice.paint import PAINT, Colour, disc, pixel
from vision.images import Image

_SAND, _MUD, _LAVA, _INK = (178, 214, 232), (58, 88, 126), (30, 105, 245), (45, 40, 50)


def _clouds(rng: np.random.Generator, size: tuple[int, int], across: int, down: int) -> Image:
    return cv2.resize(rng.normal(size=(down, across)).astype(np.float32), size, interpolation=cv2.INTER_CUBIC)


def _blend(under: Image, over: Image, cover: Image) -> Image:
    share = np.clip(cover, 0, 1)[..., None]
    return np.asarray(under * (1 - share) + over * share)


def _tint(colour: Colour, shade: Image) -> Image:
    return np.asarray(np.array(colour, np.float32) * (1 + shade[..., None]))


def _land(rng: np.random.Generator) -> Image:
    """Sea, beach, jungle and mountain, seen from straight above."""
    size = layout.PLAN_SIZE
    y, x = np.mgrid[: size[1], : size[0]].astype(np.float32)
    coast = (np.abs(x / size[0] * 2 - 1) ** 6 + np.abs(y / size[1] * 2 - 1) ** 6) ** (1 / 6)
    coast += 0.012 * _clouds(rng, size, 24, 14)
    peak = np.hypot((x - layout.PLAN_CENTRE[0]) / 275, (y - layout.PLAN_CENTRE[1]) / 140)
    grain = 0.07 * _clouds(rng, size, 150, 90) + 0.07 * _clouds(rng, size, 40, 24)
    jungle = np.clip(_tint((52, 128, 58), grain), 0, 255).astype(np.uint8)
    for _ in range(2600):
        centre = (int(rng.integers(size[0])), int(rng.integers(size[1])))
        leaf = [int(c) for c in rng.integers((25, 85, 25), (80, 185, 105))]
        cv2.ellipse(jungle, centre, (int(rng.integers(5, 12)), 3), rng.uniform(0, 180), 0, 360, leaf, -1, cv2.LINE_AA)
    for _ in range(120):
        disc(jungle, tuple(rng.uniform((0, 0), size)), 2.5, PAINT[rng.choice(layout.FIGURES)])
    land = _blend(_tint((176, 128, 36), grain), _tint(_SAND, grain / 2), (0.975 - coast) * 200)
    land = _blend(land, jungle, (0.945 - coast) * 150)
    land = _blend(land, _tint((104, 78, 88), grain * 1.6), (1 - peak + 0.06 * _clouds(rng, size, 36, 20)) * 14)
    return np.asarray(np.clip(land, 0, 255), np.uint8)


def _stream(picture: Image, rng: np.random.Generator, end: Point, bank: Colour, middle: Colour) -> None:
    course = np.linspace(layout.VULKAR, end, 14) + rng.normal(0, 5, (14, 2))
    for colour, width in ((bank, 17), (middle, 7)):
        cv2.polylines(picture, [course.astype(np.int32)], False, colour, width, cv2.LINE_AA)


def _write(picture: Image, text: str, at: Point, colour: Colour) -> None:
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 0.65, 2)
    corner = pixel((at[0] - width / 2, at[1] + height / 2 - 1))
    cv2.putText(picture, text, corner, cv2.FONT_HERSHEY_SIMPLEX, 0.65, colour, 2, cv2.LINE_AA)


def _space(picture: Image, space: Space) -> None:
    x, y = pixel(space.at)
    if space.unstable:
        cv2.rectangle(picture, (x - 23, y - 18), (x + 23, y + 18), (92, 146, 190), -1)
        for gap in range(-12, 13, 8):
            cv2.line(picture, (x - 23, y + gap), (x + 23, y + gap), _MUD, 2)
        return
    dark = space.cave or "helipad" in space.marks
    disc(picture, space.at, 22, PAINT[space.snapshot] if space.snapshot else _MUD, 0.9)
    disc(picture, space.at, 17 if space.snapshot else 20, _INK if dark else _SAND, 0.9)
    if dark:
        _write(picture, str(space.cave or "H"), space.at, _SAND)
    elif space.slab or "heart" in space.marks:
        for left in (-12, -4, 4):
            corners = np.array([(x + left, y + 12), (x + left + 8, y + 12), (x + left + 4, y + 5)])
            cv2.fillConvexPoly(picture, corners, (60, 60, 200) if space.slab else (150, 40, 190), cv2.LINE_AA)


def _trails(picture: Image, board: Board) -> None:
    for a, b in board.links:
        cv2.line(picture, pixel(board.spaces[a].at), pixel(board.spaces[b].at), _MUD, 15, cv2.LINE_AA)
    for at in board.slabs.values():
        disc(picture, at, 31, (84, 88, 92), 0.86)
        disc(picture, at, 28, (138, 142, 146), 0.86)
    for space in board.spaces.values():
        _space(picture, space)


def paint_island(board: Board) -> Image:
    rng, size = np.random.default_rng(1), (layout.WIDTH, layout.HEIGHT)
    wood = _tint((62, 98, 140), 0.09 * _clouds(rng, size, 6, 110))
    picture: Image = np.clip(wood, 0, 255).astype(np.uint8)
    cv2.warpPerspective(_land(rng), layout.PLAN_TO_PICTURE, size, picture, borderMode=cv2.BORDER_TRANSPARENT)
    for name in board.marked("river_end"):
        _stream(picture, rng, board.spaces[name].at, (170, 115, 35), (225, 180, 95))
    for name in ("shore13", "shore2", "shore28"):
        _stream(picture, rng, board.spaces[name].at, (25, 45, 150), _LAVA)
    _trails(picture, board)
    picture.flags.writeable = False
    return picture


@cache
def empty_island() -> Image:
    return paint_island(layout.island())
