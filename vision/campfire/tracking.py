"""Follows the campfire card to a fraction of a pixel when it or the camera is bumped."""

from functools import cached_property

import cv2
import numpy as np

from vision.errors import VisionError
from vision.images import Image
from vision.registration import project

_SIDE = 260  # the card's longest edge in the picture that is compared
_MARGIN = 40
_SEARCH_WIDTH = 1200
_STEADY = 0.35  # pixels; less is noise
_FOUND, _SETTLED = 0.25, 0.5  # shares of the card's marks


def _detail(image: Image) -> Image:
    grey = np.sqrt(cv2.GaussianBlur(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).astype(np.float32), (0, 0), 0.9))
    detail = grey - cv2.blur(grey, (13, 13))
    spread = np.sqrt(np.abs(cv2.blur(detail * detail, (17, 17))) + 0.03)
    return np.asarray(np.clip(detail / spread * 45 + 128, 0, 255), np.uint8)


class CardTracker:
    """Finds the campfire card in a picture by its art: by optical flow if it moved little, else by SIFT."""

    def __init__(self, empty: Image, corners: Image) -> None:
        self._corners = corners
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

    def follow(self, image: Image, last: Image, search: bool = True) -> Image | None:
        """The homography from the set-up photo to this picture: `last` itself if nothing moved, None if not found."""
        best, share = self._settle(image, last)
        unsettled = share < (_FOUND if best is last else _SETTLED)
        if search and unsettled and (guess := self._search(image)) is not None:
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

    @cached_property
    def _landmarks(self) -> tuple[Image, Image | None]:
        points, marks = _landmarks(self._bare)
        on_card = [cv2.pointPolygonTest(self._outline, point, True) > -4 for point in points.tolist()]
        return points[on_card], None if marks is None else marks[on_card]

    def _search(self, image: Image) -> Image | None:
        """Looks for the card's art anywhere in the picture."""
        scale = min(self._to_crop[0, 0], _SEARCH_WIDTH / max(image.shape))
        small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        (points, marks), (seen, seen_marks) = self._landmarks, _landmarks(_detail(small))
        if marks is None or seen_marks is None or min(len(points), len(seen)) < 8:
            return None
        pairs = cv2.BFMatcher().knnMatch(marks, seen_marks, k=2)
        matches = np.array([(a.queryIdx, a.trainIdx) for a, b in pairs if a.distance < 0.85 * b.distance])
        if len(matches) < 6:
            return None
        found, kept = cv2.findHomography(points[matches[:, 0]], seen[matches[:, 1]] / scale, cv2.RANSAC, 3 / scale)
        if found is None or kept.sum() < 6:
            return None
        outline = project(found, self._outline)
        growth = cv2.contourArea(outline, True) / cv2.contourArea(self._corners, True)
        return np.asarray(found @ self._to_crop) if cv2.isContourConvex(outline) and 0.3 < growth < 3 else None


def _landmarks(detail: Image) -> tuple[Image, Image | None]:
    keys, marks = cv2.SIFT.create(3000, contrastThreshold=0.06).detectAndCompute(detail, None)
    return np.array([key.pt for key in keys], np.float32).reshape(-1, 2), marks


def warp(image: Image, homography: Image, size: tuple[int, int]) -> Image:
    """Halves the picture first for as long as it would otherwise alias."""
    while abs(np.linalg.det(homography[:2, :2] / homography[2, 2])) < 0.3:
        image, homography = cv2.pyrDown(image), homography @ np.diag([2.0, 2.0, 1.0])
    return cv2.warpPerspective(image, homography, size, borderMode=cv2.BORDER_REPLICATE)
