"""Pictures through a known lens: of a printed sheet held in various ways, or of anything."""

from functools import cache

import cv2
import numpy as np

from vision.lens import draw_sheet

SIZE = (800, 450)
FOCAL = 620.0
BEND = (-0.25, 0.06)
# Leaning about two axes, in radians; and a shift across and down, in sheet lengths.
POSES = [
    (0.5, 0, 0, 0),
    (0, 0.5, -0.6, 0.1),
    (-0.4, -0.3, 0.6, -0.1),
    (0.3, -0.4, 0.55, 0.12),
    (-0.3, 0.4, -0.55, -0.1),
]


def camera(size=SIZE):
    focal = FOCAL * size[0] / SIZE[0]
    return np.array([[focal, 0, size[0] / 2], [0, focal, size[1] / 2], [0, 0, 1]]), np.array([*BEND, 0, 0])


@cache
def _rays(size):
    pixels = np.dstack(np.meshgrid(np.arange(size[0]), np.arange(size[1]))).astype(np.float32)
    return cv2.undistortPoints(pixels.reshape(-1, 1, 2), *camera(size)).reshape(pixels.shape)


def bend(picture):
    size = picture.shape[1::-1]
    where = cv2.perspectiveTransform(_rays(size), camera(size)[0])
    return cv2.remap(picture, where, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def bend_points(points, size):
    matrix, terms = camera(size)
    rays = np.column_stack([points, np.ones(len(points))]) @ np.linalg.inv(matrix).T
    return [tuple(at) for at in cv2.projectPoints(rays, np.zeros(3), np.zeros(3), matrix, terms)[0][:, 0].tolist()]


def held(sheet, pose, distance=1.7):
    page = draw_sheet(sheet)
    page = cv2.resize(
        page if page.shape[1] > page.shape[0] else np.rot90(page), None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA
    )
    height, width = page.shape
    turn = cv2.Rodrigues(np.array([*pose[:2], 0.0]))[0]
    to_rays = np.column_stack([turn[:, :2], [*pose[2:], distance]]) @ [
        [1, 0, -width / 2],
        [0, 1, -height / 2],
        [0, 0, width],
    ]
    grey = cv2.remap(
        page, cv2.perspectiveTransform(_rays(SIZE), np.linalg.inv(to_rays)), None, cv2.INTER_LINEAR, borderValue=150
    )
    return cv2.cvtColor(cv2.GaussianBlur(grey, (0, 0), 0.5), cv2.COLOR_GRAY2BGR)
