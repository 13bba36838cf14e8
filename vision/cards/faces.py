"""A card's face, laid flat, and how far a photo differs from it at the one spot where they differ most."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.outline import Outlines, area, grown
from vision.images import Image

WIDTH, HEIGHT = 96, 136
SAME = 0.1  # the most that two photos of one card differ
ALIKE = 0.2  # beyond this they are surely different cards

_SKETCH = (18, 24)
_RIM = 0.035  # of a face is not compared on each side: the cards beneath show there
_HALF = (WIDTH // 2, HEIGHT // 2)
_ROOM = 8  # pixels around a half-size face, in which to slide it
_COARSE = (WIDTH // 4, HEIGHT // 4)
_GREY = np.full((1, 3), 1 / 3, np.float32)


def _frame(size: tuple[int, int], room: int = 0) -> Image:
    return np.array([(0, 0), (size[0], 0), size, (0, size[1])], np.float32) + np.float32(room - 0.5)


def flatten(photo: Image, corners: Image, size: tuple[int, int], room: int = 0) -> Image:
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), _frame(size, room))
    return cv2.warpPerspective(photo, warp, (size[0] + 2 * room, size[1] + 2 * room), borderMode=cv2.BORDER_REPLICATE)


def upright(corners: Image) -> Image:
    """The same outline, starting with the higher of its short sides."""
    sides = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    corners = np.roll(corners, -int(sides[0] + sides[2] > sides[1] + sides[3]), axis=0)
    return np.roll(corners, 2 * int(corners[:2, 1].sum() > corners[2:, 1].sum()), axis=0)


class Photo:
    """A photo, softened to suit each size at which a card of about these corners is flattened."""

    def __init__(self, image: Image, corners: Image) -> None:
        step = math.sqrt(float(area(corners)) / (WIDTH * HEIGHT))
        self.fine = cv2.GaussianBlur(image, (0, 0), 0.45 * step) if step > 1.2 else image
        self.grey = cv2.GaussianBlur(cv2.transform(image.astype(np.float32), _GREY), (0, 0), 1.3 * step)
        side = 2 * round(3 * step) + 1
        self.rough = cv2.blur(cv2.blur(image, (side, side)), (side, side))

    def sketches(self, outlines: Image) -> Image:
        """A row for each outline. The product of two rows says roughly how alike the cards are, up to 1."""
        flat = np.log(np.array([flatten(self.rough, grown(c, -0.1), _SKETCH) for c in outlines], np.float32) + 30)
        # Less the mean of each row and column, in part, which is mostly the lighting.
        flat -= flat.mean(axis=(1, 2), keepdims=True)
        flat -= 0.5 * flat.mean(axis=3, keepdims=True)
        rows = flat.reshape(len(outlines), -1)
        return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6))


@dataclass(frozen=True)
class Fit:
    corners: Image  # of the face in the photo, from its top left
    difference: float


class Face:
    def __init__(self, image: Image, corners: Image) -> None:
        self.corners = upright(corners)
        photo = Photo(image, corners)
        self.sketch = photo.sketches(self.corners[None])[0]
        self._relief = _relief(flatten(photo.grey, self.corners, _HALF, _ROOM))[_ROOM:-_ROOM, _ROOM:-_ROOM]
        self._colours = _colours(photo, self.corners)

    def find(self, photo: Photo, outlines: Outlines) -> Fit:
        """Lays this face over the outline that looks most like it."""
        poses = outlines.poses()
        return self.fit(photo, poses[np.argmax(photo.sketches(poses) @ self.sketch)])

    def fit(self, photo: Photo, corners: Image) -> Fit:
        """Lays this face over the card that lies at about these corners."""
        around = _relief(flatten(photo.grey, corners, _HALF, _ROOM))
        trim = 2
        warp = np.array([[1, 0, _ROOM + trim], [0, 1, _ROOM + trim], [0, 0, 1]], np.float32)
        inner = self._relief[trim:-trim, trim:-trim]
        stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 15, 1e-3)
        try:
            found = cv2.findTransformECC(inner, around, warp, cv2.MOTION_HOMOGRAPHY, stop, None, 1)[1]  # type: ignore[call-overload]
        except cv2.error:  # its way to say that the two have nothing in common
            return Fit(corners, math.inf)
        back = cv2.getPerspectiveTransform(_frame(_HALF, _ROOM), corners.astype(np.float32))
        moved = cv2.perspectiveTransform(_frame(_HALF, -trim)[None], back @ found)[0]
        if not np.abs(moved - corners).max() < 0.25 * math.sqrt(float(area(corners))):
            return Fit(corners, math.inf)
        return Fit(moved, float(_gaps(self._colours, _colours(photo, moved)).max()))


def _relief(grey: Image) -> Image:
    """Detail without the lighting."""
    return np.asarray(grey - cv2.GaussianBlur(grey, (0, 0), 4))


def _colours(photo: Photo, corners: Image) -> Image:
    flat = cv2.GaussianBlur(flatten(photo.fine, corners, (WIDTH, HEIGHT)).astype(np.float32), (0, 0), 0.9)
    rim = round(_RIM * HEIGHT)
    flat = flat[rim:-rim, rim:-rim]
    return np.asarray(flat / max(20.0, float(np.percentile(flat[::3, ::3].max(axis=2), 90))))


def _relit(face: Image, seen: Image) -> Image:
    """What was seen, as it would look in the light in which the face was taught.

    Light may tint the whole card, and shade or glare may dim or veil a broad part, but neither can change one ink.
    """
    one, other = (cv2.resize(image, _COARSE, interpolation=cv2.INTER_AREA) for image in (face, seen))
    weight = one.mean(axis=2, keepdims=True) ** 2
    tint = (one * weight).sum(axis=(0, 1)) / ((other * weight).sum(axis=(0, 1)) + 1e-6)
    other = other * tint

    def nearby(image: Image) -> Image:
        return cv2.GaussianBlur(cv2.transform(image, _GREY), (0, 0), 3, borderType=cv2.BORDER_REFLECT)

    mean_one, mean_other = nearby(one), nearby(other)
    spread_one, spread_other = nearby(one * one) - mean_one**2, nearby(other * other) - mean_other**2
    shade = mean_one / (mean_other + 1e-3)
    gain = np.sqrt((np.maximum(spread_one, 0) + 1e-3 * shade**2) / (np.maximum(spread_other, 0) + 1e-3))
    gain = np.clip(gain, shade / 1.8, shade * 1.8)
    gain, veil = (cv2.resize(field, face.shape[1::-1])[..., None] for field in (gain, mean_one - gain * mean_other))
    return np.asarray(seen * tint * gain + veil, np.float32)


def _gaps(face: Image, seen: Image) -> Image:
    seen = _relit(face, seen)
    gap = seen - face
    # One photo is always a little sharper than the other.
    bend = cv2.Laplacian(cv2.GaussianBlur(seen + face, (3, 3), 0.7), cv2.CV_32F)
    gap -= bend * np.clip(np.vdot(gap, bend) / (np.vdot(bend, bend) + 1e-6), -0.6, 0.6)
    # Edges never lie exactly on each other. Only those in both pictures are excused.
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    edges = cv2.min(*(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, cross) for image in (face, seen)))
    gap = np.maximum(np.abs(gap) - 0.25 * edges, 0)
    return cv2.GaussianBlur(cv2.sqrt(cv2.transform(gap * gap, _GREY)), (0, 0), 1.2)
