"""The watcher, on moving video."""

import itertools
import random

import numpy as np
import pytest

from companion.practice.island.table import PracticeTable, write_scene
from companion.practice.island.video import Stage
from companion.practice.video import FRAMES_A_SECOND
from tests.vision.island.film import SHOULDER, Film
from vision.errors import VisionError
from vision.images import decode, encode
from vision.island.reader import IslandReader
from vision.island.watcher import Watcher

at_each_rate = pytest.mark.parametrize("film", [6, 15], indirect=True)


@pytest.fixture
def film(request):
    film = Film(getattr(request, "param", 6))
    film.roll(1)
    _, (first,) = film.cut()
    assert first.figures["pink"].space == "5,3"
    return film


def rest(film):
    film.roll(1)
    activities, (only,) = film.cut()
    assert activities[-1] == "still"
    return only


@at_each_rate
def test_a_move_is_observed_once_half_a_second_after_the_hand_has_left(film):
    film.reach((250, 150))
    film.slide("hand figure", (250, 150), (400, 250), 0.7)
    film.withdraw()
    film.table.hand = None
    activities, observations = film.cut()
    assert "hand" in activities
    assert observations == []
    assert film.reader.peeks <= 1

    seen = rest(film)
    assert (seen.figures["pink"].space, seen.marble, seen.toppled) == ("8,5", False, frozenset())
    assert film.reader.peek(film.watcher.image).figures == seen.figures


@at_each_rate
def test_nothing_is_read_before_the_table_has_rested(film):
    film.table.figure = (350, 150)
    film.roll(0.45)
    assert film.cut() == (["moving"] * round(0.45 * film.rate), [])
    assert rest(film).figures["pink"].space == "7,3"


def test_noise_flicker_and_drifting_light_are_not_motion(film):
    film.table.noise, film.table.bands = 12, 0.08

    def dusk(share):
        film.table.gain = (1 - 0.35 * share) * film.table.rng.uniform(0.92, 1.08)

    film.roll(5, dusk)
    activities, observations = film.cut()
    assert set(activities) == {"still"}
    assert observations == []


def test_fidgeting_beside_the_board_does_not_delay_a_reading(film):
    film.table.figure = (350, 150)
    film.slide("fidget", (60, 40), (60, 320), 1)
    assert [seen.figures["pink"].space for seen in film.cut()[1]] == ["7,3"]


def test_a_held_figure_is_never_reported_and_the_table_is_read_when_the_arm_leaves(film):
    film.reach((250, 150))
    film.slide("hand figure", (250, 150), (350, 200), 0.5)
    film.cut()
    film.roll(7)
    activities, observations = film.cut()
    assert (set(activities), observations) == ({"hand"}, [])
    assert film.reader.reads <= 7

    film.slide("hand figure", (350, 200), (400, 100), 0.5)
    film.withdraw()
    assert rest(film).figures["pink"].space == "8,2"


def test_a_hand_that_the_reader_misses_delays_the_reading_and_its_figure_is_not_trusted(film):
    film.reader.sees_hands = False
    film.reach((250, 150))
    film.slide("hand figure", (250, 150), (350, 200), 0.5)
    film.roll(3)
    assert film.cut()[1] == []
    film.roll(2)
    assert [seen.figures["pink"].sure for seen in film.cut()[1]] == [False]
    film.withdraw()
    film.roll(5)
    assert film.cut()[1][-1].figures["pink"].sure


def test_an_arm_that_has_rested_on_the_board_all_through_a_move_delays_nothing(film):
    film.reader.sees_hands = False
    film.reach((400, 250))
    film.slide("figure", (250, 150), (200, 50), 3)
    film.cut()
    assert rest(film).figures["pink"].space == "4,1"


def test_a_bumped_camera_is_read_at_once(film):
    film.table.empty = np.roll(film.table.empty, 9, axis=1)
    assert rest(film).figures["pink"].sure


@pytest.mark.parametrize(("seconds", "stays"), [(0.7, True), (2.5, False)])
@at_each_rate
def test_a_rolling_marble_is_noticed_once(film, seconds, stays):
    film.slide("marble", (400, 60), (200, 300), seconds)
    if not stays:
        film.table.marble = None
    assert rest(film).marble
    film.watcher.look_again()
    assert not rest(film).marble


def test_a_marble_is_noticed_while_the_hand_that_dropped_it_stays(film):
    film.reach((440, 120))
    film.slide("marble", (400, 90), (180, 250), 1)
    film.withdraw()
    assert rest(film).marble


@at_each_rate
def test_a_shadow_is_no_marble(film):
    film.slide("shadow", SHOULDER, (200, 80), 1)
    film.slide("shadow", (200, 80), (450, 100), 1)
    film.slide("shadow", (450, 100), SHOULDER, 1)
    assert not rest(film).marble


@at_each_rate
def test_vul_kar_turning_is_neither_a_marble_nor_a_hand(film):
    film.table.idol = 0
    rest(film)
    film.roll(2, lambda share: setattr(film.table, "idol", 5 * share))
    assert "hand" not in [glance.activity for glance in film.glances]
    assert not rest(film).marble


def stand_up(film):
    film.reach(film.table.figure)
    film.table.lying = False
    film.withdraw()


@at_each_rate
def test_a_figure_stood_up_before_the_table_rests_is_reported_as_toppled(film):
    film.slide("marble", (400, 60), (265, 140), 0.5)
    film.table.lying = True
    film.slide("marble", (265, 140), (300, 320), 0.6)
    stand_up(film)
    seen = rest(film)
    assert (seen.figures["pink"].pose, seen.toppled, seen.marble) == ("standing", {"pink"}, True)


def test_a_fall_that_was_reported_is_not_reported_again_as_a_topple(film):
    film.table.lying = True
    seen = rest(film)
    assert (seen.figures["pink"].pose, seen.toppled) == ("fallen", frozenset())
    film.table.marble = (400, 300)
    film.roll(0.35)
    film.table.marble = None
    stand_up(film)
    assert film.reader.peeks
    assert rest(film).toppled == frozenset()


def test_a_change_that_thumbnails_cannot_show_is_found_by_looking(film):
    film.reader.name = "unnoticed"
    film.roll(9)
    assert [list(seen.figures) for seen in film.cut()[1]] == [["unnoticed"]]


def test_a_table_that_is_left_alone_is_looked_at_ever_less(film):
    film.rate = 1
    film.roll(120)
    assert 3 <= film.reader.peeks <= 6


def test_a_light_that_never_stops_twinkling_does_not_stop_the_game(film):
    def twinkle(_):
        film.table.marble = None if film.table.marble else (450, 300)

    film.table.figure = (350, 150)
    film.roll(9, twinkle)
    assert [seen.figures["pink"].space for seen in film.cut()[1]] == ["7,3"]


def test_a_lost_board_is_said_and_found_again(film):
    film.table.covered = True
    film.roll(1.5)
    activities, observations = film.cut()
    assert (activities[-1], observations) == ("lost", [])
    film.table.covered = False
    assert rest(film).figures["pink"].space == "5,3"


def test_a_broken_frame_is_named_and_changes_nothing(film):
    with pytest.raises(VisionError, match="not a readable image"):
        film.watcher.feed(b"\xff\xd8 nonsense", film.clock)
    film.roll(1)
    assert film.cut() == (["still"] * film.rate, [])


def test_a_new_picture_shape_or_an_earlier_clock_starts_afresh(film):
    cropped = encode(decode(film.table.photograph())[:, :560])
    assert film.watcher.feed(cropped, film.clock).activity == "moving"
    rest(film)
    film.clock = 0
    assert rest(film).figures["pink"].space == "5,3"


def test_with_the_real_reader_on_the_practice_table(tmp_path):
    write_scene(tmp_path)
    table, watcher = PracticeTable(), Watcher(IslandReader.from_scene(tmp_path))
    stage, clock = Stage(table, random.Random(1)), itertools.count(step=1 / FRAMES_A_SECOND)
    table.stand("red", "shore2")
    goal, beyond = (table.board.spaces[space].at for space in ("shore12", "shore28"))

    def observe(*scenes):
        frames = itertools.chain(*scenes, stage.withdraw(), stage.rest(1))
        glances = [watcher.feed(table.photograph(at), at) for _, at in zip(frames, clock, strict=False)]
        seen = [glance.observation for glance in glances if glance.observation]
        return [(each.figures["red"].space, each.marble, each.toppled) for each in seen]

    assert observe() == [("shore2", False, set())]
    assert observe(stage.carry("red", goal, hover=1.2)) == [("shore12", False, set())]
    fireball = stage.roll([goal, beyond], {goal: lambda: stage.topple("red")})
    assert observe(fireball, stage.carry("red", goal)) == [("shore12", True, {"red"})]
