"""The shipped network still fits the data that the project generates for it."""

import numpy as np
import pytest

from vision.errors import VisionError
from vision.island.network import REACH, Network
from vision.training.patches import Studio


def test_judges_fresh_training_patches():
    studio = Studio(np.random.default_rng(99), stock=24)
    seen, bare, _, rows = (np.stack(column) for column in zip(*(studio.sample() for _ in range(300)), strict=True))
    said = Network().judge(seen.transpose(0, 2, 3, 1), bare.transpose(0, 2, 3, 1), rows[:, :3], rows[:, 3])
    assert (said.odds.argmax(1) == rows[:, 4]).mean() > 0.85
    misses = np.linalg.norm(said.foot - rows[:, 7:9] * REACH, axis=1)[rows[:, 4] == 1]
    assert np.median(misses) < 2


def test_missing_weights_are_named(tmp_path):
    with pytest.raises(VisionError, match=r"gone\.onnx"):
        Network(tmp_path / "gone.onnx")
