"""Which way is up, and how large things look, across the picture."""

import math
from dataclasses import dataclass, field

import numpy as np

from vision.images import Image


class Perspective:
    """A first guess from the board's corners, taking it for a rectangle and the lens for an ordinary one."""

    def __init__(self, outline: Image, size: tuple[int, int]) -> None:
        self._centre, self._focal = np.array(size) / 2, max(size)
        self._down = np.array([0.0, 0.0, 1.0])
        self._middle = self.ray(outline.mean(0))
        if len(outline) == 4:
            rays = np.array([self.ray(corner) for corner in outline])
            edges = np.cross(rays[[0, 0, 3, 1]], rays[[1, 3, 2, 2]])
            down = np.cross(*np.cross(edges[:2], edges[2:]))  # across the two vanishing points
            down *= np.sign(down[2]) / (np.linalg.norm(down) + 1e-12)
            if down[2] > 0.4:
                self._down = down

    def ray(self, at: Image) -> Image:
        return np.array([(at[0] - self._centre[0]) / self._focal, (at[1] - self._centre[1]) / self._focal, 1])

    def nearness(self, at: Image) -> float:
        """How large something looks here, against the middle of the board."""
        return min(1.6, max(0.6, float(self.ray(at) @ self._down / (self._middle @ self._down))))

    def lean(self, at: Image) -> Image:
        """Where an upright's top is from its foot, for each unit of its height."""
        ray = self.ray(at)
        return np.asarray((ray[:2] * self._down[2] - self._down[:2]) / math.hypot(*ray))

    def ground(self, at: Image) -> Image:
        """How something that lies flat here is scaled and foreshortened, as a matrix."""
        lean = self.lean(at)
        shortened = 1 / (1 + np.sqrt(max(0.2, 1 - lean @ lean)))
        return np.asarray(self.nearness(at) * (np.eye(2) - shortened * np.outer(lean, lean)))


@dataclass(frozen=True)
class Upright:
    """The guess, put right by how the standing examples leaned: a shift, and a spread from the picture's centre."""

    correction: Image = field(default_factory=lambda: np.zeros(3))

    def lean(self, perspective: Perspective, at: Image) -> Image:
        return np.asarray(perspective.lean(at) + _terms(perspective, at) @ self.correction)

    @classmethod
    def fit(cls, examples: list[tuple[Perspective, Image, Image]]) -> "Upright":
        """Each example is a place and the lean seen there. With few of them, the guess counts for more."""
        terms = np.vstack([np.diag([1.0, 1.0, 0.6]), *(_terms(p, at) for p, at, _ in examples)])
        errors = np.concatenate([np.zeros(3), *(lean - p.lean(at) for p, at, lean in examples)])
        return cls(np.linalg.lstsq(terms, errors, rcond=None)[0])


def _terms(perspective: Perspective, at: Image) -> Image:
    x, y, _ = perspective.ray(at)
    return np.array([[1, 0, x], [0, 1, y]])
