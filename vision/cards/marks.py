"""Finds a taught card by SIFT features of its art, for when its edges are lost against the cards beneath."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.images import Image

_SIDE = 250  # larger photos are searched at about this many pixels square
_MOST = 200
_GUESSES = 60
_AGREE = 0.08  # of a card's size


class Marks:
    """The SIFT features in part of a photo. Points are complex numbers, so that one product turns and scales them."""

    def __init__(self, photo: Image, where: Image | None) -> None:
        scale = min(1.0, _SIDE / math.sqrt(photo.shape[0] * photo.shape[1]))
        grey = cv2.resize(photo.min(axis=2), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        mask = None if where is None else cv2.resize(where, grey.shape[::-1], interpolation=cv2.INTER_NEAREST)
        spots, looks = cv2.SIFT.create(contrastThreshold=0.02).detectAndCompute(grey, mask)
        strongest = sorted(range(len(spots)), key=lambda index: -spots[index].response)[:_MOST]
        self.at = np.array([complex(*spots[index].pt) for index in strongest]) / scale
        self.arrows = np.array([spots[i].size * np.exp(1j * math.radians(spots[i].angle)) for i in strongest]) / scale
        self.looks = looks[strongest] / 512 if strongest else np.zeros((0, 128), np.float32)


def guess_corners(seen: Marks, cards: Sequence[tuple[Marks, Image]]) -> list[tuple[int, Image]]:
    """Guesses at where taught cards lie, the best first: the index of a card, and its corners in the photo."""
    guesses: list[tuple[float, int, Image]] = []
    for index, (marks, corners) in enumerate(cards):
        if not (len(marks.at) and len(seen.at)):
            continue
        likeness = marks.looks @ seen.looks.T
        mine, theirs = np.divmod(np.flatnonzero(likeness > 0.8), len(seen.at))
        near = likeness[mine, theirs] > likeness.max(axis=1)[mine] - 0.04
        mine, theirs = mine[near], theirs[near]
        best = np.argsort(-likeness[mine, theirs])[:_GUESSES]
        mine, theirs = mine[best], theirs[best]
        start, end, turns = marks.at[mine], seen.at[theirs], seen.arrows[theirs] / marks.arrows[mine]
        outline = corners @ (1, 1j)
        # agree[i, j]: whether the guess from match i also explains match j, more loosely the further off it is.
        reach = (start - start[:, None]) * turns[:, None]
        miss = np.abs(end - end[:, None] - reach)
        growth, heading = np.log(np.abs(turns)), np.angle(turns)
        swing = math.pi - np.abs(np.abs(heading - heading[:, None]) - math.pi)
        agree = miss < _AGREE * abs(outline[2] - outline[0]) / 4 + 0.2 * np.abs(reach)
        agree &= np.square(growth - growth[:, None]) + np.square(swing) < 0.35**2
        votes = agree @ (likeness[mine, theirs] - 0.75)
        for _ in range(2):
            if not votes.size or votes.max() <= 0:
                break
            group, weight = agree[votes.argmax()], float(votes.max())
            votes[group] = 0
            one, other = start[group] - start[group].mean(), end[group] - end[group].mean()
            # Marks far apart say how the card is turned better than their own directions do.
            turn = (np.vdot(one, other) + 50 * turns[group].mean()) / (np.vdot(one, one) + 50)
            guess = end[group].mean() + (outline - start[group].mean()) * turn
            guesses.append((weight, index, np.stack([guess.real, guess.imag], axis=1).astype(np.float32)))
    return [(index, corners) for _, index, corners in sorted(guesses, key=lambda guess: -guess[0])[:_GUESSES]]
