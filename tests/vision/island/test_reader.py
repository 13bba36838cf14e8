"""Reading figures and hands from a relief."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from vision.errors import VisionError
from vision.health import ADVICE
from vision.island.finder import Finder
from vision.island.reader import IslandReader
from vision.island.setup import Example
from vision.registration import project
from vision.training.ready import sure, table_and_reader, table_and_setup
from vision.training.relief import Light

PLACED = {"a": ("standing", "s05"), "b": ("standing", "s31"), "c": ("fallen", None)}


def place(table):
    table.stand("a", "s05")
    table.stand("b", "s31")
    table.topple("c", "s52")


def test_finds_who_stands_where_who_fell_and_who_is_away():
    table, reader = table_and_reader()
    place(table)
    table.roll(table.relief.spaces["s18"], table.relief.figures["d"][1])
    photo = table.photograph()
    seen = reader.read(photo.image)
    assert sure(seen) == PLACED
    assert seen.figures["d"].pose == "absent"
    assert not seen.blocked
    assert math.dist(seen.figures["c"].at, photo.middles["c"]) < 6
    assert math.dist(seen.figures["a"].on_board, reader.setup.spaces["s05"]) < 8


@pytest.mark.parametrize("turn", [3, 90, 180])
def test_finds_the_board_again_in_other_light(turn):
    table, reader = table_and_reader()
    place(table)
    table.shuffle_tokens()
    table.camera = replace(table.camera, turn=table.camera.turn + turn, shift=(1.0, -0.4))
    table.light = Light(tint=(0.3, 0.42, 0.55), towards=(-0.5, 0.1, 0.86))
    seen = reader.read(table.photograph().image)
    assert not seen.blocked
    assert sure(seen) == PLACED
    corners = project(np.reshape(seen.to_frame, (3, 3)), reader.setup.outline)
    assert np.abs(corners - table.relief.outline(table.camera)).max() < 45  # the relief keeps it off the table


def test_an_unchanged_figure_is_not_searched_for_again_but_one_that_falls_or_arrives_is_seen(monkeypatch):
    table, reader = table_and_reader()
    place(table)
    judged, examine = [], Finder.examine
    monkeypatch.setattr(Finder, "examine", lambda *call: judged.extend(call[2]) or examine(*call))
    image = table.photograph().image
    reader.read(image)
    afresh = len(judged)
    assert sure(reader.read(image)) == PLACED
    assert len(judged) - afresh < afresh / 4
    table.topple("a", "s05")
    table.stand("d", "s18")
    assert sure(reader.read(table.photograph().image)) == PLACED | {"a": ("fallen", None), "d": ("standing", "s18")}


def test_figures_that_touch_or_share_a_space():
    table, reader = table_and_reader()
    table.stand("a", "s36", (-0.5, 0))
    table.stand("b", "s36", (0.5, 0))
    table.stand("c", "s62")
    table.stand("d", "s63")
    spaces = {name: space for name, (_, space) in sure(reader.read(table.photograph().image)).items()}
    assert spaces == {"a": "s36", "b": "s36", "c": "s62", "d": "s63"}


def test_a_hint_is_never_taken_for_a_fact():
    table, reader = table_and_reader()
    place(table)
    reader.expect({"a": ["s06"], "c": ["s52"], "d": ["s10"]})
    assert sure(reader.read(table.photograph().image)) == PLACED


def test_one_standing_example_and_no_map_is_enough_for_falls():
    table, setup, photos = table_and_setup()
    figures = {name: [shown[0].model_copy(update={"space": None})] for name, shown in setup.figures.items()}
    reader = IslandReader(setup.model_copy(update={"figures": figures, "spaces": {}, "links": []}), photos)
    place(table)
    seen = reader.read(table.photograph().image)
    assert sure(seen) == {name: (pose, None) for name, (pose, _) in PLACED.items()}
    assert seen.figures["a"].on_board


def test_a_hand_blocks_the_view_until_it_leaves():
    table, reader = table_and_reader(figures={})
    assert reader.read(table.photograph(hand=((6, 0), 0.2)).image).blocked
    assert not reader.read(table.photograph().image).blocked
    assert not reader.read(table.photograph(hand=((19, 0), 0.1)).image).blocked  # beside the island


def test_play_goes_on_round_an_arm_at_rest_but_peeks_do_not_count():
    table, reader = table_and_reader()
    place(table)
    image = table.photograph(hand=((8, -9), 5.7)).image
    assert all(reader.peek(image).blocked for _ in range(5))
    readings = [reader.read(image) for _ in range(3)]
    assert [seen.blocked for seen in readings] == [True, True, False]
    assert sure(readings[-1]) == PLACED
    assert reader.read(table.photograph(hand=((-6, 0), 3.0)).image).blocked


def test_another_resolution_is_rescaled_and_another_shape_is_named():
    table, reader = table_and_reader()
    place(table)
    photo = table.photograph()
    seen = reader.read(cv2.resize(photo.image, (1920, 1080)))
    assert sure(seen) == PLACED
    assert math.dist(seen.figures["c"].at, np.multiply(photo.middles["c"], 1.5)) < 9
    assert sure(reader.read(photo.image)) == PLACED
    with pytest.raises(VisionError, match=r"960x720.*1280x720"):
        reader.read(photo.image[:, :960])


def test_a_picture_without_the_board_is_lost():
    table, reader = table_and_reader()
    noise = cv2.resize(np.random.default_rng(0).integers(256, size=(90, 160, 3), dtype=np.uint8), (1280, 720))
    for image in (noise, np.zeros_like(noise)):
        seen = reader.read(image)
        assert (seen.lost, seen.blocked, sure(seen)) == (True, True, {})
    assert not reader.read(table.photograph().image).lost


def test_warns_of_figures_that_are_too_alike():
    table, setup, photos = table_and_setup()
    assert IslandReader(setup, photos).too_alike() == []
    cloud, _ = table.relief.figures["b"]
    table.relief.figures["b"] = cloud, table.relief.figures["a"][1] * 0.95
    reader = IslandReader(*table.set_up(["standing"]))
    assert reader.too_alike() == [("a", "b")]
    place(table)
    image = table.photograph().image
    assert not {"a", "b"} & set(sure(reader.read(image)))
    reader.learn(image, "b", "standing", reader.setup.spaces["s31"])
    assert sure(reader.read(image))["b"] == ("standing", "s31")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"empty": "gone.jpg"}, "gone.jpg is missing"),
        ({"empty": "black.jpg"}, "too little detail"),
        ({"outline": [(5, 5)] * 4}, "outline"),
        ({"links": [("s00", "nowhere")]}, "nowhere"),
        ({"figures": {"a": []}}, "No photo shows a"),
        ({"figures": {"a": [Example(image="setup/empty.jpg", at=(5000, 5))]}}, "outside"),
        ({"figures": {"a": [Example(image="setup/empty.jpg", at=(600, 300))]}}, "where the a figure was tapped"),
        ({"figures": {"a": [Example(image="black.jpg", at=(600, 300))]}}, "not in the set-up photo black.jpg"),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(changes, cause):
    _, setup, photos = table_and_setup()
    with pytest.raises(VisionError, match=cause):
        IslandReader(setup.model_copy(update=changes), photos | {"black.jpg": np.zeros((720, 1280, 3), np.uint8)})


def test_a_camera_in_trouble_is_named_and_nothing_is_sure_or_learned():
    table, reader = table_and_reader()
    place(table)
    image = table.photograph().image
    spoiled = {
        "dark": image // 64,
        "grey": cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR),
        "washed_out": cv2.convertScaleAbs(image, alpha=2.5),
        "out_of_focus": cv2.blur(image, (15, 15)),
    }
    for trouble, picture in spoiled.items():
        for seen in (reader.read(picture), reader.peek(picture)):
            assert {(figure.sure, figure.why) for figure in seen.figures.values()} == {(False, ADVICE[trouble])}
        assert reader.explain().lines == [ADVICE[trouble]]
    with pytest.raises(VisionError, match="lost its colour"):
        reader.learn(spoiled["grey"], "a", "fallen", None)
    assert sure(reader.read(image)) == PLACED


def test_each_doubt_has_its_reason_and_the_explanation_shows_the_candidates():
    table, reader = table_and_reader()
    table.stand("a", "s05")
    table.marbles.append(replace(table.figures["a"], name=None))
    table.stand("a", "s40")
    table.stand("b", "s31")
    table.stand("c", "s62", (table.relief.spaces["s63"] - table.relief.spaces["s62"]) / 2)
    photo = table.photograph()
    figures = reader.read(photo.image).figures
    assert figures["a"].why == "Two things on the board look like a."
    assert (figures["b"].sure, figures["b"].why) == (True, None)
    assert figures["c"].why == "C is between two spaces."
    assert figures["d"].why.startswith("I cannot see d.")
    explained = reader.explain()
    assert {"doubt", "rejected"} <= {mark.tone for mark in explained.marks if mark.label.startswith("a ")}
    [chosen] = [mark for mark in explained.marks if mark.label and mark.tone == "sure"]
    assert math.dist(chosen.points[0], photo.middles["b"]) < 6
    assert figures["c"].why in explained.lines[2]


def test_pale_figures_are_told_by_their_bases_and_painted_ones_by_their_paints():
    table = table_and_setup()[0]
    pale, red, blue, yellow = (0.85, 0.88, 0.9), (0.1, 0.1, 0.85), (0.85, 0.3, 0.1), (0.1, 0.8, 0.9)
    table.paint("a", pale, red)
    table.paint("b", pale, blue)
    table.paint("c", red, yellow, up_to=1.1)
    table.paint("d", blue, yellow, up_to=1.1)
    reader = IslandReader(*table.set_up(["standing"]))
    assert reader.too_alike() == []
    place(table)
    table.stand("d", "s70")
    assert sure(reader.read(table.photograph().image)) == PLACED | {"d": ("standing", "s70")}
