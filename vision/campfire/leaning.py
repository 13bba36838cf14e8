"""Finds a log that leans on the fire with its foot on the card. The model's own boxes all lie level."""

import numpy as np

from vision.campfire import boxes
from vision.campfire.boxes import CORNERS, LOG, LONG, TALL, WIDE, X, Y, Z
from vision.campfire.calibration import FireCalibration
from vision.campfire.camera_pose import CameraPose
from vision.campfire.depth import rarity
from vision.campfire.evidence import Evidence, climb
from vision.images import Image

_TILTS = (0.25, 0.42, 0.65, 0.9)  # radians
_RARITY, _LEAST = 0.7, 3.0  # in the units of a score


def _axes(leans: Image) -> tuple[Image, Image]:
    """Unit vectors along and across each log. A row of `leans` is the x and y of its middle, its turn and tilt."""
    cos, sin, tilt = np.cos(leans[:, 2]), np.sin(leans[:, 2]), leans[:, 3]
    return np.array([cos * np.cos(tilt), sin * np.cos(tilt), np.sin(tilt)]).T, np.array([-sin, cos, 0 * tilt]).T


def _middles(leans: Image, log: Image) -> Image:
    return np.column_stack([leans[:, :2], (log[LONG] * np.sin(leans[:, 3]) + log[TALL] * np.cos(leans[:, 3])) / 2])


def _corners(leans: Image, log: Image, camera: CameraPose) -> Image:
    """In the order and the layout of `boxes.seen_corners`."""
    (along, across), middles = _axes(leans), _middles(leans, log)
    axes = np.stack([along * log[LONG], across * log[WIDE], np.cross(along, across) * log[TALL]], 1)
    axes *= np.sign(axes @ (camera.eye - middles)[..., None])
    return camera.project((np.array(CORNERS) - (0, 0, 0.5)) @ axes + middles[:, None]).T


def _unlikely(leans: Image, site: FireCalibration, fire: Image) -> Image:
    """The penalty for a leaning log whose foot is not clear of the starting logs, or whose top misses the fire."""
    log = site.shapes[LOG]
    along, middles = _axes(leans)[0] * log[LONG], _middles(leans, log)
    clear = boxes.outside(middles - along / 2, fire[fire[:, Z] == 0]).min(1, initial=site.side)
    upper = middles[:, None] + np.array([0.1, 0.3, 0.5])[:, None] * along[:, None]
    above = upper[..., Z, None] - fire[:, Z] - fire[:, TALL]
    gap = np.maximum(boxes.outside(upper, fire), above).min((1, 2))
    flat = np.maximum(_TILTS[0] - leans[:, 3], 0) * 20
    return np.asarray(4 * (np.maximum(0.6 - clear / site.side, 0) + np.maximum(gap / site.side - 0.6, 0)) + flat)


def lead(row: Image, site: FireCalibration, camera: CameraPose, evidence: Evidence, fire: Image) -> float:
    """How much better a level log's part of the picture is explained by a leaning one. `fire` is the other pieces."""
    log, seen = site.shapes[LOG], boxes.middles(row[None], camera)
    turns, tilts = (grid.ravel() for grid in np.meshgrid(np.radians(np.arange(0, 360, 8)), _TILTS))
    leans = np.column_stack([0 * turns, 0 * turns, turns, tilts])
    leans[:, [X, Y]] = camera.at_height(np.repeat(seen, len(leans), 0), _middles(leans, log)[:, Z])[:, :2]

    def score(tried: Image, rough: bool = False) -> Image:
        fit = evidence.score_corners(_corners(tried, log, camera), np.full(len(tried), LOG), rough)
        return np.asarray(fit - _unlikely(tried, site, fire))

    ways = np.diag([1.5 / camera.scale, 1.5 / camera.scale, 0.04, 0.05])
    best = leans[np.argsort(-score(leans, rough=True))[:4]]
    _, scores = climb(best, score, lambda tried: np.broadcast_to(ways, (len(tried), 4, 4)), (2.5, 1.5, 1, 1, 0.5))
    level = evidence.score(row[None])[0] - rarity(row[None], fire, site.side)[0]
    return float(scores.max() - _RARITY - max(level, _LEAST))
