"""A card's face, laid flat, and how to lay it exactly over a card in another photo."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.difference import Print, difference
from vision.cards.marks import Marks, guess_corners
from vision.cards.outline import Outlines, area, grown
from vision.images import Image

_FULL, _HALF, _SKETCH = (96, 136), (48, 68), (18, 24)
_RIM = 4  # pixels of a face that are not compared on each side: the cards beneath show there
_RIVALS = 16  # the most that are laid over the card, counting each way up
_STEPS = 12
_ANCHOR = 0.002  # how firmly corners keep to the outline, where the art does not say where they are
_GREY = np.full((1, 3), 1 / 3, np.float32)


def _frame(size: tuple[int, int]) -> Image:
    return np.array([(0, 0), (size[0], 0), size, (0, size[1])], np.float32) - np.float32(0.5)


def flatten(photo: Image, corners: Image, size: tuple[int, int], flags: int = cv2.INTER_LINEAR) -> Image:
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), _frame(size))
    return cv2.warpPerspective(photo, warp, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def upright(corners: Image) -> Image:
    """The same outline, starting with the higher of its short sides."""
    sides = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    corners = np.roll(corners, -int(sides[0] + sides[2] > sides[1] + sides[3]), axis=0)
    return np.roll(corners, 2 * int(corners[:2, 1].sum() > corners[2:, 1].sum()), axis=0)


class Photo:
    """A photo, softened to suit each size at which a card of about these corners is flattened."""

    def __init__(self, image: Image, corners: Image) -> None:
        step = math.sqrt(float(area(corners)) / (_FULL[0] * _FULL[1]))
        self._fine = cv2.GaussianBlur(image, (0, 0), 0.45 * step) if step > 1.2 else image
        self._grey = cv2.GaussianBlur(cv2.transform(image.astype(np.float32), _GREY), (0, 0), 1.3 * step)
        side = 2 * round(3 * step) + 1
        self._rough = cv2.blur(cv2.blur(image, (side, side)), (side, side))

    def sketches(self, outlines: Image) -> Image:
        """For each outline, a tiny picture of length 1. The product of two says roughly how alike the cards are."""
        sketches = []
        for corners in outlines:
            flat: Image = cv2.sqrt(flatten(self._rough, grown(corners, -0.12), _SKETCH).astype(np.float32))
            flat -= cv2.blur(flat, (9, 9))
            flat -= 0.5 * cv2.transform(flat, _GREY)[..., None]  # colour says more than brightness does
            sketches.append(flat.ravel() / (cv2.norm(flat) + 1e-6))
        return np.array(sketches, np.float32)

    def relief(self, corners: Image) -> Image:
        """A small high-pass picture of a card, with the same contrast in glare as in shade, for aligning it."""
        grey = flatten(self._grey, corners, _HALF)
        detail = grey - cv2.blur(grey, (9, 9))
        power = cv2.blur(detail * detail, (15, 15))
        relief = detail / cv2.sqrt(cv2.max(power, 0 * power) + 0.5 * cv2.mean(power)[0] + 1) * _TAPER
        return np.asarray(relief / (cv2.norm(relief) + 1e-6))

    def print_at(self, corners: Image) -> Print:
        return Print(flatten(self._fine, corners, _FULL, cv2.INTER_CUBIC)[_RIM:-_RIM, _RIM:-_RIM])


def _pulls() -> Image:
    """How each pixel of a relief moves when each coordinate of each corner does."""
    pixels = np.dstack(np.meshgrid(*(np.arange(side, dtype=np.float64) for side in _HALF)))
    warps = (cv2.getPerspectiveTransform(_frame(_HALF), _frame(_HALF) + nudge.reshape(4, 2)) for nudge in _NUDGES)
    return np.array([cv2.perspectiveTransform(pixels, warp) - pixels for warp in warps], np.float32)


_NUDGES = np.eye(8, dtype=np.float32)
_PULLS = _pulls()
_TAPER = np.outer(*(np.clip((np.minimum(np.arange(n), np.arange(n)[::-1]) - 1) / 4, 0, 1) for n in _HALF[::-1])).astype(
    np.float32
)


@dataclass(frozen=True)
class Fit:
    """A taught face aligned with a card in a photo, and how much the two differ."""

    face: "Face"
    corners: Image  # of the face in the photo, from its top left
    difference: float


class Face:
    """One card's art, prepared so that it can be found, aligned and compared in other photos."""

    def __init__(self, image: Image, corners: Image, outlines: Outlines) -> None:
        """The card at these corners, which are one of the outlines in the picture."""
        self.corners = upright(corners)
        photo = Photo(image, corners)
        self._panels = outlines.panels(self.corners)
        self.sketches = photo.sketches(self._panels)
        self.print = photo.print_at(self.corners)
        self._relief = photo.relief(self.corners)
        down, across = np.gradient(self._relief)
        self._slopes = (_PULLS[..., 0] * across + _PULLS[..., 1] * down).reshape(8, -1)
        stiffness = self._slopes @ self._slopes.T
        self._anchor = _ANCHOR * float(np.trace(stiffness)) / 8 + 1e-9
        self._solver = np.linalg.inv(stiffness + self._anchor * np.eye(8))

    def corners_from(self, panel: int, at: Image) -> Image:
        """Where the card's corners are if one of its panels lies here."""
        warp = cv2.getPerspectiveTransform(self._panels[panel], at)
        return np.asarray(cv2.perspectiveTransform(self.corners[None], warp)[0])

    def align(self, photo: Photo, corners: Image) -> tuple[float, Image]:
        """Slides this face onto the card at about these corners. Gives their correlation, and the exact corners."""
        frame, moved, likeness = _frame(_HALF), np.zeros(8), 0.0
        for count in range(_STEPS):
            relief = photo.relief(corners)
            likeness = float(np.vdot(relief, self._relief))
            if count >= 3 and likeness < 0.4:
                break
            error = self._slopes @ (likeness * self._relief - relief).ravel() / max(likeness, 0.5)
            step = np.clip(self._solver @ (error - self._anchor * moved), -2, 2)
            moved += step
            warp = cv2.getPerspectiveTransform(frame, corners)
            corners = cv2.perspectiveTransform((frame + step.reshape(4, 2))[None], warp)[0].astype(np.float32)
            if np.abs(step).max() < 0.06:
                break
        return likeness, corners


def fit_faces(faces: Sequence[Face], image: Image, outlines: Outlines) -> list[Fit]:
    """The faces that look at all like the card at one of the outlines, the least different first."""
    if not faces or not len(outlines.corners):
        return []
    photo, poses = Photo(image, outlines.corners[0]), outlines.poses()
    sketches = photo.sketches(poses)
    likenesses = np.concatenate([face.sketches for face in faces]) @ sketches.T
    tries = []
    for face in faces:
        rough, likenesses = likenesses[: len(face.sketches)], likenesses[len(face.sketches) :]
        panel, pose = divmod(int(rough.argmax()), len(poses))
        tries.append((float(rough[panel, pose]), face, panel, poses[pose]))
        # Some cards look almost the same upside down, so each face has two chances.
        turned = (pose + len(poses) // 2) % len(poses)
        tries.append((float(rough[panel, turned]), face, panel, poses[turned]))
    tries.sort(key=lambda attempt: -attempt[0])
    return _closely(
        photo, [(likeness, face, face.corners_from(panel, at)) for likeness, face, panel, at in tries[:_RIVALS]]
    )


def fit_by_marks(marks: Mapping[Face, Marks], image: Image, where: Image | None = None) -> list[Fit]:
    """As `fit_faces`, but slower and with no need of edges. `where` is a mask of where the card's print may be."""
    faces = list(marks)
    guesses = guess_corners(Marks(image, where), [(marks[face], face.corners) for face in faces]) if faces else []
    whole = image.shape[0] * image.shape[1]
    guesses = [(index, corners) for index, corners in guesses if 0.02 * whole < area(corners) < whole]
    if not guesses:
        return []
    photo = Photo(image, guesses[0][1])
    sketches = photo.sketches(np.array([corners for _, corners in guesses]))
    tries = [
        (float(faces[i].sketches[0] @ sketch), faces[i], at) for (i, at), sketch in zip(guesses, sketches, strict=True)
    ]
    return _closely(photo, sorted(tries, key=lambda attempt: -attempt[0])[:_RIVALS])


def _closely(photo: Photo, tries: list[tuple[float, Face, Image]]) -> list[Fit]:
    """Looks closely at the more promising of some rough matches, which come best first."""
    laid = [(*face.align(photo, at), face) for likeness, face, at in tries if likeness > max(0.2, tries[0][0] - 0.3)]
    least = max([0.55, *(likeness - 0.15 for likeness, _, _ in laid)])
    fits = [
        Fit(face, corners, difference(face.print, photo.print_at(corners)))
        for likeness, corners, face in laid
        if likeness >= least
    ]
    return sorted(fits, key=lambda fit: fit.difference)
