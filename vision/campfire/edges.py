"""Sharp edges with their directions. They outlast a change of light, and a soft shadow has none."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.campfire.windows import Window, strips
from vision.images import Image

# Brightness, then two colour differences, which JPEG keeps less exactly.
OPPONENTS = np.array([[0.2, 0.5, 0.3], [0, -0.6, 0.6], [-0.5, 0.3, 0.2]], np.float32)
_FLANK = 2.5  # pixels to either side of an edge at which it must have faded
_SEAM = 1.6  # brings a seam to the strength of an ordinary edge
_FAINTEST = 0.012  # of the logarithm, for each pixel


def total(image: Image) -> Image:
    """The sum of the three channels."""
    return (image.reshape(-1, 3) @ np.ones(3, np.float32)).reshape(image.shape[:2])


def _slopes(colours: Image) -> tuple[Image, Image, Image, Image]:
    """The x and y gradients of each channel, then their joint direction as a vector with its angle doubled."""
    x, y = (cv2.Sobel(colours, -1, dx, 1 - dx, scale=1 / 8) for dx in (1, 0))
    return x, y, total(x * x) - total(y * y), 2 * total(x * y)


def noise_of(colours: Image) -> float:
    """The median gradient, as a measure of the picture's noise."""
    *_, cos, sin = _slopes(strips(colours))
    return float(np.sqrt(np.median(cv2.magnitude(cos, sin)[1::3, ::2])))


@dataclass(frozen=True)
class Trace:
    """The strength and direction of edges, kept so that a later picture can tell which of its own are new."""

    slope: Image
    cos: Image
    sin: Image

    def __getitem__(self, window: Window) -> "Trace":
        return Trace(self.slope[window], self.cos[window], self.sin[window])

    def patched(self, window: Window, part: "Trace") -> "Trace":
        new = Trace(self.slope.copy(), self.cos.copy(), self.sin.copy())
        new.slope[window], new.cos[window], new.sin[window] = part.slope, part.cos, part.sin
        return new


class Edges:
    """A picture's sharp edges. Angles are doubled, so that an edge is the same whichever side is brighter."""

    def __init__(self, colours: Image, noise: float, seams: bool) -> None:
        """`colours` are smoothed logarithms, in opponent channels."""
        x, y, cos, sin = _slopes(colours)
        self.slope = cv2.sqrt(cv2.magnitude(cos, sin))
        cos, sin = cv2.blur(cos, (3, 3)), cv2.blur(sin, (3, 3))
        power, angle = cv2.cartToPolar(cos, sin)
        power += np.float32(1e-9)
        self.cos, self.sin = cos / power, sin / power
        dx, dy = cv2.polarToCart(np.full_like(angle, _FLANK), angle / 2)
        columns, rows = np.arange(angle.shape[1], dtype=np.float32), np.arange(len(angle), dtype=np.float32)[:, None]
        one, other = (
            cv2.remap(self.slope, mx, my, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            for mx, my in ((columns + dx, rows + dy), (columns - dx, rows - dy))
        )
        ridge = np.maximum(2 * self.slope - one - other, 0)
        faint = np.float32(max(_FAINTEST, 2.2 * noise))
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
    def trace(self) -> Trace:
        weight = self.slope * np.minimum(self.strength * 2, 1)
        return Trace(self.slope, cv2.blur(weight * self.cos, (3, 3)), cv2.blur(weight * self.sin, (3, 3)))

    def also_in(self, other: Trace) -> Image:
        """From 0 to 1: how far each edge was there in another picture, allowing it a third of the contrast."""
        cos, sin = other.cos, other.sin
        along = cos * self.cos + sin * self.sin - np.float32(0.6) * np.abs(cos * self.sin - sin * self.cos)
        return np.asarray(np.clip(3.5 * along / (self.slope + np.float32(1e-4)) - np.float32(0.2), 0, 1))
