"""Draws the practice campfire's things through a pinhole camera."""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from companion.practice.campfire.blocks import Block, Place
from vision.images import Image, Point

WIDTH, HEIGHT = 1520, 720  # the 240 columns at the right are left free for card piles
CARD_MM = (88.0, 60.0)
TIN = (92.0, -30.0, 150.0, 48.0)  # left, front, right, back
TIN_HEIGHT = 14.0

_PAINT = {"log": (52, 84, 132), "red": (44, 46, 208), "yellow": (48, 200, 232), "rain": (214, 138, 58)}
_FOCAL, _DISTANCE, _AIM = 1300.0, 420.0, (42.0, 0.0, 66.0)
_SUN = np.array([-0.42, -0.3, 0.86])
_EASED = 0.25  # millimetres off each face, for rounded edges and the spread of a smoothed outline
_FINE = 4  # bits of a pixel's fraction in what is drawn


def _fine(points: Image) -> Image:
    return np.asarray(np.rint(points * 2**_FINE), np.int32)


def _fill(picture: Image, outline: Image, colour: Sequence[float]) -> None:
    cv2.fillConvexPoly(picture, _fine(outline), [float(c) for c in colour], cv2.LINE_AA, _FINE)


def _card_art() -> Image:
    """Eight pixels to the millimetre: night grass, a glow and a ring of stones."""
    rng, (width, height) = np.random.default_rng(5), (round(8 * side) for side in CARD_MM)
    grass = cv2.resize(rng.normal(1, 0.16, (30, 44)), (width, height), interpolation=cv2.INTER_CUBIC)
    rows, columns = np.indices((height, width))
    glow = np.exp(-(((columns - width / 2) / 150) ** 2 + ((rows - height / 2) / 120) ** 2))[..., None]
    art = np.clip(grass[..., None] * (66, 78, 44) * (1 - glow) + glow * (50, 130, 215), 0, 255).astype(np.uint8)
    for stone in range(17):
        angle, grey = stone * math.tau / 17, rng.uniform(125, 205)
        at = round(width / 2 + 255 * math.cos(angle)), round(height / 2 + 185 * math.sin(angle))
        size = int(rng.integers(20, 30)), int(rng.integers(15, 21))
        cv2.ellipse(art, at, size, rng.uniform(0, 180), 0, 360, (grey + 8, grey, grey - 4), -1, cv2.LINE_AA)
    for x, y in rng.uniform(0.03, 0.97, (46, 2)):
        cv2.circle(art, (round(x * width), round(y * height)), 4, (90, 190, 230), -1, cv2.LINE_AA)
    return np.asarray(cv2.GaussianBlur(art, (0, 0), 1.3))


class Scenery:
    """The table as a camera sees it from `elevation` degrees above it and `bearing` degrees round it."""

    def __init__(self, elevation: float, bearing: float) -> None:
        up, around = math.radians(elevation), math.radians(bearing)
        back = np.array([math.sin(around) * math.cos(up), -math.cos(around) * math.cos(up), math.sin(up)])
        right = np.array([math.cos(around), math.sin(around), 0])
        self.eye = np.array(_AIM) + _DISTANCE * back
        lens = np.array([[_FOCAL, 0, (WIDTH - 1) / 2], [0, _FOCAL, (HEIGHT - 1) / 2], [0, 0, 1]])
        self._matrix = lens @ np.array([right, np.cross(right, back), -back])

    def project(self, places: Image | Sequence[Place]) -> Image:
        seen = (np.asarray(places) - self.eye) @ self._matrix.T
        return np.asarray(seen[:, :2] / seen[:, 2:])

    def point(self, place: Place) -> Point:
        x, y = self.project([place])[0]
        return float(x), float(y)

    def rectangle(self, left: float, front: float, right: float, back: float, z: float = 0) -> Image:
        return self.project([(left, back, z), (right, back, z), (right, front, z), (left, front, z)])

    @cached_property
    def card(self) -> Image:
        return self.rectangle(-CARD_MM[0] / 2, -CARD_MM[1] / 2, CARD_MM[0] / 2, CARD_MM[1] / 2)

    @cached_property
    def bare(self) -> Image:
        rng = np.random.default_rng(3)
        grain = sum(
            cv2.resize(rng.normal(0, depth, cells).astype(np.float32), (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC)
            for depth, cells in ((0.03, (24, 5)), (0.02, (130, 22)), (0.012, (240, 400)))
        )
        table = (1 + np.asarray(grain))[..., None] * (150, 172, 186)
        art = _card_art()
        height, width = art.shape[:2]
        corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5
        onto = cv2.getPerspectiveTransform(corners, (self.card * 2 + 0.5).astype(np.float32))
        doubled = cv2.warpPerspective(cv2.cvtColor(art, cv2.COLOR_BGR2BGRA), onto, (2 * WIDTH, 2 * HEIGHT))
        card = cv2.resize(doubled, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
        picture = np.clip(table * (1 - card[..., 3:] / 255) + card[..., :3], 0, 255).astype(np.uint8)
        _fill(picture, self.rectangle(*TIN), (150, 146, 142))
        self.tin_walls(picture, near=False)
        return np.asarray(picture)

    def tin_walls(self, picture: Image, near: bool) -> None:
        floor, rim = self.rectangle(*TIN), self.rectangle(*TIN, TIN_HEIGHT)
        for side, grey in enumerate((112, 128, 176, 98)):
            after = (side + 1) % 4
            wall = np.array([floor[side], floor[after], rim[after], rim[side]], np.float32)
            if (cv2.contourArea(wall, True) > 0) == near:
                _fill(picture, wall, (grey + 8, grey + 3, grey))

    def outline(self, block: Block) -> Image:
        return cv2.convexHull(self.project(block.corners).astype(np.float32))[:, 0]

    def shadows(self, picture: Image, blocks: Sequence[Block]) -> None:
        shade = np.zeros((HEIGHT // 4, WIDTH // 4), np.uint8)
        for block in blocks:
            cast = self.project(block.corners - block.corners[:, 2:] * _SUN / _SUN[2]) / 4
            _fill(shade, cv2.convexHull(cast.astype(np.float32)), (58,))
        light = cv2.resize(255 - cv2.GaussianBlur(shade, (0, 0), 1.4), (WIDTH, HEIGHT))
        cv2.multiply(picture, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), picture, 1 / 255)

    def blocks(self, picture: Image, blocks: Sequence[Block]) -> None:
        # All are equally tall and the camera is above them, so a higher layer is never behind a lower one.
        for z in sorted({block.z for block in blocks}):
            layer = [block for block in blocks if block.z == z]
            while layer:
                furthest = next((b for b in layer if not any(self._hides(b, o) for o in layer if o is not b)), layer[0])
                layer.remove(furthest)
                self._block(picture, furthest)

    def _hides(self, block: Block, other: Block) -> bool:
        """Whether, in one layer, the block stands between the camera and the other."""
        toward = self.eye[:2] - (other.x, other.y)
        swept = np.vstack([other.footprint, other.footprint + 14 * toward / np.linalg.norm(toward)])
        return cv2.intersectConvexConvex(cv2.convexHull(swept.astype(np.float32)), block.footprint)[0] > 0.01

    def _block(self, picture: Image, block: Block) -> None:
        paint = np.array(_PAINT[block.kind]) * block.tint
        axes = block.corners[[1, 3, 4]] - block.corners[0]
        axes /= np.linalg.norm(axes, axis=1, keepdims=True)
        outwards = np.sign((block.corners - block.corners.mean(0)) @ axes.T) @ axes
        corners = self.project(block.corners - _EASED * outwards)
        for side in range(4):
            after = (side + 1) % 4
            x, y = block.footprint[after] - block.footprint[side]
            normal = np.array([y, -x, 0]) / math.hypot(x, y)
            if normal @ (self.eye - block.corners[side]) > 0:
                _fill(picture, corners[[side, after, after + 4, side + 4]], paint * (0.62 + 0.36 * (normal @ _SUN)))
        _fill(picture, corners[4:], paint)
        # A rounded edge turns away from the light, which is what tells one log from the next.
        rim = _fine(cv2.convexHull(corners.astype(np.float32)))
        cv2.polylines(picture, [rim], True, (paint * 0.5).tolist(), 1, cv2.LINE_AA, _FINE)

    def tweezers(self, picture: Image, tip: Point, heel: Point) -> None:
        along = np.subtract(heel, tip) / math.dist(heel, tip)
        for gap in (-9, 9):
            ends = _fine(np.array([tip + gap * np.array([-along[1], along[0]]), heel]))
            cv2.polylines(picture, [ends], False, (52, 50, 48), 6, cv2.LINE_AA, _FINE)
