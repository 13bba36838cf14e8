"""The campfire reader's account of a frame, for `emberwatch observe --explain`."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.campfire import boxes
from vision.campfire.boxes import Z
from vision.campfire.calibration import FireCalibration
from vision.campfire.memory import Memory
from vision.campfire.model import Piece
from vision.campfire.model_update import Revision
from vision.campfire.observation import FireObservation
from vision.campfire.thresholds import FIRE
from vision.explain import Explanation, Mark, Tone
from vision.registration import project

_WHERE = {"fire": "on the fire", "card": "on the card", "table": "beside the card", "excused": "ignored"}
_KEY = (
    f"A cube is sure from a score of {FIRE.solid:g}, a log from {FIRE.solid_log:g}. The lead is how much better it fits"
    f" on the table than above it: over {FIRE.down:g} a cube lies there, and over {FIRE.log_down:g} a log."
    f" Under {FIRE.built_on:g} it is on the fire."
)


def _verdict(seen: FireObservation) -> str:
    if seen.blocked:
        return f"Not read. {seen.why}"
    return f"{seen.state.capitalize()}, {seen.height_mm:g} mm high. {'Sure.' if seen.sure else f'Unsure. {seen.why}'}"


def explain_fire(
    seen: FireObservation, site: FireCalibration, memory: Memory, revision: Revision | None, zoom: float
) -> Explanation:
    """`revision` is None for a frame in which no pieces were fitted. `zoom` is its width over the set-up's."""
    marks, lines = [Mark(seen.card)] if seen.card else [], [_verdict(seen)]
    if revision is None:
        return Explanation(marks, lines)
    to_frame = np.diag([zoom, zoom, 1]) @ memory.moved @ np.linalg.inv(site.to_view)

    def outline(piece: Piece) -> Sequence[tuple[float, float]]:
        corners = np.ascontiguousarray(boxes.corners(piece.row[None], memory.view.camera)[0, :, :2])
        return [(x, y) for x, y in project(to_frame, cv2.convexHull(corners)[:, 0]).tolist()]

    candidates: list[tuple[Piece, str, Tone]] = []
    for piece in memory.pieces:
        if piece.name in memory.fallen:
            sure = memory.fallen[piece.name]
            candidates.append((piece, "fallen" if sure else "perhaps fallen", "sure" if sure else "doubt"))
        elif piece in revision.added:
            candidates.append((piece, f"new, {_WHERE[memory.where[piece.name]]}", "sure" if seen.sure else "doubt"))
        else:
            marks.append(Mark(outline(piece)))
    candidates += [(piece, "gone", "rejected") for piece in revision.gone]
    candidates += [(piece, "rejected", "rejected") for piece in revision.rejected]
    for number, (piece, fate, tone) in enumerate(candidates, 1):
        marks.append(Mark(outline(piece), f"{number}: {piece.score:.1f}", tone))
        numbers = f"score {piece.score:.1f}, lead {piece.grounded:.1f}, {piece.row[Z]:.0f} mm up"
        lines.append(f"{number}: {site.kinds[piece.kind]}, {fate}; {numbers}")
    if seen.at:
        marks.append(Mark([seen.at], tone="sure" if seen.sure else "doubt"))
    return Explanation(marks, [*lines, _KEY], close_up=True)
