"""Cards on a table with a board: found where no pile is marked, and followed when the camera moves."""

import random

import cv2
import numpy as np
import pytest

from companion.practice.island.table import PracticeTable
from companion.practice.piles import DrawnPiles
from tests.vision.cards.film import EMBER, PLACE, ROTATE_6, ROTATE_8, name, taught, wood
from vision.cards.board import BoardAnchor
from vision.cards.piles import Piles
from vision.cards.played import UNPLACED
from vision.images import encode

SIZE = (1520, 720)
OUTLINE = [(400, 150), (1000, 150), (1000, 600), (400, 600)]
ART = PracticeTable().draw()[150:600, 400:1000]
FAR = cv2.getRotationMatrix2D((900, 360), 14, 0.9) + np.array([[0, 0, -190], [0, 0, 60]])


class Table:
    def __init__(self, marked):
        self.drawn, self.camera, self.pushed, self.clock = DrawnPiles([PLACE], random.Random(3)), None, 0, 0
        self.things = []
        board = BoardAnchor(self.picture(), OUTLINE)
        self.piles = Piles(self.drawn.places if marked else {}, SIZE, taught(EMBER, ROTATE_6), board)

    def picture(self):
        picture = wood().copy()
        picture[150:600, 400 - self.pushed : 1000 - self.pushed] = ART
        self.drawn.draw(picture)
        for thing in self.things:
            thing(picture)
        return (
            picture
            if self.camera is None
            else cv2.warpAffine(picture, self.camera, SIZE, borderMode=cv2.BORDER_REFLECT)
        )

    def rest(self):
        jpeg, played = encode(self.picture(), 85), []
        for _ in range(8):
            self.clock += 0.16
            played += self.piles.feed(jpeg, self.clock)
        return played

    def drop(self, face):
        self.drawn.drop(PLACE, face)
        return self.rest()


@pytest.mark.parametrize("camera", [None, FAR], ids=["as photographed", "moved"])
def test_a_card_on_the_free_table_is_reported_where_the_board_photo_would_show_it(camera):
    table = Table(marked=False)
    table.camera = camera
    table.rest()
    [first], [second] = table.drop(EMBER), table.drop(ROTATE_8)
    assert (first.place, first.name, first.spot.stacked, first.look) == (UNPLACED, name(EMBER), False, None)
    assert (second.name, second.spot.stacked, second.look[:5]) == (None, True, "look:")
    assert np.mean(first.spot.card, axis=0) == pytest.approx(table.drawn.centre(PLACE), abs=14)


def test_a_mug_or_something_on_the_board_is_no_card():
    table = Table(marked=False)
    table.rest()
    table.things = [
        lambda picture: cv2.circle(picture, (200, 300), 60, (230, 230, 230), -1),
        lambda picture: cv2.rectangle(picture, (600, 300), (700, 440), (240, 240, 240), -1),
    ]
    assert table.rest() == []


@pytest.mark.parametrize("while_watching", [False, True])
def test_a_pile_follows_the_board_when_the_camera_has_moved_far(while_watching):
    table = Table(marked=True)
    table.drawn.drop(PLACE, EMBER)
    if while_watching:
        table.rest()
    table.camera = FAR
    assert table.rest() == []
    assert [(card.place, card.name, card.sure) for card in table.drop(ROTATE_6)] == [(PLACE, name(ROTATE_6), True)]


def test_a_pile_stays_when_only_the_board_was_pushed():
    table = Table(marked=True)
    table.pushed = 150
    table.rest()
    assert [(card.place, card.name) for card in table.drop(EMBER)] == [(PLACE, name(EMBER))]
