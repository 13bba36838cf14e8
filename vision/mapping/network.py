"""The small network that says where a picture has spaces, links and tokens."""

from pathlib import Path

import cv2
import numpy as np

from vision.errors import VisionError
from vision.images import Image

WEIGHTS = Path(__file__).with_name("trails.onnx")
STEP = 20  # pixels between spaces that it sees best; it was trained on 12 to 32
STRIDE = 2  # picture pixels in one pixel of its answer
MULTIPLE = 16  # a picture's sides are multiples of this
SPACE, LINK, TOKEN = range(3)  # the channels of its answer


def colours_at(picture: Image, points: Image) -> Image:
    """The usual colour round each point."""
    patches = [cv2.getRectSubPix(picture, (7, 7), (float(x), float(y))).reshape(-1, 3) for x, y in points]
    return np.median(patches, axis=1).astype(np.float32) if patches else np.zeros((0, 3), np.float32)


def likeness(picture: Image, colours: Image) -> Image:
    """How near each pixel is to the nearest of the colours, from 0 to 255. Brightness counts for less than hue."""
    weigh = (np.eye(3) - 0.65 / 3).astype(np.float32)
    pixels = picture.reshape(-1, 3).astype(np.float32) @ weigh
    if not len(colours):
        return np.zeros(picture.shape[:2], np.uint8)
    known = colours @ weigh
    nearest = ((known**2).sum(1)[:, None] - 2 * known @ pixels.T).min(0) + np.einsum("ij,ij->i", pixels, pixels)
    return np.asarray(40 + 215 / (1 + np.maximum(nearest, 0) / 300), np.uint8).reshape(picture.shape[:2])


def features(pictures: Image, likenesses: Image) -> Image:
    """The network's input, channels last, from pictures (n, height, width, 3) and their likeness to known spaces."""
    return np.asarray(np.concatenate([pictures, likenesses[..., None]], axis=3) * np.float32(1 / 64) - 2)


class TrailNetwork:
    """Gives each pixel's chance of being a space's middle, on a link, and a token's middle."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        try:
            self._net = cv2.dnn.readNetFromONNX(str(weights))
        except cv2.error as error:
            raise VisionError(f"Cannot load {weights}. Install Emberwatch again.") from error

    def chances(self, picture: Image, like: Image, turn: int = 0) -> Image:
        """`turn`, from 0 to 7, shows it the picture turned or mirrored, which gives a second opinion."""
        seen = np.rot90(features(picture[None], like[None])[0], turn)
        self._net.setInput(np.ascontiguousarray((seen[::-1] if turn > 3 else seen).transpose(2, 0, 1)[None]))
        cells = self._net.forward()[0]
        # Each cell of the coarse answer holds a 2x2 block of each channel.
        _, down, across = cells.shape
        odds = cells.reshape(3, 2, 2, down, across).transpose(3, 1, 4, 2, 0).reshape(2 * down, 2 * across, 3)
        return np.ascontiguousarray(0.5 + 0.5 * np.tanh(np.rot90(odds[::-1] if turn > 3 else odds, -turn) / 2))
