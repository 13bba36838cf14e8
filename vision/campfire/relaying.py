"""Notices that the three starting logs have been laid again after a fall."""

from collections.abc import Sequence

import numpy as np

from vision.campfire import rules
from vision.campfire.aligned_frame import FireFrame
from vision.campfire.boxes import LOG, Z
from vision.campfire.calibration import FireCalibration
from vision.campfire.certainty import surely_down
from vision.campfire.memory import Memory
from vision.campfire.model import Piece, rows_of
from vision.campfire.model_update import Revision
from vision.campfire.starting_logs import STARTING_LOGS, explained, relaid, starting_logs
from vision.campfire.thresholds import FIRE


def _shifted(logs: Sequence[Piece], before: Sequence[Piece], view: FireFrame) -> float:
    """How far the log that is nearest the camera, and so best seen, lies from any earlier piece."""
    front = min(logs, key=lambda log: (log.row[Z], np.hypot(*(log.row[:2] - view.camera.eye[:2]))))
    return float(np.linalg.norm(rows_of(before)[:, :3] - front.row[:3], axis=1).min(initial=np.inf))


def _just_toppled(before: Memory, revision: Revision) -> bool:
    """Whether a piece has only now left the fire. Nobody lays the logs again before they have cleared it."""
    lost = any(p.row[Z] and before.where[p.name] == "fire" and p.score > 2 * FIRE.solid_log for p in revision.gone)
    return lost and not (before.fallen or before.litter)


def laid_afresh(
    site: FireCalibration, start: Sequence[Piece], before: Memory, revision: Revision, near: Sequence[Piece]
) -> list[Piece] | None:
    """Three starting logs, if they explain the card better than the pieces `near` it that were fitted one by one."""
    view = revision.view
    new = [piece for piece in near if piece in revision.added]
    if not 0 < len(near) <= STARTING_LOGS + 2 or any(piece.kind != LOG for piece in near):
        return None
    if any(surely_down(site, piece) and not rules.in_hearth(site, piece, start) for piece in near):
        return None
    base = [p for p in before.pieces if p.row[Z] == 0 and before.where[p.name] == "fire"]
    if any(piece in revision.gone for piece in base) or (len(base) < 2 <= len(near) and new):
        logs, fit = starting_logs(site, view)
    elif _just_toppled(before, revision):
        return None
    elif new and not any(piece.row[Z] and piece.score > 2.5 * FIRE.solid for piece in new):
        logs, fit = relaid(site, view, start)
        if not (revision.gone or before.first or _shifted(logs, before.pieces, view) > site.side / 10):
            return None
    else:
        return None
    if fit < max(2 * FIRE.solid, explained(site, view, near) - FIRE.solid * max(len(near) - STARTING_LOGS, 0.5)):
        return None
    # A fourth log that leans on the three fits badly as a level one, but it leaves a patch that they do not cover.
    bare, covered = (revision.views.unexplained(pieces)[0] for pieces in (logs, near))
    return None if bare > covered + FIRE.unexplained else logs
