"""Thumbnails, and what counts as a change between them."""

import cv2
import numpy as np
import pytest

from tests.vision.island.film import Table
from vision.images import decode, encode
from vision.stillness import WIDTH, Shrinker, changed


def test_thumbnails_have_one_width_whatever_the_camera_sends():
    shrinker, picture = Shrinker(), decode(Table().photograph())
    for size in [(1920, 1080), (160, 90), (3840, 2160), (1280, 720)]:
        assert shrinker.thumbnail(encode(cv2.resize(picture, size))).shape == (180, WIDTH, 3)


@pytest.mark.parametrize(("gain", "bands", "noise"), [(1, 0, 0), (0.5, 0, 3), (1.2, 0, 3), (1, 0.15, 3), (1, 0, 25)])
def test_only_the_marble_shows_through_light_and_noise(gain, bands, noise):
    table, shrinker = Table(), Shrinker()
    table.noise = noise
    before = shrinker.thumbnail(table.photograph())
    table.gain, table.bands, table.marble = gain, bands, (400, 200)
    places = np.argwhere(changed(before, shrinker.thumbnail(table.photograph())))
    assert len(places) >= 10
    assert np.abs(places - (100, 200)).max() <= 6


def test_an_arm_along_the_rows_is_not_taken_for_a_band_of_light():
    before = Shrinker().thumbnail(Table().photograph())
    after = before.copy()
    after[80:96, 100:] = 235
    mask = changed(before, after)
    assert (mask[82:94, 105:].mean() > 0.9, mask[:, :95].sum()) == (True, 0)


def test_a_whole_picture_that_has_changed_is_not_taken_for_noise():
    before = np.random.default_rng(1).integers(60, 180, (30, 40, 3), np.uint8).repeat(6, 0).repeat(8, 1)
    assert changed(before, np.roll(before, 16, axis=1)).mean() > 0.05
