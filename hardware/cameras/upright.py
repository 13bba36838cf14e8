"""Turns back a picture that a nudged phone has begun to send on its side or upside down."""

import cv2
import numpy as np
from cv2.typing import MatLike

from hardware.cameras import jpeg

_LOOK_SECONDS = 1.0
_SIDE = 32  # of the thumbnails that are compared
_ALIKE, _CLEARLY = 0.5, 0.25  # correlations: the least for a match, and its lead over the picture as it is
_UNCHANGED = 0.8
_PATIENCE = 10  # looks without a match, after which the camera is taken to have been aimed anew
_TAGS = (1, 8, 3, 6)  # EXIF orientations, by quarter turns anticlockwise


class Upright:
    """Keeps a camera's pictures the way up that they were, by comparing thumbnails once a second.

    A picture is turned by its EXIF orientation, which OpenCV and browsers obey, so it is never encoded again.
    """

    def __init__(self) -> None:
        self._tag: int | None = None
        self._calibrated: MatLike | None = None
        self._recent: MatLike | None = None
        self._size: tuple[int, int] | None = None
        self._due = 0.0
        self._unmatched = 0

    def expect(self, photo: bytes | None) -> None:
        """Takes a photo that is the right way up, such as the calibration's."""
        self._calibrated = _grey(photo) if photo else None
        self._due = 0.0
        if self._calibrated is not None:
            self._recent = None

    def turn(self, picture: bytes, at: float, look: bool = True) -> bytes:
        """A caller who knows that nothing has moved may spare the `look`. A change of size is looked at anyway."""
        size = jpeg.stored_size(picture)
        if (look and at >= self._due) or size != self._size:
            self._size, self._due = size, at + _LOOK_SECONDS
            self._look(picture)
        return self._turned(picture)

    def _turned(self, picture: bytes) -> bytes:
        return picture if self._tag is None else jpeg.with_orientation(picture, self._tag)

    def _look(self, picture: bytes) -> None:
        shown = _grey(self._turned(picture))
        if shown is None:
            return
        now = self._likeness(shown)
        if now < _UNCHANGED and (stored := _grey(picture, cv2.IMREAD_IGNORE_ORIENTATION)) is not None:
            ways = [np.rot90(stored, quarters) for quarters in range(4)]
            best, quarters = max((self._likeness(way), quarters) for quarters, way in enumerate(ways))
            if best > max(_ALIKE, now + _CLEARLY):
                self._tag, shown = _TAGS[quarters], ways[quarters]
        # A hand may hide the moment of the turn, so the last picture from before it is kept for a while.
        self._unmatched = 0 if self._likeness(shown) > _ALIKE else self._unmatched + 1
        if self._recent is None or not 0 < self._unmatched < _PATIENCE:
            self._recent = shown

    def _likeness(self, grey: MatLike) -> float:
        known = [each for each in (self._recent, self._calibrated) if each is not None and _wide(each) == _wide(grey)]
        return max((float(np.sum(_thumbnail(each) * _thumbnail(grey))) for each in known), default=-1.0)


def _grey(picture: bytes, flags: int = 0) -> MatLike | None:
    return cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_REDUCED_GRAYSCALE_8 | flags)


def _wide(grey: MatLike) -> bool:
    return bool(grey.shape[1] >= grey.shape[0])


def _thumbnail(grey: MatLike) -> MatLike:
    """Of length one, and without the slope of the light, which would look alike on any table."""
    small = cv2.resize(np.ascontiguousarray(grey), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)
    detail = small - cv2.blur(small, (9, 9))
    length = float(np.linalg.norm(detail))
    return detail / length if length > _SIDE else detail * 0
