"""`emberwatch observe`, on path-traced footage and on broken scenes."""

import json
import math
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main

SCENE = Path(__file__).parents[2] / "footage" / "island-jungle"


def observe(scene):
    return CliRunner().invoke(main, ["observe", str(scene)])


def test_reads_path_traced_frames_as_labelled():
    answers = [json.loads(line) for line in observe(SCENE).stdout.splitlines()]
    truths = [json.loads(line) for line in (SCENE / "truth.jsonl").read_text().splitlines()]
    asked = 0
    for answer, truth in zip(answers, truths, strict=True):
        assert (answer["frame"], answer["blocked"]) == (truth["frame"], truth["hand"])
        assert "cpu_ms" in answer
        for name, real in () if truth["hand"] else truth["figures"].items():
            said = answer["figures"][name]
            if real["pose"] == "absent":
                assert not said.get("sure")
            else:
                assert (said["pose"], said.get("space")) == (real["pose"], real.get("space"))
                assert math.dist(said["at"], real["at"]) < 12
                asked += not said["sure"]
    assert asked <= 1  # in the last frame the idol's red mouth is a rival to the fallen red figure


def changed(**fields):
    return json.dumps(json.loads((SCENE / "setup.json").read_text()) | fields)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("setup.json", None, "Cannot read"),
        ("setup.json", "{", "is not JSON"),
        ("setup.json", "[]", "kind None"),
        ("setup.json", changed(kind="chess"), "kind 'chess'"),
        ("setup.json", changed(outline=[]), "outline"),
        ("setup.json", changed(empty="../empty.jpg"), "is not inside"),
        ("setup/empty.jpg", "text", "empty.jpg is not a readable image"),
        ("frames/0005.jpg", "", "0005.jpg is not a readable image"),
        ("frames", None, "no .jpg frames"),
    ],
    ids=range(9),
)
def test_a_broken_scene_is_refused_with_its_cause(tmp_path, name, text, cause):
    path = shutil.copytree(SCENE, tmp_path / "scene") / name
    if text is None:
        path.rename(tmp_path / "gone")
    else:
        path.write_text(text)
    result = observe(tmp_path / "scene")
    assert result.exit_code == 1
    assert cause in result.stderr
