"""A piece of the model: a box, with how it looks and how well it was seen."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from vision.campfire import windows
from vision.campfire.boxes import KIND, LOG, Sprite, Z
from vision.campfire.evidence import Drawing
from vision.campfire.thresholds import FIRE
from vision.images import Image


@dataclass(frozen=True, eq=False)
class Piece:
    """One log or cube of the model. `row` is its box, with the columns named in `boxes`."""

    row: Image
    sprite: Sprite
    score: float = 0  # when it was found
    grounded: float = 0  # its lead: how much better it fitted on the table than above it
    name: object = field(default_factory=object)  # its identity, which stays when it is nudged

    @property
    def kind(self) -> int:
        return int(self.row[KIND])


def rows_of(pieces: Sequence[Piece]) -> Image:
    return np.array([piece.row for piece in pieces]).reshape(-1, 8)


def drawn(shape: tuple[int, ...], pieces: Sequence[Piece]) -> Drawing:
    return Drawing(windows.whole(shape), [piece.sprite for piece in pieces])


def worth(piece: Piece) -> float:
    """The least score at which a candidate is accepted."""
    return FIRE.least_lying_log if piece.kind == LOG and piece.row[Z] == 0 else FIRE.least


def in_front(piece: Piece) -> Piece:
    """A copy that hides every other piece, for use while its own distance is still unknown."""
    return replace(piece, sprite=replace(piece.sprite, depth=np.zeros_like(piece.sprite.depth)))
