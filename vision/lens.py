"""How a lens bends the picture: measured from views of a printed sheet, and undone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import cv2
import numpy as np
from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from vision.errors import VisionError
from vision.images import Image, Point

Sheet = Literal["chessboard", "charuco"]

LENS_FILE = "lens.json"  # beside a scene's setup.json
FEWEST_VIEWS = 4
_CORNERS = (9, 6)
_QUICKLY = cv2.CALIB_CB_ADAPTIVE_THRESH | cv2.CALIB_CB_FAST_CHECK
_WORST_ERROR = 1 / 640  # of the picture's width
_WORST_DOUBT = 0.03  # of the focal length
_LEAST_TILT = 8.0  # degrees between the two most different views
_LEAST_COVER = 0.2  # of the picture


class Lens(BaseModel):
    """A camera's lens, as a pinhole with two radial terms. More terms would fit the picture's corners worse."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    size: tuple[PositiveInt, PositiveInt]
    focal: float = Field(gt=0)
    centre: Point
    bend: tuple[float, float]
    error: float = 0.0  # root mean square, in pixels

    def suits(self, size: tuple[int, int]) -> bool:
        return abs(size[0] * self.size[1] - size[1] * self.size[0]) <= 0.01 * size[0] * self.size[1]

    def at_size(self, size: tuple[int, int]) -> "Lens":
        if not self.suits(size):
            raise VisionError(
                f"The lens was measured on {self.size[0]}x{self.size[1]} pictures, "
                f"and this one has another shape: {size[0]}x{size[1]}."
            )
        scale = size[0] / self.size[0]
        centre = (self.centre[0] * scale, self.centre[1] * scale)
        return Lens(size=size, focal=self.focal * scale, centre=centre, bend=self.bend, error=self.error * scale)

    def straighten(self, image: Image) -> Image:
        across, down = _maps(self.at_size((image.shape[1], image.shape[0])))
        return cv2.remap(image, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def straight_points(self, points: Sequence[Point]) -> list[Point]:
        """Where points of the camera's picture lie in the straightened one."""
        offsets = np.array(points, np.float64).reshape(-1, 2) - self.centre
        radii = np.linalg.norm(offsets, axis=1, keepdims=True) + 1e-9
        straight = np.interp(radii / self.focal, *self._curve()[::-1]) * self.focal * self._zoom()
        return [(x, y) for x, y in (offsets * straight / radii + self.centre).tolist()]

    def bent_points(self, points: Sequence[Point]) -> list[Point]:
        """Where points of the straightened picture lie in the camera's."""
        return [(x, y) for x, y in self._bent(np.array(points, np.float64).reshape(-1, 2)).tolist()]

    def _bent(self, points: Image) -> Image:
        offsets = points - self.centre
        radii = np.linalg.norm(offsets, axis=-1, keepdims=True) + 1e-9
        bent = np.interp(radii / (self.focal * self._zoom()), *self._curve()) * self.focal
        return np.asarray(offsets * bent / radii + self.centre)

    def _curve(self) -> tuple[Image, Image]:
        """Straight and bent distances from the centre, in focal lengths.

        Far beyond where the sheet was held the polynomial may fold back, so its slope is kept in bounds.
        """
        radii = np.linspace(0, 5, 2001)
        slope = np.clip(1 + 3 * self.bend[0] * radii**2 + 5 * self.bend[1] * radii**4, 0.3, 2)
        return radii, np.concatenate([[0], np.cumsum((slope[1:] + slope[:-1]) / 2) * radii[1]])

    def _zoom(self) -> float:
        """Shrinks the straightened picture until the middle of each edge is still in it."""
        reach = self.size[0] / 2 / self.focal
        return min(1.0, reach / float(np.interp(reach, *self._curve()[::-1])))


@lru_cache(maxsize=2)
def _maps(lens: Lens) -> tuple[Image, Image]:
    grid = np.stack(np.meshgrid(*(np.arange(side, dtype=np.float32) for side in lens.size)), axis=-1)
    bent = lens._bent(grid).astype(np.float32)
    return cv2.convertMaps(bent[..., 0], bent[..., 1], cv2.CV_16SC2)


@dataclass(frozen=True)
class SheetView:
    """The corners of a printed sheet, as one picture shows them."""

    on_sheet: Image
    in_picture: Image
    size: tuple[int, int]

    def differs_from(self, other: "SheetView") -> bool:
        apart = np.linalg.norm(self.in_picture[:, None] - other.in_picture[None], axis=2)
        return bool(max(apart.min(axis=0).max(), apart.min(axis=1).max()) > self.size[0] / 40)


def _charuco() -> cv2.aruco.CharucoBoard:
    return cv2.aruco.CharucoBoard((5, 7), 1.0, 0.5, cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_6X6_250))


def draw_sheet(sheet: Sheet) -> Image:
    """A page to print. Any size will do, as long as the squares stay square."""
    if sheet == "charuco":
        pattern = _charuco().generateImage((1600, 2240))
    else:
        squares = np.indices((_CORNERS[0] + 1, _CORNERS[1] + 1)).sum(axis=0) % 2 * 255
        pattern = np.kron(squares, np.ones((224, 224))).astype(np.uint8)
    return np.pad(pattern, 160, constant_values=255)


def find_sheet(image: Image) -> SheetView | None:
    """Either kind of sheet, if one is in the picture."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    size = (grey.shape[1], grey.shape[0])
    board = _charuco()
    corners, ids, _, _ = cv2.aruco.CharucoDetector(board).detectBoard(grey)
    if ids is not None and len(ids) >= 12:
        return SheetView(
            np.array(board.getChessboardCorners(), np.float32)[ids.ravel().astype(int)], corners.reshape(-1, 2), size
        )
    # The search is slow on a large, busy picture, so only the last touch uses every pixel.
    scale = min(1.0, 960 / size[0])
    small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    found, corners = cv2.findChessboardCornersSB(small, _CORNERS)
    if not found:
        found, corners = cv2.findChessboardCorners(small, _CORNERS, flags=_QUICKLY)
    if not found:
        return None
    corners = ((corners.reshape(-1, 2) + 0.5) / scale - 0.5).astype(np.float32)
    reach = max(2, round(float(np.linalg.norm(np.diff(corners, axis=0), axis=1).min()) / 4))
    until = (cv2.TERM_CRITERIA_EPS | cv2.TERM_CRITERIA_COUNT, 30, 0.01)
    corners = cv2.cornerSubPix(grey, corners, (reach, reach), (-1, -1), until)
    grid = [(x, y, 0) for y in range(_CORNERS[1]) for x in range(_CORNERS[0])]
    return SheetView(np.array(grid, np.float32), corners.reshape(-1, 2), size)


def measure(views: Sequence[SheetView]) -> Lens:
    """The lens that explains the views. A poor fit would do more harm than none, so it is refused."""
    if len(views) < FEWEST_VIEWS:
        raise VisionError(f"The sheet was seen {len(views)} times, and at least {FEWEST_VIEWS} are needed.")
    size = views[0].size
    if any(view.size != size for view in views):
        raise VisionError("The camera's picture changed size while the sheet was shown. Start again.")
    flags = cv2.CALIB_FIX_ASPECT_RATIO | cv2.CALIB_ZERO_TANGENT_DIST | cv2.CALIB_FIX_K3
    on_sheet, in_picture = [view.on_sheet for view in views], [view.in_picture for view in views]
    flat = VisionError("The sheet was not tilted enough. Lean it a different way for each view.")
    try:
        error, matrix, bend, turns, _, doubts, _, _ = cv2.calibrateCameraExtended(
            on_sheet, in_picture, size, np.eye(3), np.zeros(5), flags=flags
        )
    except cv2.error as failure:
        raise flat from failure
    if not error <= _WORST_ERROR * size[0]:
        raise VisionError("The views do not agree. Tape the sheet to something flat, hold it still and start again.")
    normals = np.array([cv2.Rodrigues(turn)[0][:, 2] for turn in turns])
    tilt = np.degrees(np.arccos(min(1.0, np.abs(normals @ normals.T).min())))
    if not (tilt >= _LEAST_TILT and doubts.ravel()[:2].max() <= _WORST_DOUBT * matrix[0, 0]):
        raise flat
    if cv2.contourArea(cv2.convexHull(np.concatenate(in_picture))) < _LEAST_COVER * size[0] * size[1]:
        raise VisionError("The sheet stayed in one part of the picture. Show it near each corner too.")
    k1, k2 = bend.ravel()[:2]
    return Lens(size=size, focal=matrix[0, 0], centre=(matrix[0, 2], matrix[1, 2]), bend=(k1, k2), error=error)
