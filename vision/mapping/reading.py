"""Reads spaces and links off the network's chances."""

import cv2
import numpy as np

from vision.images import Image
from vision.mapping.graph import Graph
from vision.mapping.network import LINK, SPACE

_FAINTEST = 0.12  # a lower peak is no space
_LINKED, _TRUST = 0.46, 0.3  # the chance along a link, of which less is asked between spaces that are sure
_ONE_HILL = 0.8  # two peaks are one long space if the dip between them keeps this share of the lower


def peaks(chances: Image, least: float, apart: float) -> tuple[Image, Image]:
    """The places and heights of the peaks, the highest first. Of two that are not `apart`, the higher stays."""
    ys, xs = np.nonzero((chances >= cv2.dilate(chances, np.ones((5, 5), np.uint8))) & (chances > least))
    kept: list[tuple[float, float, float]] = []
    for height, x, y in sorted(zip(chances[ys, xs].tolist(), xs.tolist(), ys.tolist(), strict=True), reverse=True):
        if all((x - u) ** 2 + (y - v) ** 2 > apart**2 for u, v, _ in kept):
            near = cv2.moments(np.maximum(cv2.getRectSubPix(chances, (9, 9), (x, y)) - height / 2, 0))
            kept.append((x - 4 + near["m10"] / near["m00"], y - 4 + near["m01"] / near["m00"], height))
    found = np.array(kept).reshape(-1, 3)
    return found[:, :2], found[:, 2]


def along(chances: Image, one: Image, other: Image) -> Image:
    """The chances at even stops on a straight line."""
    line = np.linspace(one, other, 13, dtype=np.float32)[None]
    return np.asarray(cv2.remap(chances, line[..., 0], line[..., 1], cv2.INTER_LINEAR)[0])


def read_graph(chances: Image, step: float, known: Image) -> Graph:
    """`known` are places that are surely spaces."""
    graph, middles = Graph(), np.ascontiguousarray(chances[..., SPACE])
    for at, height in zip(*peaks(middles, _FAINTEST, 0.45 * step), strict=True):
        graph.add(at, float(height))
    tapped = []
    for at in known:
        near = [space for space, place in graph.at.items() if np.hypot(*(place - at)) < 0.5 * step]
        tapped.append(near[0] if near else graph.add(at, 0))
    if len(graph.at) > 1:
        _link(graph, cv2.dilate(np.ascontiguousarray(chances[..., LINK]), np.ones((3, 3), np.uint8)), step)
    _merge_long_spaces(graph, middles, step, tapped)
    # A beach or a river gives a ridge with ripples on it. A trail dips to nothing between its spaces.
    for space, others in graph.neighbours.items():
        dips = [along(middles, graph.at[space], graph.at[other]).min() for other in others]
        graph.sureness[space] = 1 if space in tapped else max(0.01, graph.sureness[space] - float(np.mean(dips or [0])))
    return graph


def _link(graph: Graph, links: Image, step: float) -> None:
    places = np.array(list(graph.at.values()))
    apart = np.linalg.norm(places[:, None] - places, axis=2)
    offers = []
    for a, b in np.argwhere(np.triu(apart < 2.4 * step, 1)).tolist():
        if (apart[a] ** 2 + apart[b] ** 2).min() < 0.8 * apart[a, b] ** 2:
            continue  # another space lies between them
        line = along(links, places[a], places[b])[2:-2]
        if (worth := (line.mean() + line.min()) / 2) > _LINKED - _TRUST * min(graph.sureness[a], graph.sureness[b]):
            offers.append((float(worth - 0.15 * apart[a, b] / step), a, b))
    for _, a, b in sorted(offers, reverse=True):
        # Where trails meet, the chances run together and would close a small ring.
        if b not in graph.within(a, 2):
            graph.link(a, b)


def _merge_long_spaces(graph: Graph, middles: Image, step: float, tapped: list[int]) -> None:
    for link in sorted(graph.links, key=lambda link: graph.distance(*link)):
        if not set(link) <= graph.at.keys() or graph.distance(*link) > 0.9 * step:
            continue
        lower, higher = sorted(link, key=lambda space: (space in tapped, graph.sureness[space]))
        weights = [graph.sureness[lower] + 1e-3, graph.sureness[higher] + 1e-3]
        if lower not in tapped and along(middles, graph.at[lower], graph.at[higher]).min() > _ONE_HILL * weights[0]:
            graph.at[higher] = np.average([graph.at[lower], graph.at[higher]], axis=0, weights=np.square(weights))
            for other in graph.neighbours[lower] - {higher}:
                graph.link(higher, other)
            graph.remove(lower)
