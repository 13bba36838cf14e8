"""Keeps a model of every piece near the card, and brings it up to date with each new view."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from vision.campfire import boxes, windows
from vision.campfire.boxes import KIND, LOG, LONG, TALL, Sprite, Z
from vision.campfire.evidence import Change, Drawing, Evidence, climb
from vision.campfire.search import best_fits, flat_moves, guesses, likeliest
from vision.campfire.seating import Seat, rarity, seats
from vision.campfire.site import Site
from vision.campfire.view import View
from vision.campfire.windows import Window
from vision.images import Image

_WORTH, _LOG_WORTH = 1.0, 2.2  # the least score of a new piece; a shadow on the card looks like part of a log
_MISSED = -0.5  # a known piece that scores less than this is gone
_PRECARIOUS = 1.2  # a seat that costs more than this no longer holds a piece
_STIRRED = 0.2  # the share of a piece that must change before it is looked at again
_BEAM, _FEW = 3, 4  # ways of seating new pieces that are followed, if there are no more than a few
_PARTED = 1.0  # what it costs to put one of those on the table
_MARGIN = 40  # pixels round a piece within which it is fitted again


@dataclass(frozen=True, eq=False)
class Piece:
    row: Image
    sprite: Sprite
    score: float = 0  # when it was found
    grounded: float = 0
    name: object = field(default_factory=object)  # the same however it is nudged

    @property
    def kind(self) -> int:
        return int(self.row[KIND])


def rows_of(pieces: Sequence[Piece]) -> Image:
    return np.array([piece.row for piece in pieces]).reshape(-1, 8)


def drawn(shape: tuple[int, ...], pieces: Sequence[Piece]) -> Drawing:
    return Drawing(windows.whole(shape), [piece.sprite for piece in pieces])


def _worth(piece: Piece) -> float:
    return _LOG_WORTH if piece.kind == LOG and piece.row[Z] == 0 else _WORTH


def _in_front(piece: Piece) -> Piece:
    """For one that is at no settled distance. Taking it to be in front only forgoes some evidence."""
    return replace(piece, sprite=replace(piece.sprite, depth=np.zeros_like(piece.sprite.depth)))


class Revision:
    """`pieces` are those of `view`. `added` and `gone` say how they differ from those of `before`."""

    def __init__(self, site: Site, before: View, view: View, pieces: Sequence[Piece], allowed: Image) -> None:
        self._site, self._before, self.view, self._allowed = site, before, view, allowed
        colour, old_edge = view.change_since(before)
        colour *= allowed
        self.change = Change(colour, old_edge, cv2.mean(colour, site.card)[0] > 0.3)
        self._known = list(pieces)
        self.pieces = list(pieces)
        self.added: list[Piece] = []
        self.gone: list[Piece] = []
        self._poses: dict[Piece, Image] = {}
        self._looks: dict[tuple[Piece, ...], tuple[float, Image | None]] = {}

    def run(self, most: int) -> None:
        self._take_away(plainly=True)
        if any(piece.row[Z] and np.hypot(*piece.row[:2]) < self._site.length / 4 for piece in self.gone):
            self._take_away(plainly=False)  # part of the fire came down, so it is not being built on
        if len(seeds := guesses(self._site, self.view, self.change, self._allowed)):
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
            if not len(fits) or scores[0] < _WORTH:
                break
            middles = boxes.middles(fits, self.view.camera)
            unit = self._site.side * self.view.camera.scale
            rivals = fits[(np.linalg.norm(middles - middles[0], axis=1) < unit) & (scores > scores[0] - 1)][:3]
            best = self._seat(rivals, self.pieces)
            piece = self._piece(best)
            if best.score < _worth(piece):
                failures += 1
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
        """How much better the pieces that are gone fitted the last view than this one."""
        total, rest = 0.0, list(self._known)
        for piece in gone:
            rest = [other for other in rest if other.name is not piece.name]
            was, now = (self._presence(piece, rest, view) for view in (self._before, self.view))
            total += max(0, min(was - now, 2 * was))
        return total

    def bared(self, gone: Sequence[Piece]) -> float:
        """How many cube faces of table or card have come into view where these pieces were."""
        where = drawn(self._site.shape, gone).owner >= 0
        was, now = (view.filled[where] for view in (self._before, self.view))
        showing = (was > 0) & (now < -0.1) & (self.change.colour[where] > 0.5)
        return float(showing.sum() / (self._site.side * self.view.camera.scale) ** 2)

    def spread(self) -> float:
        """How many more cube faces of the air above the card are filled than were before."""
        where = (self._site.column > 0) & (self.change.colour > 0.5)
        if self.change.relit or not where.any():
            return 0
        was, now = (view.filled[where] for view in (self._before, self.view))
        filled = int(((was < -0.1) & (now > 0.6)).sum()) - int(((now < -0.1) & (was > 0.6)).sum())
        return filled / (self._site.side * self.view.camera.scale) ** 2

    def presence(self, piece: Piece) -> float:
        return self._presence(piece, self.pieces, self.view)

    def evidence_for(self, new: Piece) -> Evidence:
        return self._evidence(new, [other for other in self.pieces if other is not new], self.view, self.change)

    def _evidence(self, around: Piece | Image, others: Sequence[Piece], view: View, change: Change | None) -> Evidence:
        window = self._near(around)
        known = [(other.kind, other.sprite) for other in others if windows.overlap(other.sprite.window, window)]
        return Evidence(view, self._site.side, known, change, window)

    def _near(self, around: Piece | Image) -> Window:
        if isinstance(around, Piece):
            return windows.around(windows.ends([around.sprite.window]), _MARGIN, self._site.shape)
        return windows.around(boxes.corners(around[None], self.view.camera)[..., :2], _MARGIN + 3, self._site.shape)

    def _searching(self, window: Window) -> Evidence:
        evidence = Evidence(self.view, self._site.side, [(p.kind, p.sprite) for p in self.pieces], self.change, window)
        owner = evidence.drawing.owner
        settled = (owner >= 0) & (cv2.blur(self.change.colour[window], (5, 5)) < 0.15)
        evidence.hide(settled | ((owner >= len(self.pieces) - len(self.added)) & (evidence.explained > 0)))
        return evidence

    def _seat(self, fits: Image, others: Sequence[Piece]) -> Seat:
        hiding = [_in_front(other) if other in self.added else other for other in others]
        evidence = self._evidence(fits[0], hiding, self.view, self.change)
        return seats(fits, self._site, self.view.camera, evidence, rows_of(others))[0]

    def _piece(self, found: Seat) -> Piece:
        sprite = boxes.sprite(found.row, self.view.camera, self._site.shape)
        return Piece(found.row, sprite, found.score, found.grounded)

    def _presence(self, piece: Piece, pieces: Sequence[Piece], view: View) -> float:
        others = [other for other in pieces if other is not piece]
        return float(self._evidence(piece, others, view, None).score(piece.row[None])[0])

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
            if self.change.colour[window][seen].mean() > _STIRRED or self._revealed(piece):
                bare = self.view.filled[window][seen] < -0.1
                found.append((piece, float(bare.mean())))
        return sorted(found, key=lambda pair: -pair[0].row[Z])

    def _founding(self, piece: Piece) -> bool:
        """A starting log lies in shade and under everything, so only the bare card shows that it is gone."""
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
                    self._drop_if_missing(piece, _MISSED)

    def _look_for(self, piece: Piece) -> tuple[float, Image | None]:
        """Its score where it was, and a place close by that fits it far better."""
        window, camera = self._near(piece), self.view.camera
        others = [other for other in self.pieces if other is not piece and windows.overlap(other.sprite.window, window)]
        if (key := (piece, *others)) not in self._looks:
            evidence, better = self._evidence(piece, others, self.view, None), None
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
        """Seats again what was thought to rest on, or to be kept up by, a piece that is gone."""
        site, camera = self._site, self.view.camera
        for piece in sorted(self.pieces, key=lambda p: p.row[Z]):
            if piece in self.added or not piece.row[Z] or not any(piece.sprite.overlaps(g.sprite) for g in self.gone):
                continue
            others = [other for other in self.pieces if other is not piece]
            below = rows_of([other for other in others if other.row[Z] < piece.row[Z]])
            if rarity(piece.row[None], below, site.side)[0] < _PRECARIOUS:
                continue
            found = seats(piece.row[None], site, camera, self._evidence(piece, others, self.view, None), below)
            if (best := next((place for place in found if place.row[Z]), None)) and best.score > _WORTH:
                self.pieces[self.pieces.index(piece)] = replace(self._piece(best), name=piece.name)

    def _alone(self, new: Piece) -> bool:
        """Whether nothing else came or went above or below it in the picture."""
        column = slice(0, self._site.shape[0]), self._near(new)[1]
        return not any(windows.overlap(p.sprite.window, column) for p in self.added + self.gone if p is not new)

    def _reseat(self) -> None:
        """Seats the new pieces again, together and from the foot of the picture up.

        What holds a piece may have been found after it, and a stack tells its distance better than its lowest piece.
        """
        camera = self.view.camera
        alone = [piece for piece in self.added if self._alone(piece)]
        together = [piece for piece in self.added if piece not in alone]
        waiting = sorted(together, key=lambda p: -boxes.corners(p.row[None], camera)[0, :4, 1].mean())
        kept = [piece for piece in self.pieces if piece not in together]
        width = _BEAM if len(waiting) <= _FEW else 1
        building = not any(piece.row[Z] and np.hypot(*piece.row[:2]) < self._site.length / 4 for piece in self.gone)
        beam: list[tuple[float, list[Piece]]] = [(0, [])]
        while waiting:
            piece = waiting.pop(0)
            screens = [_in_front(other) for other in waiting]
            grown = []
            for total, added in beam:
                evidence = self._evidence(piece, kept + added + screens, self.view, self.change)
                found = seats(self._poses[piece], self._site, camera, evidence, rows_of(kept + added))
                # Pieces that come together and touch in the picture were most likely lifted on together.
                stacked = building and any(other.row[Z] and other.sprite.overlaps(piece.sprite) for other in added)
                for place in found[:width]:
                    score = total + place.score - _PARTED * (stacked and not place.row[Z])
                    grown.append((score, [*added, self._piece(replace(place, score=piece.score))]))
                if not any(screen.sprite.overlaps(piece.sprite) for screen in screens):
                    grown.append((total + _worth(piece) / 2, added))
            beam = sorted(grown, key=lambda way: -way[0])[:width]
        self.added, self.pieces = alone + beam[0][1], kept + beam[0][1]
        # A piece that was first seated badly leaves a rim, which is then taken for a second piece.
        for piece in sorted(self.added, key=lambda p: p.score):
            if any(
                other is not piece and other.kind == piece.kind and other.sprite.overlaps(piece.sprite)
                for other in self.added
            ):
                if self.evidence_for(piece).score(piece.row[None])[0] < _WORTH:
                    self.pieces.remove(piece)
                    self.added.remove(piece)
