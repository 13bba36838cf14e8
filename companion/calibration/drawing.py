"""Changes to a map that need geometry: adding a drawn trail, and carrying the map to another picture."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
from pydantic import ValidationError

from companion.calibration.record import CardPlaces, Photo
from companion.games.errors import Malformed
from companion.games.island.board import MAX_LINKS, MAX_SPACES, Board, Point, Space
from vision.images import Image
from vision.island.fit import Carry
from vision.island.trail import propose

SHEET = (1600, 1200)  # stands in for the photo of a map that has none


def points_of(board: Board) -> list[Point]:
    copter = [board.copter] if board.copter else []
    return [*(space.at for space in board.spaces.values()), *board.slabs.values(), *copter]


def carried(board: Board, carry: Carry) -> Board:
    moved = iter(carry(points_of(board)))
    return Board(
        spaces={name: space.model_copy(update={"at": next(moved)}) for name, space in board.spaces.items()},
        links=board.links,
        slabs={name: next(moved) for name in board.slabs},
        copter=next(moved, None),
    )


def carried_places(places: CardPlaces | None, old: Photo, new: Photo, carry: Carry) -> CardPlaces | None:
    """A place that leaves the picture is dropped."""
    moved = {name: tuple(carry(corners)) for name, corners in (places.at_size(old.size) if places else {}).items()}
    seen = {name: at for name, at in moved.items() if np.all((np.mean(at, 0) > 0) & (np.mean(at, 0) < new.size))}
    within = {name: tuple(map(tuple, np.clip(at, 0, new.size).tolist())) for name, at in seen.items()}
    return CardPlaces(size=new.size, outlines=within) if within else None


def scaled(board: Board, scale: float, shift: Point = (0, 0)) -> Board:
    return carried(
        board, lambda points: [(round(x * scale + shift[0], 1), round(y * scale + shift[1], 1)) for x, y in points]
    )


def with_trail(
    board: Board | None, photo: Image | None, stroke: Sequence[Point], count: int | None = None
) -> tuple[Board, int]:
    """The map with the spaces under a stroke added and linked, and how many the stroke covers.

    Spaces that it starts on, ends on or crosses are joined, and so are its own ends if it makes a ring.
    """
    spaces = dict(board.spaces) if board else {}
    links = {frozenset(link): link for link in board.links} if board else {}
    step = board.step if board else 0.0
    if photo is None:
        photo = np.zeros((SHEET[1], SHEET[0], 3), np.uint8)
        length = sum(itertools.starmap(math.dist, itertools.pairwise(stroke)))
        count = count or min(round(length / (step or SHEET[0] / 25)) + 1, 100)
    points = propose(photo, stroke, step or None, count)
    gaps = [math.dist(a, b) for a, b in itertools.pairwise(points)] or [step]
    free_names = (name for number in itertools.count(1) if (name := f"s{number}") not in spaces)
    trail: list[str] = []
    for index, point in enumerate(points):
        # A finger starts and stops less exactly than the picture places the spaces between.
        reach = (0.6 if index in (0, len(points) - 1) else 0.45) * min(gaps[max(0, index - 1) : index + 1])
        distance, name = min(((math.dist(point, s.at), n) for n, s in spaces.items()), default=(math.inf, ""))
        if distance > reach:
            name = next(free_names)
            spaces[name] = Space(at=point)
        trail.append(name)
    for link in itertools.pairwise(trail):
        if link[0] != link[1]:
            links.setdefault(frozenset(link), link)
    rest = {"slabs": board.slabs, "copter": board.copter} if board else {}
    try:
        return Board.model_validate({"spaces": spaces, "links": list(links.values()), **rest}), len(points)
    except ValidationError as error:
        raise Malformed(f"A map holds at most {MAX_SPACES} spaces and {MAX_LINKS} links.") from error
