"""Marking where cards are played."""

import numpy as np
from playwright.sync_api import expect

from companion.camera import FED


def box(left, top, side=200):
    return [(left, top), (left + side, top), (left + side, top + side), (left, top + side)]


def test_places_are_marked_by_touch_with_no_board(rig, fingers, page):
    rig.show()
    fingers.open()
    fingers.press("Only the cards")
    fingers.expect_heading("Where is the discard pile?")
    fingers.drag([(300, 300), (200, 200), (100, 100)])
    fingers.press("Next")
    fingers.expect_heading("Where is the cataclysm tracker?")
    fingers.drag([(150, 150), (250, 250), (350, 350)])
    expect(page.locator(".caption")).to_contain_text("overlap")
    fingers.press("Start again")
    expect(page.locator(".handle")).to_have_count(0)
    fingers.press("It is out of view")
    fingers.expect_heading("Where is the souvenir pile?")
    for corner in box(900, 400):
        fingers.tap(corner)
    fingers.press("Save")
    fingers.expect_heading("The piles are saved")
    expect(page.locator(".covered")).to_have_count(2)

    saved = rig.calibrations.load("curse")
    assert (saved.scene, saved.places.size, list(saved.places.outlines)) == (
        None,
        (1280, 720),
        ["discard", "souvenirs"],
    )
    np.testing.assert_allclose(list(saved.places.outlines.values()), [box(100, 100), box(900, 400)], atol=2)


def test_bad_places_are_refused_and_all_can_be_given_up(rig):
    rig.game = "tinderblox"
    rig.replace("places", size=(1280, 720), outlines={"tracker": box(10, 10)})
    for outlines, cause in (
        ({"souvenirs": box(10, 10)}, "not one of this game's places: discard, tracker"),
        ({"discard": box(10, 10, 20)}, "too small to be the discard pile"),
        ({"tracker": box(1200, 10)}, "storm tracker is outside the picture"),
        ({"discard": [(0, 0), (100, 100), (200, 200), (300, 300)]}, "the discard pile"),
    ):
        assert cause in rig.replace("places", 400, size=(1280, 720), outlines=outlines)["error"]
    rig.post("save")
    assert list(rig.calibrations.load("tinderblox").places.outlines) == ["tracker"]
    assert rig.calibrations.load("curse") is None
    rig.replace("places", size=(1280, 720), outlines={})
    rig.post("save")
    assert rig.calibrations.load("tinderblox").places is None


def test_another_games_table_is_not_shown_as_this_ones(rig, tmp_path):
    rig.replace("places", size=(1280, 720), outlines={"discard": box(10, 10)})
    rig.post("save")
    rig.eye.watch(FED, tmp_path / "calibration/tinderblox/save-1")
    assert (rig.get("live").json["activity"], rig.get("live").json["message"]) == ("preview", "")
    rig.post("watch")
    assert (rig.saves, rig.eye.scene) == (["curse", "curse"], None)
