"""What the last reading found, so that the next need only search where the table has changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.images import Image
from vision.island.aligned_frame import AlignedFrame
from vision.island.finder import Find
from vision.island.observation import Sighting
from vision.registration import project

_STIRRED = 20  # grey levels, once the light is taken out; well under any figure's contrast with its ground
_MOST_REUSES = 6  # a change too slow to show from one reading to the next is caught by the full search after these


@dataclass(frozen=True)
class Known:
    """The figures that need only be looked for where `stirred`, a mask in the plan, and their finds elsewhere."""

    finds: Mapping[str, Sequence[Find]]
    stirred: Image


class ReadingCache:
    """The last reading's finds, for the figures that it settled."""

    def __init__(self) -> None:
        self._view: AlignedFrame | None = None
        self._finds: dict[str, list[Find]] = {}
        self._reuses: dict[str, int] = {}

    def forget(self) -> None:
        self._view = None

    def remember(
        self, view: AlignedFrame, finds: Sequence[Find], figures: Mapping[str, Sighting], known: Known | None
    ) -> None:
        """A figure in doubt is left out: a fresh look may settle it."""
        self._view, self._finds = view, {}
        for name, figure in figures.items():
            self._reuses[name] = self._reuses.get(name, 0) + 1 if known and name in known.finds else 0
            if (figure.sure or figure.pose == "absent") and self._reuses[name] < _MOST_REUSES:
                self._finds[name] = [find for find in finds if find.name == name]

    def known(self, view: AlignedFrame) -> Known | None:
        then = self._view
        if then is None or then.frame.size != view.frame.size:
            return None
        apart = cv2.absdiff(cv2.blur(view.plan, (3, 3)), cv2.blur(then.plan, (3, 3)))
        stirred = (cv2.inRange(apart, (0, 0, 0), (_STIRRED,) * 3) == 0).view(np.uint8) | (view.shown ^ then.shown)
        kept = {name: _carried(finds, then, view, stirred) for name, finds in self._finds.items()}
        unchanged = {name: finds for name, finds in kept.items() if finds is not None}
        return Known(unchanged, cv2.dilate(stirred, np.ones((9, 9), np.uint8)))


def _carried(finds: list[Find], then: AlignedFrame, now: AlignedFrame, stirred: Image) -> list[Find] | None:
    """The finds as they lie in the new frame, unless something near one of them has changed."""
    if not finds:
        return []
    on_board = then.placement.to_reference(np.array([(find.middle, find.foot) for find in finds]))
    for find, (x, y) in zip(finds, np.rint(project(now.tracker.to_plan, on_board[:, 0])).astype(int), strict=True):
        reach = round(1.3 * find.base / then.zoom * now.tracker.scale)
        near = stirred[max(0, y - reach) : max(0, y + reach + 1), max(0, x - reach) : max(0, x + reach + 1)]
        if not near.size or near.any():
            return None
    return [
        replace(find, middle=middle, foot=foot, base=find.base * now.zoom / then.zoom)
        for find, (middle, foot) in zip(finds, now.placement.to_frame(on_board), strict=True)
    ]
