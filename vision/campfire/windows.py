"""Rectangles of a picture, as slices, so that work is done only where something is."""

from collections.abc import Iterable

import numpy as np

from vision.images import Image

Window = tuple[slice, slice]


def whole(shape: tuple[int, ...]) -> Window:
    return slice(0, shape[0]), slice(0, shape[1])


def around(points: Image, margin: float, shape: tuple[int, ...]) -> Window:
    """Within the picture, and never empty."""
    spans = []
    for along, size in zip(points.reshape(-1, 2).T[::-1].tolist(), shape, strict=False):
        start = min(max(int(min(along) - margin), 0), size - 1)
        spans.append(slice(start, min(max(int(max(along) + margin + 1), start + 1), size)))
    return spans[0], spans[1]


def ends(windows: Iterable[Window]) -> Image:
    """The first and the last pixel of each."""
    return np.array([(x.start, y.start, x.stop - 1, y.stop - 1) for y, x in windows], np.float32).reshape(-1, 2)


def overlap(one: Window, other: Window) -> bool:
    (a, b), (c, d) = one, other
    return bool(a.start < c.stop and c.start < a.stop and b.start < d.stop and d.start < b.stop)


def shared(one: Window, other: Window) -> tuple[Window, Window]:
    """What two windows that overlap have in common, counted from the corner of each."""
    top, bottom = max(one[0].start, other[0].start), min(one[0].stop, other[0].stop)
    left, right = max(one[1].start, other[1].start), min(one[1].stop, other[1].stop)
    first, second = (
        (slice(top - y.start, bottom - y.start), slice(left - x.start, right - x.start)) for y, x in (one, other)
    )
    return first, second


def pasted(part: Image, window: Window, shape: tuple[int, ...]) -> Image:
    """A picture of this height and width, which is 0 outside the window."""
    picture = np.zeros(shape[:2] + part.shape[2:], part.dtype)
    picture[window] = part
    return picture


def strips(picture: Image) -> Image:
    """A sample of the rows, in threes, so that `[1::3]` of a 3 by 3 filter's result is exact."""
    middles = np.linspace(0, len(picture) - 1, 16).astype(int)[1:-1]
    return np.asarray(picture[(middles[:, None] + (-1, 0, 1)).ravel()])
