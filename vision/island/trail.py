"""Proposes the spaces along a stroke that someone drew over a trail.

A space is any patch with a rim round it, little inside, and a border between it and the next, so no colour or
size is assumed. Each likely distance between spaces is tried, and the one whose patches look best wins.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.errors import VisionError
from vision.images import Image, Point

MAX_SPACES = 200  # on one stroke
_STEP = 14  # the picture is scaled until spaces are this many pixels apart
_STRAY = 4  # how far a finger strays from a space's middle, in those pixels
_GAPS = np.arange(8, 27)  # between neighbouring spaces, in those pixels


@dataclass(frozen=True)
class _Guess:
    spaces: Image  # in pixels of the photo
    merit: float


def propose(photo: Image, stroke: Sequence[Point], step: float | None = None, count: int | None = None) -> list[Point]:
    """The spaces under a stroke that starts on one and ends on one, in order.

    `step` is the usual distance between spaces, if it is known. `count` insists on that many.
    """
    line = np.array(stroke, np.float64).reshape(-1, 2)
    if not len(line):
        raise VisionError("The stroke is empty.")
    length = float(_distances(line)[-1])
    side = max(photo.shape[:2])
    if line.min() < -side or line.max() > 2 * side:
        raise VisionError("The stroke goes far outside the photo.")
    if count == 1 or length < (step * 0.4 if step else side / 100):
        return [(float(line[0, 0]), float(line[0, 1]))]
    if count:
        steps = np.array([length / (count - 1)])
    elif step:
        steps = step * np.geomspace(1 / 1.6, 1.6, 7)
    else:
        steps = side * np.geomspace(1 / 80, 1 / 10, 15)
    steps = np.maximum(np.minimum(steps, length), side / 200)
    steps = np.unique(steps[length / steps < MAX_SPACES])
    if not len(steps):
        raise VisionError("That stroke is too long. Draw the trail a stretch at a time.")
    best = max((_guess(photo, line, float(each), count) for each in steps), key=lambda guess: guess.merit)
    return [(round(float(x), 1), round(float(y), 1)) for x, y in best.spaces]


def _distances(line: Image) -> Image:
    return np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1))])


def _guess(photo: Image, line: Image, step: float, count: int | None) -> _Guess:
    scale = _STEP / step
    corner = line.min(axis=0) - 2 * step
    picture = _cut_out(photo, corner, line.max(axis=0) + 2 * step, scale)
    places = _places_near((line - corner) * scale, count)
    rims = _rims(picture)
    partings = _partings(_borders(picture, places))
    chosen, merit = _choose(rims, partings, places, _STEP, count)
    if len(chosen) >= 4:
        # Most were right, so they show what a space looks like on this board, and how far it is to the next.
        likeness = _likeness(picture, chosen)
        gap = float(np.median(np.diff(_distances(chosen))))
        chosen, merit = _choose(rims + likeness, partings, places, gap, count)
    return _Guess(chosen / scale + corner, merit)


def _cut_out(photo: Image, low: Image, high: Image, scale: float) -> Image:
    """That part of the photo, scaled, in Lab."""
    shrink = min(scale, 1.0)
    small = cv2.resize(photo, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    zoom = scale / shrink
    shift = -low * scale + (zoom - scale) / 2
    width, height = np.ceil((high - low) * scale).astype(int)
    move = np.array([[zoom, 0, shift[0]], [0, zoom, shift[1]]])
    part = cv2.warpAffine(small, move, (int(width), int(height)), borderMode=cv2.BORDER_REPLICATE)
    return cv2.cvtColor(part, cv2.COLOR_BGR2Lab).astype(np.float32)


def _places_near(line: Image, count: int | None) -> Image:
    """Where a middle may lie: a row across the stroke for each pixel along it, and a little past each end."""
    along = _distances(line)
    samples = (count - 1) * _STEP if count else max(round(along[-1]), _STEP)
    even = np.stack([np.interp(np.linspace(0, along[-1], samples + 1), along, axis) for axis in line.T], axis=1)
    smooth = cv2.GaussianBlur(even, (1, 0), 0.1, sigmaY=3, borderType=cv2.BORDER_REPLICATE)
    ahead = np.gradient(smooth, axis=0)
    ahead /= np.linalg.norm(ahead, axis=1, keepdims=True) + 1e-9
    past = np.arange(1, _STRAY + 1)[:, None]
    middle = np.concatenate([even[0] - past[::-1] * ahead[0], even, even[-1] + past * ahead[-1]])
    across = np.pad(ahead, ((_STRAY, _STRAY), (0, 0)), mode="edge")[:, ::-1] * (1, -1)
    places: Image = middle[:, None] + np.arange(-_STRAY, _STRAY + 1)[None, :, None] * across[:, None]
    return places.astype(np.float32)


def _rims(picture: Image) -> Image:
    """How much each pixel is ringed by edges that face it, with none nearby."""
    dx, dy = (cv2.Scharr(picture, cv2.CV_32F, *order, scale=1 / 32) for order in ((1, 0), (0, 1)))
    xx, yy, xy = (cv2.transform(product, np.ones((1, 3))) for product in (dx * dx, dy * dy, dx * dy))
    energy = xx + yy
    # Faint rims count nearly as much as bold ones, judged against the edges round about.
    weight = 1 / (energy + 0.5 * cv2.blur(np.sqrt(energy), (_STEP, _STEP)) ** 2 + 1)
    y, x = np.mgrid[-_STEP : _STEP + 1, -_STEP : _STEP + 1]
    radius, angle = np.hypot(x, y) / _STEP, np.arctan2(y, x)
    ring = np.exp(-0.5 * ((radius - 0.42) / 0.09) ** 2)
    ring /= ring.sum()
    facing = cv2.filter2D((xx - yy) * weight, -1, ring * np.cos(2 * angle))
    facing += cv2.filter2D(2 * xy * weight, -1, ring * np.sin(2 * angle))
    busy = cv2.GaussianBlur(energy * weight, (0, 0), 0.14 * _STEP)
    rims: Image = 2 * facing - busy
    return rims


def _borders(picture: Image, places: Image) -> Image:
    """For each pixel along the stroke, how clearly an edge crosses it there, from 0 to 1."""
    strip = cv2.remap(picture, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    along, across = (np.linalg.norm(np.gradient(strip, axis=axis), axis=2) for axis in (0, 1))
    crossing = np.median(np.maximum(along - 0.5 * across, 0)[:, _STRAY - 2 : _STRAY + 3], axis=1)
    usual = cv2.blur(crossing, (1, 3 * _STEP)).ravel()
    return np.asarray(crossing / (crossing + usual + 0.5))


def _likeness(picture: Image, middles: Image) -> Image:
    reach = _STEP // 2
    size = (2 * reach + 1, 2 * reach + 1)
    patches = [cv2.getRectSubPix(picture, size, (float(x), float(y))) for x, y in middles]
    usual = np.median(patches, axis=0).astype(np.float32)
    padded = cv2.copyMakeBorder(picture, reach, reach, reach, reach, cv2.BORDER_REPLICATE)
    return 0.7 * cv2.matchTemplate(padded, usual, cv2.TM_CCOEFF_NORMED)


def _choose(looks: Image, partings: Image, places: Image, gap: float, count: int | None) -> tuple[Image, float]:
    """The evenly spread places that look most like spaces, and how good they are on average."""
    rows = cv2.remap(looks, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    rows = rows - 0.6 * np.linspace(-1, 1, rows.shape[1], dtype=np.float32) ** 2
    worth = rows.max(axis=1)
    # Against this level a space that is hidden by a tree costs less than the double gap that leaving it out would.
    level = float(np.percentile(worth, 80))
    chain = _best_chain(worth - level, partings - 3 * np.log(_GAPS / max(gap, _GAPS[0])) ** 2, count)
    merit = float(worth[chain].mean() + partings[chain[1:], np.diff(chain) - _GAPS[0]].mean()) - 0.5 / math.sqrt(
        len(chain)
    )
    return places[chain, rows[chain].argmax(axis=1)], merit


def _partings(borders: Image) -> Image:
    """For a space at each pixel and each gap back to the last: is there a border midway, and none elsewhere?"""
    shares = np.linspace(0, 1, 21)
    index = np.arange(len(borders))
    between = np.interp(index[:, None, None] - _GAPS[:, None] * shares, index, borders)
    midway = np.abs(shares - 0.5)
    border, elsewhere = between[..., midway < 0.18].max(axis=2), between[..., midway > 0.27].max(axis=2)
    return np.asarray(3 * (border - 0.5 * elsewhere - 0.4))


def _best_chain(worth: Image, link_worth: Image, count: int | None) -> list[int]:
    """Dynamic programming over chains of each length that start near one end and stop near the other."""
    ends = 2 * _STRAY + 1
    index = np.arange(len(worth))
    before = index[:, None] - _GAPS
    total = np.where(index < ends, worth, -np.inf)
    came_from, finishes = [], []
    for _ in range(count - 1 if count else len(worth) // int(_GAPS[0])):
        options = np.where(before >= 0, total[np.maximum(before, 0)] + link_worth, -np.inf)
        came_from.append(before[index, options.argmax(axis=1)])
        total = options.max(axis=1) + worth
        finishes.append(total[-ends:])
    links = count - 2 if count else int(np.max(finishes, axis=1).argmax())
    chain = [len(worth) - ends + int(finishes[links].argmax())]
    for previous in came_from[links::-1]:
        chain.append(int(previous[chain[-1]]))
    return chain[::-1]
