"""Looks for the shade that a piece lying on the table casts round its foot. One up on the fire casts none there."""

import cv2
import numpy as np

from vision.campfire import boxes
from vision.campfire.boxes import LONG, WIDE
from vision.campfire.camera_pose import CameraPose
from vision.campfire.evidence import Evidence
from vision.campfire.thresholds import FIRE
from vision.images import Image

_GAPS = (0.15, 0.3)  # widths of the piece, between its foot and each ring of samples
_ALONG = np.linspace(-0.5, 0.5, 7)
_ENOUGH = 7  # samples of bare table in sight, for the evidence to count in full


def contact_score(row: Image, camera: CameraPose, evidence: Evidence) -> float:
    """What the shade round a box on the table adds to its score, or what the lack of shade takes away."""
    shares = []
    for gap in _GAPS:
        end, flank = 0.5 + gap * row[WIDE] / row[LONG], 0.5 + gap
        shares += [(along, way * flank) for along in _ALONG for way in (-1, 1)]
        shares += [(way * end, across) for across in _ALONG[::2] for way in (-1, 1)]
    ring = boxes.spots(row[None], np.array(shares))[0]
    points = camera.project(np.column_stack([ring, np.zeros(len(ring))]))[:, :2]
    outline = cv2.convexHull(np.ascontiguousarray(boxes.corners(row[None], camera)[0, :, :2]))
    shade = evidence.shade_at(points[[cv2.pointPolygonTest(outline, point, True) < -1 for point in points.tolist()]])
    if not len(shade):
        return 0
    darker, seen = (shade.mean() - FIRE.contact_shade) / FIRE.contact_step, min(len(shade) / _ENOUGH, 1)
    # A few dark samples may lie in the shadow of something else.
    return float(FIRE.contact_worth * np.clip(darker, -1, 2) * seen ** (3 if darker > 0 else 1))
