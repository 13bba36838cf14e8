"""Names the top card in a photo, from photos of the cards that it was taught."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self

import numpy as np
from pydantic import BaseModel

from vision.cards.difference import ALIKE, SAME
from vision.cards.faces import Face, Fit, fit_by_marks, fit_faces
from vision.cards.marks import Marks
from vision.cards.outline import Outlines, area, depths, filled, find_outlines, grown
from vision.errors import VisionError
from vision.images import Image
from vision.scene import read_photo, read_setup

_SMALLEST = 32  # pixels along a photo's side
_PART, _SPECK = 0.62, 0.35  # of a card's area
_LEAD = 1.2  # how many times more the next best card must differ


@dataclass(frozen=True)
class CardSighting:
    name: str | None  # None for no card, or one that was never taught
    sure: bool  # with no name: there is a card, and it is none of those taught
    corners: Image | None = field(default=None, compare=False)  # in the photo; None if no card was made out
    difference: float = math.inf  # from the most similar card taught


class _Setup(BaseModel):
    kind: Literal["cards"]
    cards: dict[str, str]


@dataclass(frozen=True)
class _Lesson:
    name: str
    marks: Marks
    shape: tuple[int, ...]  # of the photo, which is the same for all photos of one place


class CardReader:
    def __init__(self) -> None:
        self._taught: dict[Face, _Lesson] = {}
        self.refused: list[str] = []  # why photos of a scene were left out: one bad photo need not spoil a deck

    @classmethod
    def from_scene(cls, folder: Path) -> Self:
        setup = read_setup(folder, _Setup, "a set-up of cards, with a photo for each name")
        reader = cls()
        for name, photo in setup.cards.items():
            image = read_photo(folder, photo)
            try:
                reader.teach(name, image)
            except VisionError as error:
                reader.refused.append(str(error))
        if reader.refused and not reader.names:
            raise VisionError(reader.refused[0])
        return reader

    @property
    def names(self) -> set[str]:
        return {lesson.name for lesson in self._taught.values()}

    def teach(self, name: str, photo: Image) -> None:
        """Learns the top card in a photo. Further photos under one name add to the first."""
        outlines = find_outlines(_checked(photo))
        corners = outlines.top()
        usual = [area(face.corners) for face, lesson in self._taught.items() if lesson.shape == photo.shape]
        # What is far smaller than the other cards there is only something printed on this one.
        if corners is None or (usual and area(corners) < _SPECK * np.median(usual)):
            raise VisionError(f"No card can be made out in the photo of {name}. All four of its edges must show.")
        marks = Marks(photo, filled(grown(corners, -0.1), photo.shape))
        self._taught[Face(photo, corners, outlines)] = _Lesson(name, marks, photo.shape)

    def forget(self, name: str) -> None:
        self._taught = {face: lesson for face, lesson in self._taught.items() if lesson.name != name}

    def read(self, photo: Image, outlines: Outlines | None = None, where: Image | None = None) -> CardSighting:
        """`outlines` and the mask `where` narrow the search, when it is known which of several cards is meant."""
        if outlines is None:
            outlines = find_outlines(_checked(photo))
        top, fits = outlines.top(), self._fits(photo, outlines, where)
        if not fits or fits[0][1].difference > ALIKE:
            return CardSighting(None, top is not None, top, fits[0][1].difference if fits else math.inf)
        name, best = fits[0]
        leads = all(fit.difference > _LEAD * best.difference for other, fit in fits if other != name)
        # A face that fits only a part of the card was taught from a panel, which other cards may share.
        whole = top is None or area(best.corners) > _PART * area(top)
        return CardSighting(name, bool(leads and whole and best.difference <= SAME), best.corners, best.difference)

    def _fits(self, photo: Image, outlines: Outlines, where: Image | None) -> list[tuple[str, Fit]]:
        fits = fit_faces(list(self._taught), photo, outlines)
        if not fits or fits[0].difference > SAME:
            top = outlines.top()
            for fit in fit_by_marks({face: lesson.marks for face, lesson in self._taught.items()}, photo, where):
                if top is None or depths(fit.corners, top.mean(axis=0)) > 0:  # and not a card that lies beside it
                    fits.append(fit)
        return [(self._taught[fit.face].name, fit) for fit in sorted(fits, key=lambda fit: fit.difference)]


def _checked(photo: Image) -> Image:
    if photo.ndim != 3 or photo.shape[2] != 3 or photo.dtype != np.uint8 or min(photo.shape[:2]) < _SMALLEST:
        raise VisionError(f"A photo of a card must be in 8-bit colour, and at least {_SMALLEST} pixels each way.")
    return photo
