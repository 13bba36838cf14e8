"""Decides how far along its line of sight a piece is: from its size, what hides it, and what could hold it up."""

from dataclasses import dataclass

import numpy as np

from vision.campfire import boxes
from vision.campfire.boxes import LOG, LONG, TALL, TURN, WIDE, X, Y, Z
from vision.campfire.camera import Camera
from vision.campfire.evidence import Evidence, climb
from vision.campfire.search import flat_moves
from vision.campfire.site import Site
from vision.images import Image

_ALONG = np.array([(share, 0) for share in (0, -0.42, -0.2, 0.2, 0.42)])
# What a place costs, in the units of a score.
ON_TABLE = 0.6
_UNSUPPORTED = 0.9  # what holds it may be hidden, or may have been missed
_GAP = 0.45  # for each further piece that would have to be hidden beneath it
_SEEN_THROUGH = 1.5  # where its support should be, something else is seen
_CLASH = 1.6  # two pieces in one place
_TRIED = 7  # seats above the table that are fitted closely


@dataclass(frozen=True)
class Seat:
    row: Image
    score: float
    grounded: float  # how much better it fits on the table than anywhere above it


def rarity(rows: Image, others: Image, side: float) -> Image:
    """What it costs to believe in each box, given the pieces that are there already."""
    astray = np.maximum(np.hypot(rows[:, X], rows[:, Y]) - 2.5 * side, 0) / side
    if not len(others):
        return np.where(rows[:, Z] == 0, ON_TABLE, _UNSUPPORTED + _GAP * rows[:, Z] / side + astray)
    apart = boxes.outside(boxes.spots(rows, _ALONG), others) / side  # box, spot, other
    tops = others[:, Z] + others[:, TALL]
    rise = (rows[:, Z, None] - tops) / side
    bearing = np.where(np.abs(rise)[:, None] < 0.2, apart, 9).min(2)
    # It balances on one piece under its middle, or bridges two.
    bridged = np.maximum(bearing[:, 1:3].min(1), bearing[:, 3:].min(1)) - 0.2
    off = np.minimum(bearing[:, 0] + 0.1, np.where(rows[:, LONG] > rows[:, WIDE], bridged, 9))
    held = 2.2 * np.maximum(off, 0) ** 2 + 0.5 * np.maximum(off, 0)
    beneath = np.where(rise > -0.2, _GAP * np.clip(rise - 1, 0, 2) + 0.8 * np.maximum(apart.min(1), 0), 9).min(1)
    # Nothing but the starting logs may lie on the card, so nothing can be hidden under the second layer.
    floating = _UNSUPPORTED * (1 + (rows[:, Z] < 1.5 * side)) + np.minimum(beneath, 2.0) + 0.6 * astray
    depth = np.minimum((rows[:, Z] + rows[:, TALL])[:, None], tops) - np.maximum(rows[:, Z, None], others[:, Z])
    clash = (np.clip(0.4 - apart.min(1), 0, 0.5) / 0.5 * np.clip(depth / side - 0.2, 0, 0.6) / 0.6).max(1)
    return np.asarray(
        np.where(rows[:, Z] == 0, ON_TABLE, np.minimum(held, floating)) + _CLASH * clash * (1 + (rows[:, Z] == 0))
    )


def seats(fits: Image, site: Site, camera: Camera, evidence: Evidence, others: Image) -> list[Seat]:
    """Resting places for any of some rival fits to one piece: the best at each height, and the best of all first."""
    side, tops = site.side, others[:, Z] + others[:, TALL]
    highest = min(max(tops.max(initial=0), fits[:, Z].max()) + 3 * side, 0.75 * camera.eye[2])
    levels = np.concatenate([[0], tops, tops + side, tops + site.shapes[LOG, LONG], np.arange(side, highest, side)])
    levels = levels[np.unique(np.rint(levels / side * 5), return_index=True)[1]]
    rows = boxes.slid(np.repeat(fits, len(levels), 0), np.tile(levels, len(fits)), camera)

    def score(tried: Image) -> Image:
        cost = rarity(tried, others, side)
        # What holds it up would show just below it, on the near side, unless it is a log that hides that itself.
        toward = camera.eye[:2] / np.hypot(*camera.eye[:2])
        under = tried[:, :3] + np.array([*toward * 0.4, -0.7]) * side
        hides = (tried[:, LONG] > tried[:, WIDE]) & (np.abs(np.cos(tried[:, TURN] - np.arctan2(*toward[::-1]))) > 0.6)
        unheld = np.clip(cost / _UNSUPPORTED - 0.3, 0, 1) * (tried[:, Z] > 0) * ~hides
        return np.asarray(evidence.score(tried) - cost - _SEEN_THROUGH * unheld * evidence.vacant(under))

    scores = score(rows)
    order = np.argsort(-scores)
    low, high = order[rows[order, Z] == 0], order[rows[order, Z] > 0]
    shifted = np.repeat(rows[low[:1]], 2, 0)  # a log whose end is hidden fits almost as well further along
    shifted[:, :2] = boxes.spots(rows[low[:1]], np.array([(-0.15, 0), (0.15, 0)]))[0]
    rows = np.vstack([rows[low[:2]], shifted, rows[high[:_TRIED]]])
    rows, scores = climb(rows, score, lambda tried: flat_moves(tried, camera), (1.5, 1, 0.5))
    low = rows[:, Z] == 0
    grounded = float(scores[low].max() - scores[~low].max(initial=-9))
    found: dict[int, Seat] = {}
    for index in np.argsort(-scores):
        found.setdefault(round(2 * rows[index, Z] / side), Seat(rows[index], float(scores[index]), grounded))
    return list(found.values())
