"""Finds a board in a picture by its own art, and follows it when it or the camera moves."""

import math
import weakref
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.errors import VisionError
from vision.images import Image, Point
from vision.repeats import Repeats

PLAN_SIDE = 340  # a square board's side in the plan: the small picture in which whole boards are compared
_MARGIN = 32  # of table round the board, in the plan
_CELL = 16  # between tracked points, in the plan
_SETTLED, _LOST = 0.5, 0.2  # shares of the tracked points that match
_FLAT = 1.0  # plan pixels of parallax that half the points of a flat board stay under


def project(homography: Image, points: Image | Sequence[Point] | Point) -> Image:
    array = np.asarray(points, np.float32)
    return cv2.perspectiveTransform(array.reshape(-1, 1, 2), homography).reshape(array.shape)


def pixels(width: int, height: int) -> Image:
    """The point of each pixel."""
    return np.stack(np.meshgrid(np.arange(width), np.arange(height)), 2).astype(np.float32)


def sample(image: Image, points: Image) -> Image:
    """The picture's values at points of any array shape."""
    rows = points.reshape(-1, points.shape[-2] if points.ndim > 1 else 1, 2).astype(np.float32, copy=False)
    values = cv2.remap(image, rows, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(values).reshape(points.shape[:-1] + image.shape[2:])


class Pyramid:
    """A picture and its halvings, so that it can be sampled coarsely without aliasing."""

    def __init__(self, image: Image) -> None:
        self.full = image
        self._levels = [image]
        self.size: tuple[int, int] = image.shape[1], image.shape[0]

    def level(self, spacing: float) -> tuple[Image, int]:
        """The picture that suits samples this far apart, and how many times smaller it is."""
        level = max(0, int(math.log2(spacing * 1.1)))
        while len(self._levels) <= level:
            self._levels.append(cv2.pyrDown(self._levels[-1]))
        return self._levels[level], 2**level


@dataclass(frozen=True)
class Placement:
    """Where the reference lies in a picture: a homography, and the parallax that a relief adds to it."""

    homography: Image
    parallax: Image  # a grid of shifts, in pixels of the reference
    doubt: Image  # on the same grid: the share of the art nearby that was not recognised
    to_grid: Image
    match: float = 1.0  # the share of the board's art that was recognised

    def to_frame(self, points: Image | Sequence[Point] | Point) -> Image:
        array = np.asarray(points, np.float32)
        return project(self.homography, array + sample(self.parallax, project(self.to_grid, array)))

    @cached_property
    def _back(self) -> Image:
        return np.linalg.inv(self.homography)

    def to_reference(self, points: Image | Sequence[Point] | Point) -> Image:
        flat = guess = project(self._back, points)
        for _ in range(20):
            step = flat - sample(self.parallax, project(self.to_grid, guess)) - guess
            guess = guess + 0.8 * step
            if np.abs(step).max() < 0.3:
                break
        return guess

    def trusted(self, point: Image) -> bool:
        """Whether enough of the art round a point of the reference was recognised to say what lies where."""
        return bool(sample(self.doubt, project(self.to_grid, point)) < 0.7)


def _texture(image: Image) -> Image:
    """Detail with the lighting taken out."""
    gray = np.log(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).astype(np.float32) + 12)
    detail = cv2.GaussianBlur(gray, (3, 3), 0.8) - cv2.blur(gray, (11, 11))
    spread = np.sqrt(np.abs(cv2.blur(detail * detail, (15, 15))) + 0.0003)
    return np.asarray(np.clip(detail / spread * 45 + 128, 0, 255), np.uint8)


class _Warp:
    """Samples pictures of one size at the same points. Asked twice about one picture, it gives the same array."""

    def __init__(self, points: Image, image: Pyramid, spacing: float) -> None:
        self.size, self._spacing = image.size, spacing
        self.shown: Image = np.sign(cv2.inRange(points, (-1.0, -1.0), (float(image.size[0]), float(image.size[1]))))
        self._points = points * np.float32(1 / image.level(spacing)[1])
        self._latest: tuple[weakref.ref[Pyramid], Image] | None = None

    def of(self, image: Pyramid) -> Image:
        if self._latest is None or self._latest[0]() is not image:
            self._latest = weakref.ref(image), sample(image.level(self._spacing)[0], self._points)
        return self._latest[1]


class Tracker:
    """Places the board of one reference photo in other pictures."""

    def __init__(self, reference: Image, outline: Sequence[Point]) -> None:
        self.outline = np.array(outline, np.float32)
        self.reference = Pyramid(reference)
        self._area = cv2.contourArea(self.outline)
        size = np.array(self.reference.size)
        if self._area < 100**2 or (np.abs(self.outline - size / 2) > size).any():
            raise VisionError("The board's outline is too small, crosses itself or lies far outside the photo.")
        self.scale = PLAN_SIDE / float(np.sqrt(self._area))
        low = np.maximum(self.outline.min(0) - _MARGIN / self.scale, 0)
        high = np.minimum(self.outline.max(0) + _MARGIN / self.scale, size)
        columns, rows = np.ceil((high - low) * self.scale / _CELL).astype(int)
        if min(columns, rows) < 6:
            raise VisionError("Too little of the board's outline lies inside the photo.")
        self.to_plan = np.array(
            [[self.scale, 0, -low[0] * self.scale], [0, self.scale, -low[1] * self.scale], [0, 0, 1]]
        )
        self.from_plan = np.linalg.inv(self.to_plan)
        self._to_grid = np.array([[1, 0, 0.5 - _CELL / 2], [0, 1, 0.5 - _CELL / 2], [0, 0, _CELL]]) @ self.to_plan
        self._pixels = project(self.from_plan, pixels(columns * _CELL, rows * _CELL))
        self._nodes = pixels(columns, rows) * _CELL + (_CELL - 1) / 2
        whole = _Warp(self._pixels, self.reference, 1.2 / self.scale)
        self.plan, self._photographed = whole.of(self.reference), whole.shown
        corners = np.rint(project(self.to_plan, self.outline)).astype(np.int32)
        self.board = cv2.fillPoly(np.zeros(self.plan.shape[:2], np.uint8), [corners], (1,)) & self._photographed
        self.surround = cv2.dilate(self.board, np.ones((25, 25)))  # tall pieces show beyond the outline
        self._texture = _texture(self.plan)
        self._mapped: tuple[Placement, _Warp] | None = None
        contrast = cv2.blur(cv2.absdiff(self._texture, np.full_like(self._texture, 128)), (15, 15))
        self._tracked = (sample(cv2.erode(self.board, np.ones((5, 5))), self._nodes) > 0) & (
            sample(contrast, self._nodes) > 12
        )
        if self._tracked.sum() < 20:
            raise VisionError("The photo of the empty board shows too little detail. Is it dark, blurred or blank?")
        level, self._repeats_shrunk = self.reference.level(2 / self.scale)
        self._repeats = Repeats(level, self.outline / self._repeats_shrunk, _texture)

    def flat(self, homography: Image) -> Placement:
        return Placement(homography, np.zeros_like(self._nodes), np.zeros_like(self._nodes[..., 0]), self._to_grid)

    def zoom(self, placement: Placement) -> float:
        return float(np.sqrt(cv2.contourArea(project(placement.homography, self.outline)) / self._area))

    def straighten(self, image: Pyramid, placement: Placement) -> tuple[Image, Image]:
        """The picture laid over the plan, and a mask of where both show something."""
        # The next frame is first laid as this one was, so a map serves twice.
        if self._mapped is None or self._mapped[0] is not placement or self._mapped[1].size != image.size:
            shifts = cv2.resize(placement.parallax, self._pixels.shape[1::-1])
            points = project(placement.homography, self._pixels + shifts)
            self._mapped = placement, _Warp(points, image, 1.2 * self.zoom(placement) / self.scale)
        return self._mapped[1].of(image), self._mapped[1].shown & self._photographed

    def follow(self, image: Pyramid, last: Placement | None, search: bool = True) -> Placement | None:
        """Looks where the board last was, then near there, then everywhere."""
        best = self._nearest(image, last, search)
        if best is None or not self._repeats.found:
            return best
        if last and best.match > last.match - 0.01 and self.stayed(best, last):
            return best
        level, shrunk = image.level(2 * self.zoom(best) / self.scale)
        grow = np.diag([self._repeats_shrunk, self._repeats_shrunk, 1])
        slip = self._repeats.slip(level, np.diag([1 / shrunk, 1 / shrunk, 1]) @ best.homography @ grow)
        if slip is None:
            return best
        other = self._settle(image, self.flat(best.homography @ grow @ slip @ np.linalg.inv(grow)))
        return other if other and other.match > best.match - 0.02 else best

    def stayed(self, now: Placement, last: Placement) -> bool:
        moved = project(now.homography, self.outline) - project(last.homography, self.outline)
        return bool(np.abs(moved).max() * self.scale < 2 * self.zoom(last))

    def _nearest(self, image: Pyramid, last: Placement | None, search: bool) -> Placement | None:
        best = self._refine(image, last, 1) if last else None
        if best and last and best.match >= max(_SETTLED, 0.9 * last.match) and self.stayed(best, last):
            return best
        tries = [best, self._settle(image, last) if last else None]
        if last and tries[1] and _SETTLED <= tries[1].match < 0.95 * last.match:
            # On the way from far off, a corner can catch on the wrong art. From the right place it does not.
            tries.append(self._settle(image, replace(last, homography=tries[1].homography)))
        if search and all(t is None or t.match < _SETTLED for t in tries):
            tries.append(self._settle(image, self._search(image)))
        # A repeating pattern matches in many places, so a move must be clearly better than staying.
        for other in tries[1:]:
            if other and (best is None or other.match > best.match + 0.01):
                best = other
        # On a flat board, a bend that explains no more than the homography does is a patch caught on the wrong art.
        if best and np.quantile(np.abs(best.parallax[self._tracked]), 0.5) * self.scale < _FLAT:
            level = self._refine(image, self.flat(best.homography), 0)
            best = level if level and level.match > best.match - 0.03 else best
        return best if best and best.match >= _LOST else None

    def _settle(self, image: Pyramid, guess: Placement | None) -> Placement | None:
        """Each round recognises a little more of a hill that is seen from a new side."""
        for turn, levels in enumerate((3, 2, 1, 2, 1, 2, 1, 2, 1, 1)):
            if guess is None or (better := self._refine(image, guess, levels)) is None:
                return None
            if turn >= 2 and (better.match < guess.match + 0.005 or better.match < _LOST / 2):
                return better
            guess = better
        return guess

    def _refine(self, image: Pyramid, guess: Placement, levels: int) -> Placement | None:
        texture, nodes = _texture(self.straighten(image, guess)[0]), self._nodes[self._tracked]
        stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)
        ends, found, error = cv2.calcOpticalFlowPyrLK(
            self._texture, texture, nodes, nodes.copy(), winSize=(16, 16), maxLevel=levels, criteria=stop
        )
        good = (found.ravel() > 0) & (error.ravel() < 26)
        if good.sum() < 12:
            return None
        starts, ends = project(self.from_plan, nodes[good]), guess.to_frame(project(self.from_plan, ends[good]))
        homography, _ = cv2.findHomography(starts, ends, cv2.RANSAC, 7 * self.zoom(guess) / self.scale, maxIters=200)
        if homography is None or not self.plausible(homography):
            return None
        back, kept = np.linalg.inv(homography), np.zeros(self._tracked.shape, np.float32)
        nodes = project(self.from_plan, self._nodes)
        guessed, steps = project(back, guess.to_frame(nodes)) - nodes, np.zeros_like(nodes)
        rows, columns = np.argwhere(self._tracked)[good].T
        steps[rows, columns] = project(back, ends) - starts - guessed[rows, columns]
        kept[rows, columns] = 1
        # A piece drags the points beside it along. Those match less well than most, and move unlike their neighbours.
        total, poor = guessed + steps, np.zeros(kept.shape, bool)
        poor[rows, columns] = error.ravel()[good] > np.median(error[good])
        relief = np.quantile(np.linalg.norm(total[rows, columns], axis=1), 0.75) * self.scale
        alone = np.linalg.norm(total - cv2.medianBlur(_spread(total, kept), 5), axis=2) * self.scale > 0.6 + 2 * relief
        kept[alone & poor] = 0
        measured = kept > 0
        for tolerance in (4, 1.5):
            off = np.linalg.norm(steps - cv2.medianBlur(_spread(steps, kept), 3), axis=2) * self.scale
            kept = (measured & (off < tolerance)).astype(np.float32)
        parallax = guessed + _spread(steps, kept)
        parallax = np.where(kept[..., None] > 0, parallax, _spread(parallax, kept))
        tried = cv2.GaussianBlur(self._tracked.astype(np.float32), (0, 0), 1.5)
        doubt = (tried - cv2.GaussianBlur(kept, (0, 0), 1.5)) / (tried + 0.05)
        return Placement(homography, parallax, doubt, self._to_grid, float(kept.sum() / self._tracked.sum()))

    def plausible(self, homography: Image) -> bool:
        depths = np.column_stack([self.outline, np.ones(len(self.outline))]) @ homography[2]
        if not np.isfinite(homography).all() or depths.min() * depths.max() <= 0:
            return False
        ratio = cv2.contourArea(project(homography, self.outline), True) / cv2.contourArea(self.outline, True)
        return bool(0.03 < ratio < 30 and np.abs(depths).max() < 6 * np.abs(depths).min())

    @cached_property
    def _landmarks(self) -> tuple[Image, Image | None]:
        mask = cv2.fillPoly(np.zeros(self.reference.full.shape[:2], np.uint8), [self.outline.astype(np.int32)], (255,))
        return _landmarks(self.reference.full, 1.5 * self.scale, mask)

    def _search(self, image: Pyramid) -> Placement | None:
        points, marks = self._landmarks
        seen, seen_marks = _landmarks(image.full, 1.5 * self.scale * max(self.reference.size) / max(image.size), None)
        if marks is None or seen_marks is None or len(seen) < 8:
            return None
        pairs = cv2.BFMatcher().knnMatch(marks, seen_marks, k=2)
        matches = np.array([(a.queryIdx, a.trainIdx) for a, b in pairs if a.distance < 0.82 * b.distance])
        if len(matches) < 8:
            return None
        starts, ends = points[matches[:, 0]], seen[matches[:, 1]]
        homography, _ = cv2.findHomography(starts, ends, cv2.RANSAC, max(image.size) / 150)
        if homography is None or not self.plausible(homography):
            return None
        # High ground lies far off the homography. A landmark there is believed when its neighbours agree.
        shifts = project(np.linalg.inv(homography), ends) - starts
        close, alike = (np.linalg.norm(p[:, None] - p, axis=2) * self.scale for p in (starts, shifts))
        believed = ((close > 1) & (close < 2 * _CELL) & (alike < 2 + close / 3)).sum(1) >= 3
        believed &= np.linalg.norm(shifts, axis=1) * self.scale < PLAN_SIDE / 4
        columns, rows = (
            np.clip(np.rint(project(self._to_grid, starts)), 0, np.array(self._tracked.shape[::-1]) - 1)
            .astype(int)[believed]
            .T
        )
        parallax, known = np.zeros_like(self._nodes), np.zeros(self._tracked.shape, np.float32)
        parallax[rows, columns], known[rows, columns] = shifts[believed], 1
        return replace(self.flat(homography), parallax=_spread(parallax, known))


def _spread(shifts: Image, weights: Image) -> Image:
    """Smooths a grid of shifts, filling its holes from further and further away."""
    stacked = np.dstack([shifts * weights[..., None], weights])
    total: Image = np.sum(
        [share * cv2.GaussianBlur(stacked, (0, 0), reach) for share, reach in ((1, 0.5), (0.1, 1.2), (0.002, 4))], 0
    )
    return np.asarray(total[..., :2] / (total[..., 2:] + 1e-6), np.float32)


def _landmarks(image: Image, scale: float, mask: Image | None) -> tuple[Image, Image | None]:
    gray = cv2.resize(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if mask is not None:
        mask = cv2.resize(mask, gray.shape[::-1], interpolation=cv2.INTER_NEAREST)
    keys, marks = cv2.SIFT.create(2500).detectAndCompute(cv2.createCLAHE(2, (6, 6)).apply(gray), mask)
    return (np.array([key.pt for key in keys], np.float32).reshape(-1, 2) + 0.5) / scale - 0.5, marks


def locate(reference: Image, outline: Sequence[Point], image: Image) -> Image | None:
    """The homography from the reference to the picture, or None if the outlined board is not in it."""
    tracker = Tracker(reference, outline)
    scale = image.shape[1] / reference.shape[1]
    placement = tracker.follow(Pyramid(image), tracker.flat(np.diag([scale, scale, 1.0])))
    return placement.homography if placement else None
