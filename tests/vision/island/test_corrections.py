"""What the reader does with a player's help."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from vision.errors import VisionError
from vision.island.reader import IslandReader
from vision.island.setup import IslandSetup
from vision.training.ready import sure, table_and_reader
from vision.training.relief import Light


def test_a_corrected_pose_holds_until_the_figure_moves():
    table, reader = table_and_reader()
    table.stand("a", "s05")
    image = table.photograph().image
    assert sure(reader.read(image)) == {"a": ("standing", "s05")}
    reader.learn(image, "a", "fallen", None)
    table.light = Light(tint=(0.6, 0.7, 0.8))
    assert sure(reader.read(table.photograph().image)) == {"a": ("fallen", None)}
    table.stand("a", "s09")
    assert sure(reader.read(table.photograph().image)) == {"a": ("standing", "s09")}


def test_a_later_correction_replaces_an_earlier_one():
    table, reader = table_and_reader()
    table.stand("a", "s05")
    image = table.photograph().image
    reader.learn(image, "a", "absent", None)
    assert reader.read(image).figures["a"].pose == "absent"
    reader.learn(image, "a", "standing", reader.setup.spaces["s05"])
    assert sure(reader.read(image)) == {"a": ("standing", "s05")}


def test_a_look_alike_is_ignored_and_the_figure_is_still_found():
    table, reader = table_and_reader()
    table.stand("a", "s05")
    table.marbles.append(replace(table.figures["a"], name=None))
    table.remove("a")
    reader.learn(table.photograph().image, "a", "absent", None)
    assert reader.read(table.photograph().image).figures["a"].pose == "absent"
    table.stand("a", "s40")
    assert sure(reader.read(table.photograph().image)) == {"a": ("standing", "s40")}


def test_a_missed_figure_is_seen_once_pointed_at_and_not_after_it_has_gone():
    table, reader = table_and_reader()
    table.roll(table.relief.spaces["s20"], (0.9, 0.2, 0.9))
    image = table.photograph().image
    assert sure(reader.read(image)) == {}
    reader.learn(image, "b", "standing", reader.setup.spaces["s20"])
    assert sure(reader.read(table.photograph().image)) == {"b": ("standing", "s20")}
    table.marbles.clear()
    assert sure(reader.read(table.photograph().image)) == {}


def test_a_correction_that_cannot_be_used_is_refused():
    table, reader = table_and_reader()
    image = table.photograph().image
    with pytest.raises(VisionError, match="No figure called z"):
        reader.learn(image, "z", "fallen", None)
    with pytest.raises(VisionError, match="not in the picture"):
        reader.learn(np.zeros_like(image), "a", "fallen", None)
    with pytest.raises(VisionError, match="not on the board"):
        reader.learn(image, "a", "standing", (float("nan"), 3))


def test_tapped_corners_say_which_way_round_a_symmetrical_board_is():
    half = np.random.default_rng(0).integers(256, size=(30, 80, 3), dtype=np.uint8)
    image = cv2.resize(np.vstack([half, half[::-1, ::-1]]), (640, 480))
    corners = [(100, 40), (539, 40), (539, 439), (100, 439)]
    reader = IslandReader(IslandSetup(empty="empty", outline=corners), {"empty": image})
    assert reader.read(image).to_frame[0] == pytest.approx(1, abs=0.01)
    reader.place([(x + 5, y - 4) for x, y in corners[2:] + corners[:2]])
    assert reader.read(image).to_frame[0] == pytest.approx(-1, abs=0.01)
    for taps in (corners[:3], corners[::-1], [(1, 1)] * 4):
        with pytest.raises(VisionError, match="corners"):
            reader.place(taps)
