"""Renders the turntable, and measures the STL files."""

import re
import subprocess
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

SOURCE = Path(__file__).parents[3] / "hardware/kit/turntable.scad"
PARTS = ("prop", "riser", "base", "pinion", "idler", "wheel", "lid", "platter")
# Unlike the placeholders in every size, as a real one will be.
ISLAND = {
    "foot_diameter": 70,
    "body_diameter": 104,
    "exit_height": 4,
    "seat_diameter": 58,
    "notch_height": 6,
    "dry_angle": 60,
    "peg_length": 3,
    "peg_diameter": 12,
}


def render(file, **values):
    options = [
        f'-D{name}="{value}"' if isinstance(value, str) else f"-D{name}={value}" for name, value in values.items()
    ]
    done = subprocess.run(["openscad", "-o", file, *options, SOURCE], capture_output=True, text=True)
    return file.read_text() if file.suffix == ".echo" else done.stderr


def echoed(said):
    return {name: float(value) for name, value in re.findall(r"(\w+) = ([\d.]+)", re.search("ECHO.*", said)[0])}


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """Each part's triangles where it sits on the island, and the sizes that the source works out."""
    folder, meshes = tmp_path_factory.mktemp("stl"), {}
    for part in PARTS:
        said = render(folder / f"{part}.stl", part=part, in_place=1, **ISLAND)
        assert not re.search("WARNING|ERROR|Volumes: +[^2 ]", said), said  # the space round it counts as one
        corners = re.findall(r"vertex (\S+) (\S+) (\S+)", (folder / f"{part}.stl").read_text())
        meshes[part] = np.array(corners, float).reshape(-1, 3, 3)
    return meshes, echoed(said)


def test_the_parts_are_watertight_and_clear_of_his_notches_his_body_and_the_marbles(printed):
    meshes, sizes = printed
    for part, triangles in meshes.items():
        edges = Counter((*corners[i], *corners[i - 1]) for corners in triangles.tolist() for i in range(3))
        assert all(edges[(*edge[3:], *edge[:3])] == count for edge, count in edges.items()), part

    triangles = np.concatenate(list(meshes.values()))
    x, y, z = np.concatenate([triangles, (triangles + np.roll(triangles, 1, axis=1)) / 2]).reshape(-1, 3).T
    out = np.hypot(x, y)
    assert z[out < ISLAND["seat_diameter"] / 2].min() > ISLAND["notch_height"]
    assert z[out < ISLAND["body_diameter"] / 2].max() < sizes["lift"] + ISLAND["exit_height"]
    beyond_his_foot = out > ISLAND["foot_diameter"] / 2 + 3
    assert np.degrees(np.abs(np.arctan2(y, x)))[beyond_his_foot].max() <= ISLAND["dry_angle"] / 2

    def reach(part):
        corners = meshes[part].reshape(-1, 3)
        return np.hypot(*corners[corners[:, 2] > meshes["lid"][..., 2].min(), :2].T)

    # As printed, the clutch's bump reaches past the bottom of the hub's notch, and past the platter's play too.
    notch = reach("pinion")[reach("pinion") > 4].min()
    assert notch - reach("platter").min() == pytest.approx(0.6 + 0.3, abs=0.05)


def test_the_test_fit_and_the_card_template_follow_the_measurements(tmp_path):
    assert "ERROR" not in render(tmp_path / "fit.stl", part="fit", **ISLAND)
    x, y, z = np.array(re.findall(r"vertex (\S+) (\S+) (\S+)", (tmp_path / "fit.stl").read_text()), float).T
    assert np.hypot(x, y).min() == pytest.approx(ISLAND["seat_diameter"] / 2 + 1, abs=0.01)
    assert np.ptp(x[z == z.max()]) == pytest.approx(ISLAND["foot_diameter"] + 4.6, abs=0.01)
    render(tmp_path / "template.svg", part="template", **ISLAND)
    width, height = map(
        int, re.search(r'width="(\d+)mm" height="(\d+)mm"', (tmp_path / "template.svg").read_text()).groups()
    )
    assert (np.pi * ISLAND["seat_diameter"] < width < 277, height < 190) == (True, True)  # it fits on A4


@pytest.mark.parametrize("travel", [120, 180, 270])
def test_any_servo_turns_him_a_full_circle_through_gears_that_mesh(tmp_path, travel):
    said = render(tmp_path / "clashes.svg", part="clashes", servo_travel=travel, dry_angle=90)
    assert 365 < echoed(said)["turn"] < 400
    assert not (tmp_path / "clashes.svg").exists()
    render(tmp_path / "clashes.svg", part="clashes", servo_travel=travel, dry_angle=90, gap=-0.2)
    assert "<path" in (tmp_path / "clashes.svg").read_text()  # fatter teeth do touch, so the gears engage


def test_sizes_that_cannot_work_are_refused(tmp_path):
    assert "needs a dry_angle of" in render(tmp_path / "said.echo", dry_angle=25)
