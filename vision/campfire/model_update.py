"""Brings the model of every piece near the card up to date with a new view."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.campfire import boxes, windows
from vision.campfire.boxes import KIND, LOG, LONG, TALL, Z
from vision.campfire.comparison import Comparison
from vision.campfire.depth import Seat, rarity, seats
from vision.campfire.evidence import Evidence, climb
from vision.campfire.model import Piece, drawn, in_front, rows_of, worth
from vision.campfire.search import best_fits, flat_moves, guesses, likeliest
from vision.campfire.stacking import restacked
from vision.campfire.thresholds import FIRE
from vision.campfire.windows import Window
from vision.images import Image

_PRECARIOUS = 1.2  # a seat that costs more than this no longer holds a piece
_STIRRED = 0.2  # the share of a piece that must change before it is looked at again


class Revision:
    """One update of the model. `pieces` is the result, and `added` and `gone` are how it differs from the last."""

    def __init__(self, views: Comparison, pieces: Sequence[Piece]) -> None:
        self.views, self._site, self.view = views, views.site, views.view
        self._known = list(pieces)
        self.pieces = list(pieces)
        self.added: list[Piece] = []
        self.gone: list[Piece] = []
        self.rejected: list[Piece] = []  # candidates that scored too little
        self._poses: dict[Piece, Image] = {}
        self._looks: dict[tuple[Piece, ...], tuple[float, Image | None]] = {}

    def run(self, most: int, wanted: Image | None = None) -> None:
        """`wanted` is a mask of where to look for new pieces."""
        self._take_away(plainly=True)
        if self._came_down():
            self._take_away(plainly=False)  # it is not being built on
        allowed = self.views.allowed if wanted is None else self.views.allowed & wanted
        if len(seeds := guesses(self._site, self.view, self.views.change, allowed)):
            self._add(seeds, most)
        self._take_away(plainly=False)
        if len(self.added) + len(self.gone) > 1:
            self._reseat()
        self._let_down()

    def _add(self, seeds: Image, most: int) -> None:
        reach = 0.7 * self._site.shapes[LOG, LONG] * self.view.camera.scale
        window = windows.around(boxes.middles(seeds[::4], self.view.camera), reach, self._site.shape)
        rough, failures, searched = None, 0, None
        while len(self.added) < most and failures < 3:
            if searched != self.pieces:
                searched, evidence = list(self.pieces), self._searching(window)
            if rough is None or (self.added and len(self.added) % 6 == 0 and not failures):
                rough = likeliest(seeds, evidence)
            fits, scores = best_fits(rough, self.view, evidence) if len(rough) else (rough, rough[:, 0])
            if not len(fits) or scores[0] < FIRE.least:
                break
            middles = boxes.middles(fits, self.view.camera)
            unit = self._site.side * self.view.camera.scale
            rivals = fits[(np.linalg.norm(middles - middles[0], axis=1) < unit) & (scores > scores[0] - 1)][:3]
            best = self._seat(rivals, self.pieces)
            piece = self.views.piece(best)
            if best.score < worth(piece):
                failures += 1
                self.rejected.append(piece)
                apart = np.linalg.norm(boxes.middles(rough, self.view.camera) - middles[0], axis=1) > unit / 2
                rough = rough[apart | (rough[:, KIND] != fits[0, KIND])]
            elif self._explained_away(piece):
                failures += len(self.gone) > len(self._known)
            else:
                self.pieces.append(piece)
                self.added.append(piece)
                other = (fits[:, KIND] == piece.kind) & (fits[:, TALL] != piece.row[TALL])
                other &= np.linalg.norm(middles - middles[0], axis=1) < 1.3 * unit
                self._poses[piece] = np.vstack([piece.row, fits[other][:1]])

    def loss(self, gone: Sequence[Piece]) -> float:
        return self.views.loss(gone, self._known)

    def presence(self, piece: Piece) -> float:
        return self.views.presence(piece, self.pieces, self.view)

    def evidence_for(self, new: Piece) -> Evidence:
        others = [other for other in self.pieces if other is not new]
        return self.views.evidence(new, others, self.view, self.views.change)

    def _searching(self, window: Window) -> Evidence:
        known = [(piece.kind, piece.sprite) for piece in self.pieces]
        evidence = Evidence(self.view, self._site.side, known, self.views.change, window)
        owner = evidence.drawing.owner
        settled = (owner >= 0) & (cv2.blur(self.views.change.colour[window], (5, 5)) < 0.15)
        evidence.hide(settled | ((owner >= len(self.pieces) - len(self.added)) & (evidence.explained > 0)))
        return evidence

    def _seat(self, fits: Image, others: Sequence[Piece]) -> Seat:
        """Other new pieces are taken to hide it. If that leaves too little, it may be a cube on a new log."""

        def seat(screens: Sequence[Piece]) -> Seat:
            hiding = [in_front(other) if other in screens else other for other in others]
            evidence = self.views.evidence(fits[0], hiding, self.view, self.views.change)
            return seats(fits, self._site, self.view.camera, evidence, rows_of(others))[0]

        best, cubes = seat(self.added), [other for other in self.added if other.kind != LOG]
        retry = best.score < FIRE.least and fits[0, KIND] != LOG and len(cubes) < len(self.added)
        return seat(cubes) if retry else best

    def _stirred(self) -> list[tuple[Piece, float]]:
        """The known pieces that look different, highest first, each with the share of it that shows bare table."""
        owner, found = drawn(self._site.shape, self.pieces).owner, []
        for index, piece in enumerate(self.pieces):
            window = piece.sprite.window
            if piece in self.added:
                continue
            seen = owner[window] == index
            if np.count_nonzero(seen) < max(1, 0.08 * np.count_nonzero(piece.sprite.mask)):
                continue
            if self.views.change.colour[window][seen].mean() > _STIRRED or self._revealed(piece):
                bare = self.view.filled[window][seen] < -0.1
                found.append((piece, float(bare.mean())))
        return sorted(found, key=lambda pair: -pair[0].row[Z])

    def _founding(self, piece: Piece) -> bool:
        """Whether it is a starting log. Those lie in shade, so only bare card shows that one is gone."""
        return bool(piece.kind == LOG and piece.row[Z] == 0 and np.hypot(*piece.row[:2]) < self._site.length / 8)

    def _revealed(self, piece: Piece) -> bool:
        return any(piece.sprite.overlaps(other.sprite) and piece.row[Z] > other.row[Z] for other in self.gone)

    def _take_away(self, plainly: bool) -> None:
        """Drops the pieces that are not there. `plainly`: only where no new piece could be hiding one."""
        count = -1
        while count != len(self.gone):
            count = len(self.gone)
            for piece, bare in self._stirred():
                if bare > 0.3 or not (plainly or self._founding(piece)):
                    self._drop_if_missing(piece, FIRE.missing)

    def _look_for(self, piece: Piece) -> tuple[float, Image | None]:
        """Its score where it was, and a place close by that fits it far better."""
        window, camera = self.views.near(piece), self.view.camera
        others = [other for other in self.pieces if other is not piece and windows.overlap(other.sprite.window, window)]
        if (key := (piece, *others)) not in self._looks:
            evidence, better = self.views.evidence(piece, others, self.view, None), None
            if (here := float(evidence.score(piece.row[None])[0])) <= 1.5:
                rows, scores = climb(piece.row[None], evidence.score, lambda row: flat_moves(row, camera), (2, 1, 0.5))
                better = rows[0] if scores[0] > max(here + 1.5, 2.0) else None
            self._looks[key] = here, better
        return self._looks[key]

    def _drop_if_missing(self, piece: Piece, least: float) -> bool:
        here, better = self._look_for(piece)
        if better is not None:
            nudged = replace(piece, row=better, sprite=boxes.sprite(better, self.view.camera, self._site.shape))
            self.pieces[self.pieces.index(piece)] = nudged
        elif here < least:
            self.pieces.remove(piece)
            self.gone.append(piece)
            return True
        return False

    def _explained_away(self, new: Piece) -> bool:
        """Drops a known piece instead of adding this one, if its going explains more."""
        near = [
            piece for piece, _ in self._stirred() if piece.sprite.overlaps(new.sprite) and not self._founding(piece)
        ]
        return any(self._drop_if_missing(piece, -new.score) for piece in near)

    def _let_down(self) -> None:
        """Finds a new resting place for each piece that seemed to rest on one that is now gone."""
        site, camera = self._site, self.view.camera
        for piece in sorted(self.pieces, key=lambda p: p.row[Z]):
            if piece in self.added or not piece.row[Z] or not any(piece.sprite.overlaps(g.sprite) for g in self.gone):
                continue
            others = [other for other in self.pieces if other is not piece]
            below = rows_of([other for other in others if other.row[Z] < piece.row[Z]])
            if rarity(piece.row[None], below, site.side)[0] < _PRECARIOUS:
                continue
            found = seats(piece.row[None], site, camera, self.views.evidence(piece, others, self.view, None), below)
            if (best := next((place for place in found if place.row[Z]), None)) and best.score > FIRE.least:
                self.pieces[self.pieces.index(piece)] = replace(self.views.piece(best), name=piece.name)

    def _came_down(self) -> bool:
        return any(piece.row[Z] and np.hypot(*piece.row[:2]) < self._site.length / 4 for piece in self.gone)

    def _alone(self, new: Piece) -> bool:
        """Whether nothing else came or went above or below it in the picture."""
        column = slice(0, self._site.shape[0]), self.views.near(new)[1]
        return not any(windows.overlap(p.sprite.window, column) for p in self.added + self.gone if p is not new)

    def _reseat(self) -> None:
        alone = [piece for piece in self.added if self._alone(piece)]
        together = {piece: self._poses[piece] for piece in self.added if piece not in alone}
        kept = [piece for piece in self.pieces if piece not in together]
        seated = restacked(self.views, together, kept, building=not self._came_down())
        self.added, self.pieces = alone + seated, kept + seated
        # A piece that was first seated badly leaves a rim, which is then taken for a second piece.
        for piece in sorted(self.added, key=lambda p: p.score):
            twins = sum(other.kind == piece.kind and other.sprite.overlaps(piece.sprite) for other in self.added)
            if twins > 1 and self.evidence_for(piece).score(piece.row[None])[0] < FIRE.least:
                self.pieces.remove(piece)
                self.added.remove(piece)
