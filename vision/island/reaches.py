"""Follows an arm's fingertips over the board, on thumbnails: where it came from, and where it went."""

import math

import cv2
import numpy as np

from vision.images import Image, Point
from vision.island.motion import Board
from vision.island.observation import Reach

_LEAST_ARM = 0.004  # of the board's area
_FINGERS = 0.012  # of the board's width: the end of an arm that counts as its fingertips
_HAND = 0.12  # of the board's width: how far a thumb, or a figure that is carried, can be from the fingertips
_ALONGSIDE = 0.16  # seconds
_OTHER_ARM = 35  # degrees between the sides of two arms
_AWAY_SECONDS = 0.25  # without an arm, after which the next is a new visit
_UNLIKE = 24  # grey levels
_SHADE = (0.5, 0.97, 0.07)  # the least and most light that a shadow leaves, and how far it may tint
_MOST_POINTS = 900


def degrees_apart(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)


class ReachTracker:
    """Gathers the visits of arms between two readings."""

    def __init__(self, clear: Image, board: Board) -> None:
        """`clear` is a thumbnail of the table at rest."""
        self._board = board
        self._table = clear.copy()  # as it would look without arms
        self._left = np.zeros(clear.shape[:2], bool)  # where pieces have come or gone since
        self._armless_at = -math.inf
        self._visits: list[list[tuple[float, float, Point]]] = []  # time, side and fingertips

    def follow(self, thumbnail: Image, new: Image, at: float) -> None:
        """`new` is where the thumbnail differs from the table at rest."""
        if not new.any():
            self._armless_at = at
            return
        solid = self._solid(thumbnail, new)
        count, found = cv2.connectedComponents(cv2.dilate(solid, np.ones((3, 3), np.uint8)))
        labels = np.asarray(found, np.intp)
        hit = solid > 0
        sizes = np.bincount(labels[hit], minlength=count)
        sizes[np.bincount(labels[hit & self._board.outside], minlength=count) == 0] = 0
        arms = sizes > _LEAST_ARM * self._board.area
        over = np.bincount(labels[hit & (self._board.mask > 0)], minlength=count) * arms
        pieces = (new > 0) & ~arms[labels]
        self._table[pieces], self._left = thumbnail[pieces], self._left | pieces
        if over.any():
            self._note(np.argwhere(hit & (labels == over.argmax()))[:, ::-1], at)
        else:
            self._armless_at = at

    def moved_beside(self, spot: Point, at: float) -> bool:
        """Whether a hand was on the move so near to this spot, at that time, that the spot may be a part of it."""
        tips = np.array([tip for visit in self._visits[-2:] for when, _, tip in visit if abs(when - at) < _ALONGSIDE])
        if len(tips) < 2 or np.linalg.norm(tips - spot, axis=1).min() > _HAND * self._board.width:
            return False
        return math.dist(tips[0], tips[-1]) > 2 * _FINGERS * self._board.width

    def reaches(self, to_board: Image) -> tuple[Reach, ...]:
        """`to_board` is the homography from a thumbnail to the empty photo."""
        found = []
        for visit in self._visits:
            tips = cv2.perspectiveTransform(np.array([[tip for _, _, tip in visit]]), to_board)[0].round(1).tolist()
            sides = np.exp(1j * np.radians([side for _, side, _ in visit])).sum()
            path = tuple((at, x, y) for (at, _, _), (x, y) in zip(visit, tips, strict=True))
            found.append(Reach(round(float(np.degrees(np.angle(sides))) % 360), path))
        return tuple(found)

    def _solid(self, thumbnail: Image, new: Image) -> Image:
        """What is new, less shadows and the pieces that were seen apart from any arm."""
        where = new > 0
        now, before = thumbnail[where].astype(np.float32) + 8, self._table[where].astype(np.float32) + 8
        ratio = now / before
        light = ratio.mean(1)
        shadow = (light > _SHADE[0]) & (light < _SHADE[1]) & (np.abs(ratio - light[:, None]).max(1) < _SHADE[2])
        piece = self._left[where] & (np.abs(now - before).max(1) < _UNLIKE)
        solid = np.zeros_like(new)
        solid[where] = ~(shadow | piece)
        return solid

    def _note(self, arm: Image, at: float) -> None:
        # An arm that reaches across the board leaves it twice, and the picture only once.
        at_the_edge = ((arm < 2) | (arm >= np.subtract(self._left.shape[::-1], 2))).any(1)
        beyond = arm[at_the_edge if at_the_edge.any() else self._board.outside[arm[:, 1], arm[:, 0]]]
        out = np.linalg.norm(beyond - self._board.middle, axis=1)
        shoulder = beyond[out >= np.quantile(out, 0.7)].mean(0)
        along = np.linalg.norm(arm - shoulder, axis=1)
        x, y = arm[along >= along.max() - _FINGERS * self._board.width].mean(0).tolist()
        side = math.degrees(math.atan2(*(shoulder - self._board.middle)[::-1]))
        last = self._visits[-1][-1] if self._visits else None
        if last is None or self._armless_at - last[0] > _AWAY_SECONDS or degrees_apart(side, last[1]) > _OTHER_ARM:
            self._visits.append([])
        self._visits[-1].append((at, side, (x, y)))
        while sum(map(len, self._visits)) > _MOST_POINTS:
            self._visits[0].pop(0)
            self._visits = [visit for visit in self._visits if visit]
