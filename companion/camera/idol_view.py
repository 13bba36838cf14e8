"""Reads Vul-Kar's facing in each frame that the island is read in, and keeps his turning from passing for a marble."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from companion.camera.frame_gate import Shot
from vision.errors import VisionError
from vision.idol.reader import FacingReader
from vision.images import Image, decode
from vision.island.observation import Observation
from vision.island.watcher import Reader
from vision.registration import project

_LAG_SECONDS = 0.6  # by which the video may trail the servo
_ROOM = 0.7  # of his size, on each side of his middle


class IdolView:
    """Vul-Kar as the camera sees him. Until it has photos that it can place on the board, it reads nothing."""

    def __init__(self) -> None:
        self.turning = False  # the servo is moving him
        self._turned_at = -math.inf
        self._reader: FacingReader | None = None
        self._photo = b""
        self._to_board: Image | None = None  # from his photos to the photo of the empty board
        self._outline: Image | None = None  # round him in the last reading, as shares of the frame's width
        self._mask: Image | None = None

    @property
    def known(self) -> bool:
        return self._to_board is not None

    def know(self, photos: Sequence[bytes], island: Reader | None) -> None:
        """Raises VisionError for photos that are no use."""
        self._reader = None
        try:
            if photos:
                self._reader, self._photo = FacingReader(photos), photos[0]
        finally:
            self.place(island)

    def place(self, island: Reader | None) -> None:
        """Finds the board in his photos, so that they outlast a bumped camera and a new calibration."""
        self._to_board = self._outline = self._mask = None
        try:
            found = island.peek(decode(self._photo)).to_frame if island and self._reader else None
        except VisionError:
            return  # they were taken with another camera
        if found:
            self._to_board = np.linalg.inv(np.reshape(found, (3, 3)))

    def read(self, image: Image, seen: Observation) -> int | None:
        if self._reader is None or self._to_board is None or seen.to_frame is None:
            return None
        to_frame, place = np.reshape(seen.to_frame, (3, 3)) @ self._to_board, self._reader.place
        corners = place.middle + _ROOM * place.side * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        self._outline, self._mask = project(to_frame, corners) / image.shape[1], None
        return self._reader.read(image, to_frame)

    def no_marbles(self, shot: Shot) -> Image | None:
        """A mask of the thumbnail: his own place, or all of it while the servo turns him and his shadow."""
        shape = shot.thumbnail.shape[:2]
        if self.turning:
            self._turned_at = shot.at
        if 0 <= shot.at - self._turned_at <= _LAG_SECONDS:
            return np.ones(shape, np.uint8)
        if self._outline is not None and (self._mask is None or self._mask.shape != shape):
            corners = np.rint(self._outline * shape[1]).astype(np.int32)
            self._mask = cv2.fillConvexPoly(np.zeros(shape, np.uint8), corners, (1,))
        return self._mask
