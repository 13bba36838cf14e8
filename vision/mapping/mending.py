"""Drops what is no trail from a graph, and puts in the spaces that a tree or the idol hides."""

import itertools

import numpy as np

from vision.images import Image
from vision.mapping.graph import Graph
from vision.mapping.network import LINK
from vision.mapping.reading import along

# Sureness is judged as a share of that of the board's clearest spaces, since on some boards all are faint.
_FAINT = 0.4  # a space below this must lie in line on a plain link
_FAINTEST_END = 0.25
_FAINTEST_TRAIL = 0.4  # on average
_PLAIN_LINK = 0.48
_OUTPOST = 5  # spaces
_REACH = 0.8  # the most that joining a loose end may cost


def mend(graph: Graph, chances: Image) -> None:
    links = np.ascontiguousarray(chances[..., LINK])
    clear = float(np.percentile(list(graph.sureness.values()) or [0], 85))
    _drop_strays(graph, links, clear)
    if not graph.links:
        return
    step = graph.step
    _join_loose_ends(graph, links, step)
    _drop_outposts(graph, step)
    for a, b in graph.links:
        # Where the network sees the trail plainly, it would have seen a space too.
        if along(links, graph.at[a], graph.at[b]).min() < 0.5 or graph.distance(a, b) > 2 * step:
            _fill_in(graph, a, b, step)


def _drop_strays(graph: Graph, links: Image, clear: float) -> None:
    for space in sorted(graph.at, key=graph.sureness.__getitem__):
        if graph.sureness[space] < _FAINT * clear:
            _drop_if_astray(graph, links, space)
    least = _FAINTEST_END * clear
    while ends := [s for s, others in graph.neighbours.items() if len(others) < 2 and graph.sureness[s] < least]:
        for space in ends:
            graph.remove(space)
    for part in graph.parts():
        sureness = [graph.sureness[space] for space in part]
        if max(sureness) < 1 and (sum(sureness) < 1.2 * clear or np.mean(sureness) < _FAINTEST_TRAIL * clear):
            for space in part:
                graph.remove(space)


def _drop_if_astray(graph: Graph, links: Image, space: int) -> None:
    """A faint space goes if it is a detour, lies on no plain link, or is squeezed between two that are a step apart."""
    if len(graph.neighbours[space]) != 2:
        return
    a, b = graph.neighbours[space]
    plain = np.mean([along(links, graph.at[space], graph.at[end]).mean() for end in (a, b)]) > _PLAIN_LINK
    onward = [graph.distance(end, other) for end in (a, b) for other in graph.neighbours[end] - {space}]
    squeezed = graph.distance(a, b) < 1.35 * np.median([*onward, graph.step])
    graph.unlink(a, space)
    detour = b in graph.within(a, 3)
    if plain and not (squeezed or detour):
        graph.link(a, space)
        return
    graph.remove(space)
    if squeezed and not detour:
        graph.link(a, b)


def _drop_outposts(graph: Graph, step: float) -> None:
    """A few spaces far from any trail, as a line of lettering gives, could never be walked to."""
    for part in graph.parts():
        if len(part) <= _OUTPOST and all(graph.sureness[space] < 1 for space in part):
            gaps = [graph.distance(a, b) for a in part for b in graph.at if b not in part]
            if gaps and min(gaps) > 3 * step:
                for space in part:
                    graph.remove(space)


def _outwards(graph: Graph, end: int) -> Image | None:
    """Which way the trail runs at a loose end."""
    behind = graph.within(end, 2) - {end}
    if not behind:
        return None
    way = graph.at[end] - np.mean([graph.at[space] for space in behind], axis=0)
    return np.asarray(way / (np.hypot(*way) + 1e-9))


def _join_loose_ends(graph: Graph, links: Image, step: float) -> None:
    ends = {space: _outwards(graph, space) for space, others in graph.neighbours.items() if len(others) < 2}
    offers = []
    for a, b in itertools.product(ends, graph.at):
        gap = graph.distance(a, b) / step
        if a == b or gap > (5.5 if b in ends else 2.4) or b in graph.within(a, 4):
            continue
        way = (graph.at[b] - graph.at[a]) / (gap * step)
        facing = [float(out @ way * sign) for out, sign in ((ends[a], 1), (ends.get(b), -1)) if out is not None]
        line = np.linspace(graph.at[a], graph.at[b], 9)[1:-1]
        others = np.array([at for space, at in graph.at.items() if space not in (a, b)] or [np.full(2, np.inf)])
        if not facing or np.linalg.norm(line[:, None] - others, axis=2).min() < 0.55 * step:
            continue
        cost = (
            0.14 * gap + 1.3 * (1 - min(facing)) + 0.9 * (b not in ends) - 1.5 * along(links, line[0], line[-1]).mean()
        )
        if cost < _REACH:
            offers.append((cost, a, b))
    for _, a, b in sorted(offers):
        if (
            len(graph.neighbours[a]) < 2
            and (b not in ends or len(graph.neighbours[b]) < 2)
            and b not in graph.within(a, 4)
        ):
            graph.link(a, b)


def _fill_in(graph: Graph, a: int, b: int, step: float) -> None:
    """A link that is far longer than those round it has spaces on it that were not seen."""
    around = graph.within(a, 2) | graph.within(b, 2)
    nearby = [graph.distance(c, d) for c in around for d in graph.neighbours[c] if {c, d} != {a, b}]
    steps = int(graph.distance(a, b) / ((np.median(nearby or [step]) * 2 + step) / 3) + 0.4)
    if steps > 1:
        graph.unlink(a, b)
        hidden = [graph.add(at, 0) for at in np.linspace(graph.at[a], graph.at[b], steps + 1)[1:-1]]
        for link in itertools.pairwise([a, *hidden, b]):
            graph.link(*link)
