"""A picture of the fire, aligned with the photo of the bare card and corrected to its lighting."""

from functools import cached_property, reduce

import cv2
import numpy as np

from vision.campfire.camera_pose import CameraPose
from vision.campfire.colours import Paints
from vision.campfire.edges import OPPONENTS, Edges, Trace, noise_of, total
from vision.campfire.light import lighting, relit
from vision.campfire.windows import Window, pasted, strips, whole
from vision.images import Image

_LOG = np.log(np.arange(256, dtype=np.float32) + 45) * np.float32(1.2)  # the offset keeps noise in the dark small
_SHADE, _SHADE_TINT = 0.9, 0.12  # what a shadow costs, and how much of its depth it may show as a tint
_RIVAL = 0.5  # of its greater cost, which a kind loses to the kind that fits a pixel best
_NOISY = 0.007  # a typical slope above this is noise, and colours must be smoothed
_STRANGE = 5.0  # the most that a pixel can cost as background: unlike the table is not yet like a piece


class Picture:
    """A blurred picture in logarithmic colours, with its noise level and its edges."""

    def __init__(self, image: Image, blur: float = 1.0, window: Window | None = None) -> None:
        self._fine = blur >= 1
        self.window = window or whole(image.shape)
        self.image = cv2.GaussianBlur(image, (0, 0), blur)
        self.colours = cv2.transform(cv2.LUT(self.image, _LOG), OPPONENTS)
        self.noise = noise_of(self.colours)

    @cached_property
    def edges(self) -> Edges:
        """The edges inside the window."""
        return Edges(self.colours[self.window], self.noise, self._fine)


class FireFrame(Picture):
    """The part of a frame round the card (the "view"), with each pixel scored as table or as a piece.

    Only `window` is analysed; the rest is taken to be bare table. `fire` masks the pieces that are already known, and
    `other` whatever else is not table, such as the tin or a hand.
    """

    def __init__(
        self,
        image: Image,
        camera: CameraPose,
        bare: Picture,
        card: Image,
        paints: Paints,
        fire: Image,
        other: Image,
        window: Window | None,
    ) -> None:
        table = 1 - (fire | other)
        super().__init__(relit(image, bare.image, card & table), window=window)
        self.raw, self.camera, self._bare, self._paints = image, camera, bare, paints
        part = self.image[self.window]
        self._calm = paints.corrected(cv2.medianBlur(part, 5) if self.noise > _NOISY else part, fire[self.window])
        self._unlit = self.colours - lighting(self.colours, bare.colours, card, table)

    def _as_background(self) -> Image:
        """The cost of each pixel as the bare table, which may lie in a shadow."""
        bright, red, yellow = cv2.split(self._unlit[self.window] - self._bare.colours[self.window])
        noise = np.float32(max(0.03, 2.5 * self.noise))
        slack = noise + self._bare.edges.slope[self.window] + np.float32(_SHADE_TINT) * np.abs(bright)
        tint = (red * red + yellow * yellow) / (2 * slack * slack)
        lit = np.square(bright / (slack + np.float32(0.02))) / 2
        shaded = np.maximum(np.float32(_SHADE) - bright / 2, (bright >= 0) * np.float32(_STRANGE))
        return np.asarray(np.minimum(tint + np.minimum(lit, shaded), np.float32(_STRANGE)))

    @cached_property
    def gains(self) -> Image:
        """For each kind of piece, from -1 to 1: how much better it explains each pixel than the bare table does."""
        costs, background = self._paints.costs(self._calm), self._as_background()
        best = reduce(np.minimum, costs)
        gain = np.minimum((background - best - np.float32(0.5)) / np.float32(2.5), 1)
        log, *cubes = (np.maximum(gain - (cost - best) * np.float32(_RIVAL), -1) for cost in costs)
        # What is nearly black has no colour to tell by: it may be a log in a hollow of the fire, or tweezers.
        brightest = reduce(cv2.max, cv2.split(self._calm))
        lit = np.clip(brightest * np.float32(5 / self._paints.log_brightness) - np.float32(1.5), 0, 1)
        gains = np.full((len(costs), *self.image.shape[:2]), -1, np.float32)
        gains[0][self.window] = log * np.maximum(lit, background < 1)
        for kind, cube in enumerate(cubes, 1):
            gains[kind][self.window] = np.minimum(cube, cube * lit)
        return gains

    @cached_property
    def filled(self) -> Image:
        """From -1 to 1: how much each pixel looks like a piece of any kind, rather than the table."""
        return np.asarray(self.gains.max(0))

    @cached_property
    def lines(self) -> Image:
        """The edges that the bare table does not have: the doubled direction times the strength, and the strength."""
        edges = self.edges
        strength = np.minimum(edges.strength / np.float32(self._paints.sharpness), 1.3)
        strength *= 1 - edges.also_in(self._bare.edges.trace[self.window])
        # OpenCV looks up four channels three times as fast as three.
        return self._pasted(cv2.merge([strength * edges.cos, strength * edges.sin, strength, strength]))

    @cached_property
    def soft_lines(self) -> Image:
        """`lines`, blurred, so that a box which is only roughly placed still scores."""
        return self._pasted(np.clip(cv2.GaussianBlur(self.lines[self.window], (9, 9), 1.6) * np.float32(1.7), -1, 1))

    def change_since(self, before: "FireFrame") -> tuple[Image, Image]:
        """From 0 to 1: how much each pixel has changed, and how far its edge was there before."""
        pairs = (self.colours, before.colours), (self._unlit, before._unlit)
        typical = np.median(_apart(*(strips(now) - strips(then) for now, then in pairs))[1::3, ::2])
        least, old = np.float32(max(0.03, 2.5 * float(typical))), before._trace[self.window]
        size = _apart(*(now[self.window] - then[self.window] for now, then in pairs))
        colour = np.clip((size - least - np.minimum(self.edges.slope, old.slope)) / least, 0, 1)
        return self._pasted(colour), self._pasted(self.edges.also_in(old))

    def shade_since(self, before: "FireFrame") -> Image:
        """How much darker each pixel is, as a logarithm, once a change of the whole light is allowed for."""
        return cv2.extractChannel(before._unlit, 0) - cv2.extractChannel(self._unlit, 0)

    @cached_property
    def _trace(self) -> Trace:
        return self._bare.edges.trace.patched(self.window, self.edges.trace)

    def _pasted(self, part: Image) -> Image:
        return pasted(part, self.window, self.image.shape)


def _apart(plain: Image, unlit: Image) -> Image:
    """The size of a colour difference: the smaller of those with and without the correction for lighting."""
    return cv2.sqrt(cv2.min(*(total(np.square(cv2.blur(difference, (3, 3)))) for difference in (plain, unlit))))
