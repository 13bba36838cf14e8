"""A map is carried to another camera's view of a hilly board."""

import numpy as np
import pytest

from tests.vision.island import painted
from vision.errors import VisionError
from vision.island import fit

SLANTED = [(300, 90), (1010, 60), (1180, 660), (130, 690)]
SPACES = painted.spaces()


def misses(carry, true):
    return np.linalg.norm(carry(SPACES) - true, axis=1)


@pytest.mark.parametrize("turn", [0, 2])
def test_by_photo_allows_for_the_hill_and_a_turned_board(turn):
    picture, true = painted.other_view(np.roll(SLANTED, turn, axis=0))
    assert misses(fit.by_photo(painted.photo(), fit.around(SPACES), picture), true).max() < 4


def test_a_photo_of_something_else_fits_nothing():
    blank, noise = (
        np.zeros((720, 1280, 3), np.uint8),
        np.random.default_rng(0).integers(0, 255, (720, 1280, 3), np.uint8),
    )
    assert fit.by_photo(painted.photo(), painted.OUTLINE, noise) is None
    assert fit.by_photo(blank, SLANTED, painted.photo()) is None


def test_more_landmarks_follow_the_hill():
    _, true = painted.other_view(SLANTED)

    def by(*places):
        return misses(fit.by_landmarks([(SPACES[i], true[i]) for i in places], SPACES), true)

    four, eight = by(6, 19, 32, 45), by(6, 19, 32, 45, 90, 96, 101, 107)
    assert four[[6, 19, 32, 45]].max() < 0.2
    assert eight.max() < 0.6 * four.max()


SQUARE = [(100, 100), (900, 100), (900, 700), (100, 700)]


@pytest.mark.parametrize(
    ("targets", "cause"),
    [
        (SQUARE[:3], "at least 4"),
        ([(0, 0), (100, 101), (200, 199), (300, 300)], "in a line"),
        ([(5, 5)] * 4, "in a line"),
        ([SQUARE[i] for i in (1, 0, 2, 3)], "do not match"),
        (SQUARE[::-1], "do not match"),
    ],
)
def test_landmarks_that_cannot_be_right_are_refused(targets, cause):
    with pytest.raises(VisionError, match=cause):
        fit.by_landmarks(list(zip(SQUARE, targets, strict=False)), SQUARE)
