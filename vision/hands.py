"""Finds hands and arms: something broad that hides the board's art and comes in from outside.

Shadows and glare change brightness but keep the art, while a hand hides it. Skin colour is no guide on wood.
"""

import cv2
import numpy as np

from vision import light
from vision.colours import log_colour
from vision.images import Image

_WINDOW = (9, 9)
_THICK, _WRIST = (cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)) for side in (15, 23))
_IN_THICK = np.ones((11, 11), np.uint8)
_FAINT = 0.012**2  # detail with less power than this is noise
_RIM = np.ones((41, 41), np.uint8)  # generous, since an arm may look like the table where it crosses the edge
_ALONG = 0.45  # of the board's side
_ALIKE = 10  # grey levels
_HAND, _FINGERS = 0.012, 0.0004  # shares of the board's area
_MORE_THAN_A_PIECE = 0.018  # share of the board's area. Anything less must cross the board's edge to be a hand


class Surface:
    """The fine structure of a picture, which stays when the light changes."""

    def __init__(self, image: Image) -> None:
        self.image = image
        gray = np.log(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).astype(np.float32) + 12)
        self.detail = cv2.GaussianBlur(gray, (3, 3), 0.8) - cv2.blur(gray, (7, 7))
        self.power = cv2.blur(self.detail * self.detail, _WINDOW)
        # Directions with their angles doubled, so that an edge agrees with itself when its contrast is reversed.
        x, y = cv2.Sobel(gray, cv2.CV_32F, 1, 0), cv2.Sobel(gray, cv2.CV_32F, 0, 1)
        strength = cv2.magnitude(x, y) + np.float32(1e-4)
        self.grain = (x * x - y * y) / strength, 2 * x * y / strength
        self.strength = strength
        self.colour = log_colour(cv2.blur(image, (3, 3)))


def _foreign(now: Surface, before: Surface, board: Image, shown: Image) -> Image:
    kept = cv2.blur(now.detail * before.detail, _WINDOW) / np.sqrt(np.abs(now.power * before.power) + 1e-9)
    along = cv2.blur(now.grain[0] * before.grain[0] + now.grain[1] * before.grain[1], _WINDOW)
    aligned = along > 0.6 * cv2.blur(now.strength * before.strength, _WINDOW)
    gain = light.gains(now.image, before.image, shown, max(board.shape) * 2 // 3)
    blue, green, red = cv2.split(log_colour(cv2.blur(light.relight(now.image, gain), (3, 3))) - before.colour)
    shade = (blue + green + red) / 3
    difference = cv2.blur(
        np.abs(blue - shade) + np.abs(green - shade) + np.abs(red - shade) + np.abs(shade) / 2, (5, 5)
    )
    textured = (before.power > _FAINT) & (board > 0)
    foreign = np.where(textured, (kept < 0.4) & (difference > 0.06), (kept < 0.6) & (difference > 0.14))
    return np.asarray(foreign & ~aligned, np.uint8) & shown


def _broad(mask: Image) -> Image:
    around = cv2.boxFilter(mask, -1, (9, 9), normalize=False, borderType=cv2.BORDER_REPLICATE)
    dense = (around > 9 * 9 // 2).view(np.uint8)
    # Eroding by the square inside the disc costs a tenth as much, and mostly leaves nothing.
    core = cv2.erode(dense, _IN_THICK)
    return cv2.morphologyEx(dense, cv2.MORPH_OPEN, _THICK) if cv2.countNonZero(core) else core


def room_for_a_hand(now: Image, before: Image, board: Image) -> bool:
    """A cheap first test: whether anything as broad as a hand, and not wholly inside the board, differs at all."""
    gain = np.add(cv2.mean(before)[:3], 1) / np.add(cv2.mean(now)[:3], 1)
    apart = cv2.absdiff(cv2.transform(now, np.diag(gain)), before)
    different = _broad((cv2.inRange(apart, (0, 0, 0), (_ALIKE,) * 3) == 0).view(np.uint8))
    return bool(different.any() and (different > cv2.erode(board, _RIM, borderValue=(0,))).any())


def find_hands(now: Surface, before: Surface, board: Image, shown: Image) -> Image:
    """A mask of what hands cover. The pictures are in register; `board` and `shown` are masks of 0 and 1."""
    foreign = _foreign(now, before, board, shown)
    count, labels = cv2.connectedComponents(_broad(foreign))
    hands = np.zeros_like(board)
    if count == 1:
        return hands
    visible: Image = board & shown
    inner, deep, within = (cv2.erode(visible, np.ones((side, side)), borderValue=(0,)) for side in (19, 11, 5))
    near = cv2.erode(cv2.dilate(board, np.ones((51, 51))) * shown, np.ones((9, 9)), borderValue=(0,))
    framed = board & cv2.erode(shown, np.ones((9, 9)), borderValue=(0,))
    new_edges: Image = ((now.power > 2 * before.power + _FAINT) & (cv2.dilate(board, np.ones((9, 9))) == 0)).view(
        np.uint8
    )
    area = cv2.countNonZero(board)
    for label in range(1, count):
        blob: Image = (labels == label).view(np.uint8)
        whole, over = cv2.countNonZero(blob) / area, np.count_nonzero(blob & board) / area
        if whole < _HAND:
            continue
        with_fingers: Image = blob | cv2.bitwise_and(cv2.dilate(blob, _THICK), cv2.medianBlur(foreign, 5))
        # The island's own shadow on the table also moves with the light, but it brings no sharp edges.
        arm = (blob > near).any() and np.count_nonzero(with_fingers & new_edges) / area > _HAND / 8
        arm = arm and cv2.erode(blob, _WRIST).any()
        # What lies all along the edge is a moved table or a box. It must reach further in than fingertips need to.
        entered = deep if max(cv2.boundingRect(blob)[2:]) > _ALONG * area**0.5 else within
        reaches_in = arm and np.count_nonzero(with_fingers & entered) / area > _FINGERS
        crosses = np.count_nonzero(blob > framed) / area > _FINGERS * 3
        if reaches_in or (over > _HAND and (blob > inner).any() and (crosses or over > _MORE_THAN_A_PIECE)):
            hands |= with_fingers
    return hands
