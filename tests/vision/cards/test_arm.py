"""From which side the arm came that laid a card."""

import cv2
import numpy as np
import pytest

from vision.cards.arm import arm_side

TABLE = np.random.default_rng(0).integers(60, 70, (180, 320, 3), np.uint8)
PLACE = cv2.circle(np.zeros((180, 320), np.uint8), (200, 90), 20, 1, -1)


@pytest.mark.parametrize(("shoulder", "side"), [((400, 90), 0), ((200, 300), 90), ((50, -60), 225)])
def test_the_side_is_where_the_arm_leaves_the_picture(shoulder, side):
    frame = cv2.line(TABLE.copy(), (200, 90), shoulder, (150, 180, 230), 14)
    cv2.line(frame, (0, 170), (40, 150), (150, 180, 230), 14)  # somebody else's
    assert (arm_side(TABLE, [TABLE, frame], PLACE) - side + 180) % 360 == pytest.approx(180, abs=4)


def test_a_card_that_arrives_with_no_arm_has_no_side():
    assert arm_side(TABLE, [cv2.rectangle(TABLE.copy(), (190, 75), (210, 105), (240, 240, 240), -1)], PLACE) is None
