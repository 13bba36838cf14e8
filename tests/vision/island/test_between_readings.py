"""What the real reader and watcher make of a throw on the practice island."""

import itertools
import random

import pytest

from companion.practice.island import layout
from companion.practice.island.table import Piece, PracticeTable, write_scene
from companion.practice.island.video import Stage
from companion.practice.video import FRAMES_A_SECOND
from vision.island.reader import IslandReader
from vision.island.watcher import Watcher


class Throw:
    def __init__(self, scene):
        self.table, self._watcher = PracticeTable(), Watcher(IslandReader.from_scene(scene))
        self.stage, self._clock = Stage(self.table, random.Random(1)), itertools.count(step=1 / FRAMES_A_SECOND)
        self.table.stand("red", "shore17")
        self.at = self.table.board.spaces["shore13"].at
        self.observe()

    def roll(self, hit):
        yield from self.stage.reach(layout.VULKAR)
        yield from self.stage.rest(0.4)
        yield from self.stage.roll([self.at, (self.at[0] - 70, self.at[1] - 30)], {self.at: hit})

    def observe(self, *scenes):
        frames = itertools.chain(*scenes, self.stage.withdraw(), self.stage.rest(1))
        fed = [self._watcher.feed(self.table.photograph(at), at) for _, at in zip(frames, self._clock, strict=False)]
        return [glance.observation for glance in fed if glance.observation][-1]


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    write_scene(folder := tmp_path_factory.mktemp("scene"))
    return folder


def test_a_move_and_a_fall_are_both_seen_though_the_hand_never_leaves(scene):
    throw = Throw(scene)
    stage, lying = throw.stage, Piece((throw.at[0] - 15, throw.at[1]), 90)
    marble = throw.roll(lambda: throw.table.figures.update(red=lying))
    seen = throw.observe(stage.carry("red", throw.at), marble, stage.rest(0.3), stage.carry("red", throw.at))
    assert (seen.toppled, seen.figures["red"].space) == ({"red"}, "shore13")
    assert [(each.figures["red"].pose, each.figures["red"].space) for each in seen.passing[:2]] == [
        ("standing", "shore13"),
        ("fallen", None),
    ]


def test_a_fall_straight_away_from_the_camera_is_noticed_and_a_nudge_is_not(scene):
    throw = Throw(scene)
    (x, y), figures = throw.at, throw.table.figures
    throw.observe(throw.stage.carry("red", throw.at))
    nudged = throw.observe(throw.roll(lambda: figures.update(red=Piece((x - 4, y - 2)))))
    assert (nudged.marble, nudged.figures["red"].pose, nudged.struck) == (True, "standing", set())
    felled = throw.observe(throw.stage.fetch_marble(), throw.roll(lambda: figures.update(red=Piece((x, y - 15), 3))))
    assert felled.figures["red"].pose == "fallen" or felled.struck == {"red"}


def test_a_hand_that_counts_a_move_out_is_no_marble(scene):
    throw = Throw(scene)
    throw.stage.seat = 1
    ways = [throw.table.board.spaces[name].at for name in ("shore2", "shore1", "shore0", "shore39", "shore38")]
    seen = throw.observe(throw.stage.carry("red", ways[0]), *(throw.stage.carry("red", at, speed=260) for at in ways))
    assert (seen.figures["red"].space, seen.marble) == ("shore38", False)
