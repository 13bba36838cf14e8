"""Scores boxes by what they would explain of a picture that the known pieces do not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.campfire.boxes import EDGES, FACES, KIND, LOG, Sprite, corners
from vision.campfire.view import View
from vision.images import Image

Score = Callable[[Image], Image]
FAR = 1e5

# Scores are in a cube's edges, and faces: a cube in full view earns about six.
_COLOUR = 1.6
_EDGE_COSTS = np.array([0.3] * 6 + [0.18] * 3, np.float32)  # two faces of one piece may be lit alike
_COVERING = 0.28  # of a known piece's edge, for each pixel of it that would be hidden
_UNCHANGED, _UNCHANGED_LOG, _CHANGED = -0.55, -0.25, 0.2
_OLD_EDGE = 0.75
_TOUCHING = 2.5  # millimetres of depth


def _blend(on_edge: int, on_face: int) -> Image:
    """Weights that turn a box's corners into evenly spread points on its edges, then on its faces."""
    unit, rows = np.eye(8, dtype=np.float32), []
    for start, end in EDGES:
        rows += [unit[start] * (1 - t) + unit[end] * t for t in 0.06 + 0.88 * (np.arange(on_edge) + 0.5) / on_edge]
    for a, b, c, d in FACES:
        for index in range(on_face):
            s, t = (index + 0.5) / on_face, (0.31 + index * 0.618034) % 1
            rows.append((unit[a] * (1 - s) + unit[b] * s) * (1 - t) + (unit[c] * (1 - s) + unit[d] * s) * t)
    return np.array(rows, np.float32).T


_BLENDS = {True: (3, 5, _blend(3, 5)), False: (7, 16, _blend(7, 16))}


@dataclass(frozen=True)
class Change:
    """Since the last picture, from 0 to 1."""

    colour: Image
    old_edge: Image
    relit: bool  # so much changed that a change is no sign of a new piece


class Drawing:
    """The known pieces, as the camera would see them."""

    def __init__(self, shape: tuple[int, ...], sprites: Sequence[Sprite]) -> None:
        self.depth = np.full(shape[:2], FAR, np.float32)
        self.owner = np.full(shape[:2], -1, np.int16)
        self.band = np.zeros(shape[:2], bool)
        for index, piece in enumerate(sprites):
            nearer = piece.mask & (piece.depth < self.depth[piece.window])
            np.copyto(self.depth[piece.window], piece.depth, where=nearer)
            self.owner[piece.window][nearer] = index
        for piece in sprites:
            self.band[piece.window] |= piece.band & (piece.depth < self.depth[piece.window] + _TOUCHING)


class Evidence:
    """With a `change`, what the last picture also had counts for little."""

    def __init__(
        self,
        view: View,
        side: float,
        known: Sequence[tuple[int, Sprite]],
        change: Change | None = None,
        window: tuple[slice, slice] = (slice(0, None), slice(0, None)),
    ) -> None:
        self._view, self._unit, self._corner = (
            view,
            side * view.camera.scale,
            (int(window[1].start), int(window[0].start)),
        )
        self._change = change
        self.drawing = drawing = Drawing(view.image.shape, [piece for _, piece in known])
        owner, band = drawing.owner[window], drawing.band[window].astype(np.float32)
        kinds = np.array([*(kind for kind, _ in known), -1], np.int8)[owner]
        self.explained = np.zeros(owner.shape, np.float32)
        for kind, gain in enumerate(view.gains):
            np.copyto(self.explained, gain[window], where=kinds == kind)
        strength = view.lines[window][..., 2]
        taken = self.explained + band * strength * np.float32(_COVERING * self._unit / _COLOUR / 2.5)
        if change:
            # One log's top looks just like another's, so there it means little that nothing changed.
            same = np.where(kinds == LOG, np.float32(_UNCHANGED_LOG), np.float32(_UNCHANGED))
            taken -= same + ((0 if change.relit else _CHANGED) - same) * change.colour[window]
            band = np.maximum(band, change.old_edge[window] * np.float32(_OLD_EDGE) * np.minimum(2 * strength, 1))
        self._maps = cv2.merge([drawing.depth[window], taken, 1 - band])

    def hide(self, hidden: Image) -> None:
        """For a box whose depth is not yet known: it is behind these pixels, and before all others."""
        self._maps[..., 0] = np.where(hidden, np.float32(0), np.float32(FAR))

    def vacant(self, places: Image) -> Image:
        """From 0 to 1: how plain it is that no piece, known or new, fills each place."""
        view = self._view
        x, y, depth = np.ascontiguousarray(view.camera.project(places).T[:, None])
        known = cv2.remap(self._maps, x - self._corner[0], y - self._corner[1], cv2.INTER_NEAREST)[0]
        painted = np.max([cv2.remap(gain, x, y, cv2.INTER_LINEAR)[0] for gain in view.gains], 0)
        changed = cv2.remap(self._change.colour, x, y, cv2.INTER_LINEAR)[0] if self._change else 1
        seen_through = np.where(known[:, 0] < FAR, 0.5 * (1 - changed), np.clip(-3 * painted, 0, 1))
        return np.asarray(seen_through * (depth[0] < known[:, 0] - self._unit / view.camera.scale / 2))

    def score(self, rows: Image, rough: bool = False) -> Image:
        on_edge, on_face, blend = _BLENDS[rough]
        view, count, split = self._view, len(rows), len(EDGES) * on_edge
        u, v, depth = np.ascontiguousarray(corners(rows, view.camera).transpose(2, 0, 1))
        x, y = u @ blend, v @ blend
        known = cv2.remap(self._maps, x - self._corner[0], y - self._corner[1], cv2.INTER_NEAREST)
        seen = depth @ blend < known[..., 0] + _TOUCHING

        dx, dy = u[:, EDGES[:, 1]] - u[:, EDGES[:, 0]], v[:, EDGES[:, 1]] - v[:, EDGES[:, 0]]
        squared = dx * dx + dy * dy + np.float32(1e-6)
        cos, sin = ((dy * dy - dx * dx) / squared)[..., None], (-2 * dx * dy / squared)[..., None]
        lines = cv2.remap(view.soft_lines if rough else view.lines, x[:, :split], y[:, :split], cv2.INTER_LINEAR)
        lines = lines.reshape(count, len(EDGES), on_edge, 3)
        along = np.maximum(2 * (lines[..., 0] * cos + lines[..., 1] * sin) - lines[..., 2], 0)
        weights = (seen[:, :split] * known[:, :split, 2]).reshape(along.shape)

        a, b, c = FACES.T[:3]
        areas = np.abs((u[:, b] - u[:, a]) * (v[:, c] - v[:, a]) - (u[:, c] - u[:, a]) * (v[:, b] - v[:, a]))
        lengths = np.sqrt(squared)
        # The two long edges of a face that is seen edge-on are one line, which must not count twice.
        for face, (inner, outer) in enumerate(((6, 2), (6, 3)), 1):
            open_ = np.minimum(areas[:, face] / lengths[:, outer] / 3, 1)
            lengths[:, inner] *= open_
            lengths[:, face - 1] *= open_
        edges = (((along - _EDGE_COSTS[:, None]) * weights).sum(2) * lengths).sum(1) / (on_edge * self._unit)

        gains = np.empty((count, x.shape[1] - split), np.float32)
        for kind, gain in enumerate(view.gains):
            if (these := rows[:, KIND] == kind).any():
                gains[these] = cv2.remap(gain, x[these, split:], y[these, split:], cv2.INTER_LINEAR)
        gains = ((gains - known[:, split:, 1]) * seen[:, split:]).reshape(count, len(FACES), on_face)
        # Among other logs and their shadows, a log would otherwise gain just by coming nearer.
        further = np.where(rows[:, KIND] == LOG, depth.mean(1) / view.camera.matrix[2, 3], 1)
        return np.asarray((edges + (gains.sum(2) * areas).sum(1) * (_COLOUR / on_face / self._unit**2)) * further)


def climb(rows: Image, score: Score, moves: Callable[[Image], Image], steps: Sequence[float]) -> tuple[Image, Image]:
    """Improves each box by trying `moves` both ways, at each size of step, and also their best blend."""
    count = len(rows)
    index = np.arange(count)
    best = np.zeros(count)
    for step in steps:
        ways = moves(rows) * step
        tries = rows[:, None] + np.concatenate([np.zeros_like(ways[:, :1]), ways, -ways], 1)
        scores = score(tries.reshape(-1, rows.shape[1])).reshape(count, -1)
        here, (forth, back) = scores[:, :1], np.split(scores[:, 1:], 2, 1)
        peak = np.clip((forth - back) / (2 * np.maximum(2 * here - forth - back, 1e-3)), -1, 1)
        blended = rows + (ways * peak[..., None]).sum(1)
        tries, scores = np.concatenate([tries, blended[:, None]], 1), np.column_stack([scores, score(blended)])
        rows, best = tries[index, scores.argmax(1)], scores.max(1)
    return rows, best
