"""Reading the tokens on slabs, and whole frames of the practice table."""

import random

import pytest

from companion.practice.hands import Hand
from companion.practice.island import layout
from companion.practice.island.table import Piece, PracticeTable, write_scene
from vision.images import decode
from vision.island.reader import IslandReader
from vision.training.ready import sure, table_and_reader


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    write_scene(folder := tmp_path_factory.mktemp("practice"))
    return folder


def lying(table):
    return {slab: tuple(sorted(filter(None, kinds))) for slab, kinds in table.tokens.items()}


def test_sees_shuffled_tokens_and_which_are_taken(scene):
    reader, table = IslandReader.from_scene(scene), PracticeTable(seed=5)
    for index in range(4):
        assert reader.read(decode(table.photograph(clock=20 * index))).slabs == lying(table)
        for kinds in table.tokens.values():
            kinds[index % 3] = None


def test_a_covered_slab_is_left_out(scene):
    reader, table = IslandReader.from_scene(scene), PracticeTable(seed=6)
    first, second, third = list(table.tokens)[::4][:3]
    table.tokens[first][0] = "blue"
    table.marble = table.socket(first, 0)
    table.figures["purple"] = Piece(table.socket(second, 1), lying=90)
    table.hand = Hand(table.board.slabs[third], (1580, 400), (104, 144, 196), (70, 70, 70))
    slabs = reader.read(decode(table.photograph())).slabs
    assert not {first, second, third} & set(slabs)
    assert len(slabs) >= len(table.tokens) / 2
    assert slabs.items() <= lying(table).items()


def test_tokens_on_a_relief():
    table, reader = table_and_reader(figures={})
    table.shuffle_tokens()
    table.tokens["slab0"][1] = table.tokens["slab3"][2] = None
    assert reader.read(table.photograph().image).slabs == lying(table)


def test_reads_the_practice_figures_at_any_angle(scene):
    reader, table, rng = IslandReader.from_scene(scene), PracticeTable(), random.Random(0)
    for angle in range(0, 360, 45):
        expected = {}
        for index, (colour, space) in enumerate(
            zip(layout.FIGURES, rng.sample(list(table.board.spaces)[::2], 4), strict=True)
        ):
            table.stand(colour, space)
            expected[colour] = ("standing", space) if index % 2 else ("fallen", None)
            table.figures[colour].lying = None if index % 2 else angle + 10 * index
        assert sure(reader.read(decode(table.photograph(clock=angle)))) == expected
