"""Learns each figure's colours, size and appearance, and which way is up, from the taps in the set-up photos."""

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.colours import distances, log_colour, unlikeness
from vision.errors import VisionError
from vision.images import Image
from vision.island.aligned_frame import AlignedFrame, Window, square
from vision.island.finder import HALF_HEIGHT, Find, Finder, Glance, look_of
from vision.island.limits import LIMITS
from vision.island.looks import Look, blended
from vision.island.perspective import Upright
from vision.island.poses import Poses
from vision.island.proposals import search
from vision.island.setup import Example
from vision.island.verdict import nearest_rival
from vision.registration import PLAN_SIDE

_BASES_ACROSS = (52, 38, 28, 20, 14)  # how many figures fit across the board: sizes to try
Shown = Sequence[tuple[AlignedFrame, Example]]


def _new_colours(places: Sequence[tuple[AlignedFrame, Image]]) -> list[Image]:
    """The commonest colours near some taps that the empty board does not have there: a figure, or its shadow."""
    pixels, weights = [], []
    grid = square(13)
    for view, at in places:
        spacing = view.zoom / view.tracker.scale * PLAN_SIDE / 400
        seen, bare = (p.reshape(-1, 3) for p in view.of_frame([Window(at, np.eye(2) * spacing, len(grid))]))
        changed = unlikeness(*(log_colour(seen) - log_colour(bare)).T)
        pixels.append(seen)
        weights.append(changed / (changed + 0.5) * np.exp(-(grid**2).sum(2).ravel() / 30))
    colours, weight = np.concatenate(pixels), np.concatenate(weights)
    if weight.sum() < 4 * len(places):
        return []
    logs = log_colour(colours).T
    alike = np.exp(-unlikeness(*(logs[:, :, None] - logs[:, None, ::3])))
    commonest = []
    for _ in range(3):
        best = alike[:, (weight @ alike).argmax()]
        commonest.append(((best * weight) @ colours / (best @ weight + 1e-9)).astype(np.float32))
        weight = weight * (1 - best) ** 2
    return commonest


def _finds(finder: Finder, name: str, look: Look, shown: Shown) -> list[Find]:
    return [finder.study(view, [Glance(name, look, np.array(example.at, np.float32))])[0] for view, example in shown]


def _improved(finds: Sequence[Find], shown: Shown) -> Look:
    looks = [look_of(find, view, e.pose == "standing") for find, (view, e) in zip(finds, shown, strict=True)]
    return blended(looks, [1 / (1 + math.exp(-min(8, max(-8, find.presence)))) for find in finds])


def _fit(finds: Sequence[Find], shown: Shown, tried: Look) -> float:
    """How well a guess explains the taps: the figure is there, in the pose given, round the tap, and of that size."""
    total = 0.0
    for find, (view, example) in zip(finds, shown, strict=True):
        posed = -np.logaddexp(0, -find.standing if example.pose == "standing" else find.standing)
        aside, resized = math.dist(find.middle, example.at) / find.base, look_of(find, view, False).base / tried.base
        total += find.presence + posed - 6 * aside**2 - 15 * math.log(resized) ** 2
    return total / len(finds)


def _guesses(finder: Finder, name: str, shown: Shown) -> list[tuple[float, Look]]:
    """For each size, the best look that starts from the colours round the taps, and how well it fits."""
    colours = _new_colours([(view, np.array(example.at, np.float32)) for view, example in shown])
    if not colours:
        raise VisionError(f"Nothing new is on the board where the {name} figure was tapped. Tap its middle.")
    pairs = [np.array([colours[a], colours[b]]) for a, b in ((0, 0), (1, 1), (2, 2), (0, 1))]
    shown, guesses = sorted(shown, key=lambda each: each[1].pose != "standing")[:2], []
    for across in _BASES_ACROSS:
        tries = [Look(pair.mean(0), PLAN_SIDE / shown[0][0].tracker.scale / across, pair) for pair in pairs]
        seen = [finder.examine(view, [Glance(name, t, np.array(e.at, np.float32)) for t in tries]) for view, e in shown]
        _, best = max(zip(tries, zip(*seen, strict=True), strict=True), key=lambda t: _fit(t[1], shown, t[0]))
        look = replace(_improved(best, shown), code=None)
        finds = _finds(finder, name, look, shown)
        guesses.append((_fit(finds, shown, look), _improved(finds, shown)))
    return guesses


def _of_one_size(guesses: Mapping[str, Sequence[tuple[float, Look]]]) -> dict[str, Look]:
    """Figures from one box are of about one size, which settles one whose own photo leaves it open."""

    def best(own: Sequence[tuple[float, Look]], base: float) -> tuple[float, Look]:
        costed = [(fit - min(6, 20 * math.log(look.base / base) ** 2), look) for fit, look in own]
        return max(costed, key=lambda guess: guess[0])

    bases = [look.base for own in guesses.values() for _, look in own]
    common = max(bases, key=lambda base: sum(best(own, base)[0] for own in guesses.values()), default=1)
    return {name: best(own, common)[1] for name, own in guesses.items()}


def _with_missed_paint(finder: Finder, name: str, look: Look, figures: Mapping[str, Shown]) -> Look:
    """A guess may have settled on one paint. Tries the new colour that touches it as a second."""
    shown = figures[name]
    [find] = _finds(finder, name, look, shown[:1])
    taps = [e.at for other in figures if other != name for view, e in figures[other] if view is shown[0][0]]
    if look.painted or find.patches is None or any(math.dist(tap, find.middle) < 2 * find.base for tap in taps):
        return look
    seen, bare, mask = find.patches
    change = log_colour(seen) - log_colour(bare)
    new = (change.std(2) > 0.2) | (change.mean(2) > 0.3)  # another hue, or brighter: no shadow
    beside = new & (cv2.dilate(mask, np.ones((9, 9))) > 0.5) & (distances(seen, look.colour) > 3)
    if beside.sum() < 0.1 * mask.sum():
        return look
    tried = replace(look, paints=np.array([look.colour, np.median(seen[beside], 0)], np.float32), code=None)
    finds = _finds(finder, name, tried, shown)
    return _improved(finds, shown) if finds[0].presence > LIMITS.sure else look


def _sure_scores(finder: Finder, looks: Mapping[str, Look], figures: Mapping[str, Shown]) -> dict[str, float]:
    """Sets each figure's bar between its own score and that of what else in its photos resembles it most."""
    decoys = dict.fromkeys(looks, LIMITS.hopeful)
    for view in dict.fromkeys(view for shown in figures.values() for view, _ in shown):
        taps = {name: [e.at for there, e in shown if there is view] for name, shown in figures.items()}
        for find in search(finder, view, {name: looks[name] for name in looks if taps[name]}, {}, None):
            elsewhere = all(math.dist(find.middle, tap) > 1.5 * find.base for tap in taps[find.name])
            if elsewhere and nearest_rival(find, looks)[0] > 0:
                decoys[find.name] = max(decoys[find.name], find.presence)
    bars = {}
    for name, decoy in decoys.items():
        own = statistics.median(find.presence for find in _finds(finder, name, looks[name], figures[name]))
        bar = min(decoy + LIMITS.over_decoys, (decoy + own) / 2)
        bars[name] = min(LIMITS.highest_sure, max(LIMITS.lowest_sure, bar))
    return bars


def learn_looks(finder: Finder, figures: Mapping[str, Shown]) -> dict[str, Look]:
    """Also tells the finder which way is up, and the outlines of the two poses."""
    looks = _of_one_size({name: _guesses(finder, name, shown) for name, shown in figures.items()})
    looks = {name: _with_missed_paint(finder, name, look, figures) for name, look in looks.items()}
    for _ in range(3):
        leans = []
        for name, shown in figures.items():
            finds = _finds(finder, name, looks[name], shown)
            looks[name] = _improved(finds, shown)
            if len(looks) > 2:  # a base that blends into the board makes one figure seem smaller than the rest
                usual = statistics.median(look.base for look in looks.values())
                looks[name] = replace(looks[name], base=min(1.15 * usual, max(0.87 * usual, looks[name].base)))
            leans += [
                (view.perspective, find.middle, (find.middle - find.foot) / (HALF_HEIGHT * find.base))
                for find, (view, example) in zip(finds, shown, strict=True)
                if example.pose == "standing" and find.presence > 0
            ]
        finder.upright = Upright.fit(leans)
    shapes: dict[str, list[Image]] = {"standing": [], "fallen": []}
    for name, shown in figures.items():
        for find, (_, example) in zip(_finds(finder, name, looks[name], shown), shown, strict=True):
            if find.presence > 0 and (shape := find.silhouette()) is not None:
                shapes[example.pose].append(shape)
    finder.poses = Poses(shapes["standing"], shapes["fallen"])
    return {name: replace(looks[name], sure=sure) for name, sure in _sure_scores(finder, looks, figures).items()}
