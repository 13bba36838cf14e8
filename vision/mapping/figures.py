"""Proposes where the figures stand in a set-up photo, and what to call each."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.colours import log_colour, unlikeness
from vision.images import Image, Point
from vision.mapping.naming import different_names, misfits
from vision.registration import locate

_SIDE = 480  # pixels across the board while it is compared
_SMALLEST, _LARGEST = 45, 4000  # pixels in a figure at that size
_MOST = 8


def find_figures(
    empty: Image, outline: Sequence[Point], photo: Image, names: Sequence[str], likely: Sequence[str] = ()
) -> dict[str, Point]:
    """The middle of each thing that is on the board in `photo` and not in `empty`, under the name of its colour."""
    if (homography := locate(empty, outline, photo)) is None:
        return {}
    corners = cv2.perspectiveTransform(np.array([outline], np.float32), homography)[0]
    scale = _SIDE / float(np.sqrt(cv2.contourArea(corners)))
    seen, bare = (
        cv2.GaussianBlur(cv2.resize(each, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), (0, 0), 0.8)
        for each in (photo, cv2.warpPerspective(empty, homography, photo.shape[1::-1], borderMode=cv2.BORDER_REPLICATE))
    )
    board = cv2.fillPoly(np.zeros(seen.shape[:2], np.uint8), [(corners * scale).astype(np.int32)], (1,))
    change = _change(seen, bare, board > 0) * board
    mask = cv2.morphologyEx((change > 0.6).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((3, 3))))
    blobs = [labels == label for label in range(1, count) if _SMALLEST < stats[label, cv2.CC_STAT_AREA] < _LARGEST]
    blobs = sorted(blobs, key=lambda blob: -np.minimum(change[blob], 3).sum())[:_MOST]
    # A game's figures are about the same size, and a nudged token or marble changes less.
    blobs = [blob for blob in blobs if blob.sum() > 0.3 * np.median([each.sum() for each in blobs[:3]])]
    if not blobs:
        return {}
    middles, colours = zip(*(_body(seen, change, blob) for blob in blobs), strict=True)
    named = different_names(misfits(np.array(colours), names) - 0.3 * np.isin(names, likely), names)
    return {name: (round(middles[row][0] / scale, 1), round(middles[row][1] / scale, 1)) for row, name in named.items()}


def _change(seen: Image, bare: Image, board: Image) -> Image:
    """How unlike the bare board each pixel is. A change of light, or a slip of one pixel, counts for nothing."""
    now, before = log_colour(seen), log_colour(bare)
    before = before + np.median((now - before)[board][::7], axis=0)
    near = np.ones((3, 3), np.uint8)
    return unlikeness(*cv2.split(now - np.clip(now, cv2.erode(before, near), cv2.dilate(before, near))))


def _body(seen: Image, change: Image, blob: Image) -> tuple[Point, Image]:
    """The middle and the commonest colour of a blob. Its shadow changed the board less, and so counts for less."""
    ys, xs = np.nonzero(blob)
    weights, logs = np.minimum(change[blob], 8), log_colour(seen)[blob].T
    alike = np.exp(-unlikeness(*(logs[:, :, None] - logs[:, None, :: 1 + len(xs) // 100])))
    own = alike[:, (weights @ alike).argmax()] * weights
    x, y = np.average([xs, ys], axis=1, weights=weights * 0.3 + own).tolist()
    return (x + 0.5, y + 0.5), np.average(seen[blob], axis=0, weights=own)
