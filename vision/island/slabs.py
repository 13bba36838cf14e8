"""Reads which treasure tokens lie on each slab."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from vision.colours import log_colour, palette_codes, unlikeness
from vision.images import Image, Point
from vision.island.tokens import RADIUS, learn_token
from vision.island.view import View, Window, square
from vision.registration import project, sample

_THERE, _NOT_THERE = 0.58, 0.45  # a token's scores, between which it is unclear
_PLAINLY_THERE = 0.85  # asked of a slab that seems to hold more than it did at set-up
Tap = tuple[str, View, Point]


class _Slab:
    def __init__(self, window: Window, others: Image, step: float) -> None:
        self.window, self.grid = window, square(window.side)
        offsets = self.grid @ window.axes
        to_others = np.linalg.norm(offsets[:, :, None] + window.centre - others, axis=3).min(2)
        self.area = np.linalg.norm(offsets, axis=2) <= np.minimum(to_others + 0.01, step)
        self.sockets: list[Image] = []  # where tokens lay in the empty photo
        self.ground = np.zeros((0, 3), np.float32)

    def survey(self, picture: Image, sockets: list[Image]) -> None:
        """Notes the colours round the tokens, which should show where one is taken."""
        self.sockets = sockets
        if sockets:
            distance = np.min([np.linalg.norm(self.grid - at, axis=2) for at in sockets], 0)
            self.ground = log_colour(picture)[(distance > 1.25 * RADIUS) & (distance < 2.2 * RADIUS)][::4]

    def bare(self, picture: Image, socket: Image) -> bool:
        """False when something else, a marble say, may be hiding a token."""
        there = log_colour(picture)[np.linalg.norm(self.grid - socket, axis=2) < 0.7 * RADIUS][::2]
        strange = unlikeness(*(there[:, None] - self.ground).T).min(0, initial=99) > 0.5
        return bool(strange.mean() < 0.25)

    def places(self) -> Image:
        return np.asarray(self.window.centre + np.array(self.sockets or [(0, 0)]) @ self.window.axes)


class Slabs:
    def __init__(self, slabs: Mapping[str, Point], taps: Sequence[Tap], empty: View, step: float) -> None:
        self._tokens, self._slabs = [], {}
        for kind, view, tap in taps:
            at = view.placement.to_reference(tap)
            self._tokens.append(learn_token(kind, view, at, empty.perspective.ground(at), step))
        if not taps:
            return
        radius, centres = np.median([token.radius for token in self._tokens]), np.array(list(slabs.values()))
        side = 2 * round(RADIUS * (step / radius + 1)) + 1
        for name, centre in zip(slabs, centres, strict=True):
            slab = _Slab(Window(centre, empty.perspective.ground(centre) * radius / RADIUS, side), centres, step)
            picture = empty.of_board(slab.window)
            slab.survey(picture, [at for _, at, score in self._find(slab, picture) if score > _THERE])
            self._slabs[name] = slab

    def _find(self, slab: _Slab, picture: Image) -> list[tuple[str, Image, float]]:
        codes = palette_codes(picture)
        scores = np.array([token.score(codes) for token in self._tokens])
        best = scores.max(0)
        left, found = best * (slab.area & (best >= cv2.dilate(best, np.ones((5, 5))))), []
        while (peak := cv2.minMaxLoc(left))[1] > _NOT_THERE:
            x, y = peak[3]
            # The gap between two tokens of one colour looks a little like a third.
            if peak[1] > _THERE + 0.1 or all(np.hypot(*(slab.grid[y, x] - at)) > 1.8 * RADIUS for _, at, _ in found):
                found.append((self._tokens[scores[:, y, x].argmax()].kind, slab.grid[y, x], peak[1]))
            cv2.circle(left, (x, y), round(1.6 * RADIUS), (0,), -1)
        return found

    def _read(self, slab: _Slab, view: View) -> tuple[str, ...] | None:
        picture = view.of_board(slab.window)
        found = self._find(slab, picture)
        least = _PLAINLY_THERE if len(found) > len(slab.sockets) else _THERE
        if any(score <= least for _, _, score in found) or not (found or slab.sockets):
            return None
        for socket in slab.sockets:
            if all(np.hypot(*(at - socket)) > 1.4 * RADIUS for _, at, _ in found) and not slab.bare(picture, socket):
                return None
        return tuple(sorted(kind for kind, _, _ in found))

    def read(self, view: View, hidden: Image, figures: Sequence[tuple[Image, float]]) -> dict[str, tuple[str, ...]]:
        """`hidden` is a mask in the plan; `figures` are the middle and the reach of each, in the empty photo."""
        readings = {}
        for name, slab in self._slabs.items():
            places = slab.places()
            if sample(hidden, project(view.tracker.to_plan, places)).any() or (kinds := self._read(slab, view)) is None:
                continue
            near = any(np.linalg.norm(places - middle, axis=1).min() < reach for middle, reach in figures)
            if not near or len(kinds) == len(slab.sockets):
                readings[name] = kinds
        return readings
