"""Reads which treasure tokens lie on each slab."""

import math
import statistics
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from vision.colours import log_colour, palette_codes, unlikeness
from vision.images import Image, Point
from vision.island.aligned_frame import AlignedFrame, Window, square
from vision.island.observation import Glimpse
from vision.island.sockets import Socket, Verdict, commonest
from vision.island.tokens import RADIUS, Token, learn_token
from vision.registration import project, sample

_SURE = 0.7  # a token's score where one is expected
_PLAIN = 0.82  # and where none has lain, or beside a figure
_AT_SET_UP = 0.58
_FAINT = 0.2  # a token that is half under a leaf
_UNCHANGED = 28  # grey levels: a slab in which no pixel has changed by this much is not searched again
Tap = tuple[str, AlignedFrame, Point]
_Found = tuple[str, Image, float]  # the kind, its place in the slab's window, and its score


class _Slab:
    def __init__(self, window: Window, others: Image, step: float) -> None:
        self.window, self.grid = window, square(window.side)
        offsets = self.grid @ window.axes
        self.on_board = offsets + window.centre
        self.radius = float(np.linalg.norm(offsets, axis=2).max())
        to_others = np.linalg.norm(self.on_board[:, :, None] - others, axis=3).min(2)
        self.area = np.linalg.norm(offsets, axis=2) <= np.minimum(to_others + 0.01, step)
        self.sockets: list[Socket] = []
        self.out_of_sight = 0  # how many fewer tokens it showed at set-up than most slabs did
        self.around = np.zeros((0, 3), np.float32)
        self.ground: Image | None = None
        self.last: tuple[Image, list[_Found]] | None = None  # its latest search

    def survey(self, picture: Image) -> None:
        """Notes the colours round the tokens, which should show where one is taken."""
        distance = np.min([np.linalg.norm(self.grid - socket.at, axis=2) for socket in self.sockets], 0) / RADIUS
        self.around = log_colour(picture)[(distance > 1.25) & (distance < 2.2)][::4]
        self.ground = commonest(picture[(distance > 1.2) & (distance < 1.7)])

    def looks_like_its_surroundings(self, pixels: Image) -> bool:
        strange = unlikeness(*(log_colour(pixels)[:, None] - self.around).T).min(0, initial=99) > 0.5
        return bool(strange.mean() < 0.25)

    def socket_at(self, at: Image, within: float = 0.7) -> Socket | None:
        return next((socket for socket in self.sockets if np.hypot(*(at - socket.at)) < within * RADIUS), None)

    def pixel(self, at: Image) -> tuple[int, int]:
        x, y = np.rint(at + self.window.side // 2).astype(int)
        return y, x


class Slabs:
    """Reads the slabs of one island, and remembers where each token lies from one reading to the next."""

    def __init__(self, slabs: Mapping[str, Point], taps: Sequence[Tap], empty: AlignedFrame, step: float) -> None:
        self.glimpses: dict[str, Glimpse] = {}  # of every slab, at the last reading
        self._tokens: list[Token] = []
        self._slabs: dict[str, _Slab] = {}
        for kind, view, tap in taps:
            at = view.placement.to_reference(tap)
            self._tokens.append(learn_token(kind, view, at, empty.perspective.ground(at), step))
        self._colours = {token.kind: token.colour for token in self._tokens if token.colour is not None}
        if not taps or not slabs:
            return
        radius, centres = np.median([token.radius for token in self._tokens]), np.array(list(slabs.values()))
        side = 2 * round(RADIUS * (step / radius + 1)) + 1
        for name, centre in zip(slabs, centres, strict=True):
            slab = _Slab(Window(centre, empty.perspective.ground(centre) * radius / RADIUS, side), centres, step)
            picture = empty.of_board(slab.window)
            slab.sockets = [
                Socket(at, "unknown", was=kind) for kind, at, score in self._find(slab, picture) if score > _AT_SET_UP
            ]
            if slab.sockets:
                slab.survey(picture)
            self._slabs[name] = slab
        usual = statistics.median_high(len(slab.sockets) for slab in self._slabs.values())
        for slab in self._slabs.values():
            self._complete(slab, empty.of_board(slab.window), usual)

    def _complete(self, slab: _Slab, picture: Image, usual: int) -> None:
        """Slabs start with equal shares, so one that shows fewer has the rest partly or wholly hidden."""
        for kind, at, _ in self._find(slab, picture) if slab.ground is not None else ():
            socket = Socket(at, "unknown", was=kind)
            beside = slab.socket_at(at, 3) and not slab.socket_at(at, 1.6)
            if len(slab.sockets) < usual and beside and self._vote(slab, socket, picture)[0] == "there":
                slab.sockets.append(socket)
        slab.out_of_sight = max(0, usual - len(slab.sockets))

    def _find(self, slab: _Slab, picture: Image) -> list[_Found]:
        if slab.last and cv2.norm(picture, slab.last[0], cv2.NORM_INF) < _UNCHANGED:
            return slab.last[1]
        codes = palette_codes(picture)
        scores = np.array([token.score(codes) for token in self._tokens])
        best = scores.max(0)
        left = best * (slab.area & (best >= cv2.dilate(best, np.ones((5, 5)))))
        found: list[_Found] = []
        while (peak := cv2.minMaxLoc(left))[1] > _FAINT:
            x, y = peak[3]
            found.append((self._tokens[scores[:, y, x].argmax()].kind, slab.grid[y, x], peak[1]))
            # Tokens do not overlap, and the gap between three of one colour looks like a fourth.
            cv2.circle(left, (x, y), round(1.6 * RADIUS), (0,), -1)
        slab.last = picture, found
        return found

    def _vote(self, slab: _Slab, socket: Socket, picture: Image, behind: Image | None = None) -> tuple[Verdict, str]:
        ring = socket.ring(slab.grid)
        if slab.ground is None:
            return "hidden", "unknown"
        covered = np.zeros(ring.sum(), bool) if behind is None else behind[ring]
        return socket.judge(picture[ring], covered, slab.ground, self._colours)

    def _read(self, slab: _Slab, picture: Image, under_a_hand: Image, behind: Image) -> Glimpse:
        found = [each for each in self._find(slab, picture) if not under_a_hand[slab.pixel(each[1])]]
        seen: list[Socket] = []
        for kind, at, score in found:
            socket, by_a_figure = slab.socket_at(at), behind[slab.pixel(at)]
            # A figure may pass for a token, anywhere but on one that is plainly still in its socket.
            enough = _SURE if socket else _PLAIN
            if by_a_figure:
                enough = _PLAIN if socket and socket.kind else np.inf
            if score > enough:
                seen.append(self._settle(slab, socket, kind, at))
        hidden: list[str] = []
        for socket in slab.sockets:
            if socket.kind and not any(socket is each for each in seen):
                verdict = (
                    "hidden" if under_a_hand[slab.pixel(socket.at)] else self._judge(slab, socket, picture, behind)
                )
                seen += [socket] * (verdict == "there")
                hidden += [socket.kind or ""] * (verdict == "hidden")
        for socket in seen:
            ring = socket.ring(slab.grid)
            socket.face = picture[ring] if socket.face is None or not behind[ring].any() else socket.face
        there = sorted(socket.kind or "" for socket in seen)
        unseen = [socket for socket in slab.sockets if not any(socket is each for each in seen)]
        offsets = [(socket.at @ slab.window.axes).round(1).tolist() for socket in unseen]
        places = tuple((socket.kind or socket.was, x, y) for socket, (x, y) in zip(unseen, offsets, strict=True))
        return Glimpse(tuple(there), tuple(sorted(hidden + ["unknown"] * slab.out_of_sight)), places)

    def _settle(self, slab: _Slab, socket: Socket | None, kind: str, at: Image) -> Socket:
        """A token that overlaps a socket is that socket's, pushed aside by a finger."""
        socket = socket or slab.socket_at(at, 1.4)
        if socket is None:
            slab.sockets.append(socket := Socket(at, kind))
            slab.out_of_sight = max(0, slab.out_of_sight - 1)
        socket.at, socket.kind = at, kind
        return socket

    def _judge(self, slab: _Slab, socket: Socket, picture: Image, behind: Image) -> Verdict:
        verdict, kind = self._vote(slab, socket, picture, behind)
        ring = socket.ring(slab.grid)
        if verdict == "there" and socket.kind == "unknown" and kind != socket.was:
            verdict = "hidden"  # by colour alone, a marble would pass for a token that was dealt after set-up
        # Colour cannot judge a token that is as dull as its slab, nor a slab of many colours.
        if verdict == "hidden" and not behind[ring].any() and self._plainly_bare(slab, socket, picture):
            verdict = "gone"
        socket.was = socket.kind if socket.kind and socket.kind != "unknown" else socket.was
        socket.kind = {"there": kind, "gone": None}.get(verdict, socket.kind)
        return verdict

    def _plainly_bare(self, slab: _Slab, socket: Socket, picture: Image) -> bool:
        pixels = picture[socket.ring(slab.grid)]
        faint = any(np.hypot(*(at - socket.at)) < RADIUS and score > 0.4 for _, at, score in self._find(slab, picture))
        alike = slab.ground is not None and unlikeness(*(log_colour(pixels) - log_colour(slab.ground)).T) < 0.5
        return not faint and bool(np.mean(alike) > 0.3) and slab.looks_like_its_surroundings(pixels)

    def read(
        self, view: AlignedFrame, hidden: Image, figures: Sequence[tuple[Image, float]]
    ) -> dict[str, tuple[str, ...]]:
        """The slabs of which nothing is hidden. All are left in `glimpses`.

        `hidden` is a mask in the plan; `figures` are the middle and the reach of each, in the empty photo.
        """
        readings, self.glimpses = {}, {}
        for name, slab in self._slabs.items():
            behind = np.zeros(slab.area.shape, bool)
            for middle, reach in figures:
                if math.dist(slab.window.centre, middle) < reach + slab.radius:
                    behind |= np.linalg.norm(slab.on_board - middle, axis=2) < reach
            under_a_hand = sample(hidden, project(view.tracker.to_plan, slab.on_board)) > 0
            glimpse = self._read(slab, view.of_board(slab.window), under_a_hand, behind)
            self.glimpses[name] = glimpse
            if slab.sockets and not glimpse.hidden:
                readings[name] = glimpse.there
        return readings
