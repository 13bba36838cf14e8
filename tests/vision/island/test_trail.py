"""Spaces are proposed along a stroke, whatever their colour and size."""

import cv2
import numpy as np
import pytest

from tests.vision.island import painted
from vision.errors import VisionError
from vision.island.trail import propose

TRAIL = painted.trails()[1][:14]


def worst_miss(found, true):
    assert len(found) == len(true)
    return np.linalg.norm(np.subtract(found, true), axis=1).max() / painted.STEP


@pytest.mark.parametrize("colours", [{}, {"sand": (90, 40, 40), "leaves": (150, 190, 200)}])
@pytest.mark.parametrize("scale", [0.5, 1.2])
def test_spaces_are_found_with_no_hint(colours, scale):
    photo = cv2.resize(painted.photo(**colours), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    found = propose(photo, np.multiply(painted.stroke(TRAIL), scale))
    assert worst_miss(np.divide(found, scale), TRAIL) < 0.15


def test_a_space_under_a_tree_is_filled_in():
    photo = painted.photo().copy()
    x, y = TRAIL[6]
    photo[y - 30 : y + 30, x - 30 : x + 30] = photo[470:530, 770:830]
    assert worst_miss(propose(photo, painted.stroke(TRAIL), painted.STEP), TRAIL) < 0.35


@pytest.mark.parametrize("count", [1, 2, 13, 15, 60])
def test_a_count_is_obeyed(count):
    assert len(propose(painted.photo(), TRAIL, count=count)) == count


def test_a_dab_is_one_space():
    assert propose(painted.photo(), [(300, 300), (303, 301)]) == [(300, 300)]


def test_a_stroke_may_leave_the_photo_or_double_back():
    found = propose(painted.photo(), [(100, 100), (-200, 100), (100, 100)], painted.STEP)
    assert len(found) > 2
    assert np.isfinite(found).all()


@pytest.mark.parametrize(
    ("stroke", "cause"),
    [([], "empty"), ([(0, 0), (1500, 900)] * 40, "too long"), ([(0, 0), (9000, 9000)], "far outside")],
)
def test_a_senseless_stroke_is_refused(stroke, cause):
    with pytest.raises(VisionError, match=cause):
        propose(painted.photo(), stroke)
