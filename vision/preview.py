"""What is wrong with a camera's picture of the board, before anything has been taught."""

import math
from collections.abc import Sequence
from typing import Literal

import cv2
import numpy as np

from vision.images import Image, Point

Problem = Literal["dark", "glare", "blurred", "cut_off", "low"]

ADVICE: dict[Problem, str] = {
    "dark": "Too dark. Switch on a light.",
    "glare": "Glare. Move the lamp or the camera.",
    "blurred": "Blurred. Focus the camera, or wipe it.",
    "cut_off": "The board is cut off. Move the camera back.",
    "low": "Too low. Raise the camera.",
}

_LOWEST = 45.0  # degrees above the table
_USUAL_FOCAL = 0.8  # of the picture's long side: a webcam that sees about 64 degrees


def problems(image: Image, outline: Sequence[Point] | None, focal: float | None = None) -> list[Problem]:
    """Without the board's corners, only the light and the focus in the picture's middle are judged."""
    height, width = image.shape[:2]
    corners = np.array(outline or np.array([(1, 1), (3, 1), (3, 3), (1, 3)]) * (width / 4, height / 4), np.float64)
    scale = min(1.0, 480 / max(1.0, float(np.ptp(corners, axis=0).max())))
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    inside = cv2.fillPoly(np.zeros(small.shape[:2], np.uint8), [(corners * scale).astype(np.int32)], (1,)) > 0
    if not inside.any():
        return ["cut_off"]
    pixels = small[inside]
    dark = np.percentile(pixels.max(axis=1), 90) < 70
    slack = 0.01 * max(width, height)
    found: dict[Problem, object] = {
        "dark": dark,
        "glare": (pixels.min(axis=1) >= 245).mean() > 0.02,
        "blurred": not dark and _softness(small, inside) > 0.72,
        "cut_off": (corners < -slack).any() or (corners > (width + slack, height + slack)).any(),
        "low": len(corners) == 4 and elevation(corners, (width, height), focal) < _LOWEST,
    }
    return [problem for problem, present in found.items() if present]


def _softness(image: Image, inside: Image) -> float:
    """How much of the strongest edges survives a little blur: nearly all, if they were blurred already."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).astype(np.float32)
    strengths = []
    for picture in (grey, cv2.GaussianBlur(grey, (0, 0), 1.2)):
        edges = cv2.magnitude(cv2.Sobel(picture, cv2.CV_32F, 1, 0), cv2.Sobel(picture, cv2.CV_32F, 0, 1))
        strengths.append(float(np.percentile(edges[inside], 98)) + 1e-6)
    return strengths[1] / strengths[0]


def elevation(corners: Image, size: tuple[int, int], focal: float | None = None) -> float:
    """How many degrees above the table the camera looks from, judged by how the board's sides converge."""
    rays = np.column_stack([corners - np.array(size) / 2, np.full(4, focal or _USUAL_FOCAL * max(size))])
    sides = np.cross(rays, np.roll(rays, -1, axis=0))
    normal = np.cross(np.cross(sides[0], sides[2]), np.cross(sides[1], sides[3]))
    sight = np.cross(np.cross(rays[0], rays[2]), np.cross(rays[1], rays[3]))
    lengths = float(np.linalg.norm(normal) * np.linalg.norm(sight))
    return math.degrees(math.asin(min(1.0, abs(float(normal @ sight)) / lengths))) if lengths else 0.0


def guess_outline(image: Image) -> list[Point] | None:
    """The corners of the four-sided thing that stands out from the table, if there clearly is one."""
    scale = 200 / max(image.shape[:2])
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if min(small.shape[:2]) < 20:
        return None
    detail = np.abs(cv2.Laplacian(cv2.GaussianBlur(small.astype(np.float32), (0, 0), 1), cv2.CV_32F)).sum(axis=2)
    busyness = cv2.normalize(np.sqrt(cv2.GaussianBlur(detail, (0, 0), 2)), detail.copy(), 0, 255, cv2.NORM_MINMAX)
    busy = cv2.threshold(busyness.astype(np.uint8), 0, 1, cv2.THRESH_OTSU)[1] > 0
    middle = np.pad(np.ones(np.subtract(busy.shape, 16), bool), 8)
    # The board is busier than most tables. On a patterned cloth, all that is known is that the rim is table.
    for likely in (busy, middle):
        if (corners := _find_board(small, detail, likely)) is not None:
            return in_order([(round(x, 1), round(y, 1)) for x, y in ((corners + 0.5) / scale).tolist()])
    return None


def _find_board(small: Image, detail: Image, likely: Image) -> Image | None:
    if not 0.02 < likely.mean() < 0.98:
        return None
    labels = np.where(likely, cv2.GC_PR_FGD, cv2.GC_PR_BGD).astype(np.uint8)
    cv2.setRNGSeed(0)
    cv2.grabCut(small, labels, (0, 0, 1, 1), np.zeros((1, 65)), np.zeros((1, 65)), 3, cv2.GC_INIT_WITH_MASK)
    mask = cv2.morphologyEx((labels == cv2.GC_PR_FGD).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    blobs, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    if not blobs:
        return None
    blob = max(blobs, key=cv2.contourArea)
    corners = _four_corners(blob, (small.shape[1], small.shape[0]))
    if corners is None:
        return None
    found, quad = (
        cv2.fillPoly(np.zeros_like(mask), [np.rint(shape).astype(np.int32)], (1,)) > 0 for shape in (blob, corners)
    )
    if not (0.1 < quad.mean() < 0.95 and (found & quad).sum() > 0.88 * (found | quad).sum()):
        return None
    at_edge = np.pad(np.zeros(np.subtract(mask.shape, 6), bool), 3, constant_values=True) & found
    if at_edge.sum() > 60 and np.median(detail[at_edge]) < 0.4 * np.median(detail[found]):
        return None  # what reaches the picture's edge is bare table, not board
    return corners if _plain_around(detail, corners) else None


def _plain_around(detail: Image, corners: Image) -> bool:
    """Whether the detail stops at each side. If it goes on, the corners hold only a part of the board."""
    middle = corners.mean(axis=0)

    def detail_in(polygon: Image) -> Image:
        return np.asarray(detail[cv2.fillPoly(np.zeros(detail.shape, np.uint8), [polygon.astype(np.int32)], (1,)) > 0])

    within = np.median(detail_in(corners))
    for side in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        near, far = (middle + (np.array(side) - middle) * reach for reach in (1.08, 1.25))
        beside = detail_in(np.concatenate([near, far[::-1]]))
        if len(beside) > 30 and np.median(beside) > 0.7 * within:
            return False
    return True


def _four_corners(blob: Image, size: tuple[int, int]) -> Image | None:
    """Where the blob's four longest sides meet. A side that runs along the picture's edge is put beyond it."""
    hull = cv2.convexHull(blob)
    rough = cv2.approxPolyDP(hull, 0.012 * cv2.arcLength(hull, True), True).reshape(-1, 2).astype(np.float64)
    if len(rough) < 4:
        return None
    edge = blob.reshape(-1, 2).astype(np.float32)
    ends = np.roll(rough, -1, axis=0)
    lines = []
    for side in sorted(np.argsort(np.linalg.norm(ends - rough, axis=1))[-4:]):
        pair = np.array([rough[side], ends[side]])
        beyond = (pair >= np.array(size) - 2).all(axis=0).astype(float) - (pair <= 1).all(axis=0)
        line = np.cross(*np.column_stack([pair + 0.03 * max(size) * beyond, np.ones(2)]))
        near = edge[np.abs(edge @ line[:2] + line[2]) < 3 * np.linalg.norm(line[:2])]
        if len(near) > 10 and not beyond.any():
            # A tree or the idol that pokes out must not pull the side with it.
            dx, dy, x, y = cv2.fitLine(near, cv2.DIST_L1, 0, 0.01, 0.01).ravel()
            line = np.array([dy, -dx, dx * y - dy * x])
        lines.append(line)
    meetings = np.cross(lines, np.roll(lines, -1, axis=0))
    if (np.abs(meetings[:, :2]) >= 3 * max(size) * np.abs(meetings[:, 2:])).any():
        return None
    return np.asarray(meetings[:, :2] / meetings[:, 2:])


def in_order(corners: Sequence[Point]) -> list[Point]:
    """Clockwise from the top left, whatever order they were tapped in."""
    x, y = np.mean(corners, axis=0)
    return sorted(corners, key=lambda corner: math.atan2(corner[1] - y, corner[0] - x))
