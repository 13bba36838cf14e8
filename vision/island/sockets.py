"""Follows each token where it lies, so that one can be judged while glare, a leaf or a figure hides part of a slab."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from vision.images import Image
from vision.island.tokens import RADIUS

Verdict = Literal["there", "gone", "hidden"]

_FACE = (0.4, 0.85)  # of the radius: the ring that has the token's colour, whatever mark is in its middle
_LEAST_CONTRAST = 25  # grey levels of colour between a token and its slab, below which colour tells nothing
_WASHED = 0.35  # the share of a token's colour that glare must leave
_BURNT = 250
_SAME = 40  # grey levels


def _colourfulness(pixels: Image) -> Image:
    """Glare adds white, which this leaves out."""
    values = np.asarray(pixels, np.float32)
    return np.asarray(values - values.mean(-1, keepdims=True))


def commonest(pixels: Image) -> Image:
    """The colour that most of the pixels are close to."""
    values = pixels.astype(np.float32)
    near = np.abs(values[:, None] - values).max(2) < 14
    return np.asarray(values[near[near.sum(1).argmax()]].mean(0))


@dataclass
class Socket:
    """A place on a slab where a token has been seen."""

    at: Image
    kind: str | None  # None once it is empty, and "unknown" until this game's token has been seen in it
    face: Image | None = None  # its pixels when the token was last seen there
    was: str = "unknown"  # the kind that it held last

    def ring(self, grid: Image) -> Image:
        away = cv2.magnitude(grid[..., 0] - float(self.at[0]), grid[..., 1] - float(self.at[1])) / RADIUS
        return np.asarray((away >= _FACE[0]) & (away < _FACE[1]))

    def judge(self, pixels: Image, behind: Image, ground: Image, colours: Mapping[str, Image]) -> tuple[Verdict, str]:
        """Lets the ring's pixels vote. Those `behind` a figure may be its paint, so count only if unchanged."""
        if self.face is not None and self.face.shape == pixels.shape:
            behind = behind & (np.abs(pixels.astype(int) - self.face).max(1) > _SAME)
        kinds = [self.kind] if self.kind in colours else list(colours)
        votes = {kind: _votes(pixels, ground, colours[kind]) for kind in kinds if kind}
        kind = max(votes, key=lambda each: (votes[each][0] & ~behind).sum())
        token, bare = votes[kind][0], np.all([bare for _, bare in votes.values()], 0)
        if (token & ~behind).mean() >= 0.3 and bare.mean() < 0.45:
            return "there", kind
        return "gone" if bare.mean() >= 0.45 and (token & ~behind).mean() < 0.15 else "hidden", kind


def _votes(pixels: Image, ground: Image, colour: Image) -> tuple[Image, Image]:
    """Which pixels look like the token, and which like the bare slab."""
    towards, seen = _colourfulness(colour) - _colourfulness(ground), _colourfulness(pixels) - _colourfulness(ground)
    contrast = float(np.linalg.norm(towards))
    if contrast < _LEAST_CONTRAST:
        return np.zeros(len(pixels), bool), np.zeros(len(pixels), bool)
    along, size = seen @ towards / contrast, np.linalg.norm(seen, axis=1)
    lit = (pixels.mean(1) > 0.5 * ground.mean()) & (pixels.min(1) < _BURNT)
    return (along > _WASHED * contrast) & (along > 0.93 * size), (size < 0.22 * contrast) & lit
