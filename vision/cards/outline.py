"""Finds where a card may lie: four straight edges that run unbroken from corner to corner.

In a pile only the top card has all four. No colour, size or border is assumed.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.thresholds import CARDS
from vision.images import Image

_SIDE = 250  # larger photos are searched at about this many pixels square
_LINES = 72
_SWING = np.arange(-5, 6)  # degrees by which one pixel may misjudge the direction of its edge
_CLEAR_EDGE = 0.14  # a gradient, as a share of the photo's strong ones, that counts in full
_PARALLEL, _SQUARE = math.sin(math.radians(26)), math.cos(math.radians(45))
_NARROWEST = 0.14  # of the photo's shorter side
_LONGEST = 3.0  # a card's length to its width, when seen from a low angle
_CORNER = 0.05  # of each side is left out at both ends, as corners are rounded
_SIZE = 0.24  # what being larger is worth, since a panel on a card has four edges too
_KEPT, _LIKELIEST, _PANELS = 300, 32, 5


@dataclass(frozen=True)
class Outlines:
    """Quadrilaterals in a photo that may be cards, the likeliest first."""

    corners: Image  # n x 4 x 2, clockwise
    wholeness: Image  # how much of each outline is an edge in the photo, 0 to 1

    def top(self) -> Image | None:
        """The corners of the top card, if there is one."""
        whole = np.flatnonzero(self.wholeness >= CARDS.whole)
        if not whole.size:
            return None
        # Cards beneath may lend the best outline a side. The top card is the innermost one that is as whole.
        outer = self.corners[whole[0]]
        size = float(area(outer))
        shares = area(self.corners) / size
        inside = depths(outer, self.corners).min(axis=1) > -0.12 * math.sqrt(size)
        # One that is much smaller, though, is more likely a panel of the card.
        worth = self.wholeness - 0.1 * shares - 0.7 * np.maximum(0.76 - shares, 0) - 0.4 * _skew(self.corners)
        return np.asarray(self.corners[np.argmax(np.where(inside, worth, -np.inf))])

    def poses(self) -> Image:
        """The likeliest outlines, each starting from every one of its corners."""
        likeliest = _distinct(self.corners, 0.02, _LIKELIEST)
        return np.concatenate([np.roll(likeliest, turn, axis=1) for turn in range(4)])

    def panels(self, card: Image) -> Image:
        """A card's corners, then those of a few frames printed on it, which may show when its own edge does not."""
        size = float(area(card))
        inside = depths(card, self.corners).min(axis=1) > -0.08 * math.sqrt(size)
        chosen = np.flatnonzero(inside & (self.wholeness > CARDS.whole) & (area(self.corners) > 0.3 * size))
        chosen = chosen[np.argsort(_skew(self.corners[chosen]) - self.wholeness[chosen])]
        return _distinct(np.concatenate([card[None], self.corners[chosen]]), 0.04, _PANELS)

    def near(self, corners: Image) -> "Outlines":
        """The outlines that lie more or less inside these corners."""
        return self.only(depths(corners, self.corners).min(axis=1) > -0.2 * math.sqrt(float(area(corners))))

    def led_by(self, corners: Image) -> "Outlines":
        """These outlines, with one that is known to be a card put first."""
        return Outlines(np.concatenate([corners[None], self.corners]), np.append(1.0, self.wholeness))

    def only(self, chosen: Image) -> "Outlines":
        return Outlines(self.corners[chosen], self.wholeness[chosen])


def area(corners: Image) -> Image:
    """The area of one outline or of many; positive when clockwise."""
    return _cross(corners[..., 2, :] - corners[..., 0, :], corners[..., 3, :] - corners[..., 1, :]) / 2


def grown(corners: Image, share: float) -> Image:
    middle = corners.mean(axis=0)
    return np.asarray(middle + (corners - middle) * (1 + share), np.float32)


def filled(corners: Image, shape: tuple[int, ...]) -> Image:
    """A mask that is 1 inside the outline and 0 outside."""
    return cv2.fillPoly(np.zeros(shape[:2], np.uint8), [np.round(corners * 16).astype(np.int32)], (1,), shift=4)


def find_outlines(photo: Image) -> Outlines:
    scale = min(1.0, _SIDE / math.sqrt(photo.shape[0] * photo.shape[1]))
    small = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) if scale < 1 else photo
    dx, dy = _gradients(small)
    normals, offsets = _lines(dx, dy)
    if len(offsets) < 4:
        return Outlines(np.zeros((0, 4, 2), np.float32), np.zeros(0))
    found = _quadrilaterals(normals, offsets, _support(dx, dy, normals, offsets), small.shape)
    return Outlines(((found.corners + 0.5) / scale - 0.5).astype(np.float32), found.wholeness)


def _cross(one: Image, other: Image) -> Image:
    return np.asarray(one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0])


def depths(outer: Image, corners: Image) -> Image:
    """How far inside an outline each of the corners lies."""
    sides = np.roll(outer, -1, axis=0) - outer
    sides /= np.linalg.norm(sides, axis=1, keepdims=True)
    return np.asarray(_cross(sides, corners[..., None, :] - outer).min(axis=-1))


def _distinct(corners: Image, share: float, most: int) -> Image:
    """The first few outlines that lie apart from each other by a share of their size."""
    angles = np.arange(8) * math.pi / 4
    reaches = (corners @ np.array([np.cos(angles), np.sin(angles)])).max(axis=1)
    left = np.ones(len(corners), bool)
    kept: list[int] = []
    while left.any() and len(kept) < most:
        kept.append(int(left.argmax()))
        left &= np.abs(reaches - reaches[kept[-1]]).max(axis=1) > share * math.sqrt(float(area(corners[kept[-1]])))
    return corners[kept]


def _skew(corners: Image) -> Image:
    """The penalty for each outline that is no parallelogram. It is small, since a low camera skews cards too."""
    gap = corners[:, 0] + corners[:, 2] - corners[:, 1] - corners[:, 3]
    share = np.linalg.norm(gap, axis=1) / np.sqrt(np.abs(area(corners)))
    return np.asarray(0.5 * np.minimum(share, 0.06) + 0.15 * share)


def _gradients(photo: Image) -> tuple[Image, Image]:
    """The gradient of whichever colour changes most, 1 for a clear edge. A square root evens out light and shade."""
    smooth = cv2.GaussianBlur(cv2.sqrt(photo.astype(np.float32) + 8), (3, 3), 0.6)
    xs, ys = cv2.split(cv2.Scharr(smooth, cv2.CV_32F, 1, 0)), cv2.split(cv2.Scharr(smooth, cv2.CV_32F, 0, 1))
    dx, dy, most = xs[0], ys[0], cv2.magnitude(xs[0], ys[0])
    for x, y in zip(xs[1:], ys[1:], strict=True):
        strength = cv2.magnitude(x, y)
        dx, dy, most = np.where(strength > most, x, dx), np.where(strength > most, y, dy), np.maximum(most, strength)
    clear = max(8.0, _CLEAR_EDGE * float(np.percentile(most[::2, ::2], 98.5)))
    return dx / clear, dy / clear


def _lines(dx: Image, dy: Image) -> tuple[Image, Image]:
    """The longest straight edges, each as its normal and its distance from the photo's middle."""
    height, width = dx.shape
    rows, columns = np.nonzero(cv2.Canny((dx * 100).astype(np.int16), (dy * 100).astype(np.int16), 50, 90, None, True))
    gx, gy = dx[rows, columns], dy[rows, columns]
    x, y = (columns - width / 2).astype(np.float32), (rows - height / 2).astype(np.float32)
    reach = math.ceil(math.hypot(width, height) / 2) + 1
    degrees = (np.round(np.degrees(np.arctan2(gy, gx))).astype(np.int32)[:, None] + _SWING) % 360
    turn = np.radians(np.arange(360, dtype=np.float32))
    distances = x[:, None] * np.cos(turn)[degrees] + y[:, None] * np.sin(turn)[degrees]
    cells = degrees * 2 * reach + (distances + reach + 0.5).astype(np.int32)
    weights = np.minimum(np.hypot(gx, gy), 2)
    votes = np.bincount(cells.ravel(), np.repeat(weights, len(_SWING)), 720 * reach).astype(np.float32)
    votes = cv2.blur(votes.reshape(360, -1), (3, 1)).ravel() + 0.3 * votes
    # Each pixel then backs only the best line through it, or a long edge would give a whole fan of lines.
    backed = cells[np.arange(len(cells)), votes[cells].argmax(axis=1)]
    backing = np.bincount(backed, weights)
    chosen = np.argsort(-backing)[: 2 * _LINES]
    chosen = chosen[backing[chosen] > 8]
    normals = np.stack([np.cos(turn[chosen // (2 * reach)]), np.sin(turn[chosen // (2 * reach)])], axis=1)
    offsets = (chosen % (2 * reach) - reach).astype(np.float32)
    facing = normals @ normals.T
    twins = (np.abs(facing) > math.cos(math.radians(1.5))) & (np.abs(offsets[:, None] - facing * offsets) < 1.5)
    first = np.flatnonzero(~np.tril(twins, -1).any(axis=1))[:_LINES]
    return normals[first], offsets[first]


def _support(dx: Image, dy: Image, normals: Image, offsets: Image) -> Image:
    """Along each line, the running total of pixels at which it follows an edge."""
    height, width = dx.shape
    reach = math.ceil(math.hypot(width, height) / 2) + 1
    along = np.arange(-reach, reach + 1, dtype=np.float32)
    nx, ny = normals[:, :1], normals[:, 1:]
    support = np.zeros((len(offsets), len(along)), np.float32)
    for aside in (-0.7, 0.7):
        out = offsets[:, None] + np.float32(aside)
        x, y = width / 2 + nx * out - ny * along, height / 2 + ny * out + nx * along
        gx, gy = (cv2.remap(gradient, x, y, cv2.INTER_LINEAR) for gradient in (dx, dy))
        support = np.maximum(support, np.abs(gx * nx + gy * ny) - 2 * np.abs(gy * nx - gx * ny))
    return np.cumsum(np.minimum(support, 1), axis=1)


def _quadrilaterals(normals: Image, offsets: Image, support: Image, shape: tuple[int, ...]) -> Outlines:
    height, width = shape[:2]
    narrowest = _NARROWEST * min(height, width)
    sines, cosines = _cross(normals[:, None], normals[None]), normals @ normals.T
    crossing = np.abs(cosines) < _SQUARE
    # meet[i, j]: how far along line i it is crossed by line j.
    meet = (offsets[None] - offsets[:, None] * cosines) / np.where(crossing, sines, 1)
    apart = np.abs(offsets[:, None] - np.sign(cosines) * offsets[None])
    one, other = np.nonzero(np.triu((np.abs(sines) < _PARALLEL) & (apart > 0.7 * narrowest)))

    # spans[pair, line]: how much of the line, between the two lines of the pair, is an edge.
    start, end = np.minimum(meet[:, one], meet[:, other]).T, np.maximum(meet[:, one], meet[:, other]).T
    lengths = end - start
    last = support.shape[1] - 1
    low, high = (
        np.round(at + last / 2).astype(np.int32) for at in (start + _CORNER * lengths, end - _CORNER * lengths)
    )
    lines = np.arange(len(offsets))
    spans = (support[lines, high.clip(0, last)] - support[lines, low.clip(0, last)]) / np.maximum(high - low, 1)
    usable = crossing[one] & crossing[other] & (lengths > narrowest) & (spans > 0.45)

    closes = usable[:, one] & usable[:, other]
    first, second = np.nonzero(np.triu(closes & closes.T))
    sides = np.stack([one[first], one[second], other[first], other[second]], axis=1)
    pairs = np.stack([second, first, second, first], axis=1)
    shares, sizes = spans[pairs, sides], lengths[pairs, sides]
    along = meet[sides, np.roll(sides, -1, axis=1)][..., None]
    corners = normals[sides] * offsets[sides][..., None] + normals[sides][..., ::-1] * (-1, 1) * along
    corners += (width / 2, height / 2)
    corners = np.where((area(corners) > 0)[:, None, None], corners, corners[:, ::-1])
    wholeness = 0.6 * shares.mean(axis=1) + 0.4 * shares.min(axis=1)
    merit = wholeness + _SIZE * np.log(area(corners) + 1) - _skew(corners)
    sound = (sizes.max(axis=1) < _LONGEST * sizes.min(axis=1)) & (
        (corners > -4) & (corners < (width + 4, height + 4))
    ).all(axis=(1, 2))
    order = np.argsort(-merit)
    return Outlines(corners, wholeness).only(order[sound[order]][:_KEPT])
