"""Two views of the fire, and what they say for or against a piece."""

from collections.abc import Sequence

import cv2

from vision.campfire import boxes, windows
from vision.campfire.aligned_frame import FireFrame
from vision.campfire.calibration import FireCalibration
from vision.campfire.depth import Seat
from vision.campfire.evidence import Change, Evidence
from vision.campfire.model import Piece, drawn
from vision.campfire.windows import Window
from vision.images import Image

_MARGIN = 40  # pixels round a piece within which it is fitted again


class Comparison:
    """`allowed` is a mask of where a change may be a piece."""

    def __init__(self, site: FireCalibration, before: FireFrame, view: FireFrame, allowed: Image) -> None:
        self.site, self._before, self.view, self.allowed = site, before, view, allowed
        colour, old_edge = view.change_since(before)
        colour *= allowed
        self.change = Change(colour, old_edge, cv2.mean(colour, site.card)[0] > 0.3)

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

    def spread(self) -> float:
        """How many more cube faces of the air above the card are filled than were before."""
        where = (self.site.column > 0) & (self.change.colour > 0.5)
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
