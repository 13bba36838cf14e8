"""The shipped network still fits the data that the project generates for it."""

import numpy as np
import pytest

from vision.errors import VisionError
from vision.island.network import REACH, Network
from vision.training.patches import VIEWS, Studio


def test_judges_fresh_training_patches():
    studio, network, right, misses = Studio(np.random.default_rng(99), 10), Network(), [], []
    for _ in range(36):
        seen, bare, _, rows, colours = studio.episode()
        patches = seen.transpose(0, 2, 3, 1), bare.transpose(0, 2, 3, 1), np.array([colours] * VIEWS), rows[:, 0]
        said = network.judge(*patches, examples=np.array([network.judge(*patches).code[0]] * VIEWS))
        right.extend((said.odds.argmax(1) == rows[:, 1])[1:])
        misses.extend(np.linalg.norm(said.foot - rows[:, 4:6] * REACH, axis=1)[rows[:, 1] == 1])
    assert np.mean(right) > 0.85
    assert np.median(misses) < 2


def test_missing_weights_are_named(tmp_path):
    with pytest.raises(VisionError, match=r"gone\.onnx"):
        Network(tmp_path / "gone.onnx")
