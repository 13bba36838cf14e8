"""What the reader learns in play, how it is kept, and how it goes again."""

import json

import numpy as np
import pytest

from vision.colours import colour_distance
from vision.island.experience import Experience
from vision.island.looks import Look
from vision.island.observation import Sighting
from vision.training.ready import table_and_reader

RED, ORANGE, BLUE = (Look(np.array(c, np.float32), 20) for c in ((40, 40, 200), (40, 110, 220), (200, 80, 30)))


def opened(path, writing=True):
    experience = Experience({"red": RED, "blue": BLUE})
    experience.open(path, writing)
    return experience


def green(experience):
    return experience.looks["red"].colour[1]


def test_the_second_night_starts_from_what_the_first_learned(tmp_path):
    table, first = table_and_reader()
    first.experience.open(tmp_path / "learned/figures.json", writing=True)
    cloud, colour = table.relief.figures["a"]
    table.relief.figures["a"] = cloud, np.clip(colour * (1.25, 0.85, 0.9), 0, 1)  # as under another kind of lamp
    for space in ("s05", "s20", "s31", "s44"):
        table.stand("a", space)
        first.bear_out(first.read(table.photograph().image).figures)
    second, untaught = table_and_reader()[1], table_and_reader()[1]
    second.experience.open(tmp_path / "learned/figures.json", writing=False)
    table.stand("a", "s62")
    image, misfit = table.photograph().image, []
    for reader in (second, untaught):
        assert reader.read(image).figures["a"].space == "s62"
        misfit.append(colour_distance(reader.experience.looks["a"].colour, reader._reading.verdict.chosen["a"].colour))
    assert misfit[0] < 0.7 * misfit[1]


def test_only_what_was_read_can_be_borne_out_and_a_correction_takes_it_back(tmp_path):
    table, reader = table_and_reader()
    reader.experience.open(path := tmp_path / "figures.json", writing=True)
    table.stand("a", "s05")
    seen = reader.read(image := table.photograph().image)
    reader.bear_out({"a": Sighting("standing", True, "s06"), "b": seen.figures["a"], "nobody": seen.figures["a"]})
    assert not path.exists()
    reader.bear_out(seen.figures)
    assert len(json.loads(path.read_text())["figures"]["a"]) == 1
    reader.learn(image, "a", "absent", None)
    assert json.loads(path.read_text())["figures"]["a"] == []


def test_a_wrong_lesson_fades_and_never_outweighs_the_photos(tmp_path):
    experience = opened(tmp_path / "figures.json")
    for place in range(30):
        experience.add("red", ORANGE, (50 * place, 0), corrected=True)
    assert 70 < green(experience) <= 40 + 0.61 * 70
    for place in range(24):
        experience.add("red", RED, (50 * place, 100))
    assert green(experience) == pytest.approx(40)


def test_a_figure_at_rest_teaches_once_and_another_figure_teaches_nothing(tmp_path):
    experience = opened(tmp_path / "figures.json")
    experience.add("red", ORANGE, (0, 0))
    once = green(experience)
    experience.add("red", ORANGE, (3, 0))
    experience.add("red", BLUE, (300, 0), corrected=True)
    assert green(experience) == once == green(opened(tmp_path / "figures.json")) > 45


@pytest.mark.parametrize("damage", [lambda text: "", lambda text: text[:60], lambda text: text.replace("110.0", "NaN")])
def test_a_damaged_file_is_passed_over_and_replaced(tmp_path, damage, caplog):
    opened(path := tmp_path / "figures.json").add("red", ORANGE, (0, 0))
    path.write_text(damage(path.read_text()))
    experience = opened(path)
    assert green(experience) == 40
    assert "figures.json cannot be read" in caplog.text
    experience.add("red", ORANGE, (0, 0))
    assert green(opened(path)) > 45


def test_a_reader_that_is_not_learning_writes_nothing(tmp_path):
    opened(tmp_path / "figures.json", writing=False).add("red", ORANGE, (0, 0))
    assert not list(tmp_path.iterdir())
