"""Says where each modelled piece lies, in the rulebook's terms: on the fire, on the card, or beside it."""

from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np

from vision.campfire import boxes
from vision.campfire.boxes import LOG, TALL, X, Y, Z
from vision.campfire.calibration import FireCalibration
from vision.campfire.model import Piece, rows_of
from vision.campfire.starting_logs import STARTING_LOGS

Where = Literal["fire", "card", "table", "excused"]

_BODY = np.array([(along, across) for along in (-0.42, 0, 0.42) for across in (-0.3, 0.3)])
_HEARTH = 0.2  # of the card's length, from where the starting logs were shown


def onto_card(site: FireCalibration, piece: Piece) -> float:
    """How many millimetres it reaches over the card's edge; negative if it stops short."""
    return float((np.array(site.card_mm) / 2 - np.abs(boxes.spots(piece.row[None], _BODY)[0])).min(1).max())


def in_hearth(site: FireCalibration, piece: Piece, start: Sequence[Piece]) -> bool:
    return bool(np.hypot(*(piece.row[:2] - rows_of(start)[:, :2].mean(0))) < _HEARTH * site.length)


def place(
    site: FireCalibration, pieces: Sequence[Piece], known: Mapping[object, Where], start: Sequence[Piece]
) -> dict[object, Where]:
    """Where each piece lies. A known piece keeps its answer, and a new one gets that of the piece under it."""
    where = {piece.name: known[piece.name] for piece in pieces if piece.name in known}
    only_logs = len(pieces) <= STARTING_LOGS and all(piece.kind == LOG for piece in pieces)
    wanted = STARTING_LOGS if only_logs and not where else sum(piece.row[Z] == 0 for piece in start)
    new = [piece for piece in pieces if piece.name not in where]
    for piece in sorted(new, key=lambda p: (p.row[Z], np.hypot(*p.row[:2]))):
        if piece.row[Z] > 0:
            where[piece.name] = _under(site, piece, [other for other in pieces if other.name in where], where)
            continue
        laid = rows_of([other for other in pieces if other.row[Z] == 0 and where.get(other.name) == "fire"])
        # A log that lies where a starting log lay is that log, pushed askew.
        pushed = (boxes.outside(piece.row[:2], laid) < 0.2 * site.side).any()
        if piece.kind == LOG and (pushed or len(laid) < wanted) and in_hearth(site, piece, start):
            where[piece.name] = "fire"
        elif onto_card(site, piece) > 0:
            where[piece.name] = "card"
        else:
            in_tin = site.tin[piece.sprite.window][piece.sprite.mask].mean() > 0.5
            where[piece.name] = "excused" if in_tin else "table"
    return where


def _under(site: FireCalibration, piece: Piece, others: Sequence[Piece], where: Mapping[object, Where]) -> Where:
    lower = [other for other in others if other.row[Z] < piece.row[Z] and where[other.name] != "excused"]
    rows = rows_of(lower)
    gaps = np.maximum(boxes.outside(piece.row[:2], rows), 0) + np.abs(piece.row[Z] - rows[:, Z] - rows[:, TALL])
    if lower and gaps.min() < 1.5 * site.side:
        return where[lower[int(gaps.argmin())].name]
    return "fire" if np.hypot(piece.row[X], piece.row[Y]) < 0.45 * site.length else "table"


def supported_height(pieces: Sequence[Piece], side: float) -> float:
    """The height, with at most one unseen layer under the top piece. More is likelier a mistake of distance."""
    if len(pieces) < 2:
        return height(pieces)
    *lower, top = sorted(pieces, key=lambda piece: piece.row[Z] + piece.row[TALL])
    return min(height(pieces), round(height(lower) + side + float(top.row[TALL]), 1))


def height(pieces: Sequence[Piece]) -> float:
    return round(max((float(piece.row[Z] + piece.row[TALL]) for piece in pieces), default=0), 1)
