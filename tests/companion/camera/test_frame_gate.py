"""Frames are skipped undecoded, and nothing that matters is lost by it."""

import itertools

import cv2
import numpy as np
import pytest

from companion.camera import Pipeline
from companion.camera.frame_gate import FrameGate
from tests.vision.island.film import ColourReader, Film, Table
from vision.errors import VisionError
from vision.images import encode


def test_calm_frames_are_held_back_and_gone_through_only_if_something_changed():
    table, sifter, ticks = Table(), FrameGate(), itertools.count()
    sifter.calm = True

    def given(frames):
        return [
            round(shot.at * 15) for _ in range(frames) for shot in sifter.sift(table.photograph(), next(ticks) / 15)
        ]

    assert given(18) == [0, 7, 14]
    table.marble = (400, 200)
    assert given(4)[:2] == [17, 18]
    sifter.calm = False
    assert given(2) == [22, 23]


def test_every_other_frame_is_enough_for_an_arm_but_not_for_its_leaving():
    bare = np.full((180, 320, 3), 120, np.uint8)
    gate, given = FrameGate(thin_arms=True), []
    for tick, reach in enumerate([0] * 8 + [100] * 6 + [20] * 3):
        gate.calm = tick < 8
        given += gate.sift(encode(cv2.line(bare.copy(), (0, 90), (reach, 90), (20, 40, 200), 20)), tick / 15)
    assert [round(shot.at * 15) for shot in given] == [0, 7, 8, 10, 12, 14, 15, 16]


def test_a_fast_camera_is_thinned_but_an_earlier_clock_or_a_broken_frame_is_never_passed_over():
    jpeg, sifter = Table().photograph(), FrameGate(gap=0.09)
    assert [round(shot.at * 30) for tick in range(7) for shot in sifter.sift(jpeg, tick / 30)] == [0, 3, 6]
    assert len(sifter.sift(jpeg, 0.1)) == 1
    with pytest.raises(VisionError, match="not a readable image"):
        sifter.sift(b"text", 0.11)


@pytest.mark.parametrize("wait", [0, 1, 2, 3])
def test_a_quick_marble_and_a_brief_fall_are_seen_however_they_fall_between_looks(tmp_path, wait):
    film = Film(15)
    film.watcher = Pipeline(tmp_path, load=lambda _: ColourReader())
    film.roll(1 + wait / 15)
    film.cut()
    film.slide("marble", (400, 60), (265, 140), 0.6)
    film.table.lying, film.table.marble = True, None
    film.roll(0.35)
    film.reach(film.table.figure)
    film.table.lying = False
    film.withdraw()
    film.roll(0.9)
    assert [(seen.marble, seen.toppled) for seen in film.cut()[1]] == [(True, {"pink"})]
