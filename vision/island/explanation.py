"""An account of one reading of the island, for `emberwatch observe --explain`."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2

from vision.explain import Explanation, Mark, Tone
from vision.images import Image, Point
from vision.island import doubts
from vision.island.aligned_frame import AlignedFrame
from vision.island.looks import Look
from vision.island.observation import Observation
from vision.island.verdict import Verdict
from vision.registration import project


@dataclass(frozen=True)
class Reading:
    """An observation and what it rests on. A frame that could not be read has only the observation."""

    observation: Observation
    view: AlignedFrame | None = None
    verdict: Verdict | None = None
    cover: Image | None = None  # what hands hide, in the plan


def _points(*arrays: Image) -> list[Point]:
    return [(float(x), float(y)) for x, y in arrays]


def explanation(reading: Reading, looks: Mapping[str, Look]) -> Explanation:
    seen, view, verdict = reading.observation, reading.view, reading.verdict
    if view is None or verdict is None or reading.cover is None:
        return Explanation(lines=[next((each.why for each in seen.figures.values() if each.why), doubts.LOST)])
    marks = [Mark(_points(*view.placement.to_frame(view.tracker.outline)), f"{view.placement.match:.0%} recognised")]
    for hand in cv2.findContours(reading.cover, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        outline = view.placement.to_frame(project(view.tracker.from_plan, hand[:, 0]))
        marks.append(Mark(_points(*outline), "hand", "doubt"))
    for find in verdict.candidates:
        tone: Tone = "rejected"
        if verdict.chosen.get(find.name) is find:
            tone = "sure" if seen.figures[find.name].sure else "doubt"
            marks.append(Mark(_points(find.middle, find.foot if find.standing > 0 else find.middle), tone=tone))
        marks.append(Mark(_points(find.middle), f"{find.name} {find.presence:.1f}", tone))
    lines = [doubts.HAND] if seen.blocked else []
    for name, figure in seen.figures.items():
        words = f"{name}: {figure.pose}" + (f" on {figure.space}" if figure.space else "")
        if chosen := verdict.chosen.get(name):
            words += f", score {chosen.presence:.1f} (sure above {looks[name].sure:.1f}), upright {chosen.standing:.1f}"
        lines.append(f"{words}. {figure.why or 'Sure.'}")
    return Explanation(marks, lines)
