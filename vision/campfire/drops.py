"""Keeps the frames in which something small lay on the card, in case it is gone by the time the table rests."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.images import Image

_MOST_KEPT, _MOST_FRAMES = 12, 5  # things between two rests, and frames that are then looked into


@dataclass
class _Drop:
    blob: Image  # a mask over the thumbnails
    first: bytes
    last: bytes
    frames: int = 1


class Drops:
    """Remembers frames in which a small new patch lay still on the card.

    Fitting pieces is too slow for video, so it is done afterwards, and only for patches that have vanished again.
    """

    def __init__(self, card: Image) -> None:
        self._card, self._size = card, cv2.countNonZero(card)
        self._drops: list[_Drop] = []

    def watch(self, jpeg: bytes, new: Image, motion: Image) -> None:
        """The masks say what differs from the last rest, and from the last frame."""
        if not (new & self._card).any():
            return
        for blob in self._on_card(new):
            if (blob & motion).sum() < 0.15 * blob.sum():
                self._keep(blob, jpeg)

    def vanished(self, new: Image) -> list[tuple[bytes, Image]]:
        """Frames, each with the pixels of something in it that is no longer there. Forgets them all."""
        gone = [drop for drop in self._drops if (new & drop.blob).sum() < 0.5 * drop.blob.sum()]
        gone.sort(key=lambda drop: -drop.frames)
        self._drops = []
        frames = [(drop.first, drop) for drop in gone] + [(drop.last, drop) for drop in gone if drop.frames > 1]
        return [(jpeg, cv2.findNonZero(drop.blob).reshape(-1, 2)) for jpeg, drop in frames[:_MOST_FRAMES]]

    def _on_card(self, mask: Image) -> Iterator[Image]:
        """The patches of a mask that have about a piece's size, and lie on the card."""
        count, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
        for label in range(1, count):
            area = stats[label, cv2.CC_STAT_AREA]
            if self._size / 150 < area < self._size / 3:
                blob = (labels == label).view(np.uint8)
                if cv2.countNonZero(blob & self._card) > 0.3 * area:
                    yield blob

    def _keep(self, blob: Image, jpeg: bytes) -> None:
        for drop in self._drops:
            if (drop.blob & blob).sum() > 0.5 * (drop.blob | blob).sum():
                drop.last, drop.frames = jpeg, drop.frames + 1
                return
        if len(self._drops) == _MOST_KEPT:
            self._drops.pop(min(range(_MOST_KEPT), key=lambda index: self._drops[index].frames))
        self._drops.append(_Drop(blob, jpeg, jpeg))
