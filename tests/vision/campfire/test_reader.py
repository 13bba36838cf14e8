"""The campfire's reader on stills of the practice table."""

import cv2
import numpy as np
import pytest

from companion.practice.campfire.blocks import Block
from vision.errors import VisionError
from vision.health import ADVICE
from vision.images import decode

TOWER = [Block("log", 0, 0, 8, 1.2), Block("red", 0, 0, 16, 0.4), Block("yellow", 0, 0, 24, 0.9)]
ON_CARD = Block("rain", -28, -16, turn=0.5)


def photo(table):
    return decode(table.photograph())


def verdict(seen):
    assert not seen.blocked
    return seen.state if seen.sure else f"perhaps {seen.state}"


@pytest.fixture
def built(reader, table):
    reader.read(photo(table))
    table.fire += TOWER
    return reader.read(photo(table))


def test_a_fire_that_grew_stands_and_is_measured(built, reader, table):
    assert (verdict(built), built.grew, built.added) == ("standing", True, ("log", "red", "yellow"))
    assert built.height_mm == pytest.approx(table.height_mm, abs=2)
    assert np.abs(np.array(built.card) - table.scenery.card).max() < 1.5
    assert not reader.read(photo(table)).grew


def test_a_cube_on_the_card_is_a_fall_until_it_is_cleared(built, reader, table):
    table.fallen = [ON_CARD]
    seen = reader.read(photo(table))
    assert verdict(seen) == "fallen"
    assert seen.at == pytest.approx(table.scenery.point((ON_CARD.x, ON_CARD.y, 4)), abs=5)
    assert verdict(reader.read(photo(table))) == "fallen"
    table.fallen = []
    seen = reader.read(photo(table))
    assert (verdict(seen), seen.grew, seen.height_mm) == ("standing", False, built.height_mm)


@pytest.mark.parametrize("x", [-66, -150])
def test_a_piece_off_the_card_is_a_fall_only_if_it_left_the_fire(built, reader, table, x):
    table.beside = [Block("yellow", x, -10, turn=0.3)]
    assert verdict(reader.read(photo(table))) == "standing"
    table.beside = []
    reader.read(photo(table))
    table.fire.pop()
    table.fallen = [Block("yellow", x, -10, turn=0.3)]
    assert verdict(reader.read(photo(table))) == "fallen"
    assert verdict(reader.read(photo(table))) == "fallen"
    table.fallen = []
    assert verdict(reader.read(photo(table))) == "standing"


def test_a_piece_that_vanishes_from_the_fire_is_asked_about_once(built, reader, table):
    table.fire.pop()
    assert verdict(reader.read(photo(table))) == "perhaps fallen"
    assert verdict(reader.read(photo(table))) == "standing"


def test_an_overruled_fall_is_forgotten_and_the_next_is_seen(built, reader, table):
    table.fallen = [ON_CARD]
    reader.read(photo(table))
    reader.overrule(photo(table))
    assert verdict(reader.read(photo(table))) == "standing"
    table.fallen.append(Block("red", 30, -14))
    assert verdict(reader.read(photo(table))) == "fallen"


def test_a_bare_card_and_logs_laid_afresh_are_no_fall(built, reader, table):
    table.fire = []
    seen = reader.read(photo(table))
    assert (verdict(seen), seen.height_mm) == ("standing", 0)
    table.fire = [Block("log", 3 + 9 * row, -2, turn=1.57) for row in (-1, 0, 1)]
    seen = reader.read(photo(table))
    assert (verdict(seen), seen.grew) == ("standing", False)
    assert seen.height_mm == pytest.approx(8, abs=1)


def test_a_restart_takes_a_tall_fire_as_it_stands(reader, table, stage):
    for pieces in (["log"], ["log", "red"], ["yellow"], ["log", "rain", "red"], ["log", "log"], ["log", "yellow"]):
        list(stage.build(pieces))
    seen = reader.read(photo(table))
    assert (verdict(seen), seen.grew) == ("standing", False)
    assert seen.height_mm == pytest.approx(table.height_mm, abs=10)
    table.fallen = [ON_CARD]
    assert verdict(reader.read(photo(table))) == "fallen"


@pytest.mark.parametrize(("turn", "shift"), [(1.5, 12), (-6, 150)])
def test_a_bumped_camera_in_new_light_is_no_fall(built, reader, table, turn, shift):
    bump = cv2.getRotationMatrix2D((760, 360), turn, 1) + np.array([[0, 0, shift], [0, 0, -shift / 3]])

    def bumped():
        moved = cv2.warpAffine(photo(table), bump, (1520, 720), borderMode=cv2.BORDER_REFLECT)
        return cv2.transform(moved, np.diag([0.55, 0.7, 0.8]))

    seen = reader.read(bumped())
    assert (verdict(seen), seen.grew) == ("standing", False)
    assert np.abs(np.array(seen.card) - cv2.transform(table.scenery.card[None], bump)[0]).max() < 2
    table.fallen = [ON_CARD]
    assert verdict(reader.read(bumped())) == "fallen"


@pytest.mark.parametrize("tweezers", [False, True])
def test_a_hand_at_the_fire_blocks_the_view_and_one_elsewhere_does_not(built, reader, table, stage, tweezers):
    list(stage.reach((1400, 500), tweezers))
    assert verdict(reader.read(photo(table))) == "standing"
    list(stage.reach(table.scenery.point((0, 0, 30))))
    seen = reader.read(photo(table))
    assert (seen.blocked, seen.lost) == (True, False)


def test_a_picture_without_the_card_is_lost(reader):
    seen = reader.read(np.full((720, 1520, 3), 90, np.uint8))
    assert (seen.blocked, seen.lost) == (True, True)


def test_a_grey_picture_is_named_and_leaves_no_trace(built, reader, table):
    seen = reader.read(cv2.cvtColor(cv2.cvtColor(photo(table), cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR))
    assert (seen.blocked, seen.sure, seen.why) == (True, False, ADVICE["grey"])
    seen = reader.read(photo(table))
    assert (verdict(seen), seen.grew, seen.height_mm) == ("standing", False, built.height_mm)


def test_another_resolution_is_rescaled_and_another_shape_refused(built, reader, table):
    table.fallen = [ON_CARD]
    seen = reader.read(cv2.resize(photo(table), (2280, 1080)))
    assert verdict(seen) == "fallen"
    assert np.abs(np.array(seen.card) - 1.5 * table.scenery.card).max() < 3
    with pytest.raises(VisionError, match="another shape"):
        reader.read(photo(table)[:, :1280])


def test_tweezers_that_reach_out_of_the_picture_beside_a_spare_log_are_no_hand(reader, table):
    table.beside = [Block("log", -20, -75, turn=0.3)]
    reader.read(photo(table))
    tip = table.scenery.point((-3, -72, 0))
    table.extras = lambda picture: table.scenery.tweezers(picture, tip, (tip[0] + 330, 730))
    assert verdict(reader.read(photo(table))) == "standing"


def test_a_spare_log_taken_from_behind_the_fire_is_no_loss_to_it(reader, table):
    reader.read(photo(table))
    table.beside = [Block("log", -16, 70, turn=0.3)]
    reader.read(photo(table))
    table.beside = [Block("log", -75, -10, turn=0.3)]
    assert verdict(reader.read(photo(table))) == "standing"
