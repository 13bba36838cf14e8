"""One picture of the fire, laid over the photo of the bare card and lit like it."""

from functools import cached_property, reduce

import cv2
import numpy as np

from vision.campfire.camera import Camera
from vision.campfire.edges import OPPONENTS, Edges
from vision.campfire.paints import Paints
from vision.images import Image

_LOG = np.log(np.arange(256, dtype=np.float32) + 45) * np.float32(1.2)  # the offset keeps noise in the dark small
_SHADE, _SHADE_TINT = 0.9, 0.12  # what a shadow costs, and how much of its depth it may show as a tint
_RIVAL = 0.5  # of its greater cost, which a kind loses to the kind that fits a pixel best
_NOISY = 0.007  # a typical slope above this is noise, and colours must be smoothed
_SHRINK = 6  # light is measured on a picture this many times smaller
_STRANGE = 5.0  # the most that a pixel can cost as background: unlike the table is not yet like a piece


def relit(image: Image, reference: Image, where: Image | None = None) -> Image:
    """The picture with the reference's overall brightness and tint.

    Given a mask, only its palest parts are compared, since a sheen changes those least.
    """
    step = 7 if where is None else 3
    then, now = (p[::step, ::step].reshape(-1, 3).astype(np.float32) + 2 for p in (reference, image))
    if where is not None and (usable := where[::step, ::step].ravel() > 0).sum() > 200:
        paleness = np.where(then.max(1) < 250, then.min(1), 0) * usable
        pale = paleness >= np.percentile(paleness[usable], 92)
        then, now = then[pale], now[pale]
    return cv2.transform(image, np.diag(np.median(then / now, 0)))


class Picture:
    def __init__(self, image: Image, blur: float = 1.0) -> None:
        self._fine = blur >= 1
        self.image = cv2.GaussianBlur(image, (0, 0), blur)
        self.colours = cv2.transform(cv2.LUT(self.image, _LOG), OPPONENTS)

    @cached_property
    def edges(self) -> Edges:
        return Edges(self.colours, self._fine)


def lighting(difference: Image, bare: Image, regions: list[Image], usable: Image) -> Image:
    """What the light explains of a picture's difference from the bare one.

    Each region has its own sheen, which changes its dark parts more than its pale ones, and a smooth field on top.
    """
    size = difference.shape[1] // _SHRINK, difference.shape[0] // _SHRINK
    small = cv2.resize(difference, size, interpolation=cv2.INTER_AREA)
    art = np.dstack([cv2.resize(bare, size, interpolation=cv2.INTER_AREA), np.ones(size[::-1], np.float32)])
    light = np.zeros_like(difference)
    for region in regions:
        known = cv2.resize((region & usable) * 255, size, interpolation=cv2.INTER_AREA) > 250
        if not known.any():
            continue
        field = np.broadcast_to(np.median(small[known][::3], 0), small.shape)
        for tolerance in (0.14, 0.06):
            weight = (known / (1 + _squared((small - field) / np.float32(tolerance))) ** 2).astype(np.float32)
            terms, weighted = art.reshape(-1, 4).astype(float), (art * weight[..., None]).reshape(-1, 4).astype(float)
            stiffness = np.diag([0.004, 0.004, 0.004, 1e-9]) * (weight.sum() + 1)
            sheen = np.linalg.solve(weighted.T @ terms + stiffness, weighted.T @ small.reshape(-1, 3)).astype(
                np.float32
            )
            rest = small - art @ sheen
            total = cv2.GaussianBlur(np.dstack([rest * weight[..., None], weight]), (0, 0), 5)
            smooth = total[..., :3] / (total[..., 3:] + np.float32(0.01))
            field = art @ sheen + smooth
        cv2.copyTo(cv2.resize(smooth, difference.shape[1::-1]) + cv2.transform(bare, sheen.T), region, light)
    return light


def _squared(image: Image) -> Image:
    return cv2.transform(image * image, np.ones((1, 3), np.float32))


class View(Picture):
    """`fire` masks the pieces that were known to be there, and `other` whatever else is not table."""

    def __init__(
        self, image: Image, camera: Camera, bare: Picture, card: Image, paints: Paints, fire: Image, other: Image
    ) -> None:
        self.raw = image
        super().__init__(relit(image, bare.image, card & (1 - (fire | other))))
        self.camera = camera
        self._bare, self._paints = bare, paints
        calm = cv2.medianBlur(self.image, 5) if self.edges.noise > _NOISY else self.image
        self._calm = paints.corrected(calm, fire)
        self._light = lighting(self.colours - bare.colours, bare.colours, [card, 1 - card], 1 - (fire | other))

    @cached_property
    def _as_background(self) -> Image:
        """The cost of each pixel as the bare table, which may lie in a shadow."""
        bright, red, yellow = cv2.split(self.colours - self._bare.colours - self._light)
        noise = np.float32(max(0.03, 2.5 * self.edges.noise))
        slack = noise + self._bare.edges.slope + np.float32(_SHADE_TINT) * np.abs(bright)
        tint = (red * red + yellow * yellow) / (2 * slack * slack)
        lit = np.square(bright / (slack + np.float32(0.02))) / 2
        shaded = np.where(bright < 0, np.float32(_SHADE) - bright / 2, np.float32(_STRANGE))
        return np.asarray(np.minimum(tint + np.minimum(lit, shaded), np.float32(_STRANGE)))

    @cached_property
    def gains(self) -> list[Image]:
        """For each kind of piece, from -1 to 1: how much better it explains each pixel than the bare table does."""
        costs = self._paints.costs(self._calm)
        best = reduce(np.minimum, costs)
        gain = np.minimum((self._as_background - best - np.float32(0.5)) / np.float32(2.5), 1)
        log, *cubes = (np.maximum(gain - (cost - best) * np.float32(_RIVAL), -1) for cost in costs)
        # What is nearly black has no colour to tell by: it may be a log in a hollow of the fire, or tweezers.
        brightest = reduce(cv2.max, cv2.split(self._calm))
        lit = np.clip(brightest * np.float32(5 / self._paints.log_brightness) - np.float32(1.5), 0, 1)
        log = log * np.maximum(lit, self._as_background < 1)
        return [log, *(np.minimum(cube, cube * lit) for cube in cubes)]

    @cached_property
    def lines(self) -> Image:
        """The edges that the bare table does not have: the doubled direction times the strength, and the strength."""
        edges = self.edges
        strength = np.minimum(edges.strength / np.float32(self._paints.sharpness), 1.3)
        strength *= 1 - edges.also_in(self._bare.edges)
        return cv2.merge([strength * edges.cos, strength * edges.sin, strength])

    @cached_property
    def soft_lines(self) -> Image:
        """For a first, rough search."""
        return np.asarray(np.clip(cv2.GaussianBlur(self.lines, (0, 0), 1.6) * np.float32(1.7), -1, 1))

    def changed_since(self, before: "View") -> Image:
        """From 0 to 1. The table's own change of sheen is excused, though a piece may not share it."""
        plain = cv2.blur(self.colours - before.colours, (3, 3))
        size = cv2.sqrt(cv2.min(_squared(plain), _squared(plain - self._light + before._light)))
        least = np.float32(max(0.03, 2.5 * float(np.median(size[::5, ::5]))))
        shimmer = np.minimum(self.edges.slope, before.edges.slope)
        return np.asarray(np.clip((size - least - shimmer) / least, 0, 1))
