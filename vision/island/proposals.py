"""Searches a frame for each figure: cheap proposals first, then the network, until the figure is found."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import cv2
import numpy as np

from vision.colours import log_colour, palette_codes, unlikeness
from vision.images import Image
from vision.island.aligned_frame import AlignedFrame
from vision.island.cache import Known
from vision.island.finder import Find, Finder, Glance, Look, mean, same_place
from vision.island.limits import LIMITS
from vision.registration import project

_ROUNDS = (3, 6, 10)  # proposals for each figure that is still missing


@dataclass(frozen=True)
class LastSeen:
    """The latest frame in which a figure was beyond doubt. Anything else in that frame is not the figure."""

    view: AlignedFrame
    middle: Image  # in the empty photo


def _changed(view: AlignedFrame) -> Image:
    """From 0 to 1: how unlike the empty board each pixel of the plan is, in colour or in fine detail."""
    blue, green, red = cv2.split(log_colour(view.plan) - log_colour(view.empty_plan))
    light = blue + green + red
    change = unlikeness(blue, green, red) + 10 * np.square(light - cv2.blur(light, (3, 3)))
    return np.asarray(change / (change + 1.5) * (view.tracker.surround & view.shown))


def _spots(view: AlignedFrame, look: Look, changed: Image, codes: Image, skip: Image | None) -> Iterator[Image]:
    """Figure-sized spots that have changed towards a figure's colour, best first, as points of the frame."""
    base = look.base * view.tracker.scale
    score = cv2.GaussianBlur(changed * look.likeness.take(codes), (int(1.6 * base) | 1,) * 2, 0.4 * base)
    if skip is not None:
        cv2.circle(
            score, np.rint(project(view.tracker.to_plan, skip)).astype(int).tolist(), round(0.6 * base), (0,), -1
        )
    while (best := cv2.minMaxLoc(score))[1] > 0.025:
        cv2.circle(score, best[3], round(1.1 * base), (0,), -1)
        yield view.placement.to_frame(project(view.tracker.from_plan, np.array(best[3])))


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
    finder: Finder, view: AlignedFrame, looks: Mapping[str, Look], last: Mapping[str, LastSeen], known: Known | None
) -> list[Find]:
    """Everything that may be a figure."""
    if not looks:
        return []
    changed = _changed(view)
    codes = palette_codes(view.plan)
    settled, fresh = (known.finds, changed * known.stirred) if known else ({}, changed)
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

    def glance(name: str, at: Image) -> Glance:
        moved = name in last and math.dist(at, were[name]) > 1.5 * looks[name].base * view.zoom
        return Glance(name, looks[name], at, earlier=last[name].view if moved else None)

    glances = [Glance(name, looks[name], at) for name, at in were.items() if name not in settled]
    kept = [find for own in settled.values() for find in own]
    finds = list(kept)
    for count in _ROUNDS:
        glances += [Glance(name, looks[name], at) for name, more in spots.items() for at in islice(more, count)]
        hopeful = [f for f in _distinct(finder.examine(view, glances)) if not any(_repeats(f, old) for old in finds)]
        rivals = finds + hopeful
        finds += [find for find in hopeful if _outclassed(find, rivals)]
        finds += finder.study(view, [glance(f.name, f.middle) for f in hopeful if not _outclassed(f, rivals)])
        found = {find.name for find in finds if find.presence > LIMITS.plain}
        glances, spots = [], {name: more for name, more in spots.items() if name not in found}
    finds = _distinct(finds)
    # A close call gets four more looks: a little nearer and a little further.
    for index, find in enumerate(finds):
        close = min(find.presence, abs(find.standing)) < LIMITS.plain
        if close and not _outclassed(find, finds) and not any(find is old for old in kept):
            again = glance(find.name, find.middle)
            closer = finder.study(view, [replace(again, magnified=factor) for factor in (0.85, 1.1)])
            finds[index] = mean([find, *closer])
    return finds


def _outclassed(find: Find, finds: Sequence[Find]) -> bool:
    return any(other.name == find.name and other.presence > find.presence + LIMITS.outclassed for other in finds)


def _repeats(find: Find, old: Find) -> bool:
    return find.name == old.name and same_place(find, old, 0.4)
