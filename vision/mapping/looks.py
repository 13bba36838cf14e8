"""What can be seen on a map's spaces and tokens: red triangles, a colour of their own, and kinds of treasure."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.images import Image, Point
from vision.island.perspective import Perspective
from vision.mapping.naming import different_names, misfits, shades

_STEP = 48  # pixels from one space to the next, in a patch
_Y, _X = np.mgrid[-_STEP // 2 : _STEP // 2 + 1, -_STEP // 2 : _STEP // 2 + 1] / _STEP
_REACH = np.hypot(_X, _Y)  # of each pixel of a patch from its middle, in steps
_SAME_KIND = 0.36  # between two shades


class Looks:
    """Reads patches of a board's photo as they would look from straight above."""

    def __init__(self, photo: Image, outline: Sequence[Point], step: float) -> None:
        self._photo, self._step = photo, step
        self._perspective = Perspective(np.array(outline), (photo.shape[1], photo.shape[0]))

    def _patch(self, at: Point) -> Image:
        places = (at + np.dstack([_X, _Y]) @ self._perspective.ground(np.array(at)) * 1.1 * self._step).astype(
            np.float32
        )
        return cv2.remap(self._photo, places[..., 0], places[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)

    def has_triangles(self, space: Point) -> bool:
        """The rulebooks mark a treasure space with a line of red triangles. At this size that is a red line."""
        patch, inside = self._patch(space).astype(np.float32), _REACH < 0.27
        redness = patch[..., 2] - np.maximum(patch[..., 0], patch[..., 1])
        red = inside & (redness > np.percentile(redness[inside], 35) + 22) & (patch[..., 1] < 1.35 * patch[..., 0] + 10)
        if not 0.03 < red.sum() / inside.sum() < 0.4:
            return False
        narrow, long = np.linalg.eigvalsh(np.cov(_X[red], _Y[red]))
        return bool(long > 2 * narrow and long > 0.06**2)

    def tints(self, spaces: Sequence[Point], names: Sequence[str]) -> list[str | None]:
        """For each space, the name of a vivid disc or ring on it that most spaces lack."""
        rings = [np.abs(_REACH - radius) < 0.025 for radius in np.arange(0.04, 0.4, 0.04)]
        patches = np.array([self._patch(space) for space in spaces], np.float32)
        colours = np.stack([np.median(patches[:, ring], axis=1) for ring in rings], axis=1)
        spreads = [np.abs(patches[:, ring] - colours[:, [n]]).sum(2) for n, ring in enumerate(rings)]
        even = np.stack([np.percentile(spread, 60, axis=1) for spread in spreads], axis=1) < 75
        hues = colours - colours.mean(axis=2, keepdims=True)
        usual = np.median(hues, axis=0)
        odd = np.linalg.norm(hues[:, :, None] - usual, axis=3).min(2) * even * (np.ptp(colours, axis=2) > 60)
        best = colours[np.arange(len(spaces)), odd.argmax(1)]
        return [
            names[fit.argmin()] if much > 45 else None
            for fit, much in zip(misfits(best, names), odd.max(1), strict=True)
        ]

    def sort_tokens(self, tokens: Sequence[Point], kinds: Sequence[str]) -> dict[str, list[Point]]:
        """The tokens of each kind, the most typical first. With several kinds, a token of no kind is left out."""
        if not (tokens and kinds):
            return {kind: [] for kind in kinds}
        face = (_REACH > 0.09) & (_REACH < 0.15)  # the middle may have a mark
        colours = np.array([np.median(self._patch(token)[face], axis=0) for token in tokens])
        points = shades(colours) * (1, 1, 0.5, 0.5)
        apart = np.linalg.norm(points[:, None] - points, axis=2)
        groups, left = [], np.arange(len(tokens))
        while len(left):
            typical = left[np.exp(-((2 * apart[np.ix_(left, left)] / _SAME_KIND) ** 2)).sum(1).argmax()]
            near = left[apart[typical, left] < _SAME_KIND]
            groups.append(near[np.argsort(apart[typical, near])])
            left = np.setdiff1d(left, near)
        sizes = np.array([len(group) for group in groups])
        costs = (
            misfits(colours[[group[0] for group in groups]], kinds) * (len(kinds) > 1) - 0.3 * np.log(sizes)[:, None]
        )
        found = {kind: [tokens[index] for index in groups[row]] for row, kind in different_names(costs, kinds).items()}
        return {kind: found.get(kind, []) for kind in kinds}
