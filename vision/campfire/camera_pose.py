"""The camera's pose, recovered from the campfire card. Places are millimetres from the card's middle, z upwards."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.colours import log_colour
from vision.errors import VisionError
from vision.images import Image, Point
from vision.registration import sample

_LEAST_SIDE = 40  # pixels


class CameraPose:
    """A pinhole camera, which projects places on the table to pixels and back."""

    def __init__(self, matrix: Image) -> None:
        """`matrix` takes a place to a pixel times its depth."""
        self.matrix = matrix
        self._back = np.linalg.inv(matrix[:, :3])
        self.eye = -self._back @ matrix[:, 3]
        self.scale = float(np.sqrt(abs(np.linalg.det(matrix[:, :3]))) / matrix[2, 3])  # pixels to the millimetre

    def project(self, places: Image) -> Image:
        """The column, row and depth of each place."""
        seen = places @ self.matrix[:, :3].T + self.matrix[:, 3]
        seen[..., :2] /= seen[..., 2:]
        return np.asarray(seen, np.float32)

    def rays(self, points: Image) -> Image:
        """The step from the eye towards each pixel, for a millimetre of depth."""
        return np.asarray(points @ self._back[:, :2].T + self._back[:, 2])

    def at_height(self, points: Image, heights: Image | float) -> Image:
        rays = self.rays(points)
        return np.asarray(self.eye + rays * ((heights - self.eye[2]) / np.minimum(rays[..., 2], -1e-3))[..., None])

    def warped(self, homography: Image) -> "CameraPose":
        matrix = homography @ self.matrix
        return CameraPose(matrix * self.matrix[2, 3] / matrix[2, 3])


def posed(plane: Image, lens: Image) -> CameraPose:
    """The camera with this lens that sees the table through this homography."""
    axes = np.linalg.inv(lens) @ plane * np.sign(plane[2, 2])
    axes /= np.sqrt(np.linalg.norm(axes[:, 0]) * np.linalg.norm(axes[:, 1]))
    up = np.cross(axes[:, 0], axes[:, 1])
    up *= -np.sign(up @ axes[:, 2]) / np.linalg.norm(up)
    return CameraPose(lens @ np.column_stack([axes[:, 0], axes[:, 1], up, axes[:, 2]]))


def card_corners(size: Point) -> Image:
    return np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32) * np.array(size, np.float32) / 2


def survey(corners: Image, card_mm: Point, picture: tuple[int, int]) -> tuple[Image, Image, Point]:
    """The table's homography, the lens, and the card's size with its proportions corrected by the picture."""
    long, short = max(card_mm), min(card_mm)
    width, height = picture
    choices = []
    for size in ((long, short), (short, long)):  # whichever edge was tapped first
        plane = cv2.getPerspectiveTransform(card_corners(size), corners)
        for zoom in np.linspace(-1.0, 1.6, 260):
            focal = max(picture) * np.exp(zoom)
            lens = np.array([[focal, 0, (width - 1) / 2], [0, focal, (height - 1) / 2], [0, 0, 1]])
            one, other = np.linalg.solve(lens, plane).T[:2]
            lengths = np.linalg.norm(one), np.linalg.norm(other)
            skew, stretch = one @ other / lengths[0] / lengths[1], np.log(lengths[0] / lengths[1])
            cost = (skew / 0.004) ** 2 + np.log1p((stretch / 0.01) ** 2) * 2 + (stretch / 0.1) ** 2 + (zoom / 0.4) ** 2
            choices.append((cost, skew, stretch, size, lens))
    _, skew, stretch, size, lens = min(choices, key=lambda choice: choice[0])
    if abs(skew) > 0.2 or abs(stretch) > 0.3:
        raise VisionError("The card's corners do not fit its size. Check the four taps, and its length and width.")
    size = size[0] * float(np.exp(stretch / 2)), size[1] / float(np.exp(stretch / 2))
    return cv2.getPerspectiveTransform(card_corners(size), corners), lens, size


def snap_corners(photo: Image, taps: Sequence[Point]) -> Image:
    """Moves tapped corners to where the card's edges meet."""
    corners = np.array(taps, np.float32)
    sides = np.linalg.norm(np.roll(corners, -1, 0) - corners, axis=1)
    if (corners < 0).any() or (corners > photo.shape[1::-1]).any():
        raise VisionError("A corner of the campfire card lies outside the photo.")
    if not cv2.isContourConvex(corners):
        raise VisionError("The card's corners cross. Tap them in order, going round the card.")
    if sides.min() < _LEAST_SIDE or cv2.contourArea(corners) < 2 * _LEAST_SIDE**2:
        raise VisionError("The campfire card is too small in the picture. Bring the camera closer, or raise it.")
    colours = cv2.GaussianBlur(log_colour(photo), (0, 0), 1)
    offsets = np.linspace(-1, 1, 81) * sides.max() * 0.035
    shares = np.linspace(0.1, 0.9, 40)
    lines = []
    for start, end in zip(corners, np.roll(corners, -1, 0), strict=True):
        along = (end - start) / np.linalg.norm(end - start)
        across = np.array([-along[1], along[0]])
        first, last = (grid.ravel() for grid in np.meshgrid(offsets, offsets))
        off = first[:, None] * (1 - shares) + last[:, None] * shares
        points = start + shares[:, None] * (end - start) + off[..., None] * across
        steps = sample(colours, points + across * 0.7) - sample(colours, points - across * 0.7)
        level = sample(colours, points)
        # In plain brightness, since a logarithm would pull the edge to its darker side.
        best = np.sqrt(np.linalg.norm(steps * np.exp(level), axis=2)).sum(1).argmax()
        lines.append(np.cross([*(start + first[best] * across), 1], [*(end + last[best] * across), 1]))
    met = np.cross(np.roll(lines, 1, 0), lines)
    return np.asarray(met[:, :2] / met[:, 2:], np.float32)
