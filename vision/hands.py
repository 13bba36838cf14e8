"""Finds hands and arms: something broad that hides the board's art and comes in from outside."""

import cv2
import numpy as np

from vision import light
from vision.images import Image

_WINDOW = (9, 9)
_THICK = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (15, 15))
# Shares of the board's area.
_HAND, _FINGERS = 0.012, 0.002


def _detail(image: Image) -> Image:
    gray = np.log(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).astype(np.float32) + 12)
    return np.asarray(cv2.GaussianBlur(gray, (3, 3), 0.8) - cv2.blur(gray, (7, 7)))


def _foreign(seen: Image, bare: Image, board: Image, shown: Image) -> Image:
    """Shadows and glare change brightness but keep the art; a hand replaces it. Skin colour is no guide on wood."""
    now, before = _detail(seen), _detail(bare)
    shared, now_power, power = (cv2.blur(a * b, _WINDOW) for a, b in ((now, before), (now, now), (before, before)))
    kept = shared / np.sqrt(np.abs(now_power * power) + 1e-9)
    relit = light.relight(seen, light.gains(seen, bare, shown, max(seen.shape) * 2 // 3))
    change = np.log(cv2.blur(relit, (3, 3)).astype(np.float32) + 20) - np.log(
        cv2.blur(bare, (3, 3)).astype(np.float32) + 20
    )
    blue, green, red = cv2.split(change)
    shade = (blue + green + red) / 3
    tint = np.abs(blue - shade) + np.abs(green - shade) + np.abs(red - shade)
    difference = cv2.blur(tint + 0.5 * np.abs(shade), (5, 5))
    textured = (power > 0.012**2) & (board > 0)
    foreign = np.where(textured, (kept < 0.4) & (difference > 0.06), (kept < 0.6) & (difference > 0.2))
    return np.asarray(foreign, np.uint8) & shown


def find_hands(seen: Image, bare: Image, board: Image, shown: Image) -> Image:
    """A mask of what hands cover. All four pictures are plans; `board` and `shown` are masks of 0 and 1."""
    foreign = cv2.medianBlur(_foreign(seen, bare, board, shown), 9)
    count, labels = cv2.connectedComponents(cv2.morphologyEx(foreign, cv2.MORPH_OPEN, _THICK))
    hands = np.zeros_like(board)
    if count == 1:
        return hands
    inner = cv2.erode(board & shown, np.ones((13, 13)), borderValue=(0,))
    near = cv2.erode(cv2.dilate(board, np.ones((45, 45))) & shown, np.ones((5, 5)), borderValue=(0,))
    area = cv2.countNonZero(board)
    for label in range(1, count):
        blob = (labels == label).view(np.uint8)
        over = cv2.countNonZero(blob & board) / area
        at_edge, from_outside = (blob > inner).any(), (blob > near).any()
        if over > 4 * _HAND or (over > _HAND and at_edge) or (over > _FINGERS and from_outside):
            hands |= blob
    return hands
