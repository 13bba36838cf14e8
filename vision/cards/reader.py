"""Names the top card in a photo, from photos of the cards that it was taught."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, Self

import numpy as np
from pydantic import BaseModel

from vision.cards import reasons
from vision.cards.faces import Face, Fit, fit_by_marks, fit_faces
from vision.cards.marks import Marks
from vision.cards.outline import Outlines, area, depths, filled, find_outlines, grown
from vision.cards.played import LOOK
from vision.cards.thresholds import CARDS
from vision.errors import VisionError
from vision.explain import Explanation, Mark, Tone
from vision.health import ADVICE, Health, Trouble
from vision.images import Image
from vision.scene import read_photo, read_setup

_SMALLEST = 32  # pixels along a photo's side
_RIVALS_SHOWN = 4
_GREY = 3  # mean grey levels between the channels of a picture with no colour


@dataclass(frozen=True)
class CardSighting:
    """What the reader made of one photo."""

    name: str | None  # None for no card, or one that was never taught
    sure: bool  # with no name: there is a card, and it is none of those taught
    corners: Image | None = field(default=None, compare=False)  # in the photo; None if no card was made out
    difference: float = math.inf  # from the most similar card taught
    why: str | None = None  # the reason for a doubt, in an owner's words
    new: bool = False  # a card in a sound picture that matches none taught, and so is worth remembering


class _Setup(BaseModel):
    kind: Literal["cards"]
    cards: dict[str, str]


@dataclass(frozen=True)
class _Lesson:
    name: str
    marks: Marks
    shape: tuple[int, ...]  # of the photo, which is the same for all photos of one place


class CardReader:
    """Names the top card in a photo. Each card is taught from one photo or more."""

    def __init__(self) -> None:
        self._taught: dict[Face, _Lesson] = {}
        self._health = Health()
        self._last: tuple[CardSighting, Image | None, list[tuple[str, Fit]]] | None = None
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
        if corners is None or (usual and area(corners) < CARDS.speck * np.median(usual)):
            raise VisionError(f"No card can be made out in the photo of {name}. All four of its edges must show.")
        marks = Marks(photo, filled(grown(corners, -0.1), photo.shape))
        self._taught[Face(photo, corners, outlines)] = _Lesson(name, marks, photo.shape)
        self._health.add(photo)

    def forget(self, name: str) -> None:
        self._taught = {face: lesson for face, lesson in self._taught.items() if lesson.name != name}
        if not self._taught:
            self._health = Health()

    def read(self, photo: Image, outlines: Outlines | None = None, where: Image | None = None) -> CardSighting:
        """`outlines` and the mask `where` narrow the search, when it is known which of several cards is meant."""
        if outlines is None:
            outlines = find_outlines(_checked(photo))
        top, fits = outlines.top(), self._fits(photo, outlines, where)
        seen = _judged(top, fits)
        if trouble := self._trouble(photo):
            seen = replace(seen, sure=False, why=ADVICE[trouble], new=False)
        self._last = seen, top, fits
        return seen

    def explain(self) -> Explanation:
        """The outline and the nearest taught cards behind the last reading."""
        if self._last is None:
            return Explanation()
        seen, top, fits = self._last
        marks = [] if top is None else [Mark(top.tolist())]
        what = seen.name or ("No card" if top is None else "A card that was never taught")
        lines = [f"{what}. {'Sure.' if seen.sure else f'Unsure. {seen.why}'}"]
        for number, (name, fit) in enumerate(fits[:_RIVALS_SHOWN]):
            tone: Tone = "rejected" if name != seen.name else "sure" if seen.sure else "doubt"
            marks += [Mark(fit.corners.tolist(), f"{name}: {fit.difference:.2f}", tone)] * (number == 0)
            lines.append(f"{name}: difference {fit.difference:.2f}")
        key = f"A card matches up to a difference of {CARDS.same:g}, if the next differs {CARDS.lead:g} times as much."
        return Explanation(marks, [*lines, f"{key} Over {CARDS.alike:g} it is another card."])

    def _trouble(self, photo: Image) -> Trouble | None:
        """A plain card, or the bare table, has less colour than the taught cards too. So grey must be really grey."""
        trouble = self._health.check(photo)
        coloured = trouble == "grey" and np.ptp(photo[::4, ::4], axis=2).mean() > _GREY
        return None if coloured else trouble

    def _fits(self, photo: Image, outlines: Outlines, where: Image | None) -> list[tuple[str, Fit]]:
        fits = fit_faces(list(self._taught), photo, outlines)
        if not fits or fits[0].difference > CARDS.same:
            top = outlines.top()
            for fit in fit_by_marks({face: lesson.marks for face, lesson in self._taught.items()}, photo, where):
                if top is None or depths(fit.corners, top.mean(axis=0)) > 0:  # and not a card that lies beside it
                    fits.append(fit)
        return [(self._taught[fit.face].name, fit) for fit in sorted(fits, key=lambda fit: fit.difference)]


def _judged(top: Image | None, fits: list[tuple[str, Fit]]) -> CardSighting:
    """`top` is the top card's outline, and `fits` are the taught cards that look like it, the nearest first."""
    least = fits[0][1].difference if fits else math.inf
    if least > CARDS.alike:
        found = top is not None
        return CardSighting(None, found, top, least, None if found else reasons.NO_CARD, new=found)
    # One card may be remembered under several looks, and under its name too. So looks are no rivals, and a name wins.
    named = [(name, fit) for name, fit in fits if not name.startswith(LOOK)]
    name, best = named[0] if named and named[0][1].difference <= CARDS.same else fits[0]
    why = None
    if best.difference > CARDS.same:
        why = reasons.NEARLY
    elif any(other != name and fit.difference <= CARDS.lead * best.difference for other, fit in named):
        why = reasons.TWO_ALIKE
    elif top is not None and area(best.corners) <= CARDS.part * area(top):
        why = reasons.ONLY_PART  # it was taught from a panel, which other cards may share
    new = top is not None and why in (reasons.NEARLY, reasons.ONLY_PART)
    return CardSighting(name, why is None, best.corners, best.difference, why, new)


def _checked(photo: Image) -> Image:
    if photo.ndim != 3 or photo.shape[2] != 3 or photo.dtype != np.uint8 or min(photo.shape[:2]) < _SMALLEST:
        raise VisionError(f"A photo of a card must be in 8-bit colour, and at least {_SMALLEST} pixels each way.")
    return photo
