"""Scores boxes by what they would explain of a picture that the known pieces do not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.campfire import windows
from vision.campfire.aligned_frame import FireFrame
from vision.campfire.boxes import EDGES, FACES, KIND, LOG, Sprite, seen_corners
from vision.campfire.windows import Window
from vision.images import Image

Score = Callable[[Image], Image]
FAR = 1e5

# Scores are in a cube's edges, and faces: a cube in full view earns about six.
_COLOUR = 1.6
_EDGE_COSTS = np.array([0.3] * 6 + [0.18] * 3, np.float32)[:, None, None]  # two faces of a piece may be lit alike
_SPANS = np.eye(8, dtype=np.float32)[EDGES[:, 1]] - np.eye(8, dtype=np.float32)[EDGES[:, 0]]
_FACE_SIDES = np.array([(7, 7, 8), (8, 6, 6)])  # two edges of each face
_COVERING = 0.28  # of a known piece's edge, for each pixel of it that would be hidden
_UNCHANGED, _UNCHANGED_LOG, _CHANGED = -0.55, -0.25, 0.2
_OLD_EDGE = 0.75
_BATCH = 600  # boxes whose samples fit in the processor's cache
_TOUCHING = 2.5  # millimetres by which an edge may lie behind a known piece, and still show
_FLUSH = 0.5  # the same for a face. With more, a log would be blamed for the colour of the cube that stands on it


def _blend(on_edge: int, on_face: int) -> Image:
    """Weights that turn a box's corners into evenly spread points on its edges, then on its faces."""
    unit, rows = np.eye(8, dtype=np.float32), []
    for start, end in EDGES:
        rows += [unit[start] * (1 - t) + unit[end] * t for t in 0.06 + 0.88 * (np.arange(on_edge) + 0.5) / on_edge]
    for a, b, c, d in FACES:
        for index in range(on_face):
            s, t = (index + 0.5) / on_face, (0.31 + index * 0.618034) % 1
            rows.append((unit[a] * (1 - s) + unit[b] * s) * (1 - t) + (unit[c] * (1 - s) + unit[d] * s) * t)
    return np.array(rows, np.float32)


_BLENDS = {True: (3, 5, _blend(3, 5)), False: (7, 16, _blend(7, 16))}


@dataclass(frozen=True)
class Change:
    """How each pixel differs from the last still picture. `colour` and `old_edge` run from 0 to 1."""

    colour: Image
    old_edge: Image
    relit: bool  # so much changed that a change is no sign of a new piece
    shade: Image | None = None  # how much darker the bare table has become, as a logarithm; NaN where it is hidden


class Drawing:
    """The known pieces, as the camera would see them in a window."""

    def __init__(self, window: Window, sprites: Sequence[Sprite]) -> None:
        shape = [span.stop - span.start for span in window]
        self.depth = np.full(shape, FAR, np.float32)
        self.owner = np.full(shape, -1, np.int16)
        self._parts = []
        for index, piece in enumerate(sprites):
            if windows.overlap(window, piece.window):
                here, own = windows.shared(window, piece.window)
                nearer = piece.mask[own] & (piece.depth[own] < self.depth[here])
                np.copyto(self.depth[here], piece.depth[own], where=nearer)
                np.copyto(self.owner[here], index, where=nearer)
                self._parts.append((piece, here, own))

    def band(self) -> Image:
        """A mask of where the edges of the known pieces are visible."""
        band = np.zeros(self.owner.shape, bool)
        for piece, here, own in self._parts:
            band[here] |= piece.band[own] & (piece.depth[own] < self.depth[here] + _TOUCHING)
        return band.astype(np.float32)


class Evidence:
    """Scores boxes by the edges and colours in a window that the known pieces do not explain.

    Given a `change`, whatever was in the last picture too counts for little.
    """

    def __init__(
        self,
        view: FireFrame,
        side: float,
        known: Sequence[tuple[int, Sprite]],
        change: Change | None = None,
        window: Window | None = None,
    ) -> None:
        self._window = window = window or view.window
        self._view, self._unit, self._change = view, side * view.camera.scale, change
        self._corner = np.array([window[1].start, window[0].start, 0], np.float32)
        # One kind below another, so that boxes of any kind are looked up together.
        self._gains = view.gains.reshape(-1, view.gains.shape[2])[window[0].start :, window[1]]
        self.drawing = drawing = Drawing(window, [piece for _, piece in known])
        band, kinds = drawing.band(), np.array([*(kind for kind, _ in known), -1], np.int8).take(drawing.owner)
        self.explained = np.zeros(kinds.shape, np.float32)
        for kind in {kind for kind, _ in known}:
            np.copyto(self.explained, view.gains[kind][window], where=kinds == kind)
        strength = cv2.extractChannel(view.lines[window], 2)
        taken = self.explained + band * strength * np.float32(_COVERING * self._unit / _COLOUR / 2.5)
        if change:
            # One log's top looks just like another's, so there it means little that nothing changed.
            same = (kinds == LOG) * np.float32(_UNCHANGED_LOG - _UNCHANGED) + np.float32(_UNCHANGED)
            taken -= same + ((0 if change.relit else _CHANGED) - same) * change.colour[window]
            band = np.maximum(band, change.old_edge[window] * np.float32(_OLD_EDGE) * np.minimum(2 * strength, 1))
        self._maps = cv2.merge([drawing.depth, taken, 1 - band])

    def hide(self, hidden: Image) -> None:
        """Makes every box count as behind these pixels and in front of all others, while its depth is unknown."""
        self._maps[..., 0] = ~hidden * np.float32(FAR)

    def vacant(self, places: Image) -> Image:
        """From 0 to 1 for each place: how clearly the camera sees through it, so that no piece can be there."""
        view = self._view
        x, y, depth = np.ascontiguousarray(view.camera.project(places).T[:, None])
        known = cv2.remap(self._maps, x - self._corner[0], y - self._corner[1], cv2.INTER_NEAREST)[0, :, 0]
        painted = cv2.remap(view.filled, x, y, cv2.INTER_LINEAR)[0]
        changed = cv2.remap(self._change.colour, x, y, cv2.INTER_LINEAR)[0] if self._change else 1
        seen_through = np.where(known < FAR, 0.5 * (1 - changed), (-3 * painted).clip(0, 1))
        return np.asarray(seen_through * (depth[0] < known - self._unit / view.camera.scale / 2))

    def shade_at(self, points: Image) -> Image:
        """How much darker the table has become, at those of the points where it is bare now and was before."""
        if self._change is None or self._change.shade is None or not len(points):
            return np.zeros(0)
        x, y = np.ascontiguousarray(points.T[:, None])
        known = cv2.remap(self._maps, x - self._corner[0], y - self._corner[1], cv2.INTER_NEAREST)[0, :, 0]
        shade = cv2.remap(self._change.shade, x, y, cv2.INTER_NEAREST)[0]
        return np.asarray(shade[(known == FAR) & ~np.isnan(shade)])

    def score(self, rows: Image, rough: bool = False) -> Image:
        if len(rows) > _BATCH:
            return np.concatenate([self.score(rows[at : at + _BATCH], rough) for at in range(0, len(rows), _BATCH)])
        return self.score_corners(seen_corners(rows, self._view.camera), rows[:, KIND], rough)

    def score_corners(self, corners: Image, kinds: Image, rough: bool) -> Image:
        on_edge, on_face, blend = _BLENDS[rough]
        view, count, split = self._view, len(kinds), len(EDGES) * on_edge
        corners = corners - self._corner[:, None, None]
        x, y, depth = blend @ corners
        nearest, taken, fresh = cv2.split(cv2.remap(self._maps, x, y, cv2.INTER_NEAREST))
        behind = depth - nearest

        dx, dy = _SPANS @ corners[:2]
        squared = dx * dx + dy * dy + 1e-6
        cos, sin = ((dy * dy - dx * dx) / squared)[:, None], (-2 * dx * dy / squared)[:, None]
        lines = cv2.remap(
            (view.soft_lines if rough else view.lines)[self._window], x[:split], y[:split], cv2.INTER_LINEAR
        )
        cosines, sines, strengths = (part.reshape(len(EDGES), on_edge, count) for part in cv2.split(lines)[:3])
        along = np.maximum(2 * (cosines * cos + sines * sin) - strengths, 0) - _EDGE_COSTS
        along *= ((behind[:split] < _TOUCHING) * fresh[:split]).reshape(along.shape)

        across, down = dx[_FACE_SIDES], dy[_FACE_SIDES]
        areas, lengths = np.abs(across[0] * down[1] - across[1] * down[0]), np.sqrt(squared)
        # The two long edges of a face that is seen edge-on are one line, which must not count twice.
        opened = np.minimum(areas[1:] / (3 * lengths[2:4]), 1)
        lengths[:2] *= opened
        lengths[6] *= opened[0] * opened[1]
        edges = np.einsum("esn,en->n", along, lengths) / (on_edge * self._unit)

        lower = (kinds * len(view.image)).astype(np.float32)
        gains = cv2.remap(self._gains, x[split:], y[split:] + lower, cv2.INTER_LINEAR) - taken[split:]
        gains *= behind[split:] < _FLUSH
        faces = np.einsum("fsn,fn->n", gains.reshape(len(FACES), on_face, count), areas)
        # Among other logs and their shadows, a log would otherwise gain just by coming nearer.
        further = np.where(kinds == LOG, (corners[2, 0] + corners[2, 7]) / (2 * view.camera.matrix[2, 3]), 1)
        return np.asarray((edges + faces * (_COLOUR / on_face / self._unit**2)) * further)


def climb(rows: Image, score: Score, moves: Callable[[Image], Image], steps: Sequence[float]) -> tuple[Image, Image]:
    """Hill climbing for many boxes at once. At each step size, tries `moves` both ways and fits a parabola to each."""
    count, width = rows.shape
    index, found, best = np.arange(count), rows, np.full(count, -np.inf)
    for step in (*steps, 0):
        ways = moves(rows) * step if step else np.zeros((count, 0, width))
        tries = rows[:, None] + np.concatenate([np.zeros((count, 1, width)), ways, -ways], 1)
        scores = score(tries.reshape(-1, width)).reshape(count, -1)
        chosen = index, scores.argmax(1)
        better = (scores[chosen] > best)[:, None]
        found, best = np.where(better, tries[chosen], found), np.maximum(best, scores[chosen])
        here, forth, back = scores[:, :1], scores[:, 1 : 1 + ways.shape[1]], scores[:, 1 + ways.shape[1] :]
        peak = ((forth - back) / (2 * np.maximum(2 * here - forth - back, 1e-3))).clip(-1, 1)
        rows = np.where(better, rows + (peak[:, None] @ ways)[:, 0], found)
    return found, best
