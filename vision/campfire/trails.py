"""Follows cubes through video by their colours, to find those that came to the fire and are not there when it rests."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.campfire import windows
from vision.campfire.windows import Window
from vision.images import Image

_AREAS = (0.3, 4.0)  # of a glimpse, in faces of a cube; a sleeve of the same colour is larger
_WHOLE = 0.7  # faces
_SAME_PLACE = 0.7  # of the smaller of two glimpses that they must share
_STILL_THERE = 0.35  # of a glimpse, that must have its colour when the table rests
_ONWARD_SECONDS = 0.35  # within which a cube that is being carried shows again
_MOST_STAYS = 60


@dataclass(eq=False)
class Stay:
    """A cube in one place, for one frame or for several."""

    kind: int
    blob: Image  # a mask over the thumbnails
    since: float
    until: float
    frames: list[bytes]  # a later one, if there is any, and the first
    over_card: bool
    let_go: bool = False  # it stayed while no hand was near the fire
    moved_on: bool = False  # it was seen somewhere else just afterwards

    @property
    def pixels(self) -> Image:
        return np.asarray(cv2.findNonZero(self.blob).reshape(-1, 2))


class Trails:
    """Takes thumbnails in which each pixel is a cube's kind, or 0. Logs are left out: they are the colour of hands."""

    def __init__(self, at_rest: Image, over_card: Image, face: float) -> None:
        """`over_card` masks the card and the air above it. `face` is the area of one side of a cube."""
        self._at_rest, self._over_card, self._face = at_rest, over_card, face
        self._stays: list[Stay] = []

    def watch(self, jpeg: bytes, at: float, kinds: Image, new: Image, attended: bool) -> None:
        """`new` masks what differs from the last rest. `attended` says that a hand may be near the fire."""
        changed = new & (kinds != self._at_rest)
        fresh, vacated = kinds * changed, self._at_rest * changed
        for kind in np.unique(fresh[fresh > 0]).tolist():
            _, labels, stats, _ = cv2.connectedComponentsWithStats((fresh == kind).view(np.uint8))
            for label, (*_, width, height, area) in enumerate(stats[1:].tolist(), 1):
                compact = 2.5 * area > max(width, height) ** 2  # the rim of a hand is thin
                if compact and _AREAS[0] < area / self._face < _AREAS[1]:
                    blob = (labels == label).view(np.uint8)
                    swayed = np.count_nonzero(vacated[self._round(blob)] == kind) > area / 2
                    if not swayed:
                        self._keep(kind, blob, jpeg, at, attended)

    def gone(self, kinds: Image, added: Sequence[int]) -> list[Stay]:
        """The stays over the card that have ended, the longest first. `added` are the kinds that the fire gained."""
        gone = [stay for stay in self._stays if (kinds[stay.blob > 0] == stay.kind).mean() < _STILL_THERE]
        for stay in gone:
            stay.moved_on = any(self._follows(other, stay) for other in self._stays if other.kind == stay.kind)
        # A cube may be put where too little of it shows to be followed, but enough to be fitted.
        spare = Counter(added) - Counter(stay.kind for stay in self._stays if stay not in gone)
        for stay in sorted(gone, key=lambda stay: len(stay.frames)):
            if not stay.moved_on and spare[stay.kind] and stay.over_card:
                stay.moved_on = True
                spare[stay.kind] -= 1
        return sorted(
            (stay for stay in gone if stay.over_card and self._was_whole(stay)),
            key=lambda stay: stay.since - stay.until,
        )

    def _was_whole(self, stay: Stay) -> bool:
        """Whether most of the cube was seen, there or just before. A mere speck of its colour is no cube."""
        lately = (other for other in self._stays if other is stay or 0 < stay.since - other.until < _ONWARD_SECONDS)
        return any(other.kind == stay.kind and other.blob.sum() > _WHOLE * self._face for other in lately)

    def _follows(self, other: Stay, stay: Stay) -> bool:
        """Whether the cube was carried on to the other place, or swayed back to it."""
        back = other.since < stay.since <= stay.until < other.until and other.blob[self._round(stay.blob)].any()
        return bool(back or 0 < other.since - stay.until < _ONWARD_SECONDS)

    def _round(self, blob: Image) -> Window:
        return windows.around(cv2.findNonZero(blob), self._face**0.5, blob.shape)

    def _keep(self, kind: int, blob: Image, jpeg: bytes, at: float, attended: bool) -> None:
        area = cv2.countNonZero(blob)
        for stay in reversed(self._stays):
            least = _SAME_PLACE * min(area, cv2.countNonZero(stay.blob))
            # One cube after another is carried the same way, but one that lies still may be covered for a while.
            lasts = at - stay.until < _ONWARD_SECONDS or len(stay.frames) > 1
            if stay.kind == kind and lasts and np.count_nonzero(stay.blob & blob) > least:
                if not stay.let_go:  # a frame with no hand in it is the best to fit
                    stay.frames = [jpeg, stay.frames[-1]]
                stay.until, stay.let_go = at, stay.let_go or not attended
                stay.blob = max(stay.blob, blob, key=cv2.countNonZero)
                return
        new = Stay(kind, blob, at, at, [jpeg], bool((blob & self._over_card).any()))
        self._stays = [*self._stays[1 - _MOST_STAYS :], new]
