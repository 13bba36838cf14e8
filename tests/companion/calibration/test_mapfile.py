"""Map files: what is written is read back, and a bad one is refused by its cause."""

import base64
import json

import cv2
import numpy as np
import pytest

from companion.calibration.drawing import SHEET, points_of, scaled
from companion.calibration.mapfile import MAX_BYTES, read_map, write_map
from companion.games.errors import Malformed
from companion.practice.island.layout import OUTLINE, island
from companion.practice.island.table import PracticeTable
from vision.errors import VisionError


def file(**changes):
    return json.dumps(json.loads(write_map("curse", island(), None)) | changes).encode()


def text(data):
    return base64.b64encode(data).decode()


def test_a_map_comes_back_with_its_photo_but_not_the_room():
    photo = PracticeTable().draw()
    board, back = read_map(write_map("curse", island(), photo, OUTLINE), "curse")
    assert board.model_dump() == island().model_dump()
    assert cv2.absdiff(back, photo)[100:600, 200:1000].mean() < 4
    assert back[:40, :20].max() < 10 < photo[:40, :20].min()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_read(encoding):
    data = write_map("curse", island(), None).decode().replace("\n", "\r\n").encode(encoding)
    assert read_map(data, "curse")[0].model_dump() == island().model_dump()


def test_a_place_may_be_named_in_another_letter_case():
    spaces = {"pad": {"at": [0, 0], "slab": "LOW", "snapshot": "Green"}, "b": {"at": [9, 0]}}
    board, _ = read_map(file(board={"spaces": spaces, "links": [["Pad", "b"]], "slabs": {"low": [0, 9]}}), "curse")
    assert (board.links, board.spaces["pad"].slab, board.spaces["pad"].snapshot) == ((("pad", "b"),), "low", "green")


def test_a_large_photo_is_shrunk_with_its_map():
    board, photo = read_map(write_map("curse", scaled(island(), 3.2), np.zeros((2304, 4096, 3), np.uint8)), "curse")
    assert photo.shape[:2] == (1152, 2048)
    assert np.allclose(points_of(board), np.multiply(points_of(island()), 1.6), atol=0.2)


def test_a_map_in_fractions_fills_the_sheet():
    board, _ = read_map(file(board={"spaces": {"a": {"at": [0.1, 0.5]}, "b": {"at": [0.9, 0.5]}}}), "curse")
    assert points_of(board) == [(0.05 * SHEET[0], SHEET[1] / 2), (0.95 * SHEET[0], SHEET[1] / 2)]


SMALL = text(cv2.imencode(".png", np.zeros((100, 100, 3), np.uint8))[1].tobytes())
REFUSED = {
    "not JSON": file()[:-9],
    "larger than 12 MB": b" " * (MAX_BYTES + 1),
    "not an Emberwatch map": b'{"players": []}',
    "version": file(version=2),
    "for Race to Adventure, and you are setting up The Curse": file(game="race"),
    "at most 2000": file(board={"spaces": {f"s{i}": {"at": [i, 0]} for i in range(2001)}}),
    "names b, which is not a space": file(board={"spaces": {"a": {"at": [0, 0]}}, "links": [["a", "b"]]}),
    "billion": file(board={"spaces": {"a": {"at": [1e308, 0]}, "b": {"at": [-1e308, 0]}}}),
    "photo in the map file is damaged": file(photo="é"),
    "not a JPEG, PNG or HEIC": file(photo=text(b"GIF89a")),
    "cut short": file(photo=text(PracticeTable().photograph()[:9000])),
    "8192 pixels": file(photo=text(cv2.imencode(".png", np.zeros((500, 9000), np.uint8))[1].tobytes())),
    "far outside its 100x100": file(photo=SMALL),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_by_its_cause(cause):
    with pytest.raises((Malformed, VisionError), match=cause):
        read_map(REFUSED[cause], "curse")
