"""Finds where in the picture a new piece may be, before asking how far away it is."""

import cv2
import numpy as np

from vision.campfire import boxes
from vision.campfire.aligned_frame import FireFrame
from vision.campfire.boxes import KIND, LOG, LONG, TALL, TURN, WIDE, X, Y, Z
from vision.campfire.calibration import FireCalibration
from vision.campfire.camera_pose import CameraPose
from vision.campfire.evidence import Change, Evidence, climb
from vision.images import Image

_STRIDE = 4  # pixels between the places tried
_MOST_SEEDS = 260  # for each kind
_KEPT = 500


def _poses(shape: Image) -> list[Image]:
    """A piece at each turn that looks different. A log may also stand on its end."""
    upright = shape.copy()
    upright[[LONG, TALL]] = shape[[WIDE, LONG]]
    choices = [(shape, 180, 11.25), (upright, 90, 22.5)] if shape[KIND] == LOG else [(shape, 90, 18)]
    poses = []
    for row, whole, step in choices:
        turned = np.tile(row, (round(whole / step), 1))
        turned[:, TURN] = np.radians(np.arange(0, whole, step))
        poses.append(turned)
    return poses


def _heights(points: Image, camera: CameraPose, reach: float) -> Image:
    """The height of what is seen at each point if it is over the card's middle, or none if it is far to one side."""
    rays = camera.rays(points)
    nearest = camera.eye + rays * (-(rays[:, :2] @ camera.eye[:2]) / np.square(rays[:, :2]).sum(1))[:, None]
    return np.where(np.hypot(nearest[:, 0], nearest[:, 1]) < reach, np.minimum(nearest[:, 2], 0.7 * camera.eye[2]), 0)


def guesses(site: FireCalibration, view: FireFrame, change: Change, allowed: Image) -> Image:
    """Rough boxes, wherever something changed that has a piece's colour and new edges."""
    window = view.window
    fresh = view.lines[window][..., 2] * (1 - change.old_edge[window])
    width = round(site.side * view.camera.scale * 1.3) | 1
    edged = cv2.blur(np.maximum(fresh - np.float32(0.45), 0), (width, width))
    # The same places are tried wherever the window lies.
    top, left = ((_STRIDE // 2 - span.start) % _STRIDE for span in window)
    grid, first = np.s_[top::_STRIDE, left::_STRIDE], (window[1].start + left, window[0].start + top)
    changed = cv2.blur(change.colour[window], (7, 7))[grid] * allowed[window][grid] * np.minimum(edged[grid] * 40, 1)
    found = [np.zeros((0, 8))]
    for shape, gain in zip(site.shapes, view.gains, strict=True):
        promise = changed * np.clip(cv2.blur(gain[window], (5, 5))[grid] + (0.5 if shape[KIND] == LOG else 0), 0, 1)
        cells = np.argwhere(promise > 0.12)
        if len(cells) < 3:
            continue
        if len(cells) > _MOST_SEEDS:
            cells = cells[cells.sum(1) % 2 == 0]
            cells = cells[np.argsort(-promise[tuple(cells.T)], kind="stable")[: 3 * _MOST_SEEDS]]
        points = cells[:, ::-1] * _STRIDE + first
        heights = _heights(points, view.camera, site.length / 2.5)
        for poses in _poses(shape):
            middles = view.camera.at_height(points, np.maximum(heights, poses[0, TALL] / 2))
            middles[:, Z] = np.maximum(heights - poses[0, TALL] / 2, 0)
            rows = np.tile(poses, (len(points), 1))
            rows[:, :3] = np.repeat(middles, len(poses), 0)
            found.append(rows)
    return np.vstack(found)


def likeliest(rough: Image, evidence: Evidence) -> Image:
    """The best scoring of some rough boxes, up to a few hundred of each kind."""
    scores = evidence.score(rough, rough=True)
    order = np.flatnonzero(scores > 0)
    order = order[np.argsort(-scores[order], kind="stable")]
    kinds = rough[order, KIND]
    return np.asarray(rough[np.concatenate([order[:0], *(order[kinds == kind][:_KEPT] for kind in np.unique(kinds))])])


def flat_moves(rows: Image, camera: CameraPose) -> Image:
    """About a pixel and a half sideways, the same away from the camera, and a turn that moves a corner as far."""
    toward = camera.eye[:2] / np.hypot(*camera.eye[:2])
    step = 1.5 / camera.scale
    ways = np.zeros((len(rows), 3, 8))
    ways[:, 0, X], ways[:, 0, Y] = -toward[1] * step, toward[0] * step
    ways[:, 1, :2] = toward * step * np.linalg.norm(camera.eye) / camera.eye[2]
    ways[:, 2, TURN] = 2.2 * step / rows[:, LONG]
    return ways


def best_fits(rough: Image, view: FireFrame, evidence: Evidence, count: int = 5) -> tuple[Image, Image]:
    """The most promising of some rough boxes, each unlike the others, fitted at any distance. The best is first."""
    camera, scores = view.camera, evidence.score(rough, rough=True)
    middles = boxes.middles(rough, camera)
    chosen: list[int] = []
    while len(chosen) < count and scores.max() > 0:
        chosen.append(best := int(scores.argmax()))
        turned = np.abs(np.sin(rough[:, TURN] - rough[best, TURN])) * (rough[:, LONG] > rough[:, WIDE])
        same = (rough[:, LONG:] == rough[best, LONG:]).all(1) & (turned < 0.3)
        scores[same & (np.linalg.norm(middles - middles[best], axis=1) < 1.6 * _STRIDE)] = 0
    if not chosen:
        return rough[:0], scores[:0]
    # From above, a log on its end is easily taken for one that points at the camera.
    other = (rough[:, KIND] == rough[chosen[0], KIND]) & (rough[:, TALL] != rough[chosen[0], TALL])
    other &= np.linalg.norm(middles - middles[chosen[0]], axis=1) < 5 * _STRIDE
    if not other[chosen].any() and (scores * other).max() > 0:
        chosen.append(int((scores * other).argmax()))

    def moves(rows: Image) -> Image:
        nearer = np.zeros((len(rows), 1, 8))
        nearer[:, 0, :3] = (camera.eye - rows[:, :3] - rows[:, TALL, None] * (0, 0, 0.5)) * 0.035
        return np.concatenate([flat_moves(rows, camera), nearer], 1)

    def score(rows: Image) -> Image:
        astray = np.maximum(-rows[:, Z] - rows[:, WIDE], 0) + np.maximum(rows[:, Z] - 0.75 * camera.eye[2], 0)
        return np.asarray(evidence.score(rows) - astray)

    rows, scores = climb(rough[chosen], score, moves, (2, 1.5, 1, 1, 0.6))
    order = np.argsort(-scores)
    return rows[order], scores[order]
