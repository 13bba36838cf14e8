"""Reads which treasure tokens lie on each slab."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from vision.colours import log_colour, palette_codes, unlikeness
from vision.images import Image, Point
from vision.island.aligned_frame import AlignedFrame, Window, square
from vision.island.tokens import RADIUS, Token, learn_token
from vision.registration import project, sample

# A token's scores: there above the second, and unclear between the two. More is asked where none lay at set-up.
_IN_SOCKET, _ELSEWHERE = (0.4, 0.7), (0.7, 0.82)
_AT_SET_UP = 0.58
_UNCHANGED = 28  # grey levels: a slab in which no pixel has changed by this much is not read again
Tap = tuple[str, AlignedFrame, Point]
_Found = tuple[str, Image, float]  # the kind, its place in the slab's window, and its score


class _Slab:
    def __init__(self, window: Window, others: Image, step: float) -> None:
        self.window, self.grid = window, square(window.side)
        offsets = self.grid @ window.axes
        to_others = np.linalg.norm(offsets[:, :, None] + window.centre - others, axis=3).min(2)
        self.area = np.linalg.norm(offsets, axis=2) <= np.minimum(to_others + 0.01, step)
        self.sockets: list[Image] = []  # where tokens lay in the empty photo
        self.ground = np.zeros((0, 3), np.float32)
        self.last: tuple[Image, list[_Found]] | None = None  # its latest clear reading

    def survey(self, picture: Image, found: Sequence[_Found]) -> None:
        """Notes the colours round the tokens, which should show where one is taken."""
        self.sockets = sockets = [at for _, at, _ in found]
        if sockets:
            distance = np.min([np.linalg.norm(self.grid - at, axis=2) for at in sockets], 0)
            self.ground = log_colour(picture)[(distance > 1.25 * RADIUS) & (distance < 2.2 * RADIUS)][::4]

    def bare(self, picture: Image, socket: Image) -> bool:
        """False when something else, a marble say, may be hiding a token."""
        there = log_colour(picture)[np.linalg.norm(self.grid - socket, axis=2) < 0.7 * RADIUS][::2]
        strange = unlikeness(*(there[:, None] - self.ground).T).min(0, initial=99) > 0.5
        return bool(strange.mean() < 0.25)

    def in_socket(self, at: Image) -> bool:
        return any(np.hypot(*(at - socket)) < 0.7 * RADIUS for socket in self.sockets)

    def on_board(self, places: Sequence[Image]) -> Image:
        return np.asarray(self.window.centre + np.array(places) @ self.window.axes)


class Slabs:
    def __init__(self, slabs: Mapping[str, Point], taps: Sequence[Tap], empty: AlignedFrame, step: float) -> None:
        self._tokens: list[Token] = []
        self._slabs: dict[str, _Slab] = {}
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
            slab.survey(picture, self._find(slab, picture, _AT_SET_UP))
            self._slabs[name] = slab

    def _find(self, slab: _Slab, picture: Image, enough: float = _ELSEWHERE[0]) -> list[_Found]:
        codes = palette_codes(picture)
        scores = np.array([token.score(codes) for token in self._tokens])
        best = scores.max(0)
        left = best * (slab.area & (best >= cv2.dilate(best, np.ones((5, 5)))))
        found: list[_Found] = []
        while (peak := cv2.minMaxLoc(left))[1] > _IN_SOCKET[0]:
            x, y = peak[3]
            if peak[1] > enough or slab.in_socket(slab.grid[y, x]):
                found.append((self._tokens[scores[:, y, x].argmax()].kind, slab.grid[y, x], peak[1]))
            # Tokens do not overlap, and the gap between three of one colour looks like a fourth.
            cv2.circle(left, (x, y), round(1.6 * RADIUS), (0,), -1)
        return found

    def _read(self, slab: _Slab, view: AlignedFrame) -> list[_Found] | None:
        picture = view.of_board(slab.window)
        if slab.last and cv2.norm(picture, slab.last[0], cv2.NORM_INF) < _UNCHANGED:
            return slab.last[1]
        found = self._judged(slab, picture)
        slab.last = None if found is None else (picture, found)
        return found

    def _judged(self, slab: _Slab, picture: Image) -> list[_Found] | None:
        found = self._find(slab, picture)
        if any(score < (_IN_SOCKET if slab.in_socket(at) else _ELSEWHERE)[1] for _, at, score in found):
            return None
        for socket in slab.sockets:
            if all(np.hypot(*(at - socket)) > 1.4 * RADIUS for _, at, _ in found) and not slab.bare(picture, socket):
                return None
        return found if found or slab.sockets else None

    def read(
        self, view: AlignedFrame, hidden: Image, figures: Sequence[tuple[Image, float]]
    ) -> dict[str, tuple[str, ...]]:
        """`hidden` is a mask in the plan; `figures` are the middle and the reach of each, in the empty photo."""
        readings = {}
        for name, slab in self._slabs.items():
            if (found := self._read(slab, view)) is None:
                continue
            if sample(hidden, project(view.tracker.to_plan, slab.on_board(slab.sockets + [f[1] for f in found]))).any():
                continue
            # A figure may hide a token, or pass for one, anywhere but on a token that is plainly in its socket.
            plain = [at for _, at, score in found if slab.in_socket(at) and score > _ELSEWHERE[1]]
            doubtful = [
                at
                for at in slab.sockets + [at for _, at, _ in found]
                if all(np.hypot(*(at - token)) > 0.7 * RADIUS for token in plain)
            ]
            if doubtful and any(
                np.linalg.norm(slab.on_board(doubtful) - middle, axis=1).min() < reach for middle, reach in figures
            ):
                continue
            readings[name] = tuple(sorted(kind for kind, _, _ in found))
        return readings
