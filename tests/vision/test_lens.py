"""Measuring a lens from the printable sheets, seen through a lens that is known."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from tests.vision import sheets
from tests.vision.island import painted
from vision.errors import VisionError
from vision.lens import Lens, find_sheet, measure

TRUE = Lens(size=sheets.SIZE, focal=sheets.FOCAL, centre=(400, 225), bend=sheets.BEND)


@cache
def views(sheet):
    return [find_sheet(sheets.held(sheet, pose)) for pose in sheets.POSES]


@pytest.mark.parametrize("sheet", ["chessboard", "charuco"])
def test_either_sheet_gives_the_lens(sheet):
    lens = measure(views(sheet))
    assert lens.focal == pytest.approx(sheets.FOCAL, rel=0.02)
    assert lens.bend[0] == pytest.approx(sheets.BEND[0], abs=0.04)


def test_an_island_is_no_sheet():
    assert find_sheet(painted.photo()) is None


def test_too_few_views_are_refused():
    with pytest.raises(VisionError, match="seen 3 times"):
        measure(views("chessboard")[:3])


def test_a_sheet_that_never_leans_is_refused():
    flat = [find_sheet(sheets.held("chessboard", (0, 0, *pose[2:]))) for pose in sheets.POSES]
    with pytest.raises(VisionError, match="not tilted"):
        measure(flat)


def test_a_sheet_that_stays_in_the_middle_is_refused():
    central = [find_sheet(sheets.held("chessboard", (*pose[:2], 0, 0), 1.9)) for pose in sheets.POSES]
    with pytest.raises(VisionError, match="one part"):
        measure(central)


def test_a_crumpled_sheet_is_refused():
    chance = np.random.default_rng(0)
    crumpled = [replace(v, in_picture=np.float32(chance.normal(v.in_picture, 2))) for v in views("chessboard")]
    with pytest.raises(VisionError, match="do not agree"):
        measure(crumpled)


def test_views_of_two_sizes_are_refused():
    first, *rest = views("chessboard")
    with pytest.raises(VisionError, match="changed size"):
        measure([replace(first, size=(640, 480)), *rest])


def test_a_bent_line_is_made_straight_and_back():
    bent = sheets.bend_points([(x, 40) for x in range(20, 800, 40)], sheets.SIZE)
    straight = TRUE.straight_points(bent)
    assert np.ptp(np.array(bent)[:, 1]) > 10
    assert np.ptp(np.array(straight)[:, 1]) < 0.05
    assert np.allclose(TRUE.bent_points(straight), bent, atol=0.05)


def test_pictures_of_any_resolution_move_as_points_do():
    picture = cv2.circle(np.zeros((900, 1600), np.uint8), (60, 200), 4, 255, -1)
    spot = np.argwhere(TRUE.straighten(picture) > 127).mean(axis=0)[::-1]
    assert np.allclose(spot, TRUE.at_size((1600, 900)).straight_points([(60, 200)])[0], atol=1)
    with pytest.raises(VisionError, match="another shape: 640x480"):
        TRUE.straighten(np.zeros((480, 640), np.uint8))
