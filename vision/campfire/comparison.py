"""Two views of the fire, and what they say for or against a piece."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.campfire import boxes, windows
from vision.campfire.aligned_frame import FireFrame
from vision.campfire.calibration import FireCalibration
from vision.campfire.depth import Seat
from vision.campfire.evidence import Change, Evidence
from vision.campfire.model import Piece, drawn
from vision.campfire.windows import Window
from vision.images import Image

_MARGIN = 40  # pixels round a piece within which it is fitted again
_NEAR = np.ones((3, 3), np.uint8)


class Comparison:
    """What changed between the last still picture and this one. `allowed` masks where a piece may be."""

    def __init__(self, site: FireCalibration, before: FireFrame, view: FireFrame, allowed: Image) -> None:
        self.site, self._before, self.view, self.allowed = site, before, view, allowed
        colour, old_edge = view.change_since(before)
        colour *= allowed
        relit = cv2.mean(colour, site.card)[0] > 0.3
        self.change = Change(colour, old_edge, relit, None if relit else self._shade())

    def _shade(self) -> Image:
        bare = (np.maximum(self._before.filled, self.view.filled) < -0.1).view(np.uint8) & self.allowed
        return np.where(cv2.erode(bare, _NEAR), self.view.shade_since(self._before), np.float32(np.nan))

    def unexplained(self, pieces: Sequence[Piece]) -> tuple[float, Image]:
        """The largest patch on the card that has newly taken a piece's colour and is none of these pieces.

        Gives its area in cube faces, and its middle.
        """
        site = self.site
        new = (self._before.filled < -0.1) & (self.view.filled > 0.3) & (self.change.colour > 0.5)
        modelled: Image = cv2.dilate((drawn(site.shape, pieces).owner >= 0).view(np.uint8), _NEAR)
        patches = cv2.morphologyEx(new.view(np.uint8) & (1 - modelled) & site.over_card, cv2.MORPH_OPEN, _NEAR)
        if not patches.any():
            return 0, np.zeros(2)
        _, _, stats, middles = cv2.connectedComponentsWithStats(patches)
        largest = 1 + stats[1:, cv2.CC_STAT_AREA].argmax()
        return stats[largest, cv2.CC_STAT_AREA] / (site.side * self.view.camera.scale) ** 2, middles[largest]

    def loss(self, gone: Sequence[Piece], known: Sequence[Piece]) -> float:
        """How much better the pieces that are gone fitted the last view than this one."""
        total, rest = 0.0, list(known)
        for piece in gone:
            rest = [other for other in rest if other.name is not piece.name]
            was, now = (self.presence(piece, rest, view) for view in (self._before, self.view))
            total += max(0, min(was - now, 2 * was))
        return total

    def bared(self, gone: Sequence[Piece]) -> float:
        """How many cube faces of table or card have come into view where these pieces were."""
        where = drawn(self.site.shape, gone).owner >= 0
        was, now = (view.filled[where] for view in (self._before, self.view))
        showing = (was > 0) & (now < -0.1) & (self.change.colour[where] > 0.5)
        return float(showing.sum() / (self.site.side * self.view.camera.scale) ** 2)

    def spread(self, ignored: Sequence[Piece] = ()) -> float:
        """How many more cube faces of the air above the card are filled than were before."""
        where = (self.site.column > 0) & (self.change.colour > 0.5)
        if ignored:
            where &= cv2.dilate((drawn(self.site.shape, ignored).owner >= 0).view(np.uint8), _NEAR) == 0
        if self.change.relit or not where.any():
            return 0
        was, now = (view.filled[where] for view in (self._before, self.view))
        filled = int(((was < -0.1) & (now > 0.6)).sum()) - int(((now < -0.1) & (was > 0.6)).sum())
        return filled / (self.site.side * self.view.camera.scale) ** 2

    def evidence(
        self, around: Piece | Image, others: Sequence[Piece], view: FireFrame, change: Change | None
    ) -> Evidence:
        window = self.near(around)
        known = [(other.kind, other.sprite) for other in others if windows.overlap(other.sprite.window, window)]
        return Evidence(view, self.site.side, known, change, window)

    def near(self, around: Piece | Image) -> Window:
        if isinstance(around, Piece):
            return windows.around(windows.ends([around.sprite.window]), _MARGIN, self.site.shape)
        return windows.around(boxes.corners(around[None], self.view.camera)[..., :2], _MARGIN + 3, self.site.shape)

    def piece(self, found: Seat) -> Piece:
        sprite = boxes.sprite(found.row, self.view.camera, self.site.shape)
        return Piece(found.row, sprite, found.score, found.grounded)

    def presence(self, piece: Piece, pieces: Sequence[Piece], view: FireFrame) -> float:
        others = [other for other in pieces if other is not piece]
        return float(self.evidence(piece, others, view, None).score(piece.row[None])[0])
