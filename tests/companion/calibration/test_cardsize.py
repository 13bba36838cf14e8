"""Judging a card's shape, and the camera's place, from four tapped corners."""

import numpy as np
import pytest

from companion.calibration import campfire, cardsize

PICTURE = (1280, 720)


def corners(mm, degrees, turn, away=400, focal=1300, lift=0):
    up, turn = np.radians([degrees, turn])
    card = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * mm / 2
    x, near = (card @ [[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]).T
    flat = np.column_stack([x, near * np.sin(up)]) * focal / (away - near * np.cos(up))[:, None]
    return [tuple(corner) for corner in (flat + np.array([640, 400 - lift])).tolist()]


@pytest.mark.parametrize("name", ["Business card", "Playing card"])
@pytest.mark.parametrize("turn", [0, 30, 90, 125])
@pytest.mark.parametrize("degrees", [30, 60])
def test_the_long_edge_and_the_size_are_found_in_perspective(name, turn, degrees):
    card = corners(cardsize.SIZES[name], degrees, turn)
    found = cardsize.long_edge_first([card[2], card[0], card[3], card[1]], PICTURE)
    assert found in (card, card[2:] + card[:2])
    assert cardsize.likeliest_size(found, PICTURE) == cardsize.SIZES[name]
    assert cardsize.elevation(found, PICTURE) == pytest.approx(degrees, abs=3)


@pytest.mark.parametrize(
    ("view", "words"),
    [
        ({"degrees": 45}, []),
        ({"degrees": 15}, ["Too low"]),
        ({"degrees": 85}, ["Too high to see the fire's height"]),
        ({"degrees": 45, "away": 1200}, ["The card is small"]),
        ({"degrees": 45, "lift": 280}, ["No room for the fire"]),
    ],
)
def test_advice_on_where_the_camera_is(view, words):
    advice = campfire.advice(np.full((720, 1280, 3), 128, np.uint8), corners((85, 55), turn=20, **view))
    assert [each.split(".")[0] for each in advice] == words
