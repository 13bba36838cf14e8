"""Keeps a board whose art repeats, such as a grid, from being placed a cell off.

Points of the art match as well one cell away. Only the whole board, with its edges and its few odd marks, tells.
"""

from collections.abc import Callable

import cv2
import numpy as np

from vision.images import Image

_SIDE, _BOARD = 192, 150  # pixels across the board seen square on, with its table and without
_REPEATING = 0.3  # a board's likeness to itself, some way off, above which it needs watching
_NEAR = 3  # pixels: a shift this small is the same place
_BETTER = 1.02  # how much better another place must fit


class Repeats:
    """Compares whole boards, seen square on, at every shift at once."""

    def __init__(self, reference: Image, outline: Image, texture: Callable[[Image], Image]) -> None:
        """`outline` is in pixels of `reference`, and `texture` takes the lighting out of a picture."""
        corners = outline if len(outline) == 4 else cv2.boxPoints(cv2.minAreaRect(outline))
        square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * _BOARD + (_SIDE - _BOARD) / 2
        self._from_square = cv2.getPerspectiveTransform(square, np.asarray(corners, np.float32))
        self._texture = texture
        self._spectrum = self._spectrum_of(reference, np.eye(3))
        fits = self._fits(self._spectrum)
        peaks = fits * (fits == cv2.dilate(fits, np.ones((5, 5))))
        own = float(fits[_SIDE // 2, _SIDE // 2])
        cv2.circle(peaks, (_SIDE // 2, _SIDE // 2), _NEAR, (0,), -1)
        self.found = bool(peaks.max() > _REPEATING * own)

    def _spectrum_of(self, image: Image, homography: Image) -> Image:
        matrix, flags = homography @ self._from_square, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        seen = cv2.warpPerspective(image, matrix, (_SIDE, _SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)
        detail = self._texture(seen).astype(np.float32) - 128
        return cv2.dft(cv2.copyMakeBorder(detail, 0, _SIDE // 3, 0, _SIDE // 3, cv2.BORDER_CONSTANT))

    def _fits(self, spectrum: Image) -> Image:
        """How well the reference fits at each shift, with no shift in the middle."""
        fits = cv2.idft(cv2.mulSpectrums(spectrum, self._spectrum, 0, conjB=True), flags=cv2.DFT_REAL_OUTPUT)
        return cv2.blur(np.roll(fits, (_SIDE // 2,) * 2, (0, 1))[:_SIDE, :_SIDE], (2, 2))

    def slip(self, image: Image, homography: Image) -> Image | None:
        """A move within the reference that makes it fit the picture clearly better than the homography alone."""
        fits = self._fits(self._spectrum_of(image, homography))
        near = slice(_SIDE // 2 - _NEAR, _SIDE // 2 + _NEAR + 1)
        _, best, _, (x, y) = cv2.minMaxLoc(fits)
        if best <= _BETTER * max(0, fits[near, near].max()):
            return None
        shift = np.array([[1, 0, x - _SIDE / 2 - 0.5], [0, 1, y - _SIDE / 2 - 0.5], [0, 0, 1]])
        return np.asarray(self._from_square @ shift @ np.linalg.inv(self._from_square))
