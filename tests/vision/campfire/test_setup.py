"""Calibrating a campfire: what it forgives, and how it names what it cannot use."""

import json
import shutil

import numpy as np
import pytest

from companion.practice.campfire.scenery import CARD_MM, Scenery
from vision.campfire.camera_pose import posed, survey
from vision.campfire.reader import CampfireReader
from vision.errors import VisionError


@pytest.mark.parametrize("elevation", [25, 40, 60])
@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("way", [1, -1])
def test_the_camera_is_found_from_a_roughly_measured_card_tapped_in_any_order(elevation, first, way):
    scenery = Scenery(elevation, bearing=25)
    corners = np.roll(scenery.card[::way], first, 0).astype(np.float32)
    plane, lens, size = survey(corners, (90, 58), (1520, 720))
    eye = posed(plane, lens).eye
    assert sorted(size, reverse=True) == pytest.approx(CARD_MM, rel=0.02)
    assert (np.hypot(*eye[:2]), eye[2]) == pytest.approx((np.hypot(*scenery.eye[:2]), scenery.eye[2]), rel=0.05)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda s: {"card": s["card"][:3]}, "not a campfire's set-up: card"),
        (lambda s: {"card": [s["card"][i] for i in (0, 2, 1, 3)]}, "corners cross"),
        (lambda s: {"card": [[x + 2000, y] for x, y in s["card"]]}, "outside the photo"),
        (lambda s: {"card": [[x / 10, y / 10] for x, y in s["card"]]}, "too small"),
        (lambda s: {"card_mm": [400, 60]}, "do not fit its size"),
        (lambda s: {"tin": s["card"]}, "covers the campfire card"),
        (lambda s: {"start": "setup/none.jpg"}, "Cannot read"),
        (lambda s: {"start": "../start.jpg"}, "not inside"),
        (lambda s: {"pieces": {"red": s["pieces"]["red"]}}, "No log was shown"),
        (lambda s: {"pieces": {"log": s["pieces"]["log"] | {"at": [1500, 10]}}}, "not on the campfire card"),
        (lambda s: {"pieces": {"log": s["pieces"]["log"] | {"image": s["empty"]}}}, "No log was found"),
        (lambda s: {"start": s["empty"]}, "No starting logs"),
    ],
)
def test_a_bad_set_up_is_refused_with_its_cause(fire_scene, tmp_path, change, message):
    shutil.copytree(fire_scene, tmp_path, dirs_exist_ok=True)
    setup = json.loads((tmp_path / "setup.json").read_text())
    (tmp_path / "setup.json").write_text(json.dumps(setup | change(setup)))
    with pytest.raises(VisionError, match=message):
        CampfireReader.from_scene(tmp_path)
