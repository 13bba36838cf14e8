"""The campfire's reader on a ray-traced table, with what the practice table cannot draw."""

import copy
import json
import math

import numpy as np
import pytest

from tests.vision.campfire.tables.evening import Evening
from tests.vision.campfire.tables.scene import write
from tests.vision.campfire.tables.solids import leaning
from tests.vision.campfire.tables.studio import Studio
from vision.campfire.contact import contact_score
from vision.campfire.reader import CampfireReader
from vision.campfire.reasons import LEANING
from vision.images import load

SEED = 2


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    write(folder := tmp_path_factory.mktemp("table"), SEED, frames=4)
    return folder, CampfireReader.from_scene(folder)


def test_a_random_scene_is_read_as_labelled(scene):
    folder, reader = scene[0], copy.deepcopy(scene[1])
    for truth in map(json.loads, (folder / "truth.jsonl").read_text().splitlines()):
        seen = reader.read(load(folder / "frames" / truth["frame"]))
        assert (seen.blocked, seen.state, seen.sure) == (truth["hand"], truth["fire"], not truth["hand"])


def test_a_log_that_leans_on_the_fire_has_fallen(scene):
    reader, studio = copy.deepcopy(scene[1]), Studio(np.random.default_rng(SEED))
    evening = Evening(studio)

    def read():
        return reader.read(studio.developed(studio.photograph(evening.groups)[0]))

    read()
    evening.fallen = [leaning(evening.piece("log"), -math.pi / 2, evening.fire)]
    seen = read()
    assert (seen.state, seen.sure) == ("fallen", True)
    evening.fallen = []
    seen = read()
    assert (seen.state, seen.sure) == ("standing", True)


def test_a_cube_on_the_card_behind_the_fire_is_told_by_its_shade_and_explained(scene):
    reader, studio = copy.deepcopy(scene[1]), Studio(np.random.default_rng(SEED))
    evening = Evening(studio)
    reader.read(studio.developed(studio.photograph(evening.groups)[0]))
    behind = -22 * studio.eye[:2] / np.linalg.norm(studio.eye[:2])
    evening.fallen = [evening.piece("yellow").at(*behind, 0)]
    seen = reader.read(studio.developed(studio.photograph(evening.groups)[0]))
    assert (seen.state, seen.sure) == ("fallen", True)
    [cube], views = reader._revision.added, reader._revision
    assert contact_score(cube.row, views.view.camera, views.evidence_for(cube)) > 0
    assert reader.explain().lines[1].startswith("1: yellow, fallen; score")


def test_a_log_that_fits_well_as_a_level_one_is_never_surely_leaning(scene, monkeypatch):
    reader, studio = copy.deepcopy(scene[1]), Studio(np.random.default_rng(SEED))
    evening = Evening(studio)
    reader.read(studio.developed(studio.photograph(evening.groups)[0]))
    evening.fire.append(evening.piece("red").at(0, 0, evening.height))
    reader.read(studio.developed(studio.photograph(evening.groups)[0]))
    evening.fire.append(evening.piece("log").at(0, 0, evening.height))
    monkeypatch.setattr("vision.campfire.verdict.rarity", lambda *_: [1])  # as if its support were hidden
    monkeypatch.setattr("vision.campfire.leaning.lead", lambda *_: 3)
    seen = reader.read(studio.developed(studio.photograph(evening.groups)[0]))
    assert (seen.sure, seen.why) == (False, LEANING)
