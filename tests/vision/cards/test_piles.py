import random

import cv2
import numpy as np
import pytest

from companion.practice.faces import sprite
from companion.practice.piles import DrawnPiles, Face
from tests.vision.cards.film import EMBER, PLACE, ROTATE_6, ROTATE_8, Film, name, taught, wood
from tests.vision.cards.long_run import play
from vision.cards.bump import camera_shift
from vision.cards.piles import Piles
from vision.cards.reader import CardReader
from vision.errors import VisionError
from vision.images import decode, encode
from vision.stillness import Shrinker

SQUARE = [(20, 20), (200, 20), (200, 200), (20, 200)]


@pytest.fixture(scope="module")
def reader():
    return taught(ROTATE_6, ROTATE_8, EMBER)


@pytest.fixture
def film(reader):
    """Two cards lie there from the start."""
    film = Film(reader)
    film.table.drop(PLACE, EMBER)
    film.table.drop(PLACE, ROTATE_6)
    assert film.run(0.4) == []
    return film


def said(played):
    return [(card.name, card.sure) for card in played]


def surely(face):
    return [(name(face), True)]


def lay(face, x, y):
    """An effect: a card that lies upright, with its top left at this point."""
    art = cv2.resize(sprite(face), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)

    def effect(picture):
        under = picture[y : y + art.shape[0], x : x + art.shape[1]]
        under[:] = np.minimum(under * (1 - art[..., 3:] / 255) + art[..., :3], 255)

    return effect


def test_a_card_is_reported_once_when_its_place_has_rested(film):
    assert not film.piles.busy
    film.table.drop(PLACE, ROTATE_8)
    assert film.run(0.3) == []
    assert film.piles.busy
    [card] = film.run(0.1)
    assert (card.place, card.name, card.sure) == (PLACE, name(ROTATE_8), True)
    assert max(decode(card.picture).shape) == 480
    assert not film.piles.busy
    assert film.run(1.5) == []


def test_identical_cards_in_a_row_each_count(film):
    for _ in range(3):
        assert said(film.drop(ROTATE_6)) == surely(ROTATE_6)


def test_a_passing_hand_and_a_straightened_pile_count_as_none(film):
    assert film.visit() == []
    for _ in range(2):
        assert film.visit(lambda: film.table.straighten(PLACE)) == []
    assert said(film.drop(ROTATE_6)) == surely(ROTATE_6)


def test_cards_taken_off_again_count_as_none_even_if_they_lay_there_at_the_start(film):
    assert said(film.drop(ROTATE_8)) == surely(ROTATE_8)
    for _ in range(2):
        assert film.visit(lambda: film.table.take_back(PLACE)) == []
    assert said(film.drop(ROTATE_6)) == surely(ROTATE_6)


def test_a_card_bared_on_a_squared_pile_is_never_surely_played(film):
    film.drop(ROTATE_8)
    film.visit(lambda: film.table.straighten(PLACE))
    assert not any(card.sure for card in film.visit(lambda: film.table.take_back(PLACE)))


def test_a_reshuffle_counts_as_none_and_the_same_card_may_start_the_new_pile(film):
    assert film.visit(lambda: film.table.clear(PLACE)) == []
    assert said(film.drop(ROTATE_6)) == surely(ROTATE_6)


def test_a_card_counts_when_the_pile_is_squared_in_the_same_movement(film):
    def both():
        film.table.drop(PLACE, ROTATE_8)
        film.table.straighten(PLACE)

    assert said(film.visit(both)) == surely(ROTATE_8)


def test_new_light_and_a_shadow_count_as_none(film):
    def shadow(picture):
        picture[:, 1200:] = picture[:, 1200:] * np.interp(np.arange(320), (170, 210), (1, 0.6))[:, None]

    film.light = 0.6
    assert film.run(0.5) == []
    film.light = 1
    film.effects.append(shadow)
    assert film.run(0.5) == []
    assert not film.piles.busy
    assert said(film.drop(ROTATE_6)) == surely(ROTATE_6)


@pytest.mark.parametrize("twin", [False, True])
def test_a_bumped_camera_counts_as_none_and_hides_no_card(film, twin):
    def bump(picture):
        warp = cv2.getRotationMatrix2D((-200, 100), 0.8, 1)
        picture[:, 1200:] = cv2.warpAffine(picture[:, 1200:], warp, (320, 720), borderMode=cv2.BORDER_REFLECT)

    film.effects.append(bump)
    assert said(film.drop(ROTATE_6) if twin else film.run(0.4)) == (surely(ROTATE_6) if twin else [])
    assert not film.piles.busy


def test_a_place_follows_a_camera_that_is_knocked_again_and_again(reader):
    film, knocks = Film(reader, window=(760, 120, 1520, 600)), []

    def knocked(picture):
        warp = cv2.getRotationMatrix2D((1100, 360), len(knocks), 1) + np.array([[0, 0, -45], [0, 0, 14]]) * len(knocks)
        picture[:] = cv2.warpAffine(picture, warp, (1520, 720), borderMode=cv2.BORDER_REFLECT)

    film.effects = [lambda picture: np.copyto(picture, wood()), film.table.draw, knocked]
    film.table.drop(PLACE, EMBER)
    film.run(0.4)
    for face in (ROTATE_6, ROTATE_6, ROTATE_8):
        knocks.append(1)
        assert film.run(0.4) == []
        film.table.drop(PLACE, face)
        assert said(film.run(0.4)) == surely(face)


def test_a_board_that_is_pushed_is_not_taken_for_a_bumped_camera():
    table, place = wood()[:180, :320], np.float32([(250, 50), (315, 50), (315, 120), (250, 120)])
    board = cv2.resize(np.random.default_rng(0).integers(0, 255, (20, 28, 3), np.uint8), (224, 160))
    before, after = table.copy(), table.copy()
    before[10:170, 10:234], after[14:174, 18:242] = board, board
    assert camera_shift(before, after, place) is None
    shift = camera_shift(before, np.roll(before, (4, 8), (0, 1)), place)
    assert cv2.perspectiveTransform(place[None], shift)[0] - place == pytest.approx(np.tile((8, 4), (4, 1)), abs=0.3)


def test_nothing_is_reported_while_a_hand_rests_on_the_pile(film):
    film.table.drop(PLACE, ROTATE_8)
    assert film.reach(share=0.8) + film.run(1.5) == []
    assert film.piles.busy
    film.hand = None
    assert said(film.run(0.4)) == surely(ROTATE_8)


def test_an_arm_that_lies_across_half_of_the_pile_makes_no_card_of_the_rest(film):
    film.effects.append(lambda picture: cv2.rectangle(picture, (1200, 365), (1520, 500), (40, 80, 160), -1))
    assert film.run(1.5) == []
    film.effects.clear()
    assert film.run(0.5) == []


def test_a_mug_left_at_the_edge_holds_a_card_up_only_once(film):
    film.effects.append(lambda picture: cv2.circle(picture, (1270, 240), 40, (230, 230, 230), -1))
    assert film.drop(ROTATE_8) == []
    film.clock += 3
    assert said(film.run(0.1)) == surely(ROTATE_8)
    assert said(film.drop(EMBER)) == surely(EMBER)


def test_a_card_with_no_edges_to_see_is_asked_about(reader):
    film = Film(reader)
    film.run(0.4)
    film.effects.append(lambda picture: cv2.circle(picture, (1400, 360), 50, (40, 40, 220), -1))
    assert said(film.run(0.4)) == [(None, False)]


def test_of_cards_side_by_side_the_new_one_counts_and_can_be_taught():
    reader = taught(ROTATE_6)
    tracker = {PLACE: [(1130, 270), (1500, 270), (1500, 450), (1130, 450)]}
    film = Film(reader, window=(1080, 240, 1520, 480), places=tracker)
    film.run(0.4)
    for x in (1150, 1246):
        film.effects.append(lay(ROTATE_6, x, 285))
        assert said(film.run(0.4)) == surely(ROTATE_6)
    film.effects.append(lay(ROTATE_8, 1342, 285))
    [card] = film.run(0.4)
    assert card.name is None
    reader.teach("new", decode(card.photo))
    assert reader.read(decode(card.photo)).name == "new"
    film.effects[0] = lay(ROTATE_6, 1138, 292)
    assert film.run(0.4) == []
    del film.effects[1]
    assert film.run(0.4) == []


def test_each_place_reports_its_own_cards_at_another_resolution(reader):
    film = Film(reader, names=("discard", "storm"), window=(1200, 100, 1520, 620))
    film.zoom = 1.5
    film.run(0.4)
    assert [(card.place, card.name) for card in film.drop(EMBER, "storm")] == [("storm", name(EMBER))]


def test_a_still_place_is_watched_from_thumbnails_alone(reader):
    piles, jpeg = Piles({PLACE: SQUARE}, (320, 240), reader), encode(wood()[:240, :320])
    thumbnail = Shrinker().thumbnail(jpeg)
    for frame in range(4):
        piles.feed(jpeg, frame / 10, thumbnail)
    assert piles.feed(b"never decoded", 0.4, thumbnail) == []
    with pytest.raises(VisionError, match="not a readable image"):
        piles.feed(b"no picture", 0.5)


def test_a_random_game_taught_on_first_sight_has_no_mistake():
    tally = play(seed=2, cards=12)
    assert (tally["cards"], tally["missed"], tally["extra"], tally["misnamed"]) == (12, 0, 0, 0)


@pytest.mark.parametrize(
    ("corners", "complaint"),
    [
        (SQUARE[:3], "needs four corners"),
        ([*SQUARE[:3], (1,)], "needs four corners"),
        ([(5, 5)] * 4, "too small"),
        (np.add(SQUARE, 900).tolist(), "outside the picture"),
    ],
)
def test_a_place_that_cannot_be_watched_is_refused(corners, complaint):
    with pytest.raises(VisionError, match=complaint):
        Piles({PLACE: corners}, (320, 240), CardReader())


def test_the_practice_table_refuses_what_it_cannot_draw():
    with pytest.raises(ValueError, match="room for 3"):
        DrawnPiles("abcd", random.Random(0))
    with pytest.raises(ValueError, match="cannot show 'dragon'"):
        Face("Run", 1, ("dragon",))
