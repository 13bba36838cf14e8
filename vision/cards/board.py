"""Finds how the camera has moved since the board photo, so that the places of the cards can follow."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import cv2
import numpy as np
from pydantic import BaseModel, ConfigDict

from vision.cards.bump import carries_better
from vision.cards.outline import filled, grown
from vision.errors import VisionError
from vision.images import Image, Point
from vision.registration import Pyramid, Tracker, project
from vision.scene import read_photo, read_setup
from vision.stillness import changed

_UPHEAVAL = 0.1  # share of the board that must change before the board is looked for again
_STILL = 1.0  # pixels of a thumbnail: a board that moved less has not moved
_OVERHANG = 0.06  # by which the board's outline is grown, since tall pieces show beyond it


class _Setup(BaseModel):
    """What the set-ups of an island and of a campfire say about the table."""

    model_config = ConfigDict(allow_inf_nan=False)

    empty: str
    outline: list[Point] = []
    card: list[Point] = []
    tin: list[Point] = []


def in_pixels(picture: Image) -> Image:
    """The homography from shares of a picture's width and height to its pixels."""
    return np.array([[picture.shape[1], 0, -0.5], [0, picture.shape[0], -0.5], [0, 0, 1]])


class BoardAnchor:
    """Follows the island or the campfire card, as a landmark for the table around it.

    `moved` is the homography from the board photo to the latest picture, both in shares of width and height.
    A board that is pushed across the table leaves it as it was, wherever the table's own grain shows that.
    """

    def __init__(self, photo: Image, outline: Sequence[Point], also_taken: Sequence[Point] = ()) -> None:
        """No card lands in `also_taken`, an outline such as the tin's."""
        self.size: tuple[int, int] = photo.shape[1], photo.shape[0]
        self.moved: Image = np.eye(3)
        self._tracker, self._from_shares = Tracker(photo, outline), in_pixels(photo)
        self._board: Image = np.eye(3)  # like `moved`, but for the board itself
        self._also_taken = np.array(also_taken, np.float32).reshape(-1, 2) / self.size
        self._thumbnail: Image | None = None  # of the picture in which the board was last looked for
        self._found_in: Image | None = None  # and of that in which it was last found

    @classmethod
    def from_scene(cls, folder: Path) -> Self:
        setup = read_setup(folder, _Setup, "a set-up with a board photo")
        if len(setup.outline or setup.card) < 4:
            raise VisionError(f"The set-up in {folder} does not give the corners of a board or a campfire card.")
        return cls(read_photo(folder, setup.empty), setup.outline or setup.card, setup.tin)

    def due(self, thumbnail: Image) -> bool:
        """Whether the board has changed so much that the camera may have moved."""
        last = self._thumbnail
        if last is None or last.shape != thumbnail.shape:
            return True
        return cv2.mean(changed(last, thumbnail), filled(self._outline(thumbnail), thumbnail.shape))[0] > _UPHEAVAL

    def follow(self, frame: Image, thumbnail: Image) -> None:
        """`moved` becomes a new array only if the camera has moved."""
        tracker, self._thumbnail = self._tracker, thumbnail
        guess = tracker.flat(in_pixels(frame) @ self._board @ np.linalg.inv(self._from_shares))
        placement = tracker.follow(Pyramid(frame), guess)
        if placement is None:
            return
        board = np.linalg.inv(in_pixels(frame)) @ placement.homography @ self._from_shares
        step, pixels, outline = board @ np.linalg.inv(self._board), in_pixels(thumbnail), self._outline(thumbnail)
        shift = pixels @ step @ np.linalg.inv(pixels)
        before = tracker.reference.full if self._found_in is None else self._found_in
        before = cv2.resize(before, thumbnail.shape[1::-1], interpolation=cv2.INTER_AREA)
        self._board, self._found_in = board, thumbnail
        if np.abs(project(shift, outline) - outline).max() > _STILL:
            boards = (filled(grown(each, _OVERHANG), thumbnail.shape) for each in (outline, self._outline(thumbnail)))
            if carries_better(shift, before, thumbnail, 1 - cv2.max(*boards)):
                self.moved = step @ self.moved

    def free(self, thumbnail: Image) -> Image:
        """A mask of the table where a card could lie."""
        taken = filled(grown(self._outline(thumbnail), _OVERHANG), thumbnail.shape)
        if len(self._also_taken):
            outline = cv2.convexHull(project(in_pixels(thumbnail) @ self.moved, self._also_taken))[:, 0]
            taken |= filled(grown(outline, 0.2), thumbnail.shape)
        return np.asarray(1 - taken)

    def _outline(self, picture: Image) -> Image:
        return project(in_pixels(picture) @ self._board @ np.linalg.inv(self._from_shares), self._tracker.outline)
