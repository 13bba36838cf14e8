"""Strokes join up with the map that is there."""

import pytest

from companion.calibration.drawing import with_trail
from companion.games.errors import Malformed
from companion.games.island.board import MAX_SPACES, Board
from tests.vision.island import painted

RING = painted.trails()[2]


def test_a_stroke_that_comes_back_closes_the_ring():
    board, _ = with_trail(None, painted.photo(), painted.stroke(RING))
    assert len(board.spaces) == 22
    assert {len(others) for others in board.neighbours.values()} == {2}


def test_drawing_over_a_trail_adds_only_what_is_new():
    first, _ = with_trail(None, painted.photo(), painted.stroke(RING[:9]))
    both, count = with_trail(first, painted.photo(), painted.stroke(RING[5:13], 1))
    assert (count, len(both.spaces), len(both.links)) == (8, 13, 12)
    assert all(both.spaces[name] == space for name, space in first.spaces.items())


def test_with_no_photo_spaces_keep_the_maps_spacing():
    start = Board.model_validate({"spaces": {"a": {"at": (100, 100)}, "b": {"at": (150, 100)}}, "links": [("a", "b")]})
    board, _ = with_trail(start, None, [(150, 100), (150, 300)])
    assert [round(space.at[1] / 50) for space in board.spaces.values()] == [2, 2, 3, 4, 5, 6]
    assert board.neighbours["b"] == ("a", "s1")


def test_a_full_map_takes_no_more():
    full = Board.model_validate({"spaces": {f"n{i}": {"at": (0, 0)} for i in range(MAX_SPACES)}})
    with pytest.raises(Malformed, match="at most 2000"):
        with_trail(full, None, [(500, 500), (700, 500)])
