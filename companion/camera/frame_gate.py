"""Chooses the frames that are worth decoding, which costs more than most of what is then done with them."""

import math
from contextlib import suppress
from dataclasses import dataclass

import cv2

from hardware.cameras import Frame
from hardware.cameras.jpeg import is_whole
from vision.errors import VisionError
from vision.images import Image
from vision.stillness import Shrinker, changed

_CALM_SECONDS = 0.45  # between looks at a table on which nothing is going on
_DOZING = (1.2, 0.78)  # after it has been so for this long, this far apart
_STIRRED_SECONDS = 0.18  # the same, once the JPEGs have changed in size, which costs nothing to notice
_STIRRED = 0.004  # of that size
_ARM_SECONDS = 0.09  # between looks while an arm is well into the picture; a marble is followed at this rate too
_ARM = (25, 0.02)  # grey levels by which it differs from the calm table, and the share of the picture that it covers


@dataclass(frozen=True)
class Shot:
    """A frame that is looked at."""

    jpeg: bytes
    at: float
    thumbnail: Image


class FrameGate:
    """While all is calm, frames are held back undecoded. They are gone through after all if the next look differs."""

    def __init__(self, gap: float = 0, thin_arms: bool = False) -> None:
        """Frames that follow one another by less than `gap` seconds are never both given.

        With `thin_arms`, fewer are given while an arm is well into the picture.
        """
        self.calm = False
        self._gap, self._thin_arms = gap, thin_arms
        self._table: Image | None = None  # the last thumbnail that was calm
        self._arm, self._busy_at = False, -math.inf
        self._shrinker = Shrinker()
        self._held: list[Frame] = []
        self._last: Shot | None = None
        self._taken_at = -math.inf

    def sift(self, jpeg: bytes, at: float) -> list[Shot]:
        """The frames to look at now, oldest first. Raises VisionError if this one is plainly unreadable."""
        last = self._last
        if last and at >= self._taken_at and is_whole(jpeg):
            if at - self._taken_at < (_ARM_SECONDS if self._arm and not self.calm else self._gap):
                return []
            if self.calm and at - last.at < self._calm_gap(last, jpeg):
                self._held.append(Frame(jpeg, at))
                self._taken_at = at
                return []
        now = Shot(jpeg, at, self._shrinker.thumbnail(jpeg))
        held, self._held, self._last, self._taken_at = self._held, [], now, at
        if last and self.calm:
            self._table = last.thumbnail
        else:
            self._busy_at = at
        self._arm = self._thin_arms and self._covered(now.thumbnail)
        if not (last and last.thumbnail.shape == now.thumbnail.shape and at > last.at):
            return [now]
        shots = [now]
        while held and changed(last.thumbnail, shots[0].thumbnail).any():  # back to where the change began
            frame = held.pop()
            with suppress(VisionError):
                shots.insert(0, Shot(frame.jpeg, frame.at, self._shrinker.thumbnail(frame.jpeg)))
        return shots

    def _calm_gap(self, last: Shot, jpeg: bytes) -> float:
        if abs(len(jpeg) - len(last.jpeg)) > _STIRRED * len(jpeg):
            return _STIRRED_SECONDS
        return _DOZING[1] if last.at - self._busy_at > _DOZING[0] else _CALM_SECONDS

    def _covered(self, thumbnail: Image) -> bool:
        """An arm on its way out soon covers less, so the moment when the table comes to rest is not missed."""
        if self._table is None or self._table.shape != thumbnail.shape:
            return False
        apart = cv2.cvtColor(cv2.absdiff(self._table, thumbnail), cv2.COLOR_BGR2GRAY)
        return cv2.countNonZero(cv2.threshold(apart, _ARM[0], 1, cv2.THRESH_BINARY)[1]) > _ARM[1] * apart.size
