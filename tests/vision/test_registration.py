"""Finding a board in another picture."""

import cv2
import numpy as np
import pytest

from vision.island.reader import IslandReader
from vision.island.setup import IslandSetup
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


def squared_paper(cells, chequered):
    image, step = np.full((700, 700, 3), (70, 110, 150), np.uint8), 400 / cells
    cv2.rectangle(image, (135, 135), (565, 565), (215, 225, 230), -1)
    for row, column in np.ndindex(cells, cells):
        corners = np.rint(150 + step * np.array([(column, row), (column + 1, row + 1)])).astype(int).tolist()
        cv2.rectangle(image, *corners, (40, 60, 40), -1 if chequered and (row + column) % 2 else 2)
    return image


@pytest.mark.parametrize(("cells", "chequered", "slip"), [(10, False, (1, 0)), (18, False, (-1, 1)), (8, True, (1, 1))])
def test_repeating_art_is_not_placed_a_cell_off(cells, chequered, slip):
    paper, outline = squared_paper(cells, chequered), [(150, 150), (550, 150), (550, 550), (150, 550)]
    slant = np.array([[1, 0.1, 0], [0, 1, 0], [0, 0.0003, 1]])
    moved = slant @ np.array([[1, 0, slip[0] * 400 / cells], [0, 1, slip[1] * 400 / cells], [0, 0, 1]])
    before, after = (cv2.warpPerspective(paper, m, (700, 700), borderMode=cv2.BORDER_REPLICATE) for m in (slant, moved))
    corners = project(slant, outline)
    assert np.abs(project(locate(before, corners, after), corners) - project(moved, outline)).max() < 4


def test_men_on_the_edge_of_the_board_are_no_hand_and_an_arm_is():
    paper, outline = squared_paper(8, chequered=True), [(150, 150), (550, 150), (550, 550), (150, 550)]
    reader, crowded = IslandReader(IslandSetup(empty="empty", outline=outline), {"empty": paper}), paper.copy()
    for x in range(175, 550, 100):
        cv2.circle(crowded, (x, 525), 22, (150, 200, 230), -1)
    assert not reader.read(crowded).blocked
    cv2.line(crowded, (330, 460), (380, 700), (120, 150, 210), 60)
    assert reader.read(crowded).blocked
