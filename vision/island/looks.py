"""What a figure looks like on one table, and how two figures are told apart by colour."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from vision.colours import colour_distance, distances, log_colour, palette
from vision.images import Image
from vision.island.limits import LIMITS


@lru_cache(32)
def _likeness(blue: float, green: float, red: float) -> Image:
    """Cached by rounded colour, since each lesson from play moves a figure's colours a little."""
    return np.asarray(1 / (1 + distances(palette(), np.array([blue, green, red]))), np.float32)


@dataclass(frozen=True)
class Look:
    """One figure's colours, size and appearance."""

    colour: Image  # the mean BGR, in the light of the empty photo
    base: float  # its width in the middle of the empty photo
    paints: Image | None = None  # its two main colours, as rows
    code: Image | None = None  # the network's description of it standing
    sure: float = LIMITS.sure  # the score at which it is beyond doubt

    @property
    def pair(self) -> Image:
        return np.array([self.colour] * 2) if self.paints is None else self.paints

    @cached_property
    def painted(self) -> bool:
        """Whether its two colours differ by more than light and shade."""
        return colour_distance(*self.pair) > LIMITS.two_paints

    @cached_property
    def likeness(self) -> Image:
        """From 0 to 1, for each colour of the palette."""
        return np.asarray(np.maximum(*(_likeness(*colour) for colour in (self.pair // 8 * 8 + 4).tolist())))

    def distance(self, other: "Look") -> float:
        """In colour. A paint that only one of the two has counts, even if their means agree."""
        means = colour_distance(self.colour, other.colour)
        if not (self.painted or other.painted):
            return means
        apart = np.array([distances(other.pair, paint) for paint in self.pair])
        return float(max(apart.min(0).max(), apart.min(1).max()))


def margins(looks: Sequence[Look], colour: Image, codes: Image | None) -> list[float]:
    """How much better the first look suits something than each of the others does, as a log ratio.

    Plain figures are compared by the thing's mean colour. A painted figure's mean changes with its pose, so the
    thing's pixels vote, by their palette `codes`. Then a paint that both figures have counts for neither.
    """
    off = distances(np.array([look.colour for look in looks]), colour) + 0.3
    return [
        3 * float(np.log(looks[0].likeness[codes] / other.likeness[codes]).mean())
        if codes is not None and (looks[0].painted or other.painted)
        else math.log(distance / off[0])
        for other, distance in zip(looks[1:], off[1:], strict=True)
    ]


def blended(looks: Sequence[Look], weights: Sequence[float]) -> Look:
    """The weighted mean of several looks of one figure."""
    first = log_colour(looks[0].pair)
    pairs = [min((look.pair, look.pair[::-1]), key=lambda p: np.abs(log_colour(p) - first).sum()) for look in looks]
    coded = [(look.code, weight) for look, weight in zip(looks, weights, strict=True) if look.code is not None]
    return Look(
        colour=np.average([look.colour for look in looks], 0, weights).astype(np.float32),
        base=float(np.exp(np.average(np.log([look.base for look in looks]), weights=weights))),
        paints=np.average(pairs, 0, weights).astype(np.float32),
        code=np.average([code for code, _ in coded], 0, [weight for _, weight in coded]) if coded else None,
        sure=looks[0].sure,
    )
