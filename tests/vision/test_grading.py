"""`emberwatch grade` and `emberwatch observe --explain`, on a small scene of cards."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.vision.cards.film import EMBER, ROTATE_6, pile
from vision.cards import reasons
from vision.images import encode, load

# The second is labelled as another card than it shows, the third shows none, and the fourth was never taught.
TRUTH = "".join(
    json.dumps({"frame": f"{number}.jpg", "card": card}) + "\n"
    for number, card in enumerate(("ember", "rotate", "ember", None), 1)
)


@pytest.fixture
def scene(tmp_path):
    (tmp_path / "frames").mkdir()
    shown = (pile(EMBER, seed=1), pile(EMBER, seed=2), pile(), pile(ROTATE_6))
    for path, image in {"a": pile(EMBER), **{f"frames/{n}": image for n, image in enumerate(shown, 1)}}.items():
        (tmp_path / f"{path}.jpg").write_bytes(encode(image))
    (tmp_path / "setup.json").write_text(json.dumps({"kind": "cards", "cards": {"ember": "a.jpg"}}))
    (tmp_path / "truth.jsonl").write_text(TRUTH)
    return tmp_path


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_readings_are_right_asked_or_wrong_and_a_target_sets_the_exit_status(scene):
    result = run("grade", "-v", "--right", 34, scene)
    assert result.stdout.splitlines() == [
        "  2.jpg, card (rotate): wrong.",
        f"  3.jpg, card (ember): asked. {reasons.NO_CARD}",
        f"{scene.name}: 3 readings, 33.3% right, 33.3% asked, 33.3% wrong",
    ]
    assert (result.exit_code, run("grade", "--right", 33, "--wrong", 34, scene).exit_code) == (1, 0)


@pytest.mark.parametrize(
    ("truth", "cause"),
    [
        (b"", "is empty"),
        (b"\xff", "not UTF-8"),
        (TRUTH.encode() + b"{", "line 5"),
        (TRUTH.encode() * 2, "1.jpg is labelled twice"),
        (b'{"frame": "9.jpg"}', "labels 9.jpg, which is not in"),
    ],
    ids=range(5),
)
def test_broken_labels_are_refused_with_their_cause(scene, truth, cause):
    (scene / "truth.jsonl").write_bytes(truth)
    result = run("grade", scene)
    assert (result.exit_code, cause in result.stderr) == (1, True)


def test_a_file_that_is_no_zip_is_refused(scene):
    assert "cannot be unzipped" in run("grade", scene / "a.jpg").stderr


def test_explain_draws_each_frame_with_its_verdict_and_never_over_the_frames(scene):
    assert run("observe", scene, "--explain", scene / "why").exit_code == 0
    sure, _, bare, _ = (load(path) for path in sorted((scene / "why").iterdir()))
    assert [bool((np.abs(picture - np.array([90, 230, 90])).sum(2) < 30).any()) for picture in (sure, bare)] == [
        True,
        False,
    ]
    assert "the scene's own pictures" in run("observe", scene, "--explain", scene / "frames").stderr
    assert "Cannot write" in run("observe", scene, "--explain", scene / "a.jpg" / "why").stderr
