"""Sharp edges with their directions. They outlast a change of light, and a soft shadow has none."""

from functools import cache, cached_property

import cv2
import numpy as np

from vision.images import Image
from vision.registration import pixels

# Brightness, then two colour differences, which JPEG keeps less exactly.
OPPONENTS = np.array([[0.2, 0.5, 0.3], [0, -0.6, 0.6], [-0.5, 0.3, 0.2]], np.float32)
_FLANK = 2.5  # pixels to either side of an edge at which it must have faded
_SEAM = 1.6  # brings a seam to the strength of an ordinary edge
_FAINTEST = 0.012  # of the logarithm, for each pixel

_pixels = cache(lambda width, height: cv2.split(pixels(width, height)))


def _total(image: Image) -> Image:
    return cv2.transform(image, np.ones((1, 3), np.float32))


class Edges:
    """Directions have their angles doubled, so that an edge is the same whichever side is brighter."""

    def __init__(self, colours: Image, seams: bool) -> None:
        """`colours` are smoothed logarithms, in opponent channels."""
        x, y = (cv2.Sobel(colours, -1, dx, 1 - dx, scale=1 / 8) for dx in (1, 0))
        cos, sin = _total(x * x - y * y), 2 * _total(x * y)
        self.slope = cv2.sqrt(cv2.magnitude(cos, sin))
        cos, sin = cv2.blur(cos, (3, 3)), cv2.blur(sin, (3, 3))
        power, angle = cv2.cartToPolar(cos, sin)
        power += np.float32(1e-9)
        self.cos, self.sin = cos / power, sin / power
        dx, dy = cv2.polarToCart(np.full_like(angle, _FLANK), angle / 2)
        columns, rows = _pixels(*colours.shape[1::-1])
        one, other = (
            cv2.remap(self.slope, mx, my, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            for mx, my in ((columns + dx, rows + dy), (columns - dx, rows - dy))
        )
        self.noise = float(np.median(self.slope[::5, ::5]))
        ridge = np.maximum(2 * self.slope - one - other, 0)
        faint = np.float32(max(_FAINTEST, 2.2 * self.noise))
        self.strength: Image = ridge / (self.slope + faint)
        if seams:
            self._add_seams(cv2.extractChannel(x, 0), cv2.extractChannel(y, 0), faint)

    def _add_seams(self, x: Image, y: Image, faint: np.float32) -> None:
        """Between two logs that are lit alike there is only a thin dark line, which has no slope along its middle."""
        xx, xy, yy = (cv2.Sobel(d, -1, dx, 1 - dx, scale=_FLANK / 8) for d, dx in ((x, 1), (x, 0), (y, 0)))
        cos, sin = xx - yy, 2 * xy
        power = cv2.magnitude(cos, sin) + np.float32(1e-9)
        depth = np.minimum(power, xx + yy)
        strength = _SEAM * (depth - 2 * self.slope) / (np.abs(depth) + 2 * faint)
        seam = (strength > self.strength).view(np.uint8)
        for new, old in (
            (strength, self.strength),
            (cos / power, self.cos),
            (sin / power, self.sin),
            (depth, self.slope),
        ):
            cv2.copyTo(new, seam, old)

    @cached_property
    def _spread(self) -> tuple[Image, Image]:
        weight = self.slope * np.minimum(self.strength * 2, 1)
        return cv2.blur(weight * self.cos, (3, 3)), cv2.blur(weight * self.sin, (3, 3))

    def also_in(self, other: "Edges") -> Image:
        """From 0 to 1: how far each edge was there in another picture, allowing it a third of the contrast."""
        cos, sin = other._spread
        along = cos * self.cos + sin * self.sin - np.float32(0.6) * np.abs(cos * self.sin - sin * self.cos)
        return np.asarray(np.clip(3.5 * along / (self.slope + np.float32(1e-4)) - np.float32(0.2), 0, 1))
