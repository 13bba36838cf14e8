"""One place where cards are played: where it is in the picture, and when it has come to rest."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.cards.arm import arm_side
from vision.cards.board import in_pixels
from vision.cards.bump import camera_shift
from vision.cards.outline import filled, grown
from vision.cards.pile import Pile
from vision.cards.played import Played
from vision.cards.reader import CardReader
from vision.errors import VisionError
from vision.images import Image, Point
from vision.registration import project
from vision.stillness import changed

REST_SECONDS = 0.3
_REST_FRAMES = 2  # so that a gap in the video is not taken for stillness
_RETRY_SECONDS = 1.0  # between looks at a place where a hand rests
_MARGIN = 0.16  # by which a place is grown, to see a hand coming and a card that overhangs
_LARGEST = 400  # larger places are looked at in about this many pixels square
_SMALLEST = 48
_GLANCE = 52  # motion is looked for in about this many pixels square
_NOISE, _STIR = 10, 4  # grey levels, and pixels, below which nothing has moved
_ARM_FRAMES = 5  # the last before a place comes to rest, in which the arm is looked for
_ASTRAY = 0.12  # of a place's size: further than this from where the board puts it, it has lost track


class Place:
    """Cuts its part out of each picture, as the camera saw it when it was marked, and hands that to its `Pile`."""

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
        self._box, self._marked, self._outline = np.array([low, high]) / size, marked / size, around / size
        self._bumped: Image | None = None  # takes the marked picture to today's, both in shares of width and height
        self._by_board: Image | None = None  # the same, as the board last showed it
        self._table: Image | None = None  # the whole thumbnail when the place was last looked at
        self._pile = Pile(name, place, zone, reader)
        self._anchor: Image | None = None  # the thumbnail since which nothing has moved
        self._moved_at = self._looked_at = -math.inf
        self._quiet_frames = 0
        self._stirring: deque[Image] = deque(maxlen=_ARM_FRAMES)
        self.unsettled = True

    @property
    def top(self) -> Image | None:
        """The top card's corners, in shares of the marked picture."""
        corners = self._pile.top
        return None if corners is None else self._box[0] + (corners + 0.5) / self._size * np.ptp(self._box, axis=0)

    def mask(self, thumbnail: Image) -> Image:
        return filled(project(in_pixels(thumbnail) @ self._to_today, self._marked), thumbnail.shape)

    def due(self, thumbnail: Image, at: float) -> bool:
        """Takes the next frame, and says whether the place should be looked at now."""
        now, anchor = self._cut(thumbnail, self._glance), self._anchor
        if anchor is None or at < self._moved_at:
            self._stir(now, at)
        elif cv2.norm(now, anchor, cv2.NORM_INF) > _NOISE:
            if changed(anchor, now).sum() >= _STIR or cv2.norm(now, anchor, cv2.NORM_L1) > _NOISE * now.size:
                self._stir(now, at)
                self._stirring.append(thumbnail)
            elif not self.unsettled:
                self._anchor = now  # only the light has drifted
        self._quiet_frames += 1
        rested = self._quiet_frames > _REST_FRAMES and at - self._moved_at >= REST_SECONDS - 1e-6
        return self.unsettled and rested and at - self._looked_at >= _RETRY_SECONDS

    def look(self, frame: Image, thumbnail: Image, at: float, by_board: Image | None = None) -> Played | None:
        """`by_board` is the camera's movement since the place was marked, as the board shows it."""
        self._follow(thumbnail, by_board)
        seen = self._pile.look(self._cut(frame, self._size), at - self._moved_at)
        self._looked_at, self.unsettled = at, seen == "hand"
        return seen if isinstance(seen, Played) else None

    def with_side(self, played: Played, at_rest: Image | None) -> Played:
        """Adds the side of the arm that has just left. `at_rest` is a thumbnail of the table without arms."""
        frames, self._stirring = self._stirring, deque(maxlen=_ARM_FRAMES)
        return played if at_rest is None else replace(played, side=arm_side(at_rest, frames, self.mask(at_rest)))

    def start_from(self, frame: Image, by_board: Image) -> None:
        """For a new place: an earlier frame, with which the first look is compared."""
        self._follow_board(by_board)
        self._pile.look(self._cut(frame, self._size), 0)

    @property
    def _to_today(self) -> Image:
        return np.eye(3) if self._bumped is None else self._bumped

    def _stir(self, now: Image, at: float) -> None:
        self._anchor, self._moved_at, self._looked_at = now, at, -math.inf
        self._quiet_frames, self.unsettled = 0, True

    def _follow(self, thumbnail: Image, by_board: Image | None) -> None:
        """A small bump is followed exactly, by the table's grain. After a large one the board shows the way."""
        before, self._table, was = self._table, thumbnail, self._bumped
        pixels = in_pixels(thumbnail)
        outline = project(pixels @ self._to_today, self._outline)
        if before is not None and (shift := camera_shift(before, thumbnail, outline)) is not None:
            self._bumped = np.linalg.inv(pixels) @ shift @ pixels @ self._to_today
        if by_board is not None and by_board is not self._by_board:
            self._follow_board(by_board)
        if self._bumped is not was:
            self._anchor = self._cut(thumbnail, self._glance)

    def _follow_board(self, by_board: Image) -> None:
        self._by_board = by_board
        here, there = (project(moved, self._outline) for moved in (self._to_today, by_board))
        if (np.abs(here - there) > _ASTRAY * np.ptp(there, axis=0)).any():
            self._bumped = by_board
            self._pile.forget()

    def _cut(self, picture: Image, size: tuple[int, int]) -> Image:
        (left, top), (right, bottom) = np.round(self._box * picture.shape[1::-1]).astype(int).tolist()
        part = picture[top:bottom, left:right]
        if self._bumped is not None:
            pixels = in_pixels(picture)
            back = pixels @ self._bumped @ np.linalg.inv(pixels) @ np.array([[1, 0, left], [0, 1, top], [0, 0, 1]])
            flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
            part = cv2.warpPerspective(picture, back, part.shape[1::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return cv2.resize(part, size, interpolation=cv2.INTER_AREA)
