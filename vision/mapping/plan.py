"""The board seen from straight above, so that its spaces are all about the same size."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.errors import VisionError
from vision.images import Image, Point
from vision.island.perspective import Perspective
from vision.mapping.network import MULTIPLE
from vision.preview import in_order

_MARGIN = 0.05  # of the board: corners are tapped roughly, and hills lean out beyond them
_SMALLEST = 100  # pixels along a side of the board
_MOST_STRETCH = 4


class Plan:
    """A photo of a board, and the change from its pixels to shares of a flat rectangle round the board."""

    def __init__(self, photo: Image, corners: Sequence[Point]) -> None:
        size = (photo.shape[1], photo.shape[0])
        outline = np.array(in_order(corners) if corners else [], np.float32)
        if len(outline) != 4 or not np.isfinite(outline).all() or not cv2.isContourConvex(outline):
            raise VisionError("Those four corners do not go round a board.")
        if (np.abs(outline / size - 0.5) > 1).any():
            raise VisionError(f"A corner of the board is far outside the {size[0]}x{size[1]} photo.")
        sides = np.roll(outline, -1, axis=0) - outline
        if np.linalg.norm(sides, axis=1).min() < _SMALLEST:
            raise VisionError(f"The board is too small in the photo: each side needs {_SMALLEST} pixels.")
        flat = np.linalg.norm(sides @ np.linalg.inv(Perspective(outline, size).ground(outline.mean(0))), axis=1)
        self._aspect = float(np.clip(flat[::2].sum() / flat[1::2].sum(), 1 / _MOST_STRETCH, _MOST_STRETCH))
        inset = _MARGIN + (1 - 2 * _MARGIN) * np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
        self._to_shares = cv2.getPerspectiveTransform(outline, inset)
        self._photo, self._side = photo, float(np.sqrt(cv2.contourArea(outline)))

    def size(self, side: float) -> tuple[int, int]:
        """The plan's width and height, for a square of the same area with this side."""
        width, height = (MULTIPLE * max(2, round(side * self._aspect**power / MULTIPLE)) for power in (0.5, -0.5))
        return width, height

    def picture(self, side: float) -> Image:
        # Warping does not average, so it is done at no less than the photo's own size.
        large = self.size(min(max(side, self._side), 2.5 * side))
        to_pixels = np.array([(large[0], 0, -0.5), (0, large[1], -0.5), (0, 0, 1)]) @ self._to_shares
        flat = cv2.warpPerspective(self._photo, to_pixels, large, borderMode=cv2.BORDER_REPLICATE)
        return cv2.resize(flat, self.size(side), interpolation=cv2.INTER_AREA)

    def from_photo(self, points: Sequence[Point] | Image, size: tuple[int, int]) -> Image:
        """To pixels of a plan of that size."""
        return np.asarray(_through(self._to_shares, np.array(points, np.float64)) * size - 0.5)

    def to_photo(self, points: Image, size: tuple[int, int]) -> list[Point]:
        moved = _through(np.linalg.inv(self._to_shares), (np.reshape(points, (-1, 2)) + 0.5) / size)
        return [(round(x, 1), round(y, 1)) for x, y in moved.tolist()]


def _through(homography: Image, points: Image) -> Image:
    moved = points.reshape(-1, 2) @ homography[:, :2].T + homography[:, 2]
    return np.asarray(moved[:, :2] / moved[:, 2:])
