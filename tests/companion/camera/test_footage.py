"""The footage of a game: it can be graded, and a damaged file costs no more than itself."""

import io
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.camera.footage import Footage
from companion.cli import main
from companion.games.errors import Malformed
from vision.island.observation import Observation, Sighting
from vision.labels import read_labels

SCENE = Path(__file__).parents[2] / "footage" / "island-jungle"
LABEL = next(label for label in read_labels(SCENE).values() if not label.hand)
JPEG = (SCENE / "frames" / LABEL.frame).read_bytes()
SEEN = Observation(figures={name: Sighting(f.pose, True, f.space, f.at) for name, f in LABEL.figures.items()})


@pytest.fixture
def footage(tmp_path):
    footage = Footage(tmp_path / "footage")
    footage.record(1, SCENE, JPEG, SEEN)
    return footage


def frames(footage):
    return [name for name in zipfile.ZipFile(io.BytesIO(footage.export())).namelist() if "/frames/" in name]


def test_exported_footage_is_graded_against_what_the_players_said(footage, tmp_path):
    standing = next(name for name, figure in LABEL.figures.items() if figure.pose == "standing")
    footage.correct(standing, Sighting("fallen", True, at=LABEL.figures[standing].at))
    (saved := tmp_path / "footage.zip").write_bytes(footage.export())
    result = CliRunner().invoke(main, ["grade", "-v", "--wrong", "0", str(saved)])
    assert [line for line in result.stdout.splitlines() if "): wrong" in line] == [
        f"  00001.jpg, {standing} (fallen): wrong."
    ]
    assert (result.exit_code, result.stderr) == (1, "Error: More than 0% is wrong.\n")


def test_an_empty_setup_is_named_and_the_next_still_mends_it(footage, tmp_path):
    (tmp_path / "footage/scene/setup.json").write_text("")
    with pytest.raises(Malformed, match=r"copy of the calibration is damaged.*setup\.json.*empty"):
        footage.export()
    footage.record(1, SCENE, JPEG, SEEN)
    assert len(frames(footage)) == 2


def test_a_spoilt_label_costs_only_its_still(footage, tmp_path):
    (tmp_path / "footage/stills/00001.json").write_bytes(b"\xff\0")
    (tmp_path / "footage/stills/notes.json").write_text("{}")
    footage.correct("red", Sighting("absent"))
    footage.record(1, SCENE, JPEG, SEEN)
    assert frames(footage) == ["scene/frames/00002.jpg"]
