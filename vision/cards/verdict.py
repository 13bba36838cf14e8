"""Tells a card that was played from one that was moved or taken off.

A card that is dropped changes only what it covers. One that is moved or taken also bares what it hid.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from vision.cards.change import Change
from vision.cards.faces import Face, fit_faces
from vision.cards.outline import Outlines, area, filled, grown
from vision.cards.reader import CardSighting
from vision.cards.thresholds import CARDS
from vision.images import Image

Verdict = Literal["played", "perhaps", "moved", "taken", "gone"]

_BORDER = 0.16  # an outline may follow the inside of a card's border, so the card may be this much larger


@dataclass(frozen=True)
class PileView:
    """One still photo of a place, with the top card that was found in it."""

    photo: Image
    outlines: Outlines
    top: Face | None
    seen: CardSighting


def judge(change: Change, last: PileView, now: PileView, beneath: list[Face]) -> Verdict:
    """What happened between two still photos. `beneath` are the cards known to lie under the earlier top card."""
    photo, was = now.photo, last.top
    if now.top is None:
        return "perhaps" if change.brought_something() else "gone"
    shape, new = photo.shape, now.top.corners
    size, outlines = float(area(new)), now.outlines.near(new)
    if was is None:
        if change.share(filled(new, shape)) < CARDS.changed:
            return "moved"
        return "played" if change.replaced(_beyond(new, shape)) < 2 * CARDS.corner * size else "perhaps"

    # Either outline may take in a strip of the cards beneath, so each face is looked for in the other's photo.
    old, difference = was.corners, math.inf
    for fit in fit_faces([was], photo, outlines)[:1]:
        if fit.difference <= CARDS.alike:
            new, difference = fit.corners, fit.difference
    for fit in fit_faces([now.top], last.photo, last.outlines.near(old))[:1] if difference > CARDS.same else ():
        if fit.difference <= min(CARDS.alike, difference):
            old, new, difference = fit.corners, now.top.corners, fit.difference
    old = change.carried(old)
    left, entered = (filled(grown(one, 0.05), shape) & _beyond(other, shape) for one, other in ((old, new), (new, old)))
    bared, covered = (change.replaced(part) > CARDS.changed * max(30, int(part.sum())) for part in (left, entered))
    left_share = np.count_nonzero(left) / size

    if difference <= CARDS.alike and np.linalg.norm(new - old, axis=1).max() < CARDS.nudge * math.sqrt(size):
        # New light changes how a card looks, but not where it lies.
        in_place = np.abs(new - old).max() < 1
        return "moved" if difference <= CARDS.same or in_place else "perhaps"
    if not covered and change.share(filled(new, shape)) < 0.005:
        return "taken" if bared else "moved"
    if bared and not covered and np.count_nonzero(entered) > CARDS.corner * size / 2:
        return "taken"
    if bared and covered and left_share > CARDS.corner and change.slipped(left):
        return "played" if difference > CARDS.alike else "perhaps"
    if difference <= CARDS.same:
        if bared or (left_share < CARDS.corner and change.replaced(_beyond(new, shape)) > CARDS.sliver * size):
            return "moved"
        return "played" if left_share > CARDS.sliver else "perhaps"
    if covered and not bared:
        return "played"
    # The pile was squared as well, so only the faces are left to go by.
    uncovered = any(fit.difference <= CARDS.same for fit in fit_faces(beneath, photo, outlines))
    return "perhaps" if uncovered or difference <= CARDS.alike else "played"


def _beyond(corners: Image, shape: tuple[int, ...]) -> Image:
    return np.asarray(1 - filled(grown(corners, _BORDER), shape))
