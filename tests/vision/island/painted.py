"""A painted island of 120 unevenly placed spaces, and a second camera's view of it as a hill."""

from functools import cache
from itertools import pairwise

import cv2
import numpy as np

SIZE = (1600, 1000)
OUTLINE = [(110.0, 30.0), (1490.0, 30.0), (1490.0, 970.0), (110.0, 970.0)]
STEP = 60


def _ring(across, down, count):
    turn = np.linspace(0, 2 * np.pi, 1001)
    line = np.column_stack([800 + across * np.cos(turn), 500 + down * np.sin(turn)])
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1))])
    return np.column_stack([np.interp(np.arange(count) * along[-1] / count, along, axis) for axis in line.T])


@cache
def trails():
    """Three rings and four short cuts between them, each as the points of its spaces."""
    chance = np.random.default_rng(4)
    rings = [
        _ring(*ring) + chance.normal(0, 3, (ring[2], 2)) for ring in ((620, 400, 52), (450, 285, 38), (280, 160, 22))
    ]
    cuts = [np.linspace(a[half * len(a) // 2], b[half * len(b) // 2], 4) for a, b in pairwise(rings) for half in (0, 1)]
    whole = [*(np.vstack([ring, ring[:1]]) for ring in rings), *cuts]
    return [[(round(x), round(y)) for x, y in trail] for trail in whole]


def spaces():
    return list(dict.fromkeys(point for trail in trails() for point in trail))


def scenery(chance=None, leaves=(50, 130, 60)):
    chance = chance or np.random.default_rng(0)
    picture = np.full((SIZE[1], SIZE[0], 3), leaves, np.uint8)
    for x, y, long, angle in chance.uniform((0, 0, 5, 0), (*SIZE, 20, 180), (6000, 4)).astype(int).tolist():
        colour = np.clip(np.array(leaves) * chance.uniform(0.4, 1.6) + chance.normal(0, 18, 3), 0, 255).tolist()
        cv2.ellipse(picture, (x, y), (long, long // 3), angle, 0, 360, colour, -1, cv2.LINE_AA)
    return picture


@cache
def photo(seed=0, sand=(170, 205, 225), leaves=(50, 130, 60)):
    chance = np.random.default_rng(seed)
    picture = scenery(chance, leaves)
    for trail in trails():
        cv2.polylines(picture, [np.array(trail)], False, (50, 80, 115), 24, cv2.LINE_AA)
    for at in spaces():
        colour = (np.array(sand) * chance.uniform(0.85, 1.1)).tolist()
        cv2.ellipse(
            picture, at, chance.integers(19, 25, 2).tolist(), chance.uniform(0, 180), 0, 360, colour, -1, cv2.LINE_AA
        )
    board = cv2.fillPoly(np.zeros(picture.shape[:2], np.uint8), [np.array(OUTLINE, np.int32)], (1,))
    picture[board == 0] = (70, 100, 140)
    return picture


def stroke(trail, seed=0):
    """As a finger draws it: a tenth of a step off, this way and that."""
    return (np.array(trail) + np.random.default_rng(seed).normal(0, 0.07 * STEP, (len(trail), 2))).tolist()


def other_view(corners, size=(1280, 720), rise=25):
    """The picture in which the outline has those corners and the middle stands out, and where the spaces are in it."""
    flat = cv2.getPerspectiveTransform(np.float32(OUTLINE), np.float32(corners))

    def hill(points):
        return np.exp(-(((points - (800, 500)) / 380) ** 2).sum(axis=-1, keepdims=True)) * (0, rise)

    pixels = np.dstack(np.meshgrid(np.arange(size[0]), np.arange(size[1]))).astype(np.float32)
    on_plan = cv2.perspectiveTransform(pixels, np.linalg.inv(flat))
    soft = cv2.GaussianBlur(photo(), (0, 0), 0.8)
    picture = cv2.remap(
        soft, np.float32(on_plan + hill(on_plan)), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
    places = lifted = np.float64(spaces())
    for _ in range(5):
        lifted = places - hill(lifted)
    return picture, cv2.perspectiveTransform(lifted[None], flat)[0]
