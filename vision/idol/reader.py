"""Says which way Vul-Kar faces, by comparing his edges and colours with the photo of each facing."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.errors import VisionError
from vision.idol.place import Place, find_place, shrink
from vision.images import Image, decode

_SIDE, _REACH = 72, 10  # pixels: the patch in which he is compared, and how far round it he is searched for
_SAME_VIEW = np.eye(3)


@dataclass(frozen=True)
class Thresholds:
    """What decides a verdict. A score is a correlation with one facing, once what all facings share is taken out."""

    least_score: float = 0.2  # under this he is hidden, missing, or between two notches
    least_lead: float = 0.12  # over every other facing
    alike: float = 0.55  # two photos that correlate this well show the same thing


THRESHOLDS = Thresholds()


class LookAlike(VisionError):
    """The facings cannot be told apart. The message says which, for the owner."""


class FacingReader:
    """Made from one JPEG of each facing, in clockwise order and from one camera position. Raises LookAlike.

    FacingReader(photos).read(frame)  # 3, or None
    """

    def __init__(self, photos: Sequence[bytes]) -> None:
        shape = decode(photos[0]).shape
        place = find_place([shrink(image) for image in _each(photos, shape)], shape[1])
        if place is None:
            raise LookAlike("Vul-Kar looks the same to the camera whichever way he faces.")
        self.place: Place = place
        looks = np.array([_look(self._cut(image, _SAME_VIEW)) for image in _each(photos, shape)])
        self._usual = looks.mean(0)
        spread = cv2.GaussianBlur(looks.var(0).mean(2), (0, 0), 1.5) + 1e-9
        # Only where the photos differ by more than their noise: the art round him says nothing.
        self._weight = np.clip(1 - 1.5 * np.percentile(spread, 20) / spread, 0, 1)[..., None]
        self._facings = np.array([self._peculiar(look) for look in looks])
        likeness = self._facings @ self._facings.T
        for one, other in itertools.combinations(range(len(photos)), 2):
            if likeness[one, other] > THRESHOLDS.alike:
                raise LookAlike(f"Vul-Kar looks the same to the camera in photos {one + 1} and {other + 1}.")

    def read(self, image: Image, to_frame: Image = _SAME_VIEW) -> int | None:
        """Notches clockwise from the first photo, or None unless it is sure.

        `to_frame` is the homography from the photos to this frame, if the board or the camera has moved.
        """
        scores = self._scores(image, to_frame)
        second, top = np.sort(scores)[-2:]
        return int(scores.argmax()) if top >= max(THRESHOLDS.least_score, second + THRESHOLDS.least_lead) else None

    def _scores(self, image: Image, to_frame: Image) -> Image:
        wide = _look(self._cut(image, to_frame, _REACH))
        fits = sum(cv2.matchTemplate(wide[..., n], self._usual[..., n], cv2.TM_CCORR) for n in (0, 1, 3, 4))
        finer = cv2.resize(np.asarray(fits), None, fx=4, fy=4, interpolation=cv2.INTER_CUBIC)
        shift = (np.array(cv2.minMaxLoc(finer)[3]) + 0.5) / 4 - 0.5 - _REACH
        scores: Image = self._facings @ self._peculiar(_look(self._cut(image, to_frame, 0, shift)))
        return scores

    def _peculiar(self, look: Image) -> Image:
        """A unit vector of how this look differs from the usual one."""
        usual, rest = self._usual, look - self._usual
        # Other light makes the usual edges stronger or weaker, which is no difference.
        rest -= usual * (_blur((rest * usual).sum(2), 4) / (_blur((usual**2).sum(2), 4) + 0.02))[..., None]
        # Every part of him has the same say, or one chute that stands where another stood would decide.
        strength = _blur((rest**2).sum(2), 5)
        vector: Image = (rest * self._weight / np.sqrt(strength + 0.3 * strength.mean() + 1e-9)[..., None]).ravel()
        return vector / float(np.linalg.norm(vector) + 1e-6)

    def _cut(self, image: Image, to_frame: Image, margin: int = 0, shift: Image | None = None) -> Image:
        """He is sampled finely and then averaged, so that the sensor's noise averages out too."""
        scale, side = self.place.side / _SIDE, _SIDE + 2 * margin
        fine = min(4, math.ceil(scale))
        left, top = np.add(self.place.middle, scale * ((0 if shift is None else shift) - side / 2))
        to_photo = np.array([[scale / fine, 0, left], [0, scale / fine, top], [0, 0, 1]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        patch = cv2.warpPerspective(image, to_frame @ to_photo, (fine * side,) * 2, None, flags, cv2.BORDER_REPLICATE)
        return cv2.resize(patch, (side, side), interpolation=cv2.INTER_AREA)


def _each(photos: Sequence[bytes], shape: tuple[int, ...]) -> Iterable[Image]:
    """One at a time: sixty whole frames would not fit a Pi's memory."""
    for photo in photos:
        if (image := decode(photo, name="A photo of Vul-Kar")).shape != shape:
            raise VisionError("The photos of Vul-Kar differ in size.")
        yield image


def _blur(plane: Image, sigma: float) -> Image:
    return cv2.GaussianBlur(plane, (0, 0), sigma)


def _look(patch: Image) -> Image:
    """What a change of light leaves alone: which way edges run, whichever side is the brighter, and local colour."""
    blue, green, red = cv2.split(np.log(patch.astype(np.float32) + 12))
    level = _blur((blue + green + red) / 3, 0.5)
    x, y = cv2.Sobel(level, -1, 1, 0, scale=1 / 8), cv2.Sobel(level, -1, 0, 1, scale=1 / 8)
    xx, yy, xy = _blur(x * x, 0.7), _blur(y * y, 0.7), _blur(x * y, 0.7)
    edge = xx + yy
    usual = edge + _blur(edge, 5) + 0.015**2
    tints = [np.tanh((_blur(tint, 1) - _blur(tint, 4)) / 0.1) for tint in (red - green, (red + green) / 2 - blue)]
    return np.dstack([(xx - yy) / usual, 2 * xy / usual, 0.7 * edge / usual, *(0.3 * tint for tint in tints)])
