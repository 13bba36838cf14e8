"""Names the top card in a photo, from photos of the cards that it was taught."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self

import numpy as np
from pydantic import BaseModel, ValidationError

from vision.cards.faces import ALIKE, SAME, Face, Fit, Photo
from vision.cards.outline import Outlines, find_outlines
from vision.errors import VisionError
from vision.images import Image, load

_SMALLEST = 32  # pixels along a photo's side
_RIVALS = 8  # the likeliest faces, which are compared closely
_LEAD = 1.25  # how many times more the next best card must differ


@dataclass(frozen=True)
class CardSighting:
    name: str | None  # None for no card, or one that was never taught
    sure: bool  # with no name: there is a card, and it is none of those taught
    corners: Image | None = field(default=None, compare=False)  # in the photo; None if no card was made out
    difference: float = math.inf  # from the most similar card taught


class _Setup(BaseModel):
    kind: Literal["cards"]
    cards: dict[str, str]


class CardReader:
    def __init__(self) -> None:
        self._taught: list[tuple[str, Face]] = []

    @classmethod
    def from_scene(cls, folder: Path) -> Self:
        path = folder / "setup.json"
        try:
            setup = _Setup.model_validate_json(path.read_bytes())
        except OSError as error:
            raise VisionError(f"Cannot read {path}: {error.strerror}.") from error
        except ValidationError as error:
            raise VisionError(f'{path} must be of kind "cards", and give a photo for each name in "cards".') from error
        reader = cls()
        for name, photo in setup.cards.items():
            reader.teach(name, load(folder / photo))
        return reader

    @property
    def names(self) -> set[str]:
        return {name for name, _ in self._taught}

    def teach(self, name: str, photo: Image) -> None:
        """Learns the top card in a photo. Further photos under one name add to the first."""
        corners = find_outlines(_checked(photo)).top()
        if corners is None:
            raise VisionError(f"No card can be made out in the photo of {name}. All four of its edges must show.")
        self._taught = [*self._taught, (name, Face(photo, corners))]

    def forget(self, name: str) -> None:
        self._taught = [lesson for lesson in self._taught if lesson[0] != name]

    def read(self, photo: Image, outlines: Outlines | None = None) -> CardSighting:
        """`outlines` narrows the search, where it is known which of several cards is meant."""
        if outlines is None:
            outlines = find_outlines(_checked(photo))
        top = outlines.top()
        fits = sorted(self.fits(photo, outlines).items(), key=lambda item: item[1].difference)
        if not fits or fits[0][1].difference > ALIKE:
            return CardSighting(None, top is not None, top, fits[0][1].difference if fits else math.inf)
        name, best = fits[0]
        leads = len(fits) == 1 or fits[1][1].difference > _LEAD * best.difference
        return CardSighting(name, leads and best.difference <= SAME, best.corners, best.difference)

    def fits(self, image: Image, outlines: Outlines) -> dict[str, Fit]:
        """How well each of the likeliest cards fits."""
        taught = self._taught
        if not taught or not len(outlines.corners):
            return {}
        photo = Photo(image, outlines.corners[0])
        poses = outlines.poses()
        likeness = np.array([face.sketch for _, face in taught]) @ photo.sketches(poses).T
        best = likeness.max(axis=1)
        fits: dict[str, Fit] = {}
        for index in np.argsort(-best)[:_RIVALS]:
            if best[index] < max(0.3, best.max() - 0.2):
                break
            name, face = taught[index]
            fit = face.fit(photo, poses[likeness[index].argmax()])
            if name not in fits or fit.difference < fits[name].difference:
                fits[name] = fit
        return fits


def _checked(photo: Image) -> Image:
    if photo.ndim != 3 or photo.shape[2] != 3 or photo.dtype != np.uint8 or min(photo.shape[:2]) < _SMALLEST:
        raise VisionError(f"A photo of a card must be in 8-bit colour, and at least {_SMALLEST} pixels each way.")
    return photo
