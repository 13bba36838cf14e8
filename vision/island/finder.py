"""Cuts patches from a frame, upright and to scale, and has the network look for a figure in each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

import cv2
import numpy as np

from vision.colours import palette_codes, two_colours
from vision.images import Image
from vision.island.aligned_frame import AlignedFrame, Window
from vision.island.looks import Look
from vision.island.network import BASE, CODE, PATCH, UNKNOWN_TILT, Network
from vision.island.perspective import Upright
from vision.island.poses import Poses, silhouette

_PLAIN_POSE = 6.0  # log odds beyond which no second opinion is needed
HALF_HEIGHT = 0.95  # of a typical figure, in bases


@dataclass(frozen=True)
class Glance:
    """A request to look for one figure at one point of the frame."""

    name: str
    look: Look
    at: Image
    mirrored: bool = False
    magnified: float = 1
    earlier: AlignedFrame | None = None  # a frame without the figure here, used in place of the empty board


@dataclass(frozen=True)
class Find:
    """What the network made of a glance. Points and sizes are in the frame."""

    name: str
    presence: float  # log odds that the figure is here
    standing: float  # log odds that it stands rather than lies
    middle: Image
    foot: Image
    base: float
    colour: Image
    repeat: float = 0  # the part of `standing` that comes from its outline repeating an example's
    taught: bool = False  # by a player's correction
    patches: tuple[Image, Image, Image] | None = None  # the frame, the board without it, and the network's mask
    code: Image | None = None
    aside: float = 0  # bases from where the network looked

    @cached_property
    def pair(self) -> Image:
        """Its two main colours."""
        if self.patches is None:
            return np.array([self.colour] * 2)
        seen, _, mask = self.patches
        inside = mask >= 0.5 * mask.max()
        return two_colours(seen[inside], mask[inside] ** 4)

    @cached_property
    def codes(self) -> Image | None:
        """Its pixels' places in the palette."""
        if self.patches is None:
            return None
        seen, _, mask = self.patches
        return np.asarray(palette_codes(seen)[mask >= 0.6 * mask.max()])

    @cached_property
    def printed(self) -> float:
        """How far its edges are the board's own, from -1 to 1. A piece hides the art and brings edges of its own."""
        if self.patches is None:
            return 0.0
        seen, bare, mask = self.patches
        near = cv2.dilate(mask, np.ones((5, 5)))[..., None] / (mask.max() + 1e-6)
        now, before = (
            np.array([cv2.Sobel(picture, cv2.CV_32F, x, 1 - x, ksize=5) * near for x in (0, 1)]).ravel()
            for picture in (seen, bare)
        )
        return float(now @ before / math.sqrt(float(now @ now) * float(before @ before) + 1))

    def silhouette(self) -> Image | None:
        return silhouette(*self.patches, self.colour.astype(np.float32)) if self.patches else None


class Finder:
    """Turns glances into finds, knowing which way is up on this table."""

    def __init__(self) -> None:
        self._network = Network()
        self.upright: Upright | None = None
        self.poses = Poses()

    def _axes(self, view: AlignedFrame, glance: Glance) -> tuple[Image, float]:
        """The patch's right and down in the frame, as rows, and the tilt of the view."""
        spacing = glance.look.base * view.zoom * view.perspective.nearness(glance.at) / (BASE * glance.magnified)
        lean = self.upright.lean(view.perspective, glance.at) if self.upright else np.array([0.0, -1.0])
        angle, flip = math.atan2(lean[0], -lean[1]), -1 if glance.mirrored else 1
        across, aside = spacing * math.cos(angle), spacing * math.sin(angle)
        axes = np.array([[flip * across, flip * aside], [-aside, across]], np.float32)
        return axes, min(0.9, math.hypot(*lean)) if self.upright else UNKNOWN_TILT

    def rise(self, view: AlignedFrame, look: Look, foot: Image) -> Image:
        """From the foot of a figure that stands here to its middle."""
        lean = (self.upright or Upright()).lean(view.perspective, foot)
        return np.asarray(lean * HALF_HEIGHT * look.base * view.zoom * view.perspective.nearness(foot), np.float32)

    def examine(self, view: AlignedFrame, glances: Sequence[Glance]) -> list[Find]:
        if not glances:
            return []
        axes, tilts = zip(*(self._axes(view, glance) for glance in glances), strict=True)
        spacings = [math.hypot(*a[0]) for a in axes]
        windows = [Window(g.at, a, PATCH) for g, a in zip(glances, axes, strict=True)]
        seen, bare = view.of_frame(windows, [glance.earlier for glance in glances])
        examples = np.array([np.zeros(CODE) if g.look.code is None else g.look.code for g in glances])
        said = self._network.judge(seen, bare, np.array([g.look.pair for g in glances]), np.array(tilts), examples)
        weights = np.square(np.square(said.mask.reshape(len(glances), 1, -1))) + np.float32(1e-9)
        colours = (weights @ seen.reshape(len(glances), -1, 3).astype(np.float32))[:, 0] / weights.sum(2)
        presences = np.logaddexp(said.odds[:, 1], said.odds[:, 2]) - said.odds[:, 0]
        return [
            Find(
                glance.name,
                presence=float(presences[i]),
                standing=float(said.odds[i, 1] - said.odds[i, 2]),
                middle=glance.at + said.middle[i] @ axes[i],
                foot=glance.at + said.foot[i] @ axes[i],
                base=float(said.size[i]) * spacings[i] * BASE,
                colour=colours[i],
                patches=(seen[i], bare[i], said.mask[i]),
                code=None if said.code is None else said.code[i],
                aside=math.hypot(*said.middle[i]) / BASE,
            )
            for i, glance in enumerate(glances)
        ]

    def study(self, view: AlignedFrame, glances: Sequence[Glance]) -> list[Find]:
        """A steadier answer: the mean of each glance and of its mirror image against the empty board."""
        finds = self.examine(view, [one for g in glances for one in (g, replace(g, mirrored=True, earlier=None))])
        return [self._compared(mean(pair)) for pair in zip(finds[::2], finds[1::2], strict=True)]

    def _compared(self, find: Find) -> Find:
        if find.presence < 0 or abs(find.standing) > _PLAIN_POSE or (shape := find.silhouette()) is None:
            return find
        repeat = self.poses.standing(shape)
        return replace(find, standing=find.standing + repeat, repeat=repeat)


def mean(finds: Sequence[Find]) -> Find:
    repeat = max((find.repeat for find in finds), key=abs)  # one look that held the whole outline is enough
    return Find(
        finds[0].name,
        presence=fmean(find.presence for find in finds),
        standing=fmean(find.standing - find.repeat for find in finds) + repeat,
        repeat=repeat,
        middle=np.add.reduce([find.middle for find in finds]) / len(finds),
        foot=np.add.reduce([find.foot for find in finds]) / len(finds),
        base=fmean(find.base for find in finds),
        colour=np.add.reduce([find.colour for find in finds]) / len(finds),
        patches=finds[0].patches,
        aside=fmean(find.aside for find in finds),
        code=np.mean(codes, 0) if (codes := [find.code for find in finds if find.code is not None]) else None,
    )


def look_of(find: Find, view: AlignedFrame, standing: bool) -> Look:
    """The figure as one find shows it."""
    base = find.base / view.zoom / view.perspective.nearness(find.middle)
    return Look(find.colour.astype(np.float32), base, find.pair, find.code if standing else None)


def same_place(one: Find, other: Find, bases: float = 0.5) -> bool:
    return bool(math.dist(one.middle, other.middle) < bases * max(one.base, other.base))
