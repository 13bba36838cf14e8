"""Proposing a map, on islands that the network was not trained on."""

import json
import math
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from companion.calibration.mapfile import MapFile
from companion.cli import main
from tests.support.maps import score
from tests.vision.island import painted
from vision.images import encode
from vision.mapping.graph import Graph
from vision.mapping.mending import mend
from vision.mapping.proposal import propose_map

JUNGLE = Path(__file__).parents[2] / "footage/island-jungle"


def run(photo, corners, *more):
    return CliRunner().invoke(main, ["propose-map", str(photo), *(f"--corner={x},{y}" for x, y in corners), *more])


def test_the_command_maps_a_rendered_relief():
    setup = json.loads((JUNGLE / "setup.json").read_text())
    done = run(JUNGLE / setup["empty"], setup["outline"], "--space={},{}".format(*setup["spaces"]["s005"]))
    board = MapFile.model_validate_json(done.stdout).board
    spaces, links = score(
        {name: space.at for name, space in board.spaces.items()}, board.links, setup["spaces"], setup["links"]
    )
    assert spaces.share >= 0.92
    assert links.share >= 0.85
    assert f"{len(board.spaces)} spaces" in done.stderr


def test_a_hill_seen_turned_and_at_a_slant_needs_no_taps():
    corners = [(1130, 690), (120, 660), (300, 60), (1000, 40)]
    photo, places = painted.other_view(corners)
    shares = []
    found = propose_map(photo, corners, progress=lambda share, _: shares.append(share))
    true_links = [link for trail in painted.trails() for link in pairwise(trail)]
    spaces, links = score(
        dict(enumerate(found.spaces)), found.links, dict(zip(painted.spaces(), places, strict=True)), true_links
    )
    assert spaces.share >= 0.95
    assert links.share >= 0.9
    assert (shares[0], shares[-1], shares) == (0, 1, sorted(set(shares)))


def test_spaces_that_are_hidden_are_put_in():
    graph = Graph()
    for stretch in (range(5), range(7, 12)):
        for link in pairwise([graph.add(np.array([20.0 + 20 * place, 50]), 0.8) for place in stretch]):
            graph.link(*link)
    graph.add(np.array([30.0, 90]), 0.1)
    mend(graph, np.zeros((100, 300, 3), np.float32))
    assert sorted(round(at[0]) for at in graph.at.values()) == list(range(20, 260, 20))
    assert [math.dist(graph.at[a], graph.at[b]) for a, b in graph.links] == pytest.approx([20] * 11)


SQUARE = [(100, 100), (500, 100), (500, 500), (100, 500)]


@pytest.mark.parametrize(
    ("corners", "more", "cause"),
    [
        (SQUARE, [], "No trail of spaces"),
        (SQUARE[:3], [], "four times"),
        ([(0, 0), (300, 300), (600, 600), (900, 900)], [], "do not go round a board"),
        ([(0, 0), (9, 0), (9, 9), (0, 9)], [], "too small"),
        ([*SQUARE[:3], ("nan", 5)], [], "do not go round a board"),
        ([(x * 20, y) for x, y in SQUARE], [], "far outside"),
        (SQUARE, ["--space", "5;6"], "two numbers"),
        (SQUARE, ["--space", "900,900"], "outside the board"),
        (SQUARE, ["--space=200,200"] * 4, "at most 3"),
    ],
)
def test_the_command_names_what_is_wrong_and_prints_no_map(bare, corners, more, cause):
    done = run(bare, corners, *more)
    assert (done.exit_code > 0, done.stdout) == (True, "")
    assert cause in done.stderr


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    path = tmp_path_factory.mktemp("photo") / "bare.jpg"
    path.write_bytes(encode(painted.scenery()))
    return path
