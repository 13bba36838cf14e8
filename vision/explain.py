"""Draws what a reader made of a frame: its candidates, their scores, and the reason for each doubt."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from vision.images import Image, Point

Tone = Literal["sure", "doubt", "rejected", "note"]

_COLOURS: dict[Tone, tuple[int, int, int]] = {  # BGR, in drawing order, so that the verdicts end on top
    "note": (255, 200, 110),
    "rejected": (200, 200, 200),
    "doubt": (0, 190, 255),
    "sure": (90, 230, 90),
}
_FONT = cv2.FONT_HERSHEY_SIMPLEX
_NARROWEST = 960  # pixels; a smaller frame is enlarged to make room for the text
_LETTERS, _LINE, _RING = 95, 24, 14  # letters in a line; pixels for a line and for a ring's radius


@dataclass(frozen=True)
class Mark:
    """Something to point out in a frame. One point is drawn as a ring, two as a line, and more as an outline."""

    points: Sequence[Point]
    label: str = ""
    tone: Tone = "note"


@dataclass(frozen=True)
class Explanation:
    """A reader's account of one frame: marks on the picture, and lines of text to go under it."""

    marks: Sequence[Mark] = ()
    lines: Sequence[str] = ()
    close_up: bool = False  # show only the part of the frame that holds the marks, enlarged


def draw(image: Image, explanation: Explanation) -> Image:
    corner = np.zeros(2, int)
    if explanation.close_up and explanation.marks:
        points = np.vstack([mark.points for mark in explanation.marks])
        middle, reach = (points.min(0) + points.max(0)) / 2, np.ptp(points, axis=0).max() * np.array([0.8, 0.6]) + 16
        corner = np.clip(middle - reach, 0, np.subtract(image.shape[1::-1], 16)).astype(int)
        image = image[corner[1] :, corner[0] :][: round(2 * reach[1]), : round(2 * reach[0])]
    scale = max(1.0, _NARROWEST / image.shape[1])
    picture = cv2.resize(image, None, fx=scale, fy=scale)
    for tone in _COLOURS:
        for mark in explanation.marks:
            if mark.tone == tone:
                _mark(picture, mark, np.round((np.array(mark.points) - corner) * scale).astype(np.int32))
    lines = [part for line in explanation.lines for part in textwrap.wrap(line, _LETTERS, subsequent_indent="  ")]
    caption = np.zeros((_LINE * len(lines) + _LINE // 2, picture.shape[1], 3), np.uint8)
    for row, line in enumerate(lines, 1):
        cv2.putText(caption, line, (8, _LINE * row), _FONT, 0.55, (255, 255, 255), 1, cv2.LINE_AA)
    return np.vstack([picture, caption])


def _mark(picture: Image, mark: Mark, points: Image) -> None:
    colour = _COLOURS[mark.tone]
    width, margin = 2 if mark.tone in ("sure", "doubt") else 1, _RING if len(points) == 1 else 0
    if len(points) == 1:
        cv2.circle(picture, points[0].tolist(), _RING, colour, width, cv2.LINE_AA)
    else:
        cv2.polylines(picture, [points], len(points) > 2, colour, width, cv2.LINE_AA)
    if mark.label:
        (across, down), below = cv2.getTextSize(mark.label, _FONT, 0.45, 1)
        x, y = points[points[:, 1].argmin()].tolist()
        x, y = max(0, min(x, picture.shape[1] - across)), max(down + 2, y - margin - below)
        cv2.rectangle(picture, (x, y - down - 2), (x + across, y + below), (0, 0, 0), cv2.FILLED)
        cv2.putText(picture, mark.label, (x, y), _FONT, 0.45, colour, 1, cv2.LINE_AA)
