"""Follows the campfire card to a fraction of a pixel when it or the camera is bumped."""

import cv2
import numpy as np

from vision.errors import VisionError
from vision.images import Image
from vision.registration import Pyramid, Tracker, project

_SIDE = 260  # the card's longest edge in the picture that is compared
_MARGIN = 40
_STEADY = 0.35  # pixels; less is noise
_FOUND, _SETTLED = 0.25, 0.5  # shares of the card's marks


def _detail(image: Image) -> Image:
    grey = np.sqrt(cv2.GaussianBlur(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).astype(np.float32), (0, 0), 0.9))
    detail = grey - cv2.blur(grey, (13, 13))
    spread = np.sqrt(np.abs(cv2.blur(detail * detail, (17, 17))) + 0.03)
    return np.asarray(np.clip(detail / spread * 45 + 128, 0, 255), np.uint8)


class CardTracker:
    def __init__(self, empty: Image, corners: Image) -> None:
        self._empty, self._corners = empty, corners
        scale = _SIDE / float(np.linalg.norm(np.roll(corners, 1, 0) - corners, axis=1).max())
        left, top = corners.min(0) * scale - _MARGIN
        width, height = np.ptp(corners, axis=0) * scale + 2 * _MARGIN
        self._to_crop, self._size = (
            np.array([[scale, 0, -left], [0, scale, -top], [0, 0, 1]]),
            (int(width), int(height)),
        )
        self._outline = project(self._to_crop, corners)
        self._bare = self._crop(empty, np.eye(3))
        card = cv2.fillConvexPoly(np.zeros_like(self._bare), self._outline.astype(np.int32), (1,))
        marks = cv2.goodFeaturesToTrack(self._bare, 110, 0.08, 8, mask=cv2.dilate(card, np.ones((5, 5))), blockSize=7)
        if marks is None or len(marks) < 12 or self._bare[card > 0].std() < 10:
            raise VisionError("The photo of the bare card shows too little detail. Is it dark, blurred or blank?")
        self._marks = marks.reshape(-1, 2)
        self._searcher: Tracker | None = None

    def follow(self, image: Image, last: Image, search: bool = True) -> Image | None:
        """The homography from the set-up photo to this picture: `last` itself if nothing moved, None if not found."""
        best, share = self._settle(image, last)
        if search and share < _SETTLED and (guess := self._search(image)) is not None:
            other, other_share = self._settle(image, guess)
            if other_share > share + 0.05:
                best, share = other, other_share
        return best if share >= _FOUND else None

    def _crop(self, image: Image, moved: Image) -> Image:
        onto = self._to_crop @ np.linalg.inv(moved)
        return _detail(warp(image, onto, self._size))

    def _settle(self, image: Image, moved: Image) -> tuple[Image, float]:
        share = 0.0
        for turn in range(4):
            seen = self._crop(image, moved)
            step, share = self._step(seen, 0)
            if share < _SETTLED and turn == 0:
                step, share = max((step, share), self._step(seen, 3), key=lambda tried: tried[1])
            if share < _FOUND / 2:
                break
            shifts = np.linalg.norm(project(step, self._marks) - self._marks, axis=1)
            if shifts.mean() < (_STEADY if turn == 0 else _STEADY / 4):
                break
            moved = moved @ np.linalg.inv(self._to_crop) @ step @ self._to_crop
        return moved, share

    def _step(self, seen: Image, levels: int) -> tuple[Image, float]:
        marks = self._marks
        ends, found, error = cv2.calcOpticalFlowPyrLK(
            self._bare, seen, marks, marks.copy(), winSize=(15, 15), maxLevel=levels
        )
        good = (found.ravel() > 0) & (error.ravel() < 20)
        if good.sum() < 8:
            return np.eye(3), 0
        # Marks that agree with no move at all settle it, however few a hand has left in sight.
        still = good & (np.linalg.norm(ends - marks, axis=1) < 1.5 * _STEADY)
        if still.sum() > 0.7 * good.sum() and good.mean() < _SETTLED:
            return np.eye(3), max(float(still.mean()), _FOUND)
        step, kept = cv2.findHomography(marks[good], ends[good], cv2.RANSAC, 1.0)
        if step is None or np.abs(project(step, self._outline) - self._outline).max() > 2 * _MARGIN:
            return np.eye(3), 0
        return step, float(kept.sum() / len(marks))

    def _search(self, image: Image) -> Image | None:
        try:
            self._searcher = self._searcher or Tracker(self._empty, self._corners.tolist())
        except VisionError:  # a card too small or plain to be found anywhere can still be followed nearby
            return None
        placement = self._searcher.follow(Pyramid(image), None)
        return placement.homography if placement else None


def warp(image: Image, homography: Image, size: tuple[int, int]) -> Image:
    """Halves the picture first for as long as it would otherwise alias."""
    while abs(np.linalg.det(homography[:2, :2] / homography[2, 2])) < 0.3:
        image, homography = cv2.pyrDown(image), homography @ np.diag([2.0, 2.0, 1.0])
    return cv2.warpPerspective(image, homography, size, borderMode=cv2.BORDER_REPLICATE)
