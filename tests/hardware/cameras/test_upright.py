"""A phone's picture that turns is turned back."""

from pathlib import Path

import cv2
import numpy as np
import pytest

from hardware.cameras import jpeg
from hardware.cameras.upright import Upright

SCENE = Path(__file__).parents[2] / "footage/island-jungle"
EMPTY = (SCENE / "setup/empty.jpg").read_bytes()
FRAMES = [cv2.imread(str(path)) for path in sorted(SCENE.glob("frames/*.jpg"))]


def sent(image, quarters=0):
    return jpeg.encode(np.ascontiguousarray(np.rot90(image, quarters)))


def shows(picture, image):
    shown = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_COLOR)
    return shown.shape == image.shape and cv2.absdiff(shown, image).mean() < 4


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_turn_in_mid_game_is_undone_and_so_is_the_turn_back(quarters):
    upright = Upright()
    assert upright.turn(sent(FRAMES[0]), 0) == sent(FRAMES[0])
    assert shows(upright.turn(sent(FRAMES[1], quarters), 1 if quarters == 2 else 0.1), FRAMES[1])
    assert shows(upright.turn(sent(FRAMES[1]), 2), FRAMES[1])


def test_a_phone_that_starts_on_its_side_is_matched_with_the_calibration():
    upright = Upright()
    upright.expect(EMPTY)
    assert shows(upright.turn(sent(FRAMES[0], 3), 0), FRAMES[0])


def test_a_turn_made_under_a_hand_is_undone_when_the_hand_has_gone():
    upright = Upright()
    upright.turn(sent(FRAMES[0]), 0)
    for second in (1, 2, 3):
        upright.turn(sent(np.full_like(FRAMES[0], 90), 1), second)
    assert shows(upright.turn(sent(FRAMES[0], 1), 4), FRAMES[0])


def test_play_and_another_view_are_left_as_they_are():
    upright = Upright()
    upright.expect(EMPTY)
    elsewhere = cv2.resize(np.random.default_rng(1).integers(0, 255, (16, 9, 3), np.uint8), (720, 1280))
    for second, picture in enumerate(map(sent, [*FRAMES, elsewhere, *FRAMES])):
        assert upright.turn(picture, second) == picture
