"""The campfire card's real size is not known. These are common ones, and the card's shape suggests which."""

import math
from collections.abc import Sequence

import numpy as np

from vision.images import Image, Point
from vision.preview import in_order

Size = tuple[float, float]  # millimetres, the long edge first

SIZES: dict[str, Size] = {
    "Business card": (85, 55),
    "Playing card": (88, 63),
    "Bridge card": (89, 57),
    "Mini card": (68, 44),
    "Small mini": (63, 41),
    "Square card": (70, 70),
}
# The others are shaped so like a business card that no picture could tell them from it.
_GUESSED = ("Business card", "Playing card", "Square card")
_USUAL_FOCAL = 1.0  # of the picture's long side; webcams and phones lie within about a third of this
_FOCAL_DOUBT, _SKEW_DOUBT = 0.3, 0.03


def lying(corners: Sequence[Point], size: tuple[int, int]) -> Image:
    """Where the corners of a rectangle are before the camera, in no particular unit."""

    def seen_with(focal: float) -> Image:
        rays = np.column_stack([np.array(corners) - np.array(size) / 2, np.full(4, focal * max(size))])
        # The diagonals of a parallelogram halve each other, which fixes each corner's depth.
        depths = np.linalg.lstsq(rays[:3].T * (1, -1, 1), rays[3], rcond=None)[0]
        return np.asarray(rays * np.append(depths, 1)[:, None])

    def unlikeliness(focal: float) -> float:
        one, other = np.diff(seen_with(focal)[:3], axis=0)
        skew = float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other)))
        return (skew / _SKEW_DOUBT) ** 2 + (math.log(focal / _USUAL_FOCAL) / _FOCAL_DOUBT) ** 2

    return seen_with(min(np.geomspace(0.4, 2.5, 50).tolist(), key=unlikeliness))


def _aspect(corners: Sequence[Point], size: tuple[int, int]) -> float:
    first, second = np.linalg.norm(np.diff(lying(corners, size)[:3], axis=0), axis=1)
    return float(first / second)


def long_edge_first(corners: Sequence[Point], size: tuple[int, int]) -> list[Point]:
    """Clockwise. An edge that points away from the camera can look the shorter and be the longer."""
    ordered = in_order(corners)
    return ordered if _aspect(ordered, size) >= 1 else [*ordered[1:], ordered[0]]


def likeliest_size(corners: Sequence[Point], size: tuple[int, int]) -> Size:
    aspect = _aspect(corners, size)
    return min((SIZES[name] for name in _GUESSED), key=lambda mm: abs(math.log(mm[0] / mm[1] / aspect)))


def elevation(corners: Sequence[Point], size: tuple[int, int]) -> float:
    """How many degrees above the table the camera looks from."""
    card = lying(corners, size)
    normal, sight = np.cross(card[1] - card[0], card[3] - card[0]), card.mean(axis=0)
    return math.degrees(math.asin(min(1.0, abs(normal @ sight) / np.linalg.norm(normal) / np.linalg.norm(sight))))
