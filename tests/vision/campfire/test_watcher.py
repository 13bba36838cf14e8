"""The campfire's watcher on video of the practice table."""

import itertools

import cv2
import pytest

from companion.practice.campfire.blocks import Block
from vision.campfire.watcher import FireWatcher
from vision.errors import VisionError


@pytest.fixture
def watcher(reader):
    return FireWatcher(reader)


@pytest.fixture
def film(watcher, table, stage):
    """Plays some frames and a short rest, and gives a glance for each."""
    clock = itertools.count(0, 0.1)

    def play(frames=(), rest=0.8):
        moments = (next(clock) for _ in itertools.chain(frames, stage.rest(rest)))
        return [watcher.feed(table.photograph(at), at) for at in moments]

    assert len(observations(play())) == 1
    return play


def observations(glances):
    return [glance.observation for glance in glances if glance.observation]


def test_a_still_table_is_read_once_unless_asked_again(film, watcher):
    assert not observations(film(rest=1.5))
    watcher.look_again()
    assert len(observations(film(rest=0.2))) == 1
    assert watcher.image.shape == (720, 1520, 3)


def test_a_turn_a_wobble_a_collapse_and_its_clearing(film, stage, table):
    glances = film(stage.build(["log", "red"]))
    *_, built = observations(glances)
    assert "hand" in {glance.activity for glance in glances}
    assert (built.state, built.sure, built.grew, built.snatched) == ("standing", True, True, False)
    assert built.height_mm == pytest.approx(table.height_mm, abs=2)
    assert all(seen.state == "standing" and not seen.grew for seen in observations(film(stage.wobble())))
    *_, fallen = observations(film(stage.fall("collapse")))
    assert (fallen.state, fallen.sure) == ("fallen", True)
    *_, cleared = observations(film(stage.clear()))
    assert (cleared.state, cleared.sure, cleared.grew, cleared.snatched) == ("standing", True, False, False)


def test_a_cube_that_is_snatched_back_is_caught(film, stage):
    seen = observations(film(stage.fall("snatched")))
    assert {each.state for each in seen} == {"standing"}
    assert sum(each.snatched for each in seen) == 1


def lying(table, stage, block, frames):
    """A piece lies there for a moment, while an arm is at the picture's edge."""
    yield from stage.reach((1150, 640))
    table.fallen = [block]
    yield from [None] * frames
    table.fallen = []
    yield from stage.withdraw()


@pytest.mark.parametrize(("kind", "frames"), [("red", 2), ("log", 3)])
def test_a_piece_that_lay_on_the_card_for_a_fifth_of_a_second_was_dropped(film, stage, table, kind, frames):
    [seen] = observations(film(lying(table, stage, Block(kind, -28, -14, turn=1), frames)))
    assert (seen.snatched, seen.sure, seen.dropped, seen.untouched) == (True, True, True, False)
    assert seen.at == pytest.approx(table.scenery.point((-28, -14, 4)), abs=12)


def test_a_cube_that_goes_out_of_sight_behind_the_fire_is_mislaid(film, stage, table):
    table.fire += [Block("log", 0, 8.8, z) for z in (8, 16, 24)]
    film()
    cube = Block("yellow", -4, 22)

    def behind():
        yield from stage._drop(cube)
        table.fallen.append(cube)
        yield from stage.withdraw()

    [seen] = observations(film(behind()))
    assert (seen.state, seen.mislaid, seen.grew) == ("standing", True, False)


def test_a_cube_that_is_carried_back_to_the_tin_is_not(film, stage, monkeypatch):
    monkeypatch.setattr(stage._rng, "choice", lambda kinds: kinds[-1])
    seen = observations(film(stage.change_mind()))
    assert seen
    assert not any(each.mislaid or each.snatched or each.grew for each in seen)


def test_a_cube_that_was_built_on_and_rolled_off_between_two_rests_is_asked_about(film, stage):
    [seen] = observations(film(itertools.chain(stage.build(["red"]), stage.rest(0.2), stage.fall("rolled_away"))))
    assert (seen.snatched, seen.sure) == (True, False)


def test_a_piece_that_slides_off_a_settled_fire_is_untouched(film, stage):
    film(stage.build(["red"]), rest=1.2)
    [seen] = observations(film(stage.slide_off()))
    assert (seen.state, seen.untouched, seen.dropped) == ("fallen", True, False)


def test_a_hand_that_holds_still_delays_the_reading_but_not_for_ever(film, stage, table):
    held = film(stage.reach(table.scenery.point((52, -30, 0))), rest=2)
    assert not observations(held)
    assert held[-1].activity == "hand"
    assert [seen.state for seen in observations(film(rest=8))] == ["standing"]


def test_fidgeting_away_from_the_fire_is_ignored(film, table):
    places = itertools.cycle((1330, 1400))
    table.extras = lambda picture: cv2.circle(picture, (next(places), 300), 40, (30, 30, 30), -1)
    assert {glance.activity for glance in film()} == {"still"}


def test_a_broken_frame_is_refused(watcher):
    with pytest.raises(VisionError, match="not a readable image"):
        watcher.feed(b"no picture", 0)


def test_the_cubes_of_a_tall_fire_that_sways_are_not_mislaid(film, stage, table):
    table.fire += [Block(("red", "yellow", "rain")[level % 3], 0, 0, 8 * level) for level in range(1, 11)]
    film()
    seen = observations(film(stage.wobble()))
    assert {(each.state, each.mislaid, each.snatched) for each in seen} == {("standing", False, False)}
