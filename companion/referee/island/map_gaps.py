"""Notices in play that the map lacks a space or a link."""

import itertools
import math
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from companion.games.island.board import Board, Point
from companion.referee.question import MapProposal
from vision.island.observation import Observation

_BESIDE = 1.7  # steps between two spaces that may be linked
_SAME_SPOT = 0.5
_ROOMY = ("start", "pit", "water", "dock", "helipad")  # figures stand anywhere about these
_ENOUGH = 2  # turns on which a figure stood there, or moves that a link explains


@dataclass(frozen=True)
class Misfit:
    """A move that the map does not allow."""

    turn: int
    start: str
    end: str
    moves: Collection[int]  # the numbers of steps that it may have had


def _distances(board: Board, start: str) -> dict[str, int]:
    found, queue = {start: 0}, [start]
    for space in queue:
        for other in board.neighbours[space]:
            if other not in found:
                found[other] = found[space] + 1
                queue.append(other)
    return found


def _links_that_explain(board: Board, misfit: Misfit) -> set[tuple[str, ...]]:
    out, back = _distances(board, misfit.start), _distances(board, misfit.end)
    longest = max(misfit.moves)
    pairs = itertools.product((a for a in out if out[a] < longest), (b for b in back if back[b] < longest))
    return {
        tuple(sorted((a, b)))
        for a, b in pairs
        if out[a] + 1 + back[b] in misfit.moves
        and b not in (a, *board.neighbours[a])
        and math.dist(board.spaces[a].at, board.spaces[b].at) < _BESIDE * board.step
    }


class MapGaps:
    """Gathers the signs of one match. `proposal` is what to offer now, if anything."""

    def __init__(self) -> None:
        self.proposal: MapProposal | None = None
        self._spots: list[tuple[Point, set[int]]] = []  # where figures stood on no space, and on which turns
        self._links: dict[Misfit, set[tuple[str, ...]]] = {}
        self._refused: set[tuple[str, ...]] = set()
        self._numbers = itertools.count(1)

    def see(self, board: Board, seen: Observation, turn: int, misfits: Iterable[Misfit]) -> None:
        for sighting in seen.figures.values():
            if sighting.pose == "standing" and sighting.sure and sighting.space is None and sighting.on_board:
                self._stood(board, sighting.on_board, turn)
        known = [misfit for misfit in misfits if {misfit.start, misfit.end} <= board.spaces.keys()]
        self._links = {each: self._links.get(each) or _links_that_explain(board, each) for each in known}
        self.proposal = self.proposal or self._space(board) or self._link(board)

    def refuse(self) -> None:
        if self.proposal:
            self._refused.add(self.proposal.link)
        self.proposal = None

    def _stood(self, board: Board, at: Point, turn: int) -> None:
        for spot, turns in self._spots:
            if math.dist(spot, at) < _SAME_SPOT * board.step:
                turns.add(turn)
                return
        self._spots.append((at, {turn}))

    def _space(self, board: Board) -> MapProposal | None:
        for at, turns in self._spots:
            away = {name: math.dist(space.at, at) / board.step for name, space in board.spaces.items()}
            beside = tuple(name for name in sorted(away, key=away.__getitem__)[:2] if away[name] < _BESIDE)
            roomy = any(mark in _ROOMY for name in beside for mark in board.spaces[name].marks)
            if len(turns) >= _ENOUGH and beside and not roomy and beside not in self._refused:
                text = "A figure keeps standing here, where the map has no space. Add one?"
                return MapProposal(next(self._numbers), text, at, beside, is_space=True)
        return None

    def _link(self, board: Board) -> MapProposal | None:
        def length(link: tuple[str, ...]) -> float:
            return math.dist(*(board.spaces[name].at for name in link))

        votes = Counter(link for links in self._links.values() for link in links - self._refused)
        link = min(votes, key=lambda each: (-votes[each], length(each)), default=None)
        if link is None or votes[link] < _ENOUGH:
            return None
        (x, y), (other_x, other_y) = (board.spaces[name].at for name in link)
        text = f"{votes[link]} moves only fit if the trail goes on here. Add that link?"
        return MapProposal(next(self._numbers), text, ((x + other_x) / 2, (y + other_y) / 2), link, is_space=False)
