"""How figures are coloured: in one plastic, pale on a coloured base, or painted part by part."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from vision.colours import log_colour, unlikeness
from vision.images import Image
from vision.training import art
from vision.training.canvas import Finish

_APART = 2.6  # the least colour distance from a figure to its rivals
_SKIN, _LEAF = np.array([0.5, 0.62, 0.85]), np.array([0.3, 0.6, 0.25])


@dataclass(frozen=True)
class Scheme:
    """One figure's colours: BGR from 0 to 1, for its body, base, head, legs and gear."""

    colours: list[Image]
    gloss: float
    glow: float
    shares_body: bool = False  # the rivals differ only in their bases
    outline: float | None = None

    def finish(self, rng: Generator, change: float) -> Finish:
        drift = np.exp(rng.normal(0, 0.08 + 0.15 * change) + rng.normal(0, 0.03 + 0.07 * change, 3))
        gloss, sheen = self.gloss * math.exp(rng.normal(0, 0.4)), 0.1 * change * rng.random() ** 5
        return Finish(np.array(self.colours) ** 2.2 * drift, gloss, self.glow, sheen, self.outline)


def near(rng: Generator, colour: Image, spread: float) -> Image:
    return np.asarray(np.clip(colour * rng.normal(1, spread, 3), 0.02, 1))


def _pale(rng: Generator) -> Image:
    return near(rng, (1 - rng.uniform(0, 0.2) * np.array([1, 0.3, 0])) * rng.uniform(0.45, 1), 0.02)


def unlike(rng: Generator, figure: Scheme) -> Image:
    """A paint that is neither the body's nor the base's."""
    own = log_colour(220 * np.array(figure.colours[:2]))
    while unlikeness(*(own - log_colour(220 * (other := art.paint(rng)))).T).min() < _APART:
        pass
    return other


def scheme(rng: Generator, kind: str) -> Scheme:
    """`kind` names the figure's maker in `pieces`."""
    sculpted, chance, body = kind in ("explorer", "miniature", "standee"), rng.random(), art.paint(rng)
    gloss, glow = math.exp(rng.uniform(-4.5, -1.2)), rng.uniform(0, 0.7) * (rng.random() < 0.4)
    plain = Scheme([body] * 5, gloss, glow, outline=rng.uniform(0.05, 0.8) if rng.random() < 0.08 else None)
    if chance < (0.25 if sculpted else 0.04) or (kind == "standee" and chance < 0.9):
        others = [art.paint(rng) if rng.random() < 0.7 else body for _ in range(4)]
        return Scheme([body, *others], gloss, 0)
    if sculpted and chance < 0.48:
        pale = _pale(rng)
        return Scheme([pale, unlike(rng, Scheme([pale] * 2, 0, 0)), pale, pale, pale], gloss, 0, shares_body=True)
    return plain


def rival(rng: Generator, figure: Scheme) -> Scheme:
    other = unlike(rng, figure)
    if figure.shares_body:
        return replace(figure, colours=[figure.colours[0], other, *figure.colours[2:]])
    painted = not all(colour is figure.colours[0] for colour in figure.colours)
    return replace(figure, colours=[other] + [unlike(rng, figure) if painted else other for _ in range(4)])


def of_prop(rng: Generator, kind: str, colour: Image, alike: bool) -> Finish:
    if kind in ("finger", "tree") and not alike:
        colour = near(rng, (_SKIN if kind == "finger" else _LEAF) * rng.uniform(0.5, 1.1), 0.08)
    mark = {"die": np.full(3, 0.1 if colour.mean() > 0.5 else 0.9), "token": art.paint(rng)}.get(kind, colour)
    gloss = math.exp(rng.uniform(-2.5, 0) if kind == "marble" else rng.uniform(-5, -2))
    albedos = np.array([colour, colour * rng.uniform(0.5, 1), colour, colour, mark]) ** 2.2
    return Finish(albedos * math.exp(rng.normal(0, 0.2)), gloss, rng.uniform(0, 0.7) * (kind == "marble"))
