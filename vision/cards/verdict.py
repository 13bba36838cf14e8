"""Tells a card that was played from one that was moved or taken off.

A card that is dropped changes only what it covers. One that is moved or taken also bares what it hid.
"""

import math
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from vision.cards.change import Change
from vision.cards.difference import ALIKE, SAME
from vision.cards.faces import Face, fit_faces
from vision.cards.outline import Outlines, area, filled, grown
from vision.images import Image

Verdict = Literal["played", "perhaps", "moved", "taken"]

_BORDER = 0.16  # an outline may follow the inside of a card's border, so the card may be this much larger
_NUDGE = 0.065  # of a card's size: a twin that lands closer than this leaves nothing of the first card to see
_SLIVER, _CORNER = 0.004, 0.06  # of a card's area
_CHANGED = 0.15  # of a region


@dataclass(frozen=True)
class View:
    """A place at rest."""

    photo: Image
    outlines: Outlines
    top: Face | None


def judge(
    change: Change, was: Face | None, photo: Image, top: Face, outlines: Outlines, beneath: Face | None
) -> Verdict:
    """`was` lay on top before the change, with `beneath` under it. Now `top` does, at one of the photo's outlines."""
    shape, new = photo.shape, top.corners
    size = float(area(new))
    if was is None:
        if change.share(filled(new, shape)) < _CHANGED:
            return "moved"
        return "played" if change.within(_beyond(new, shape)) < _CORNER * size else "perhaps"

    old = change.carried(was.corners)
    again = next(iter(fit_faces([was], photo, outlines)), None)
    difference = again.difference if again else math.inf
    if again and difference <= ALIKE:
        new = again.corners
    left, entered = (filled(grown(one, 0.05), shape) & _beyond(other, shape) for one, other in ((old, new), (new, old)))
    bared, covered = change.share(left) > _CHANGED, change.share(entered) > _CHANGED
    left_share = cv2.countNonZero(left) / size

    if difference <= ALIKE and np.linalg.norm(new - old, axis=1).max() < _NUDGE * math.sqrt(size):
        # New light changes how a card looks, but not where it lies.
        in_place = np.abs(new - old).max() < 1
        return "moved" if difference <= SAME or in_place else "perhaps"
    if not covered and change.share(filled(new, shape)) < 0.005:
        return "taken" if bared else "moved"
    if bared and not covered and cv2.countNonZero(entered) > _CORNER * size / 2:
        return "taken"
    if bared and covered and left_share > _CORNER and change.slipped(left):
        return "played" if difference > ALIKE else "perhaps"
    if difference <= SAME:
        if bared or (left_share < _CORNER and change.within(_beyond(new, shape)) > _SLIVER * size):
            return "moved"
        return "played" if left_share > _SLIVER else "perhaps"
    if covered and not bared:
        return "played"
    # The pile was squared as well, so only the faces are left to go by.
    uncovered = beneath is not None and any(fit.difference <= SAME for fit in fit_faces([beneath], photo, outlines))
    return "perhaps" if uncovered or difference <= ALIKE else "played"


def _beyond(corners: Image, shape: tuple[int, ...]) -> Image:
    return np.asarray(1 - filled(grown(corners, _BORDER), shape))
