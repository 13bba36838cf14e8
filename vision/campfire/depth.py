"""Decides how far along its line of sight a piece is: from its size, what hides it, and what could hold it up."""

from dataclasses import dataclass

import numpy as np

from vision.campfire import boxes
from vision.campfire.boxes import LOG, LONG, TALL, TURN, WIDE, X, Y, Z
from vision.campfire.calibration import FireCalibration
from vision.campfire.camera_pose import CameraPose
from vision.campfire.contact import contact_score
from vision.campfire.evidence import Evidence, climb
from vision.campfire.search import flat_moves
from vision.campfire.thresholds import FIRE
from vision.images import Image

_ALONG = np.array([0, -0.42, -0.2, 0.2, 0.42])[:, None, None]
# What a place costs, in the units of a score.
ON_TABLE = 0.6
_UNSUPPORTED = 0.9  # what holds it may be hidden, or may have been missed
_GAP = 0.45  # for each further piece that would have to be hidden beneath it
_SEEN_THROUGH = 1.5  # where its support should be, something else is seen
_CLASH = 1.6  # two pieces in one place
_TRIED = 7  # seats above the table that are fitted closely


@dataclass(frozen=True)
class Seat:
    """A place where a piece could rest, with its score."""

    row: Image
    score: float
    grounded: float  # how much better it fits on the table than anywhere above it


def rarity(rows: Image, others: Image, side: float) -> Image:
    """The penalty for each box that lacks support or overlaps one of the `others`, in the units of a score."""
    x, y, z, turn, long, wide, tall, _ = rows.T
    astray = np.maximum(np.hypot(x, y) / side - 2.5, 0)
    if not len(others):
        return np.where(z == 0, ON_TABLE, _UNSUPPORTED + _GAP * z / side + astray)
    # In sides of a cube, and by spot along the box, other piece and box.
    other = others.T[..., None] / side
    back = np.exp(-1j * others[:, TURN, None])
    spots = ((x + 1j * y) / side - (other[X] + 1j * other[Y])) * back + _ALONG * (
        long / side * np.exp(1j * turn) * back
    )
    apart = np.maximum(np.abs(spots.real) - other[LONG] / 2, np.abs(spots.imag) - other[WIDE] / 2)
    nearest, tops, level = apart.min(0), other[Z] + other[TALL], z / side
    rise = level - tops
    bearing = (apart + 9 * (np.abs(rise) >= 0.2)).min(1)
    # It balances on one piece under its middle, or bridges two.
    bridged = np.maximum(np.minimum(bearing[1], bearing[2]), np.minimum(bearing[3], bearing[4])) - 0.2
    off = np.maximum(np.minimum(bearing[0] + 0.1, np.where(long > wide, bridged, 9)), 0)
    beneath = (_GAP * (rise - 1).clip(0, 2) + 0.8 * np.maximum(nearest, 0) + 9 * (rise <= -0.2)).min(0)
    # Nothing but the starting logs may lie on the card, so nothing can be hidden under the second layer.
    floating = _UNSUPPORTED * (1 + (level < 1.5)) + np.minimum(beneath, 2.0) + 0.6 * astray
    depth = np.minimum(level + tall / side, tops) - np.maximum(level, other[Z])
    clash = ((0.4 - nearest).clip(0, 0.5) * (depth - 0.2).clip(0, 0.6)).max(0) * (_CLASH / 0.3)
    return np.asarray(np.where(z == 0, ON_TABLE + 2 * clash, np.minimum((2.2 * off + 0.5) * off, floating) + clash))


def seats(fits: Image, site: FireCalibration, camera: CameraPose, evidence: Evidence, others: Image) -> list[Seat]:
    """Resting places for any of some rival fits to one piece: the best at each height, and the best of all first."""
    side, tops = site.side, others[:, Z] + others[:, TALL]
    highest = min(max(tops.max(initial=0), fits[:, Z].max()) + 3 * side, 0.75 * camera.eye[2])
    levels = np.concatenate([[0], tops, tops + side, tops + site.shapes[LOG, LONG], np.arange(side, highest, side)])
    levels = levels[np.unique(np.rint(levels / side * 5), return_index=True)[1]]
    rows = boxes.slid(np.repeat(fits, len(levels), 0), np.tile(levels, len(fits)), camera)

    # What holds it up would show just below it, on the near side, unless it is a log that hides that itself.
    toward = np.arctan2(camera.eye[1], camera.eye[0])
    below = np.array([0.4 * np.cos(toward), 0.4 * np.sin(toward), -0.7]) * side

    def score(tried: Image) -> Image:
        cost = rarity(tried, others, side)
        shows = (tried[:, LONG] <= tried[:, WIDE]) | (np.abs(np.cos(tried[:, TURN] - toward)) <= 0.6)
        unheld = (cost / _UNSUPPORTED - 0.3).clip(0, 1) * ((tried[:, Z] > 0) & shows)
        return np.asarray(evidence.score(tried) - cost - _SEEN_THROUGH * unheld * evidence.vacant(tried[:, :3] + below))

    scores = score(rows)
    order = np.argsort(-scores)
    low, high = order[rows[order, Z] == 0], order[rows[order, Z] > 0]
    shifted = np.repeat(rows[low[:1]], 2, 0)  # a log whose end is hidden fits almost as well further along
    shifted[:, :2] = boxes.spots(rows[low[:1]], np.array([(-0.15, 0), (0.15, 0)]))[0]
    rows = np.vstack([rows[low[:2]], shifted, rows[high[:_TRIED]]])
    rows, scores = climb(rows, score, lambda tried: flat_moves(tried, camera), (1.5, 1, 0.5))
    low = rows[:, Z] == 0
    on_end = (rows[:, TALL] > rows[:, LONG]) & (np.abs(rows[:, :2]) < np.divide(site.card_mm, 2)).all(1)
    scores[low] += contact_score(rows[low][scores[low].argmax()], camera, evidence) - FIRE.on_end * on_end[low]
    grounded = float(scores[low].max() - scores[~low].max(initial=-9))
    found: dict[int, Seat] = {}
    for index in np.argsort(-scores):
        found.setdefault(round(2 * rows[index, Z] / side), Seat(rows[index], float(scores[index]), grounded))
    return list(found.values())
