from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.practice.island.table import PracticeTable
from vision.health import Health
from vision.images import decode, encode, load

SCENE = Path(__file__).parents[1] / "footage" / "island-jungle"
FRAMES = [cv2.resize(load(path), (960, 540)) for path in sorted((SCENE / "frames").glob("*.jpg"))]
HEALTH = Health(FRAMES[0])


def grey(image):
    return cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)


def filmed(image, noise=3):
    grain = np.random.default_rng(0).normal(0, noise, (*image.shape[:2], 1))
    return decode(encode(np.clip(image + grain, 0, 255).astype(np.uint8), 80))


def behind_a_moving_arm(image):
    arm = cv2.GaussianBlur(cv2.line(np.zeros((540, 960), np.float32), (0, 500), (600, 250), 1, 260), (0, 0), 12)
    return image * (1 - arm[..., None]) + 20 * arm[..., None]


@pytest.mark.parametrize(
    ("spoil", "trouble"),
    [
        (lambda image: image // 64, "dark"),
        (lambda image: image * 0.12, "dark"),
        (grey, "grey"),
        (lambda image: grey(image) * (1, 0.75, 0.95), "grey"),  # infrared, without a filter
        (lambda image: image * 2.0, "washed_out"),
        (lambda image: image * 0.15 + 190, "washed_out"),  # a lamp shines into the lens
        (lambda image: cv2.GaussianBlur(image, (0, 0), 3.5), "out_of_focus"),
        (lambda image: cv2.blur(image, (90, 90)), "out_of_focus"),
        (lambda image: image * 0.5, None),
        (lambda image: image * (0.6, 0.85, 1.1), None),  # a warm lamp
        (behind_a_moving_arm, None),
    ],
)
def test_trouble_is_named_and_ordinary_light_is_none(spoil, trouble):
    assert HEALTH.check(filmed(spoil(FRAMES[1]))) == trouble


def test_play_is_no_trouble():
    assert [HEALTH.check(frame) for frame in FRAMES] == [None] * len(FRAMES)


def test_a_table_that_was_photographed_in_grey_may_stay_grey():
    assert Health(FRAMES[0], grey(FRAMES[0])).check(grey(FRAMES[1])) is None


@pytest.mark.parametrize("shape", [(1, 1), (3, 700), (700, 3), (90, 160)])
def test_without_a_photo_only_black_and_white_are_trouble(shape):
    checked = [Health().check(np.full((*shape, 3), level, np.uint8)) for level in (3, 120, 255)]
    assert checked == ["dark", None, "washed_out"]


def test_pale_spaces_that_clip_under_a_lamp_are_no_trouble():
    board = PracticeTable().draw()
    checked = [Health(filmed(board * 0.8)).check(filmed(board * light)) for light in (1.1, 1.5)]
    assert checked == [None, "washed_out"]
