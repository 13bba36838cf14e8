"""Saves what a game has shown about its table: where cards land, and spaces or links that the map lacks."""

import itertools
from collections.abc import Callable, Mapping, Sequence

from companion.calibration.draft import Changes, draft_of
from companion.calibration.places import mark_places
from companion.calibration.record import Record
from companion.calibration.sharing import pass_on
from companion.calibration.store import Calibrations
from companion.camera import Places
from companion.games.errors import Malformed
from companion.games.island.board import MAX_LINKS, MAX_SPACES, Board, Point, Space


def save_places(
    calibrations: Calibrations, game: str, size: tuple[int, int], outlines: Mapping[str, Sequence[Point]]
) -> Places:
    """Adds or moves the named places, given in a picture of `size`. The scene's folder stays the same."""

    def edit(record: Record) -> Changes:
        kept = record.places.at_size(size) if record.places else {}
        return mark_places(game, size, {**kept, **outlines})

    places = draft_of(calibrations, game).change_saved(edit).places
    if places is None:
        raise Malformed("There is no pile to save.")
    return places


def add_space(calibrations: Calibrations, game: str, at: Point, beside: Sequence[str]) -> Board:
    """The new space is linked to each one `beside` it, in place of any link between those."""

    def change(board: Board) -> Board:
        name = next(name for number in itertools.count(1) if (name := f"s{number}") not in board.spaces)
        links = [link for link in board.links if not set(link) <= set(beside)]
        return _with(board, {name: Space(at=at)}, [*links, *((name, other) for other in beside)])

    return _mend(calibrations, game, change)


def add_link(calibrations: Calibrations, game: str, a: str, b: str) -> Board:
    def change(board: Board) -> Board:
        return board if b in board.neighbours.get(a, ()) else _with(board, {}, [*board.links, (a, b)])

    return _mend(calibrations, game, change)


def _with(board: Board, added: Mapping[str, Space], links: Sequence[tuple[str, str]]) -> Board:
    spaces = {**board.spaces, **added}
    if any(a == b or a not in spaces or b not in spaces for a, b in links):
        raise Malformed("The map has changed since that was proposed.")
    if len(spaces) > MAX_SPACES or len(links) > MAX_LINKS:
        raise Malformed(f"A map holds at most {MAX_SPACES} spaces and {MAX_LINKS} links.")
    return Board(spaces=spaces, links=tuple(links), slabs=board.slabs, copter=board.copter)


def _mend(calibrations: Calibrations, game: str, change: Callable[[Board], Board]) -> Board:
    def edit(record: Record) -> Changes:
        if record.board is None:
            raise Malformed("There is no saved map to mend.")
        return {"board": change(record.board)}

    with calibrations.lock:
        board = draft_of(calibrations, game).change_saved(edit).board
        pass_on(calibrations, game)
    assert board
    return board
