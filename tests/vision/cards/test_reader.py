import json
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.commands.observe import observe
from companion.practice.piles import Face, photo
from tests.vision.cards.film import EMBER, ROTATE_6, ROTATE_8, name, pile, taught
from vision.cards import reasons
from vision.cards.outline import find_outlines
from vision.cards.reader import CardReader
from vision.errors import VisionError
from vision.health import ADVICE
from vision.images import decode, encode, load

TWINS = {
    "digit": (ROTATE_6, ROTATE_8),
    "colour": (Face("Build", None, ("log", "red")), Face("Build", None, ("log", "yellow"))),
    "icon": (Face("Run", 2), Face("Run", 2, ("storm",))),
}


def named(seen):
    return seen.name, seen.sure


def lamplight(image):
    return (image * (0.45, 0.6, 0.75)).astype(np.uint8)


def glare(image):
    veil = cv2.GaussianBlur(cv2.rectangle(np.zeros((240, 240)), (0, 0), (125, 130), 0.15, -1), (0, 0), 8)
    return (255 * np.minimum(0.7 * (image / 255) ** 2.2 + veil[..., None], 1) ** (1 / 2.2)).astype(np.uint8)


def low_camera(image):
    square = np.float32([(0, 0), (240, 0), (240, 240), (0, 240)])
    warp = cv2.getPerspectiveTransform(square, np.float32([(35, 10), (205, 0), (245, 170), (-10, 180)]))
    return cv2.warpPerspective(image, warp, (240, 180), borderMode=cv2.BORDER_REPLICATE)


def close_up(image):
    return cv2.resize(image, None, fx=3, fy=3)


@pytest.mark.parametrize("twins", TWINS.values(), ids=TWINS)
def test_twins_are_told_apart_on_top_of_each_other(twins):
    reader = taught(*twins, EMBER)
    for seed, (under, top) in enumerate((twins, twins[::-1])):
        assert named(reader.read(pile(EMBER, under, top, seed=seed))) == (name(top), True)


@pytest.mark.parametrize("twins", TWINS.values(), ids=TWINS)
def test_an_untaught_card_is_not_taken_for_its_twin(twins):
    for known, other in (twins, twins[::-1]):
        assert named(taught(known).read(pile(known, other))) == (None, True)


@pytest.mark.parametrize("condition", [lamplight, glare, low_camera, close_up])
def test_a_card_is_read_in_conditions_unlike_those_it_was_taught_in(condition):
    seen = taught(ROTATE_6, ROTATE_8).read(condition(pile(ROTATE_6, EMBER, ROTATE_8, seed=3)))
    assert named(seen) == (name(ROTATE_8), True)


def test_a_card_is_taught_from_a_pile_and_forgotten_with_all_its_photos():
    reader = CardReader()
    reader.teach("mine", pile(EMBER, ROTATE_6, seed=1))
    reader.teach("mine", pile(ROTATE_6, ROTATE_8, seed=2))
    assert [reader.read(pile(face, seed=4)).name for face in (ROTATE_6, ROTATE_8, EMBER)] == ["mine", "mine", None]
    reader.forget("mine")
    assert reader.names == set()
    assert reader.read(pile(ROTATE_6)).name is None


def test_one_card_under_two_names_is_asked_about():
    reader = taught(EMBER)
    reader.teach("other", decode(photo(EMBER)))
    assert not reader.read(pile(EMBER)).sure


def test_a_name_beats_a_look_and_two_looks_of_one_card_are_no_doubt():
    reader = CardReader()
    for seed, look in enumerate(("look:1", "look:2")):
        reader.teach(look, pile(EMBER, seed=seed))
    seen = reader.read(pile(EMBER, seed=5))
    assert (seen.name[:5], seen.sure, seen.new) == ("look:", True, False)
    assert reader.read(pile(ROTATE_6)).new
    reader.teach("ember", decode(photo(EMBER)))
    assert named(reader.read(pile(EMBER, seed=0))) == ("ember", True)


@pytest.mark.parametrize(("trouble", "gain"), [("dark", 0.1), ("washed_out", 2.2)])
def test_in_a_spoilt_picture_no_card_is_sure_or_new(trouble, gain):
    for face in (EMBER, ROTATE_6):
        seen = taught(EMBER).read(cv2.convertScaleAbs(pile(face), alpha=gain))
        assert (seen.sure, seen.new, seen.why) == (False, False, ADVICE[trouble])


@pytest.mark.parametrize("bare", [pile, lambda: np.zeros((100, 100, 3), np.uint8)])
def test_a_bare_table_shows_no_card_and_cannot_be_taught(bare):
    reader = taught(EMBER)
    assert named(reader.read(bare())) == (None, False)
    with pytest.raises(VisionError, match="No card can be made out"):
        reader.teach("table", bare())


@pytest.mark.parametrize("shape", [(100, 100), (8, 100, 3)])
def test_a_grey_or_tiny_photo_is_refused(shape):
    with pytest.raises(VisionError, match="8-bit colour"):
        CardReader().read(np.zeros(shape, np.uint8))


def test_observe_reads_a_scene_and_names_a_photo_that_it_left_out(tmp_path):
    (tmp_path / "frames").mkdir()
    for path, image in {"a": pile(EMBER), "b": pile(), "frames/1": pile(EMBER, seed=1), "frames/2": pile()}.items():
        (tmp_path / f"{path}.jpg").write_bytes(encode(image))
    (tmp_path / "setup.json").write_text(json.dumps({"kind": "cards", "cards": {"ember": "a.jpg", "lost": "b.jpg"}}))
    result = CliRunner().invoke(observe, [str(tmp_path)])
    cards = [json.loads(line)["card"] for line in result.stdout.splitlines()]
    assert cards == [{"name": "ember", "sure": True}, {"name": None, "sure": False, "why": reasons.NO_CARD}]
    assert "photo of lost" in result.stderr


@pytest.mark.parametrize(
    ("cards", "complaint"), [(["a.jpg"], "a photo for each name"), ({"ember": "gone.jpg"}, "Cannot read")]
)
def test_a_broken_scene_is_explained(tmp_path, cards, complaint):
    (tmp_path / "setup.json").write_text(json.dumps({"kind": "cards", "cards": cards}))
    with pytest.raises(VisionError, match=complaint):
        CardReader.from_scene(tmp_path)


def test_a_taught_card_is_found_by_its_print_when_its_edges_cannot_be_seen():
    no_edges = find_outlines(pile())
    assert no_edges.top() is None
    seen = taught(ROTATE_6, ROTATE_8).read(pile(ROTATE_6, ROTATE_8), no_edges)
    assert named(seen) == (name(ROTATE_8), True)


def test_something_printed_on_a_card_is_not_taught_as_a_card():
    block = cv2.rectangle(np.full((240, 240, 3), 220, np.uint8), (100, 90), (140, 145), (30, 60, 110), -1)
    with pytest.raises(VisionError, match="No card can be made out"):
        taught(EMBER).teach("log", block)


def test_rendered_cards_in_other_art_are_read_as_labelled():
    """One frame has glare on the digit, and one shows an untaught 8 whose twin, a 6, is taught."""
    scene = Path(__file__).with_name("cards-action")
    reader = CardReader.from_scene(scene)
    for truth in map(json.loads, (scene / "truth.jsonl").read_text().splitlines()):
        expected = truth["card"] if truth["card"] in reader.names else None
        assert named(reader.read(load(scene / "frames" / truth["frame"]))) == (expected, True)
