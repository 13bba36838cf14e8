"""Each fault of a picture is named, and a good picture has none."""

import cv2
import numpy as np
import pytest

from tests.vision.island import painted
from vision.preview import elevation, guess_outline, in_order, problems

GOOD = [(330, 70), (950, 60), (1040, 660), (250, 670)]


def seen(picture):
    return problems(picture, guess_outline(picture))


def view(corners=GOOD):
    return painted.other_view(corners, rise=0)[0]


def test_a_good_picture_has_no_problem_and_its_corners_are_found():
    assert seen(view()) == []
    assert np.abs(np.subtract(guess_outline(view()), GOOD)).max() < 15


@pytest.mark.parametrize(
    ("problem", "spoil"),
    [
        ("dark", lambda picture: picture // 5),
        ("glare", lambda picture: cv2.circle(picture, (600, 400), 70, (255, 255, 255), -1)),
        ("blurred", lambda picture: cv2.GaussianBlur(picture, (0, 0), 3)),
        ("cut_off", lambda picture: picture[:520]),
        ("low", lambda _: view([(430, 230), (850, 230), (1150, 600), (130, 600)])),
    ],
)
def test_a_problem_is_named(problem, spoil):
    assert seen(spoil(view())) == [problem]


def test_a_bare_table_has_no_corners():
    assert guess_outline(np.random.default_rng(0).integers(90, 110, (360, 640, 3), np.uint8)) is None
    assert guess_outline(np.zeros((360, 640, 3), np.uint8)) is None


@pytest.mark.parametrize("degrees", [30, 55, 89])
def test_the_cameras_height_is_read_from_the_corners(degrees):
    square = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], float)
    camera = np.array([[900, 0, 640], [0, 900, 360], [0, 0, 1.0]])
    corners, _ = cv2.projectPoints(square, np.radians([degrees - 90, 0, 0]), np.array([0, 0, 4.0]), camera, None)
    assert elevation(corners[:, 0], (1280, 720), 900) == pytest.approx(degrees, abs=0.1)


def test_corners_tapped_in_any_order_go_round():
    assert in_order([GOOD[2], GOOD[0], GOOD[3], GOOD[1]]) == GOOD
