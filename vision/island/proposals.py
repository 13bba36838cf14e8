"""Searches a frame for each figure: cheap proposals first, then the network, until the figure is found."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, islice

import cv2
import numpy as np

from vision.colours import log_colour, palette_codes, unlikeness
from vision.images import Image
from vision.island.aligned_frame import AlignedFrame
from vision.island.cache import Known
from vision.island.finder import Find, Finder, Glance, mean, same_place
from vision.island.limits import LIMITS
from vision.island.looks import Look
from vision.island.verdict import nearest_rival
from vision.registration import project

_ROUNDS = (2, 5, 10)  # proposals for each figure that is still missing
_MARGIN = 1.5  # log odds by which a second look seldom differs from the first
_CENTRED = 0.4  # bases between a glance and the figure, within which the whole figure was in the patch


@dataclass(frozen=True)
class LastSeen:
    """The latest frame in which a figure was beyond doubt. Anything else in that frame is not the figure."""

    view: AlignedFrame
    middle: Image  # in the empty photo


@dataclass(frozen=True)
class _Change:
    share: Image  # of each pixel of the plan

    @cached_property
    def box(self) -> Sequence[int]:
        """Round all that has changed, which after one move is a small part of the board."""
        return cv2.boundingRect((self.share > 0).view(np.uint8))


def _changed(view: AlignedFrame) -> Image:
    """From 0 to 1: how unlike the empty board each pixel of the plan is, in colour or in fine detail."""
    planes = zip(cv2.split(view.plan), cv2.split(view.empty_plan), strict=True)
    blue, green, red = (log_colour(now) - log_colour(before) for now, before in planes)
    light = blue + green + red
    change = unlikeness(blue, green, red) + 10 * np.square(light - cv2.blur(light, (3, 3)))
    change /= change + 1.5
    return np.asarray(cv2.copyTo(change, view.tracker.surround & view.shown))


def _spots(view: AlignedFrame, look: Look, changed: _Change, codes: Image, skip: Image | None) -> Iterator[Image]:
    """Figure-sized spots that have changed towards a figure's colour, best first, as points of the frame."""
    base = look.base * view.tracker.scale
    side = int(1.6 * base) | 1
    left, top, across, down = changed.box
    if not across:
        return
    part = np.s_[max(0, top - side) : top + down + side, max(0, left - side) : left + across + side]
    corner = np.array([part[1].start, part[0].start])
    score = cv2.GaussianBlur(changed.share[part] * look.likeness.take(codes[part]), (side, side), 0.4 * base)
    if skip is not None:
        middle = np.rint(project(view.tracker.to_plan, skip)).astype(int) - corner
        cv2.circle(score, middle.tolist(), round(0.6 * base), (0,), -1)
    while (best := cv2.minMaxLoc(score))[1] > 0.025:
        cv2.circle(score, best[3], round(1.1 * base), (0,), -1)
        yield view.placement.to_frame(project(view.tracker.from_plan, corner + best[3]))


def _distinct(finds: Sequence[Find]) -> list[Find]:
    kept: list[Find] = []
    for find in sorted(finds, key=lambda f: -f.presence):
        rivals = [other for other in kept if other.name == find.name]
        if (
            find.presence > LIMITS.hopeful
            and len(rivals) < 3
            and not any(same_place(find, other, 0.8) for other in rivals)
        ):
            kept.append(find)
    return kept


def search(
    finder: Finder,
    view: AlignedFrame,
    looks: Mapping[str, Look],
    last: Mapping[str, LastSeen],
    known: Known | None,
    cover: Image | None = None,
) -> list[Find]:
    """Everything that may be a figure. `cover` marks arms in the plan, which would use up a pale figure's proposals."""
    if not looks:
        return []
    changed = _Change(_changed(view) if cover is None or not cover.any() else _changed(view) * (cover == 0))
    codes = palette_codes(view.plan)
    settled, fresh = (known.finds, _Change(changed.share * known.stirred)) if known else ({}, changed)
    spots = {
        name: _spots(
            view,
            look,
            fresh if name in settled else changed,
            codes,
            last[name].middle if name in last and name not in settled else None,
        )
        for name, look in looks.items()
    }

    were = {name: view.placement.to_frame(seen.middle) for name, seen in last.items()}

    def glance(find: Find, magnified: float = 1) -> Glance:
        """A second look: centred on the find, and scaled part of the way to its size."""
        name, look = find.name, looks[find.name]
        moved = name in last and math.dist(find.middle, were[name]) > 1.5 * look.base * view.zoom
        smaller = look.base * view.zoom * view.perspective.nearness(find.middle) / find.base
        magnified *= min(1.2, max(0.8, math.sqrt(smaller)))
        return Glance(name, look, find.middle, magnified=magnified, earlier=last[name].view if moved else None)

    glances = [Glance(name, looks[name], at) for name, at in were.items() if name not in settled]
    kept = [find for own in settled.values() for find in own]
    finds = list(kept)
    for count in _ROUNDS:
        glances += [Glance(name, looks[name], at) for name, more in spots.items() for at in islice(more, count)]
        hopeful = [f for f in _distinct(finder.examine(view, glances)) if not any(_repeats(f, old) for old in finds)]
        rivals = finds + hopeful
        unsettled = [f for f in hopeful if not (_outclassed(f, rivals) or _plain(f, _MARGIN))]
        finds += [find for find in hopeful if not any(find is other for other in unsettled)]
        finds += finder.study(view, [glance(find) for find in unsettled])
        found = {find.name for find in finds if find.presence > LIMITS.plain and _own_colours(find, looks)}
        glances, spots = [], {name: more for name, more in spots.items() if name not in found}
    finds = _distinct(finds)
    # A close call gets four more looks: a little nearer and a little further.
    close = [f for f in finds if _matters(f, finds) and not _plain(f) and not any(f is old for old in kept)]
    closer = finder.study(view, [glance(find, factor) for find in close for factor in (0.87, 1.1)])
    again = [
        mean([find, *pair] if find.aside < _CENTRED else pair)
        for find, *pair in zip(close, closer[::2], closer[1::2], strict=True)
    ]
    finds = _distinct(again + [find for find in finds if not any(find is other for other in close)])
    # A piece too tall for a patch is found twice. From further off it is one.
    for one, other in list(combinations([find for find in finds if _matters(find, finds)], 2)):
        if one.name == other.name and other.presence > LIMITS.seen and same_place(one, other, 1.6):
            [whole] = finder.study(view, [glance(replace(one, middle=(one.middle + other.middle) / 2), 0.8)])
            if whole.presence > other.presence - _MARGIN:
                finds = [whole, *(find for find in finds if find is not one and find is not other)]
    return _distinct(finds)


def _own_colours(find: Find, looks: Mapping[str, Look]) -> bool:
    """Painted figures that share a paint can pass for each other with the network."""
    return not looks[find.name].painted or nearest_rival(find, looks)[0] > 0


def _plain(find: Find, margin: float = 0) -> bool:
    return min(find.presence, abs(find.standing)) > LIMITS.plain + margin and find.aside < _CENTRED


def _matters(find: Find, finds: Sequence[Find]) -> bool:
    """Whether it could be chosen, or cast doubt on the one that is."""
    best = max(other.presence for other in finds if other.name == find.name)
    return find.presence > max(best - LIMITS.lead, LIMITS.seen) - _MARGIN


def _outclassed(find: Find, finds: Sequence[Find]) -> bool:
    return any(other.name == find.name and other.presence > find.presence + LIMITS.outclassed for other in finds)


def _repeats(find: Find, old: Find) -> bool:
    return find.name == old.name and same_place(find, old, 0.4)
