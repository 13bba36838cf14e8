"""Proposes places where a figure may be, and has the network look at each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.colours import distances, log_colour, unlikeness
from vision.images import Image
from vision.island.network import BASE, PATCH, UNKNOWN_TILT, Network
from vision.island.perspective import Upright
from vision.island.view import View, square
from vision.registration import project

HALF_HEIGHT = 0.95  # of a typical figure, in bases
_PROPOSALS = 6  # for each figure
_GRID = square(PATCH)


@dataclass(frozen=True)
class Look:
    """What a figure looks like on this table."""

    colour: Image  # BGR, in the light of the empty photo
    base: float  # its width in the middle of the empty photo

    @cached_property
    def likeness(self) -> Image:
        """From 0 to 1, for each colour of five bits a channel."""
        distance = distances(np.indices((32, 32, 32), np.float32).reshape(3, -1).T * 8 + 4, self.colour)
        return np.asarray(1 / (1 + distance * distance), np.float32)


@dataclass(frozen=True)
class Glance:
    """A request to look for one figure at one point of the frame."""

    name: str
    look: Look
    at: Image
    mirrored: bool = False
    earlier: View | None = None  # a frame without the figure at this point, to compare with instead of the empty board


@dataclass(frozen=True)
class LastSeen:
    """The latest frame in which a figure was beyond doubt. Anything else in that frame is not the figure."""

    view: View
    middle: Image  # in the empty photo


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


def propose(view: View, looks: Mapping[str, Look]) -> list[Glance]:
    """Figure-sized spots that have changed, towards a figure's colour."""
    tracker = view.tracker
    now, before = (cv2.split(log_colour(plan)) for plan in (view.plan, view.empty_plan))
    change = [a - b for a, b in zip(now, before, strict=True)]
    changed = unlikeness(*change)
    changed = changed / (changed + np.float32(0.5)) * (cv2.dilate(tracker.board, np.ones((25, 25))) & view.shown)
    codes = cv2.transform((view.plan >> 3).astype(np.uint16), np.array([[1024, 32, 1]])).astype(np.intp)
    glances = []
    for name, look in looks.items():
        base = look.base * tracker.scale
        score = cv2.GaussianBlur(changed * look.likeness.take(codes), (0, 0), 0.4 * base)
        least = 0.03
        for _ in range(_PROPOSALS):
            _, best, _, peak = cv2.minMaxLoc(score)
            if best < least:
                break
            least = max(least, 0.2 * best)
            cv2.circle(score, peak, round(1.1 * base), (0,), -1)
            glances.append(Glance(name, look, view.placement.to_frame(project(tracker.from_plan, np.array(peak)))))
    return glances


class Finder:
    def __init__(self) -> None:
        self._network = Network()
        self.upright: Upright | None = None

    def _axes(self, view: View, glance: Glance) -> tuple[Image, float]:
        """The patch's right and down in the frame, as rows, and the tilt of the view."""
        spacing = glance.look.base * view.zoom * view.perspective.nearness(glance.at) / BASE
        lean = self.upright.lean(view.perspective, glance.at) if self.upright else np.array([0.0, -1.0])
        angle = np.arctan2(lean[0], -lean[1])
        axes = spacing * np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]], np.float32)
        axes[0] *= -1 if glance.mirrored else 1
        return axes, min(0.9, float(np.hypot(*lean))) if self.upright else UNKNOWN_TILT

    def rise(self, view: View, look: Look, foot: Image) -> Image:
        """From the foot of a figure that stands here to its middle."""
        lean = (self.upright or Upright()).lean(view.perspective, foot)
        return np.asarray(lean * HALF_HEIGHT * look.base * view.zoom * view.perspective.nearness(foot), np.float32)

    def examine(self, view: View, glances: Sequence[Glance]) -> list[Find]:
        if not glances:
            return []
        axes, tilts = zip(*(self._axes(view, glance) for glance in glances), strict=True)
        spacings = [float(np.hypot(*a[0])) for a in axes]
        pairs = [view.of_frame(_GRID @ a + g.at, s, g.earlier) for g, a, s in zip(glances, axes, spacings, strict=True)]
        seen, bare = np.stack([p[0] for p in pairs]), np.stack([p[1] for p in pairs])
        said = self._network.judge(seen, bare, np.array([g.look.colour for g in glances]), np.array(tilts))
        finds = []
        for i, glance in enumerate(glances):
            nothing, standing, fallen = said.odds[i]
            weights = said.mask[i].ravel() ** 4 + 1e-9
            finds.append(
                Find(
                    glance.name,
                    presence=float(np.logaddexp(standing, fallen) - nothing),
                    standing=float(standing - fallen),
                    middle=glance.at + said.middle[i] @ axes[i],
                    foot=glance.at + said.foot[i] @ axes[i],
                    base=float(said.size[i]) * spacings[i] * BASE,
                    colour=weights @ seen[i].reshape(-1, 3) / weights.sum(),
                )
            )
        return finds

    def study(self, view: View, glances: Sequence[Glance]) -> list[Find]:
        """A steadier answer: the mean of each glance and of its mirror image against the empty board."""
        finds = self.examine(view, [one for g in glances for one in (g, replace(g, mirrored=True, earlier=None))])
        return [
            Find(
                a.name,
                presence=(a.presence + b.presence) / 2,
                standing=(a.standing + b.standing) / 2,
                middle=(a.middle + b.middle) / 2,
                foot=(a.foot + b.foot) / 2,
                base=(a.base + b.base) / 2,
                colour=(a.colour + b.colour) / 2,
            )
            for a, b in zip(finds[::2], finds[1::2], strict=True)
        ]

    def search(self, view: View, looks: Mapping[str, Look], last: Mapping[str, LastSeen]) -> list[Find]:
        """Everything that may be a figure, each looked at a second time from its own middle."""
        hopeful: list[Find] = []
        for find in sorted(self.examine(view, propose(view, looks)), key=lambda f: -f.presence):
            rivals = [other for other in hopeful if other.name == find.name]
            if find.presence > -3 and len(rivals) < 3 and not any(same_place(find, other) for other in rivals):
                hopeful.append(find)
        glances = []
        for find in hopeful:
            look, seen = looks[find.name], last.get(find.name)
            moved = seen and np.hypot(*(view.placement.to_reference(find.middle) - seen.middle)) > 1.5 * look.base
            glances.append(Glance(find.name, look, find.middle, earlier=seen.view if seen and moved else None))
        return self.study(view, glances)


def same_place(one: Find, other: Find, bases: float = 0.5) -> bool:
    return bool(np.hypot(*(one.middle - other.middle)) < bases * max(one.base, other.base))
