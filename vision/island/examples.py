"""Learns each figure's colour and size, and which way is up, from the taps in the set-up photos."""

from collections.abc import Mapping, Sequence

import numpy as np

from vision.colours import log_colour, unlikeness
from vision.errors import VisionError
from vision.images import Image
from vision.island.aligned_frame import AlignedFrame, Window, square
from vision.island.finder import HALF_HEIGHT, Find, Finder, Glance, Look
from vision.island.perspective import Upright
from vision.island.poses import Poses
from vision.island.setup import Example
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
    weights = np.array([1 / (1 + np.exp(-np.clip(find.presence, -8, 8))) for find in finds])
    bases = [
        f.base / view.zoom / view.perspective.nearness(f.middle) for f, (view, _) in zip(finds, shown, strict=True)
    ]
    colour = np.average([find.colour for find in finds], 0, weights)
    return Look(colour.astype(np.float32), float(np.exp(np.average(np.log(bases), weights=weights))))


def learn_looks(finder: Finder, figures: Mapping[str, Shown]) -> dict[str, Look]:
    """Also tells the finder which way is up, and the outlines of the two poses."""
    looks = {}
    for name, shown in figures.items():
        colours = _new_colours([(view, np.array(example.at, np.float32)) for view, example in shown])
        if not colours:
            raise VisionError(f"Nothing new is on the board where the {name} figure was tapped. Tap its middle.")
        side = PLAN_SIDE / shown[0][0].tracker.scale
        tries = [
            _finds(finder, name, Look(colour, side / across), shown) for colour in colours for across in _BASES_ACROSS
        ]
        looks[name] = _improved(max(tries, key=lambda finds: sum(find.presence for find in finds)), shown)
    for _ in range(3):
        leans = []
        for name, shown in figures.items():
            finds = _finds(finder, name, looks[name], shown)
            looks[name] = _improved(finds, shown)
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
    return looks
