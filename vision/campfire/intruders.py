"""Looks over the whole picture for a hand or tweezers at the fire, and for pieces that lie far from it."""

from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from vision.campfire import windows
from vision.campfire.aligned_frame import Picture
from vision.campfire.boxes import LOG, LONG
from vision.campfire.calibration import FireCalibration
from vision.campfire.light import relit
from vision.campfire.tracking import warp
from vision.images import Image
from vision.registration import project

_CARD_PIXELS = 96  # the card's length in the small picture
_LEAST_OUTLINE = 9  # cube sides of new edge, away from the fire, that anything reaching in must show
_MOST_GROWTH = 9  # cube sides, from one picture to the next
_NEAR = 0.4  # of the card's length: a hand closer than this to the fire or the card is in the way


def _disc(width: float) -> Image:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(width) | 1,) * 2)


@dataclass(frozen=True)
class Surroundings:
    """What one look at the whole table found: hands, tweezers, and new things away from the fire."""

    picture: Picture
    moved: Image
    hand: Image  # a mask over the view
    tweezers: Image  # likewise, where they lie on the table
    news: Image  # points of the view on the outlines of whatever is new
    in_the_way: bool
    litter: list[Image]  # points of the set-up photo at which something like a piece has appeared


class Intruders:
    """Compares a small copy of each frame with the bare table and with the last frame that had no hand in it."""

    def __init__(self, site: FireCalibration) -> None:
        self._site = site
        scale = _CARD_PIXELS / site.length / site.camera(np.eye(3)).scale * site.to_view[0, 0]
        self._size = round(site.size[0] * scale), round(site.size[1] * scale)
        self._shrink = np.array([[scale, 0, (scale - 1) / 2], [0, scale, (scale - 1) / 2], [0, 0, 1]])
        self._side = site.side / site.length * _CARD_PIXELS
        self._empty = self._small(site.empty)
        self._bare = Picture(self._empty, 0.7), np.eye(3)
        self._clear: Surroundings | None = None

    def remember(self, clear: Surroundings) -> None:
        """What lies on the table now, such as a pile of cards or a resting arm, is no intruder from now on."""
        self._clear = clear

    def look(self, image: Image, moved: Image, fire: Image, first: bool = False) -> Surroundings:
        """`fire` masks the known pieces. In the `first` frame the fire may be far taller than they are."""
        site = self._site
        if not np.array_equal(moved, self._bare[1]):
            self._bare = Picture(self._carried(self._empty, np.eye(3), moved), 0.7), moved
        bare, clear = self._bare[0], self._clear
        now = Picture(relit(self._small(image), bare.image), 0.7)
        earlier = [bare]
        if clear:
            earlier.append(clear.picture)
            if not np.array_equal(clear.moved, moved):  # the camera moved, or only the card did
                earlier.append(Picture(self._carried(clear.picture.image, clear.moved, moved), 0.3))
        news = [_new(now, then) for then in earlier]
        outlines, patches, tinted = (reduce(cv2.min, maps) for maps in zip(*news, strict=True))

        from_view = self._shrink @ moved @ np.linalg.inv(site.to_view)
        tin = np.zeros_like(outlines)
        if len(site.tin_outline):
            cv2.fillConvexPoly(tin, project(self._shrink @ moved, site.tin_outline).astype(np.int32), (1,))
        hearth = cv2.warpPerspective(cv2.max(fire, site.card), from_view, self._size, flags=cv2.INTER_NEAREST)
        column = cv2.warpPerspective(site.column, from_view, self._size, flags=cv2.INTER_NEAREST)
        distance = cv2.distanceTransform(1 - hearth, cv2.DIST_L2, 3)
        # Pieces that lie apart on the table are no part of the fire, and tweezers may be put down beside them.
        _, parts = cv2.connectedComponents(hearth)
        apart = ~np.isin(parts, parts[(column > 0) & (hearth > 0)])
        from_fire = cv2.distanceTransform(apart.view(np.uint8), cv2.DIST_L2, 3)
        patches = cv2.morphologyEx(patches, cv2.MORPH_OPEN, np.ones((3, 3)))
        hand = self._hand(now, outlines, tinted, (distance, from_fire), tin, column, first)
        away = distance > self._side / 2
        tweezers = self._tweezers(now, news[0][0] & (1 - tin) & away, column)
        new = cv2.subtract(patches, cv2.dilate(tin | hand | tweezers, _disc(5))).astype(np.uint8) & away
        litter = [project(np.linalg.inv(self._shrink @ moved), at) for at in self._pieces(now, new, outlines)]
        near = bool((from_fire[hand > 0] < _NEAR * _CARD_PIXELS).any())
        to_view = np.linalg.inv(from_view)
        fresh = self._boxed((outlines | patches) & (1 - (tin | hand | tweezers)), to_view)
        return Surroundings(now, moved, self._seen(hand, to_view), self._seen(tweezers, to_view), fresh, near, litter)

    def lies_at(self, around: Surroundings, point: Image) -> bool:
        """Whether a fallen piece that was seen at this point of the set-up photo is still there."""
        at = project(self._shrink @ around.moved, point).tolist()
        now, bare = (cv2.getRectSubPix(p.image, (3, 3), at) for p in (around.picture, self._bare[0]))
        differs = np.abs(np.log((now + 20.0) / (bare + 20.0))).max(2) > 0.2
        return bool((differs & (np.min(self._site.paints.costs(now), 0) < 3)).mean() > 0.4)

    def _small(self, image: Image) -> Image:
        return cv2.resize(cv2.pyrDown(image) if self._shrink[0, 0] < 0.45 else image, self._size)

    def _carried(self, small: Image, then: Image, now: Image) -> Image:
        return warp(small, self._shrink @ now @ np.linalg.inv(self._shrink @ then), self._size)

    def _seen(self, mask: Image, to_view: Image) -> Image:
        if not mask.any():
            return np.zeros(self._site.shape, np.uint8)
        return cv2.warpPerspective(cv2.dilate(mask, _disc(3)), to_view, self._site.shape[::-1])

    def _boxed(self, new: Image, to_view: Image) -> Image:
        """The corners of whatever is in the view and large enough to be part of a piece."""
        found = [np.zeros((0, 2), np.float32)]
        for rim in cv2.findContours(cv2.dilate(new, _disc(3)), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if max(cv2.boundingRect(rim)[2:]) > self._side:
                points = project(to_view, rim[:, 0])
                found.append(points[((points > 0) & (points < self._site.shape[::-1])).all(1)])
        return np.vstack(found)

    def _tweezers(self, now: Picture, outlines: Image, column: Image) -> Image:
        """What lies away from the fire, thin and far longer than a log. Logs would be fitted along it."""
        side, mask = self._side, np.zeros_like(outlines)
        longest = 2 * side * self._site.shapes[LOG, LONG] / self._site.side
        for rim in cv2.findContours(cv2.dilate(outlines, _disc(5)), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            thickness, length = sorted(cv2.minAreaRect(rim)[1])
            if length > longest and thickness < 0.35 * length:
                blob = cv2.fillConvexPoly(np.zeros_like(mask), cv2.convexHull(rim), (1,))
                if not (blob & column).any() and not self._cubes(now, blob):
                    mask |= blob
        return mask

    def _hand(
        self,
        now: Picture,
        outlines: Image,
        tinted: Image,
        gaps: tuple[Image, Image],
        tin: Image,
        column: Image,
        first: bool,
    ) -> Image:
        """What is new, sharply outlined and comes in from the picture's edge. A shadow has no such outline.

        `gaps` are each pixel's distance from any known piece or the card, and from the fire or the card.
        """
        side, (distance, from_fire) = self._side, gaps
        count, labels, stats, _ = cv2.connectedComponentsWithStats(outlines & (1 - tin))
        long = (stats[:, 2:4].max(1) >= 0.8 * side) & (np.arange(count) > 0)
        outlines = long.astype(np.uint8)[labels]
        if cv2.countNonZero(outlines) < _LEAST_OUTLINE * side:
            return np.zeros(outlines.shape, np.uint8)
        joined, near = outlines.copy(), cv2.max(cv2.dilate(outlines, _disc(9)), cv2.dilate(tin, _disc(5)))
        broad = cv2.morphologyEx(tinted & (1 - tin) & (distance > 0), cv2.MORPH_OPEN, _disc(1.5 * side))
        for rim in cv2.findContours(broad, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            inner: Image = rim[((rim > 0) & (rim < np.subtract(self._size, 1))).all(2)]
            if len(inner) and near[inner[:, 1], inner[:, 0]].mean() > 0.4:
                cv2.fillPoly(joined, [rim], (1,))
        joined = cv2.morphologyEx(joined, cv2.MORPH_CLOSE, _disc(side))
        # A hand is not cut in two where it passes over the tin.
        count, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(joined | tin, _disc(side)))
        hand: Image = np.zeros(outlines.shape, np.uint8)
        for label in np.flatnonzero(stats[1:, 2:4].max(1) > 6 * side) + 1:
            blob = (labels == label).view(np.uint8) & joined
            if cv2.countNonZero(blob & outlines & (distance > side)) < _LEAST_OUTLINE * side:
                continue
            left, top, width, height = cv2.boundingRect(blob)
            margin = min(left, top, self._size[0] - left - width, self._size[1] - top - height)
            thickness, length = sorted(cv2.minAreaRect(cv2.findNonZero(blob))[1])
            # Tweezers also lie on the table between turns. In use, they reach to the fire or hang over it.
            lying = thickness < 3.5 * side and from_fire[blob > 0].min() > side / 2 and not (blob & column).any()
            # A fire may grow out of the top of the picture.
            within = cv2.countNonZero(blob & cv2.dilate(column, _disc(2 * side))) > 0.95 * cv2.countNonZero(blob)
            grown = distance[blob > 0].min() < side and (first or distance[blob > 0].max() < _MOST_GROWTH * side)
            if within and grown and self._painted(now.image[blob > 0][None]).mean() > 0.45:
                continue
            palm = cv2.erode(blob & (1 - outlines), _disc(2 * side)).any()
            if not palm and self._cubes(now, cv2.dilate(blob, _disc(side))) > 3:
                continue  # a collapse, strewn as far as the picture's edge
            if not lying and (margin <= side or length > 2.6 * _CARD_PIXELS):
                hand |= blob
        return hand

    def _cubes(self, now: Picture, blob: Image) -> int:
        """How many separate patches of a cube's colour and size there are in a mask."""
        window = windows.around(cv2.findNonZero(blob), 0, blob.shape)
        log, *cubes = self._site.paints.costs(now.image[window])
        areas: list[int] = []
        for cost in cubes:
            patches = ((cost < 2.5) & (cost < log - 1)).view(np.uint8) & blob[window]
            areas += cv2.connectedComponentsWithStats(patches)[2][1:, cv2.CC_STAT_AREA].tolist()
        return sum(0.5 < area / self._side**2 < 4 for area in areas)

    def _painted(self, image: Image) -> Image:
        paints = self._site.paints
        lit = reduce(cv2.max, cv2.split(image)) > 0.45 * paints.log_brightness
        return np.asarray(lit & (np.min(paints.costs(image), 0) < 2.5), np.uint8)

    def _pieces(self, now: Picture, new: Image, outlines: Image) -> list[Image]:
        if not new.any():
            return []
        _, labels, stats, middles = cv2.connectedComponentsWithStats(new)
        found = []
        for label, (left, top, width, height, area) in enumerate(stats[1:], 1):
            window = np.s_[top : top + height, left : left + width]
            blob = (labels[window] == label).view(np.uint8)
            sized = 0.4 < area / self._side**2 < 14 and max(width, height) < 7 * self._side
            outlined = sized and outlines[window].sum() > self._side
            if outlined and (blob & self._painted(now.image[window])).sum() > 0.5 * area:
                found.append(middles[label])
        return found


def _new(now: Picture, then: Picture) -> tuple[Image, Image, Image]:
    """Masks of the sharp edges that are new, of small things that are, and of whatever has another tint."""
    edges = now.edges
    new = edges.strength * (1 - edges.also_in(then.edges.trace))
    outlines = (new > 0.4) & (edges.slope > max(0.018, 2 * now.noise))
    difference = now.colours - then.colours
    coarse = cv2.resize(difference, None, fx=1 / 16, fy=1 / 16, interpolation=cv2.INTER_AREA)
    light = cv2.resize(cv2.medianBlur(coarse, 5), difference.shape[1::-1])
    bright, red, yellow = cv2.split(difference - light)
    size = cv2.magnitude(red, yellow) * 2 + np.abs(bright) - np.minimum(edges.slope, then.edges.slope)
    _, red, yellow = cv2.split(difference)
    return outlines.view(np.uint8), (size > 0.2).view(np.uint8), (cv2.magnitude(red, yellow) > 0.06).view(np.uint8)
