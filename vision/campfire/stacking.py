"""Seats several new pieces together."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from vision.campfire import boxes
from vision.campfire.boxes import Z
from vision.campfire.comparison import Comparison
from vision.campfire.depth import rarity, seats
from vision.campfire.model import Piece, in_front, rows_of, worth
from vision.images import Image

_BEAM, _FEW = 3, 4  # ways of seating new pieces that are followed, if there are no more than a few
_PARTED = 1.0  # what it costs to put one piece of a stack on the table


def restacked(views: Comparison, poses: Mapping[Piece, Image], kept: list[Piece], building: bool) -> list[Piece]:
    """The pieces, each in one of its poses, seated again from the foot of the picture up.

    What holds a piece may have been found after it, and a stack tells its distance better than its lowest piece.
    """
    camera, side = views.view.camera, views.site.side
    width = _BEAM if len(poses) <= _FEW else 1
    waiting = sorted(poses, key=lambda p: -boxes.corners(p.row[None], camera)[0, :4, 1].mean())
    beam: list[tuple[float, list[Piece]]] = [(0, [])]

    def refund(added: list[Piece]) -> float:
        """What pieces were charged for lacking a support that was seated after them."""
        total, rows = 0.0, rows_of(kept + added)
        for index, row in enumerate(rows[len(kept) : -1], len(kept)):
            if row[Z] > rows[index + 1 :, Z].min():
                then, now = (rarity(row[None], rest, side)[0] for rest in (rows[:index], np.delete(rows, index, 0)))
                total += max(then - now, 0)
        return total

    while waiting:
        piece = waiting.pop(0)
        screens = [in_front(other) for other in waiting]
        grown = []
        for total, added in beam:
            evidence = views.evidence(piece, kept + added + screens, views.view, views.change)
            found = seats(poses[piece], views.site, camera, evidence, rows_of(kept + added))
            # Pieces that come together and touch in the picture were most likely lifted on together.
            stacked = building and any(other.row[Z] and other.sprite.overlaps(piece.sprite) for other in added)
            for place in found[:width]:
                score = total + place.score - _PARTED * (stacked and not place.row[Z])
                grown.append((score, [*added, views.piece(replace(place, score=piece.score))]))
            if not any(screen.sprite.overlaps(piece.sprite) for screen in screens):
                grown.append((total + worth(piece) / 2, added))
        beam = sorted(grown, key=lambda way: -way[0] - refund(way[1]))[:width]
    return beam[0][1]
