"""Proposes a board's spaces, links and tokens from its photo."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.errors import VisionError
from vision.images import Image, Point
from vision.mapping.graph import Graph
from vision.mapping.mending import mend
from vision.mapping.network import SPACE, STEP, TOKEN, TrailNetwork, colours_at, likeness
from vision.mapping.plan import Plan
from vision.mapping.reading import peaks, read_graph

Progress = Callable[[float, str], object]  # told the share that is done, and what is being done

_SIDES = (224.0, 352.0, 544.0)  # plans to try, which between them suit 7 to 45 spaces across a board
_ZOOMS = (
    1.0,
    1.25,
    0.8,
    1.5,
    1.0,
    1.25,
    0.8,
    0.65,
    1.4,
    0.9,
    1.1,
    1.4,
    1.1,
    1.6,
)  # of the looks whose chances are averaged
_PLAIN, _FEWEST = 0.5, 12  # a trail has at least so many spaces that are seen so surely


class NoTrail(VisionError):
    """The photo shows nothing like a trail of spaces."""


@dataclass(frozen=True)
class Proposal:
    """What was found, in pixels of the photo. Links are pairs of places in `spaces`."""

    spaces: list[Point]
    links: list[tuple[int, int]]
    guessed: list[int]  # spaces that were not seen, but fill a gap in a trail
    tokens: list[Point]


class _Looker:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._network = plan, TrailNetwork()

    def look(self, side: float, known: Sequence[Point], size: tuple[int, int], turn: int = 0) -> Image:
        """The chances in a plan with that side, brought to `size`."""
        picture = self._plan.picture(side)
        colours = colours_at(picture, self._plan.from_photo(known, self._plan.size(side)))
        return cv2.resize(self._network.chances(picture, likeness(picture, colours), turn), size)


def _merit(graph: Graph) -> float:
    """How much sure trail there is."""
    return sum(graph.sureness[a] * graph.sureness[b] for a, b in graph.links)


def propose_map(
    photo: Image, corners: Sequence[Point], spaces: Sequence[Point] = (), progress: Progress = lambda *_: None
) -> Proposal:
    """`spaces` are taps on a few of them, which show what a space looks like on this board."""
    plan = Plan(photo, corners)
    shares = plan.from_photo(spaces, (1, 1)) + 0.5
    if not ((shares > 0) & (shares < 1)).all():
        raise VisionError("A tapped space is outside the board's corners.")
    looker, looks = _Looker(plan), len(_SIDES) + len(_ZOOMS)
    tries = []
    for done, side in enumerate(_SIDES):
        progress(done / looks, "Measuring the spaces")
        size = plan.size(side)
        tries.append((read_graph(looker.look(side, spaces, size), STEP, np.zeros((0, 2))), side))
    rough, rough_side = max(tries, key=lambda tried: _merit(tried[0]))
    if not rough.links:
        raise _no_trail()
    side = float(np.clip(rough_side * STEP / rough.step, 0.6 * _SIDES[0], 1.3 * _SIDES[-1]))
    size = plan.size(side)

    # The surest spaces add to what the taps showed, a different few in each look.
    linked = [space for space, others in rough.neighbours.items() if len(others) > 1]
    surest = sorted(linked, key=lambda space: -rough.sureness[space])[: len(linked) // 2]
    examples = plan.to_photo(np.array([rough.at[space] for space in surest]), plan.size(rough_side))
    opinions = []
    for turn, zoom in enumerate(_ZOOMS):
        progress((len(_SIDES) + turn) / looks, "Following the trails")
        opinions.append(looker.look(side * zoom, [*spaces, *examples[turn :: len(_ZOOMS)][:6]], size, turn % 8))

    chances = _agreed(opinions)
    graph = read_graph(chances, STEP, plan.from_photo(spaces, size))
    mend(graph, chances)
    if not any(sum(graph.sureness[space] > _PLAIN for space in part) >= _FEWEST for part in graph.parts()):
        raise _no_trail()
    order = {space: place for place, space in enumerate(_along_trails(graph))}
    places = np.array([graph.at[space] for space in order])
    tokens, _ = peaks(np.ascontiguousarray(chances[..., TOKEN]), 0.2, 0.25 * STEP)
    away = np.linalg.norm(tokens[:, None] - places, axis=2).min(axis=1) / STEP
    progress(1, "Finishing")
    return Proposal(
        plan.to_photo(places, size),
        sorted((min(order[a], order[b]), max(order[a], order[b])) for a, b in graph.links),
        [order[space] for space in order if not graph.sureness[space]],
        plan.to_photo(tokens[(away > 0.4) & (away < 2.2)], size),
    )


def _agreed(opinions: list[Image]) -> Image:
    """Spaces differ in size across a board, so each look counts most where it sees them most sharply."""
    weights = [cv2.blur(each[..., SPACE] ** 3, (2 * STEP, 2 * STEP))[..., None] + np.float32(1e-5) for each in opinions]
    chances = np.sum([each * weight for each, weight in zip(opinions, weights, strict=True)], 0) / np.sum(weights, 0)
    chances[..., TOKEN] = np.mean([each[..., TOKEN] for each in opinions], 0)
    return np.asarray(chances)


def _no_trail() -> NoTrail:
    return NoTrail("No trail of spaces was found in the photo.")


def _along_trails(graph: Graph) -> list[int]:
    """The spaces in an order that numbers neighbours alike."""
    seen: dict[int, None] = {}
    waiting = sorted(graph.at, key=lambda space: -len(graph.neighbours[space]))
    while waiting:
        if (space := waiting.pop()) not in seen:
            seen[space] = None
            waiting += itertools.filterfalse(seen.__contains__, sorted(graph.neighbours[space]))
    return list(seen)
