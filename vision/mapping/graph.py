"""Spaces and the links between them, while a map is being worked out."""

from dataclasses import dataclass, field

import numpy as np

from vision.images import Image


@dataclass
class Graph:
    """Spaces by number, how sure the network is of each, and their neighbours."""

    at: dict[int, Image] = field(default_factory=dict)
    sureness: dict[int, float] = field(default_factory=dict)
    neighbours: dict[int, set[int]] = field(default_factory=dict)

    @property
    def links(self) -> list[tuple[int, int]]:
        return [(a, b) for a, others in self.neighbours.items() for b in sorted(others) if a < b]

    @property
    def step(self) -> float:
        """The usual length of a link, among the surer half."""
        surest = sorted(self.links, key=lambda link: -self.sureness[link[0]] * self.sureness[link[1]])
        return float(np.median([self.distance(*link) for link in surest[: (len(surest) + 1) // 2]] or [0]))

    def distance(self, a: int, b: int) -> float:
        return float(np.hypot(*(self.at[a] - self.at[b])))

    def add(self, at: Image, sureness: float) -> int:
        number = max(self.at, default=-1) + 1
        self.at[number], self.sureness[number], self.neighbours[number] = at, sureness, set()
        return number

    def link(self, a: int, b: int) -> None:
        self.neighbours[a].add(b)
        self.neighbours[b].add(a)

    def unlink(self, a: int, b: int) -> None:
        self.neighbours[a].remove(b)
        self.neighbours[b].remove(a)

    def remove(self, space: int) -> None:
        for other in self.neighbours.pop(space):
            self.neighbours[other].remove(space)
        del self.at[space], self.sureness[space]

    def within(self, space: int, links: int) -> set[int]:
        reached = edge = {space}
        for _ in range(links):
            edge = {other for each in edge for other in self.neighbours[each]} - reached
            if not edge:
                break
            reached = reached | edge
        return reached

    def parts(self) -> list[set[int]]:
        parts: list[set[int]] = []
        for space in self.at:
            if not any(space in part for part in parts):
                parts.append(self.within(space, len(self.at)))
        return parts
