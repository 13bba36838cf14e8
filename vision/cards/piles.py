"""Watches live video of the places where cards are played, and has each looked at when it comes to rest."""

import math
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from vision.cards.bump import camera_shift
from vision.cards.outline import filled, grown
from vision.cards.pile import Pile
from vision.cards.played import Played
from vision.cards.reader import CardReader
from vision.errors import VisionError
from vision.images import Image, Point, decode
from vision.registration import project
from vision.stillness import Shrinker, changed

REST_SECONDS = 0.3
_REST_FRAMES = 2  # so that a gap in the video is not taken for stillness
_RETRY_SECONDS = 1.0  # between looks at a place where a hand rests
_MARGIN = 0.16  # by which a place is grown, to see a hand coming and a card that overhangs
_LARGEST = 400  # larger places are looked at in about this many pixels square
_SMALLEST = 48
_GLANCE = 52  # motion is looked for in about this many pixels square
_NOISE, _STIR = 10, 4  # grey levels, and pixels, below which nothing has moved


class _Place:
    def __init__(self, name: str, corners: Sequence[Point], size: tuple[int, int], reader: CardReader) -> None:
        if [len(corner) for corner in corners] != [2] * 4 or not np.isfinite(corners).all():
            raise VisionError(f"The place for {name} needs four corners.")
        marked = cv2.convexHull(np.array(corners, np.float32))[:, 0]  # so the corners may come in any order
        around = grown(marked, _MARGIN)
        low, high = np.clip(around.min(axis=0), 0, size).round(), np.clip(around.max(axis=0), 0, size).round()
        scale = min(1.0, _LARGEST / math.sqrt(max(1.0, float((high - low).prod()))))
        self._size = round((high[0] - low[0]) * scale), round((high[1] - low[1]) * scale)
        place, zone = (
            filled((outline - low) * scale, np.maximum(self._size[::-1], 1).tolist()) for outline in (marked, around)
        )
        if min(self._size) < _SMALLEST or cv2.countNonZero(place) < _SMALLEST**2:
            raise VisionError(f"The place for {name} is too small, or outside the picture.")
        shrink = _GLANCE / math.sqrt(self._size[0] * self._size[1])
        self._glance = max(12, round(self._size[0] * shrink)), max(12, round(self._size[1] * shrink))
        self._box = np.array([low, high]) / size
        self._outline = around / size
        self._bumped: Image | None = None  # takes the marked picture to today's, both in shares of width and height
        self._table: Image | None = None  # the whole thumbnail when the place was last looked at
        self._pile = Pile(name, place, zone, reader)
        self._anchor: Image | None = None  # the thumbnail since which nothing has moved
        self._moved_at = self._looked_at = -math.inf
        self._quiet_frames = 0
        self.unsettled = True

    def due(self, thumbnail: Image, at: float) -> bool:
        """Takes the next frame, and says whether the place should be looked at now."""
        now, anchor = self._cut(thumbnail, self._glance), self._anchor
        if anchor is None or at < self._moved_at:
            self._stir(now, at)
        elif cv2.norm(now, anchor, cv2.NORM_INF) > _NOISE:
            if changed(anchor, now).sum() >= _STIR or cv2.norm(now, anchor, cv2.NORM_L1) > _NOISE * now.size:
                self._stir(now, at)
            elif not self.unsettled:
                self._anchor = now  # only the light has drifted
        self._quiet_frames += 1
        rested = self._quiet_frames > _REST_FRAMES and at - self._moved_at >= REST_SECONDS - 1e-6
        return self.unsettled and rested and at - self._looked_at >= _RETRY_SECONDS

    def look(self, frame: Image, thumbnail: Image, at: float) -> Played | None:
        self._follow(thumbnail)
        photo = self._cut(frame, self._size)
        seen = self._pile.look(photo, at - self._moved_at)
        self._looked_at, self.unsettled = at, seen == "hand"
        return seen if isinstance(seen, Played) else None

    def _stir(self, now: Image, at: float) -> None:
        self._anchor, self._moved_at, self._looked_at = now, at, -math.inf
        self._quiet_frames, self.unsettled = 0, True

    def _follow(self, thumbnail: Image) -> None:
        before, self._table = self._table, thumbnail
        pixels, bumped = _in_pixels(thumbnail), np.eye(3) if self._bumped is None else self._bumped
        shift = None if before is None else camera_shift(before, thumbnail, project(pixels @ bumped, self._outline))
        if shift is not None:
            self._bumped = np.linalg.inv(pixels) @ shift @ pixels @ bumped
            self._anchor = self._cut(thumbnail, self._glance)

    def _cut(self, picture: Image, size: tuple[int, int]) -> Image:
        (left, top), (right, bottom) = np.round(self._box * picture.shape[1::-1]).astype(int).tolist()
        part = picture[top:bottom, left:right]
        if self._bumped is not None:
            pixels = _in_pixels(picture)
            back = pixels @ self._bumped @ np.linalg.inv(pixels) @ np.array([[1, 0, left], [0, 1, top], [0, 0, 1]])
            flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
            part = cv2.warpPerspective(picture, back, part.shape[1::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return cv2.resize(part, size, interpolation=cv2.INTER_AREA)


def _in_pixels(picture: Image) -> Image:
    return np.array([[picture.shape[1], 0, -0.5], [0, picture.shape[0], -0.5], [0, 0, 1]])


class Piles:
    def __init__(self, places: Mapping[str, Sequence[Point]], size: tuple[int, int], reader: CardReader) -> None:
        """Each place is a roomy quadrilateral in a frame of this width and height."""
        self._places = [_Place(name, corners, size, reader) for name, corners in places.items()]
        self._shrinker = Shrinker()
        self.busy = False  # whether a hand or motion is at any place

    def feed(self, jpeg: bytes, at: float, thumbnail: Image | None = None) -> list[Played]:
        """Takes the next frame, and its thumbnail from a `Shrinker` if there is one. Unreadable: VisionError."""
        if not self._places:
            return []
        if thumbnail is None:
            thumbnail = self._shrinker.thumbnail(jpeg)
        due = [place for place in self._places if place.due(thumbnail, at)]
        played = []
        if due:
            frame = decode(jpeg, name="A frame from the camera")
            played = [card for place in due if (card := place.look(frame, thumbnail, at))]
        self.busy = any(place.unsettled for place in self._places)
        return played
