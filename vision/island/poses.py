"""A second opinion on whether a figure stands, from how closely its outline repeats one in the set-up photos."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.colours import log_colour, unlikeness
from vision.images import Image
from vision.island.aligned_frame import Window

_SIDE, _AREA = 44, 360  # pixels
_SAME, _DIFFERENT = 0.007, 0.014  # outlines this far apart count fully as a repeat, and not at all
_WEIGHT, _MOST = 4.0, 7.0  # log odds for each factor of e between the two poses' distances, and in all


def silhouette(seen: Image, bare: Image, mask: Image, colour: Image) -> Image:
    """The network's coarse mask, sharpened by colour then turned and scaled to a standard."""
    now = log_colour(seen)
    to_figure, to_board = (unlikeness(*cv2.split(now - log_colour(other))) for other in (colour, bare))
    shape = to_board / (to_board + to_figure + 0.05) * np.minimum(1, 3 * cv2.dilate(mask, np.ones((7, 7))))
    shape = np.clip(3 * shape - 1, 0, 1).astype(np.float32)
    moments = cv2.moments(shape)
    centre = np.array([moments["m10"], moments["m01"]]) / (moments["m00"] + 1e-6)
    angle = math.atan2(2 * moments["mu11"], moments["mu20"] - moments["mu02"]) / 2
    axes = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    scale = math.sqrt(moments["m00"] / _AREA)
    return cv2.GaussianBlur(Window(centre, axes * scale, _SIDE).cut(shape), (3, 3), 0)


class Poses:
    """The outlines of the standing and the fallen figures in the set-up photos."""

    def __init__(self, standing: Sequence[Image] = (), fallen: Sequence[Image] = ()) -> None:
        self._shown = [
            np.array([s[::y, ::x].ravel() for s in shapes for y in (1, -1) for x in (1, -1)])
            for shapes in (standing, fallen)
        ]

    def standing(self, shape: Image) -> float:
        """Log odds. Nothing unless both poses were shown and the outline is all but the same as an example's."""
        if not all(len(shapes) for shapes in self._shown):
            return 0.0
        own = shape.ravel()
        up, down = (
            float((((s - own) ** 2).sum(1) / ((s**2).sum(1) + own @ own + 1)).min()) + 0.002 for s in self._shown
        )
        trust = float(np.interp(min(up, down), (_SAME, _DIFFERENT), (1, 0)))
        return trust * max(-_MOST, min(_MOST, _WEIGHT * math.log(down / up)))
