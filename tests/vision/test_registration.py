"""Finding a board in another picture."""

import cv2
import numpy as np
import pytest

from vision.registration import locate, project
from vision.training import art

OUTLINE = [(60, 50), (450, 60), (440, 450), (50, 440)]


def board(seed):
    return art.board(np.random.default_rng(seed), 500, 16)[0]


@pytest.mark.parametrize(("angle", "scale"), [(2, 1.0), (90, 0.8), (200, 1.1)])
def test_finds_a_turned_board_in_dim_light(angle, scale):
    moved = np.vstack([cv2.getRotationMatrix2D((250, 250), angle, scale) + np.array([0, 0, 70]), [0.0001, 0, 1]])
    image = (cv2.warpPerspective(board(1), moved, (800, 640)) * (0.4, 0.5, 0.6)).astype(np.uint8)
    assert np.abs(project(locate(board(1), OUTLINE, image), OUTLINE) - project(moved, OUTLINE)).max() < 2


def test_another_board_is_not_taken_for_it():
    assert locate(board(1), OUTLINE, board(2)) is None
