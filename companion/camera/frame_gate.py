"""Chooses the frames that are worth decoding, which costs more than most of what is then done with them."""

import math
from contextlib import suppress
from dataclasses import dataclass

from hardware.cameras import Frame
from hardware.cameras.jpeg import is_whole
from vision.errors import VisionError
from vision.images import Image
from vision.stillness import Shrinker, changed

_CALM_SECONDS = 0.24  # between looks at a table on which nothing is going on


@dataclass(frozen=True)
class Shot:
    jpeg: bytes
    at: float
    thumbnail: Image


class FrameGate:
    """While all is calm, frames are held back undecoded. They are gone through after all if the next look differs."""

    def __init__(self, gap: float = 0) -> None:
        """Frames that follow one another by less than `gap` seconds are never both given."""
        self.calm = False
        self._gap = gap
        self._shrinker = Shrinker()
        self._held: list[Frame] = []
        self._last: Shot | None = None
        self._taken_at = -math.inf

    def sift(self, jpeg: bytes, at: float) -> list[Shot]:
        """The frames to look at now, oldest first. Raises VisionError if this one is plainly unreadable."""
        last = self._last
        if last and at >= self._taken_at and is_whole(jpeg):
            if at - self._taken_at < self._gap:
                return []
            if self.calm and at - last.at < _CALM_SECONDS:
                self._held.append(Frame(jpeg, at))
                self._taken_at = at
                return []
        now = Shot(jpeg, at, self._shrinker.thumbnail(jpeg))
        held, self._held, self._last, self._taken_at = self._held, [], now, at
        shots = []
        if held and last and last.thumbnail.shape == now.thumbnail.shape and at > last.at:
            for frame in held if changed(last.thumbnail, now.thumbnail).any() else ():
                with suppress(VisionError):
                    shots.append(Shot(frame.jpeg, frame.at, self._shrinker.thumbnail(frame.jpeg)))
        return [*shots, now]
