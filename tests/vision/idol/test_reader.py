"""`traced/` is seed 4 of `render.py`, with one frame under each of its twelve lights."""

from collections import Counter
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.vision.idol.score import photos_in, verdicts
from vision.idol.reader import FacingReader, LookAlike
from vision.images import decode, encode

TRACED = Path(__file__).with_name("traced")
PHOTOS = photos_in(TRACED)


def test_an_unpainted_idol_is_read_under_changing_light():
    assert Counter(verdicts(TRACED)) == {("in a notch", "right"): 8, ("between", "unsure"): 4}


def test_he_is_followed_when_the_camera_moves_and_not_guessed_when_hidden():
    reader, moved = FacingReader(PHOTOS), np.vstack([cv2.getRotationMatrix2D((20, 90), -12, 1.2), (0, 0, 1)])
    frame = cv2.warpPerspective(decode(PHOTOS[5]), moved, (200, 200))
    assert (reader.read(frame, moved), reader.read(frame)) == (5, None)
    assert reader.read(cv2.circle(decode(PHOTOS[5]), (64, 64), 45, (140, 160, 200), -1)) is None


def test_a_hand_in_one_photo_does_not_take_his_place():
    handed = encode(cv2.circle(decode(PHOTOS[2]), (0, 0), 35, (255, 255, 255), -1))
    place = FacingReader([*PHOTOS[:2], handed, *PHOTOS[3:]]).place
    assert place.middle == pytest.approx(FacingReader(PHOTOS).place.middle, abs=3)


def test_two_photos_of_one_facing_are_named():
    again = np.clip(decode(PHOTOS[1]) + np.random.default_rng(0).normal(0, 4, (128, 128, 3)), 0, 255)
    with pytest.raises(LookAlike, match="photos 2 and 3"):
        FacingReader([*PHOTOS[:2], encode(again.astype(np.uint8)), *PHOTOS[3:]])
