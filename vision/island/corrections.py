"""Remembers players' corrections, and applies them when the same sight comes again."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.colours import log_colour, unlikeness
from vision.images import Image
from vision.island.aligned_frame import AlignedFrame, Window
from vision.island.finder import Find, same_place
from vision.island.observation import Pose

_KEPT = 40
_CERTAIN = 30.0  # log odds that outweigh anything the network says
_SIDE, _SLACK = 20, 2  # pixels of a remembered sight, which is two bases wide, and how far it may have slipped


@dataclass(frozen=True, eq=False)
class _Lesson:
    name: str
    pose: Pose
    middle: Image  # points and sizes are in the empty photo
    foot: Image
    base: float
    colour: Image
    sight: Image
    bare: Image


def _difference(one: Image, other: Image) -> Image:
    distance = unlikeness(*cv2.split(one - other))
    return np.asarray(distance / (distance + 1))


def _window(middle: Image, base: float, side: int) -> Window:
    return Window(middle, np.eye(2) * 2 * base / _SIDE, side)


def _softened(picture: Image) -> Image:
    return log_colour(cv2.GaussianBlur(picture, (3, 3), 0))


def _recurs(lesson: _Lesson, view: AlignedFrame) -> bool:
    """Whether the place looks far more like the lesson than either looks like the empty board."""
    wide = _softened(view.of_board(_window(lesson.middle, lesson.base, _SIDE + 2 * _SLACK)))
    shifts = range(2 * _SLACK + 1)
    taught = _difference(lesson.sight, lesson.bare)
    for now in (wide[y : y + _SIDE, x : x + _SIDE] for y in shifts for x in shifts):
        new = np.maximum(taught, _difference(now, lesson.bare))
        if (new * _difference(now, lesson.sight)).sum() < 0.25 * (new * new).sum():
            return True
    return False


class Corrections:
    """The latest corrections, each with a picture of its place."""

    def __init__(self) -> None:
        self._lessons: deque[_Lesson] = deque(maxlen=_KEPT)

    def add(self, view: AlignedFrame, find: Find, pose: Pose) -> None:
        middle, foot = view.placement.to_reference(np.array([find.middle, find.foot]))
        base = find.base / view.zoom
        # A newer correction replaces whatever it contradicts.
        for old in list(self._lessons):
            here = np.hypot(*(old.middle - middle)) < base
            exclusive = pose != "absent" and old.pose != "absent" and (old.name == find.name) != here
            if (exclusive or (here and old.name == find.name)) and _recurs(old, view):
                self._lessons.remove(old)
        window = _window(middle, base, _SIDE)
        sight, bare = _softened(view.of_board(window)), _softened(window.photograph(view.tracker.reference))
        self._lessons.append(_Lesson(find.name, pose, middle, foot, base, find.colour, sight, bare))

    def apply(self, view: AlignedFrame, finds: Sequence[Find]) -> list[Find]:
        kept = list(finds)
        for lesson in self._lessons:
            if _recurs(lesson, view):
                middle, foot = view.placement.to_frame(np.array([lesson.middle, lesson.foot]))
                standing = _CERTAIN if lesson.pose == "standing" else -_CERTAIN
                base = lesson.base * view.zoom
                taught = Find(lesson.name, _CERTAIN, standing, middle, foot, base, lesson.colour, taught=True)
                kept = [find for find in kept if find.name != lesson.name or not same_place(find, taught, 1)]
                if lesson.pose != "absent":
                    kept.append(taught)
        return kept
