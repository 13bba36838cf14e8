"""What is missing from a map or wrong with it, and where. A map with faults can still be saved."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from companion.calibration.shipped import DOUBTS
from companion.catalog import MapPart, find_entry
from companion.games.classic.state import DEAD_END
from companion.games.island.board import Board, Point


@dataclass(frozen=True)
class Fault:
    """One thing to mend or check on a map."""

    message: str
    at: list[Point] = field(default_factory=list)
    tool: str | None = None  # the one on the map page that mends it
    doubtful: list[str] = field(default_factory=list)  # the spaces to check, if it is only a doubt


def faults(board: Board, game: str) -> list[Fault]:
    return [*_faults(board, game), *_doubts(board)]


def _faults(board: Board, game: str) -> Iterator[Fault]:
    for stranded in _parts(board)[1:]:
        message = "A space" if len(stranded) == 1 else f"{len(stranded)} spaces"
        yield Fault(f"{message} cannot be reached.", [board.spaces[name].at for name in stranded], "link")
    needs = find_entry(game).calibration
    for mark in needs.single_marks:
        marked = [board.spaces[space].at for space in board.marked(mark)]
        if len(marked) != 1:
            yield Fault(f"There is more than one {mark}." if marked else f"The {mark} is missing.", marked, mark)
    if missing := sorted({1, 2, 3, 4, 5, 6} - {space.cave for space in board.spaces.values()}):
        yield Fault(f"No cave has the number {', '.join(map(str, missing))}.", tool="cave")
    for part in needs.map_parts:
        yield from _PART_FAULTS[part](board)


def _heart_faults(board: Board) -> Iterator[Fault]:
    if not board.marked("heart"):
        yield Fault("No space reaches the Heart.", tool="heart")


def _slab_faults(board: Board) -> Iterator[Fault]:
    if not board.slabs:
        yield Fault("There is no treasure slab.", tool="slab")
    reached = {space.slab for space in board.spaces.values()}
    for slab, at in board.slabs.items():
        if slab not in reached:
            yield Fault("No space reaches this slab.", [at], "slab")


def _snapshot_faults(board: Board) -> Iterator[Fault]:
    if len({space.snapshot for space in board.spaces.values()} - {None}) < 3:
        yield Fault("Snapshots need three colours.", tool="snapshot")


def _copter_faults(board: Board) -> Iterator[Fault]:
    if board.copter is None:
        yield Fault("The Hello-copter has nowhere to land.", tool="copter")


def _pit_faults(board: Board) -> Iterator[Fault]:
    if not board.marked("pit"):
        yield Fault("There is no smolder pit.", tool="pit")
    if board.marked("bridge") and not board.marked("water"):
        yield Fault("The water below the bridges is missing.", tool="water")
    for name, space in board.spaces.items():
        if "pit" in space.marks and len(board.neighbours[name]) > 1:
            yield Fault("A pit is linked to one space only: its way out.", [space.at], "link")
        if space.cave == DEAD_END and board.neighbours[name]:
            yield Fault(f"No trail leads to cave {DEAD_END}.", [space.at], "link")


_PART_FAULTS: dict[MapPart, Callable[[Board], Iterator[Fault]]] = {
    "heart": _heart_faults,
    "slabs": _slab_faults,
    "snapshots": _snapshot_faults,
    "copter": _copter_faults,
    "pits": _pit_faults,
}


def _doubts(board: Board) -> Iterator[Fault]:
    left = board.marked("doubtful")
    for question, names in (*DOUBTS, ("Is the map right here?", board.spaces)):
        if here := [name for name in names if name in left]:
            left = [name for name in left if name not in here]
            yield Fault(question, [board.spaces[name].at for name in here], "move", here)


def _parts(board: Board) -> list[list[str]]:
    """The groups of spaces that trails and caves join, the largest first."""
    parts, seen = [], set()
    for first in board.spaces:
        if first in seen:
            continue
        part = [first]
        seen.add(first)
        for name in part:
            for other in (*board.neighbours[name], *(board.caves if board.spaces[name].cave else ())):
                if other not in seen:
                    seen.add(other)
                    part.append(other)
        parts.append(part)
    return sorted(parts, key=len, reverse=True)
