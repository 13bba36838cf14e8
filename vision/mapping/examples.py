"""Picks, from the tokens that were found, those from which the camera is to learn each kind."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np

from vision.errors import VisionError
from vision.images import Image, Point
from vision.island.aligned_frame import AlignedFrame
from vision.island.tokens import learn_token
from vision.registration import Pyramid, Tracker

_TRIED = 6  # of each kind


def token_examples(
    photo: Image, outline: Sequence[Point], tokens: Mapping[str, Sequence[Point]], step: float
) -> dict[str, Point]:
    """One of each kind that the reader can make out, and that it measures as most tokens' size."""
    tracker = Tracker(photo, outline)
    view = AlignedFrame(tracker, Pyramid(photo), tracker.flat(np.eye(3)))
    radii: dict[tuple[str, Point], float] = {}
    for kind, places in tokens.items():
        for at in places[:_TRIED]:
            with suppress(VisionError):
                radii[kind, at] = learn_token(
                    kind, view, np.array(at), view.perspective.ground(np.array(at)), step
                ).radius
    usual = np.median(list(radii.values()) or [0])
    examples: dict[str, Point] = {}
    for kind, at in sorted(radii, key=lambda tried: abs(radii[tried] - usual)):
        examples.setdefault(kind, at)
    return examples
