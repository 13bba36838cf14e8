"""Allows for the light having changed since the photo of the bare card."""

import cv2
import numpy as np

from vision.campfire import windows
from vision.campfire.edges import total
from vision.images import Image

_SHRINK = 8  # light is measured on a picture this many times smaller
_SMOOTH = 30 / _SHRINK


def relit(image: Image, reference: Image, where: Image | None = None) -> Image:
    """The picture with the reference's overall brightness and tint.

    Given a mask, only its palest parts are compared, since a sheen changes those least.
    """
    then, now = reference[::7, ::7], image[::7, ::7]
    if where is not None and len((usable := np.nonzero(where[::3, ::3]))[0]) > 200:
        then, now = reference[::3, ::3][usable], image[::3, ::3][usable]
        channels = then.T.copy()
        paleness = channels.min(0) * (channels.max(0) < 248)
        pale = paleness >= np.percentile(paleness, 92)
        then, now = then[pale], now[pale]
    ratios = (then.astype(np.float32) + 2) / (now.astype(np.float32) + 2)
    return cv2.transform(image, np.diag(np.median(ratios.reshape(-1, 3), 0)))


def lighting(colours: Image, bare: Image, card: Image, usable: Image) -> Image:
    """What the light explains of a picture's difference from the bare one.

    The card and the table each have a sheen, which changes dark parts more than pale ones, and a smooth field on top.
    """
    light = _field(colours, bare, usable & (1 - card))
    left, top, width, height = cv2.boundingRect(card)
    at = windows.around(np.array([(left, top), (left + width, top + height)]), _SHRINK, card.shape)
    np.copyto(light[at], _field(colours[at], bare[at], (usable & card)[at]), where=card[at][..., None] > 0)
    return light


def _small(image: Image) -> Image:
    """Cut to a whole number of cells, which is much quicker to average."""
    rows, columns = len(image) // _SHRINK, image.shape[1] // _SHRINK
    return cv2.resize(image[: rows * _SHRINK, : columns * _SHRINK], (columns, rows), interpolation=cv2.INTER_AREA)


def _field(colours: Image, bare: Image, usable: Image) -> Image:
    known = _small(usable * 255) > 250
    if not known.any():
        return np.zeros_like(bare)
    art = np.dstack([_small(bare), np.ones(known.shape, np.float32)])
    small, terms = _small(colours) - art[..., :3], art.reshape(-1, 4).astype(float)
    rest = small - np.median(small[known][::2], 0)
    for tolerance in (0.14, 0.06):
        weight = known / np.square(1 + total(rest * rest) / np.float32(tolerance**2))
        weighted = terms.T * weight.ravel()
        stiffness = np.diag([0.004, 0.004, 0.004, 1e-9]) * (weight.sum() + 1)
        sheen = np.linalg.solve(weighted @ terms + stiffness, weighted @ small.reshape(-1, 3)).astype(np.float32)
        rest = small - cv2.transform(art, sheen.T)
        summed = cv2.GaussianBlur(np.dstack([rest * weight[..., None], weight]), (0, 0), _SMOOTH)
        smooth = summed[..., :3] / (summed[..., 3:] + np.float32(0.01))
        rest -= smooth
    return cv2.add(cv2.resize(smooth, bare.shape[1::-1]), cv2.transform(bare, sheen.T))
