"""A scene with a lens is read through it, and answers in the camera's own pixels."""

import math

import cv2
import pytest

from companion.practice.island import layout
from companion.practice.island.table import PracticeTable, write_scene
from tests.vision import sheets
from vision.errors import VisionError
from vision.images import encode, load
from vision.island.lens_reader import open_scene
from vision.island.reader import IslandReader
from vision.island.setup import IslandSetup
from vision.lens import LENS_FILE, Lens

SIZE = (layout.WIDTH, layout.HEIGHT)


def bent(point):
    return sheets.bend_points([point], SIZE)[0]


def write_bent_scene(folder):
    write_scene(folder)
    for path in folder.glob("setup/*.jpg"):
        path.write_bytes(encode(sheets.bend(load(path))))
    setup = IslandSetup.model_validate_json((folder / "setup.json").read_text())
    setup.outline = [bent(corner) for corner in setup.outline]
    setup.spaces, setup.slabs = ({n: bent(at) for n, at in places.items()} for places in (setup.spaces, setup.slabs))
    for examples in (*setup.figures.values(), *setup.tokens.values()):
        for example in examples:
            example.at = bent(example.at)
    (folder / "setup.json").write_text(setup.model_dump_json())
    lens = Lens(size=sheets.SIZE, focal=sheets.FOCAL, centre=(400, 225), bend=sheets.BEND)
    (folder / LENS_FILE).write_text(lens.model_dump_json())


def test_a_moved_board_is_read_through_the_lens(tmp_path):
    write_bent_scene(tmp_path)
    table = PracticeTable()
    places = {"red": "shore9", "blue": "shore24", "yellow": "shore34", "purple": "peak6"}
    for colour, space in places.items():
        table.stand(colour, space)
    move = cv2.getRotationMatrix2D((700, 380), 6, 0.92)
    frame = sheets.bend(cv2.warpAffine(table.draw(), move, SIZE, borderMode=cv2.BORDER_REPLICATE))

    seen = open_scene(tmp_path).read(frame)
    assert not seen.blocked
    assert {colour: figure.space for colour, figure in seen.figures.items()} == places
    for colour, figure in seen.figures.items():
        foot = table.figures[colour].at
        assert math.dist(figure.on_board, bent(foot)) < 10
        assert math.dist(figure.at, bent(move @ (foot[0], foot[1] - 12, 1))) < 12


def test_a_scene_with_no_lens_is_read_plainly_and_a_broken_lens_is_named(tmp_path):
    write_scene(tmp_path)
    assert isinstance(open_scene(tmp_path), IslandReader)
    (tmp_path / LENS_FILE).write_text("{}")
    with pytest.raises(VisionError, match="lens"):
        open_scene(tmp_path)
