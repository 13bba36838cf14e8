"""The settings file, as people save it and as chance mangles it."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.errors import Malformed
from companion.storage.settings import Settings

CLEAN = {"version": 1, "camera": "/home/Zoë/Vidéo", "servo": {"speed": 400}, "pins": {"next": 4, "buzzer": None}}
TEXT = json.dumps(CLEAN, indent=1, ensure_ascii=False)
seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("settings")

    def load(data):
        (folder / "settings.json").write_bytes(data)
        return Settings.load(folder)

    return load


@seeded
@given(
    st.randoms(use_true_random=False),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r", " \t\n"]),
)
def test_it_reads_the_same_however_it_was_saved(read, rng, encoding, line_end):
    def spaced(text):
        return f'"{" " * rng.randrange(3)}{text}{" " * rng.randrange(3)}"'

    text = re.sub(r'"(\w+)":', lambda key: spaced(rng.choice([str.upper, str.title, str])(key[1])) + " :", TEXT)
    text = text.replace(f'"{CLEAN["camera"]}"', spaced(CLEAN["camera"])).replace("\n", line_end)
    assert read(text.encode(encoding)).model_dump(exclude_unset=True) == CLEAN


@pytest.mark.parametrize("spelt", [r"\1.0", r'"\1"'])
def test_a_whole_number_may_have_a_point_or_quotation_marks(read, spelt):
    assert read(re.sub(r"\b(400|4)\b", spelt, TEXT).encode()).model_dump(exclude_unset=True) == CLEAN


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('{"pins": {"next": 40}}', "pins.next must be 27 or less"),
        ('{"pins": {"next": 27}}', "pins: next and undo are both on pin 27"),
        ('{"pins": {"nxet": 4}}', "pins.nxet: there is no such field"),
        ('{"servo": {"speed": true}}', "servo.speed must be a whole number"),
        ('{"servo": {"backlash": 0.5}}', "servo.backlash must be a whole number"),
        ('{"pins": {"red": true}}', "pins.red must be 2 or more"),
        ('{"camera": "0", "Camera": "1"}', "twice"),
        ('{"version": 2}', "version"),
        ('{\n"camera": pi}', "line 2, column 11"),
    ],
)
def test_a_mistake_is_named_with_its_place_and_the_file_is_kept(tmp_path, text, named):
    (tmp_path / "settings.json").write_text(text)
    with pytest.raises(Malformed, match=rf"settings\.json.*{named}"):
        Settings.change(tmp_path, camera="pi")
    assert (tmp_path / "settings.json").read_text() == text


def test_picking_a_camera_keeps_the_other_settings(tmp_path):
    (tmp_path / "settings.json").write_text(TEXT)
    Settings.change(tmp_path, camera="pi")
    assert json.loads((tmp_path / "settings.json").read_text()) == CLEAN | {"camera": "pi"}


keys = st.sampled_from(["version", "camera", "servo", "pins", "next", "red", "speed", "backlash", " PINS", ""])
values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 30) | st.floats() | st.text(max_size=4),
    lambda inner: st.dictionaries(keys, inner, max_size=3) | st.lists(inner, max_size=2),
    max_leaves=5,
)
spliced = st.builds(
    lambda at, cut, put: TEXT.encode()[:at] + put + TEXT.encode()[at + cut :],
    st.integers(0, len(TEXT)),
    st.integers(0, 3),
    st.binary(max_size=3),
)


@seeded
@given(values.map(lambda value: json.dumps(value).encode()) | spliced)
def test_any_file_is_refused_by_name_or_gives_settings_that_can_be_kept(read, data):
    try:
        outcome = read(data)
    except Malformed as error:
        outcome = str(error)
    assert (
        "settings.json" in outcome if isinstance(outcome, str) else read(outcome.model_dump_json().encode()) == outcome
    )
