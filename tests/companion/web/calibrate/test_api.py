"""The calibration API, with the real eye and reader behind it."""

import json
import math

import cv2
import numpy as np
import pytest

from companion.calibration.mapfile import write_map
from companion.practice.island import layout
from companion.practice.island.table import Piece, PracticeTable
from hardware.cameras import CameraChoice
from tests.companion.web.calibrate.rig import STANDING, middle
from tests.vision import sheets
from tests.vision.island import painted
from tests.waiting import until
from vision.images import encode

ISLAND = layout.island()
ELSEWHERE = encode(cv2.resize(painted.photo(), (1280, 720)))


def worst_miss(board, expected):
    return max(math.dist(board["spaces"][name]["at"], expected(*space.at)) for name, space in ISLAND.spaces.items())


@pytest.fixture
def taught(rig):
    rig.photograph(layout.OUTLINE)
    rig.show_figures()
    rig.replace("map", board=ISLAND.model_dump())
    return rig


def spaces_seen(rig):
    return {colour: figure["space"] for colour, figure in rig.get("live").json["figures"].items()}


def test_a_saved_table_is_found_again_turned_round_with_its_treasures(taught):
    table = taught.table
    taught.post("pieces", shows="treasures")
    kinds = {kind: table.socket(slab, i) for slab, kinds in table.tokens.items() for i, kind in enumerate(kinds)}
    taught.replace("taps", shot=1, taps=[{"name": kind, "at": at} for kind, at in kinds.items()])
    answer = taught.post("save")
    assert (answer["alike"], answer["unsaved"], taught.saves) == ([], False, ["curse"])
    setup = json.loads((taught.calibrations.load("curse").scene / "setup.json").read_text())
    assert (set(setup["spaces"]), set(setup["slabs"])) == (set(ISLAND.spaces), set(ISLAND.slabs))
    assert (len(setup["links"]), set(setup["tokens"])) == (len(ISLAND.links), {"red", "blue", "gold"})
    until(lambda: spaces_seen(taught) == STANDING)
    assert sorted(taught.get("live").json["slabs"]["slab38"]) == sorted(table.tokens["slab38"])

    taught.show(encode(cv2.rotate(table.draw(), cv2.ROTATE_180)))
    turned = until(lambda: (live := taught.get("live").json)["to_frame"][0] < 0 and live)
    assert np.allclose(np.reshape(turned["to_frame"], (3, 3))[:2, 2], (1280, 720), atol=5)


def test_figures_that_look_alike_get_a_warning(rig):
    rig.photograph(layout.OUTLINE)
    for shot, (name, space) in enumerate((("red", "shore2"), ("pink", "shore22"))):
        rig.table.stand("red", space)
        rig.show()
        rig.post("pieces", shows="standing")
        rig.replace("taps", shot=shot, taps=[{"name": name, "at": middle(rig.table, "red")}])
    assert rig.post("save")["alike"] == [["red", "pink"]]


def test_a_tap_on_nothing_is_named_and_the_saved_table_stays(taught):
    taught.post("save")
    taught.replace("taps", shot=0, taps=[{"name": "green", "at": (400, 620)}])
    assert "green figure" in taught.post("save", 400)["error"]
    taught.replace("taps", shot=0, taps=None)
    assert "Show the figures" in taught.post("save", 400)["error"]
    assert taught.calibrations.load("curse").figures == list(STANDING)
    assert taught.post("discard")["figures"] == list(STANDING)


def test_fallen_examples_reach_the_scene(taught):
    taught.table.figures = {"red": Piece((600, 520), lying=80)}
    taught.show()
    taught.post("pieces", shows="fallen")
    taught.replace("taps", shot=1, taps=[{"name": "red", "at": (600, 520)}])
    taught.restart()
    taught.post("save")
    setup = json.loads((taught.calibrations.load("curse").scene / "setup.json").read_text())
    assert [example["pose"] for example in setup["figures"]["red"]] == ["standing", "fallen"]


def test_a_new_photo_of_the_board_keeps_the_corners_the_map_and_the_figures(taught):
    taught.show(encode(cv2.resize(cv2.rotate(PracticeTable().draw(), cv2.ROTATE_180), (1920, 1080))))
    draft = taught.post("board")
    assert worst_miss(draft["board"], lambda x, y: (1920 - 1.5 * x, 1080 - 1.5 * y)) < 4
    assert (len(draft["outline"]), draft["figures"]) == (4, list(STANDING))


def test_a_new_photo_with_taught_figures_on_the_board_is_warned_of(taught):
    del taught.table.figures["red"], taught.table.figures["yellow"]
    taught.show()
    before, refusal = taught.draft, taught.post("board", 400)
    assert refusal == {"kind": "figures_on_board", "error": "The blue and purple figures are on the island."}
    assert taught.draft == before
    assert taught.post("board", anyway=True)["photo"] != before["photo"]


def test_five_figures_are_proposed_and_taught(rig):
    rig.photograph(layout.OUTLINE)
    rig.table.stand("green", "shore30")
    rig.stand_figures()
    taps = rig.post("pieces", shows="standing", propose=True)["shots"][0]["taps"]
    assert {tap["name"] for tap in taps} == {*STANDING, "green"}
    assert all(math.dist(tap["at"], middle(rig.table, tap["name"])) < 8 for tap in taps)
    rig.post("save")
    poses = until(lambda: {name: seen["pose"] for name, seen in rig.get("live").json["figures"].items()})
    assert poses == dict.fromkeys([*STANDING, "green"], "standing")


def test_the_first_page_is_told_each_games_next_step(taught):
    taught.post("save")
    following = {game["game"]: game["next"] and game["next"]["step"] for game in taught.get("progress").json["games"]}
    assert following == {"curse": None, "race": "camera", "classic": "camera", "tinderblox": "camera"}


def test_a_photo_of_something_else_is_refused_unless_insisted_on(taught):
    before = taught.draft
    taught.show(ELSEWHERE)
    assert "not in this picture" in taught.post("pieces", 400, shows="standing")["error"]
    assert taught.post("board", 400)["kind"] == "other_board"
    assert taught.draft == before
    after = taught.post("board", anyway=True)
    assert (after["board"], after["figures"], after["loose"]["board"]) == (None, [], before["board"])


def test_a_camera_of_another_shape_is_named_and_can_be_taught_again(taught):
    taught.post("save")
    until(lambda: spaces_seen(taught))
    taught.table.figures = {}
    taught.eye.feed(encode(cv2.copyMakeBorder(taught.table.draw(), 120, 120, 0, 0, cv2.BORDER_REPLICATE)))
    until(lambda: "another shape" in taught.get("live").json["message"])
    error = taught.post("pieces", 400, shows="standing")["error"]
    assert "1280x960" in error
    assert "1280x720" in error
    newer = encode(cv2.copyMakeBorder(taught.table.draw(), 200, 40, 0, 0, cv2.BORDER_REPLICATE))
    taught.show(newer)
    draft = taught.post("board")
    assert worst_miss(draft["board"], lambda x, y: (x, y + 200)) < 3
    assert draft["figures"] == []


def test_an_exported_map_is_fitted_to_another_view_by_its_photo(taught):
    file = taught.get("map/export").data
    taught.post("discard")
    move = cv2.getRotationMatrix2D((640, 360), 160, 0.75)
    corners = [(move @ (*corner, 1)).tolist() for corner in layout.OUTLINE]
    taught.photograph(corners, encode(cv2.warpAffine(PracticeTable(3).draw(), move, (1280, 720))))
    assert worst_miss(taught.upload("map/import", file)["board"], lambda x, y: move @ (x, y, 1)) < 3


def test_a_map_is_played_with_no_camera_and_fitted_once_there_is_one(rig):
    rig.eye.watch(None, None)
    assert rig.post("board", 400)["error"] == "Pick a camera first."
    assert "import a map" in rig.post("save", 400)["error"]
    rig.upload("map/import", write_map("curse", ISLAND, PracticeTable().draw()))
    rig.post("save")
    saved = rig.calibrations.load("curse")
    assert (saved.scene, saved.figures, saved.photo.exists(), saved.board.helipad) == (None, [], True, "helipad")
    rig.show(encode(np.roll(PracticeTable().draw(), 30, axis=1)))
    assert worst_miss(rig.post("board")["board"], lambda x, y: (x + 30, y)) < 2


def test_a_map_can_be_drawn_on_the_tablets_photo(rig):
    assert "not a JPEG" in rig.upload("map/photo", b"hello", 400)["error"]
    rig.upload("map/photo", encode(painted.photo()) + bytes(14 * 2**20))
    answer = rig.replace("map/trail", board=None, stroke=painted.trails()[0][:9])
    assert (answer["count"], len(answer["board"]["links"]), answer["from_camera"]) == (9, 8, False)
    assert rig.get(f"photos/{answer['photo']['name']}").mimetype == "image/jpeg"
    assert rig.get("photos/draft.json").status_code == 404


def test_bad_requests_are_named_and_change_nothing(taught):
    before = taught.draft
    twice = [{"name": "red", "at": (5, 5)}] * 2
    for path, body, cause in (
        ("corners", {"corners": [(0, 0), (900, 0), (300, 100), (0, 700)]}, "do not go round"),
        ("corners", {"corners": [(0, 0), (9, 0), (9, 9), (0, 9)]}, "too small"),
        ("taps", {"shot": 0, "taps": [{"name": "mauve", "at": (5, 5)}]}, "Mauve is not one of"),
        ("taps", {"shot": 0, "taps": [{"name": "red", "at": (5000, 5)}]}, "outside the photo"),
        ("taps", {"shot": 0, "taps": twice}, "tapped twice"),
        ("taps", {"shot": 7, "taps": []}, "no longer there"),
        ("map", {"board": {"spaces": {"a": {"at": (9e9, 0)}}}}, "far outside"),
        ("map/trail", {"board": None, "stroke": []}, "stroke"),
        ("map/trail", {"board": None, "stroke": [(9, 9)] * 5001}, "Draw the trail a stretch at a time"),
        ("map/propose", {"spaces": [(2, 2)]}, "outside the board's corners"),
        ("map/landmarks", {"pairs": [((0, 0), (0, 0))] * 41}, "40 pairs of places are the most"),
        ("taps", {"shot": 0, "taps": twice * 31}, "That is too many taps."),
        ("map/landmarks", {"pairs": []}, "No map is waiting"),
    ):
        assert cause in taught.replace(path, 400, **body)["error"]
    assert taught.post("map", 409, revision=0, board=None)["kind"] == "stale"
    assert "12 MB" in taught.upload("map/import", bytes(13 * 2**20), 413)["error"]
    assert taught.client.post("/api/calibration/discard", data={"a": "form"}).status_code == 415
    assert "no game called" in taught.get("draft?game=chess").json["error"]
    assert taught.draft == before


def test_only_a_listed_camera_or_an_address_can_be_chosen(rig, tmp_path, monkeypatch):
    folder = tmp_path / "frames"
    folder.mkdir()
    (folder / "1.jpg").write_bytes(ELSEWHERE)
    assert "not plugged in" in rig.post("camera", 400, spec=str(folder))["error"]
    assert rig.post("camera", 400, spec="gopher://127.0.0.1/")["kind"] == "camera"
    monkeypatch.setattr("companion.web.calibrate.camera.find_cameras", lambda: [CameraChoice(str(folder), "Webcam")])
    assert rig.post("camera", spec=str(folder))["cameras"][0]["label"] == "Webcam"
    assert rig.chosen == [str(folder)]


def test_a_lock_is_remembered_only_if_it_took(rig, monkeypatch):
    assert "no camera to lock" in rig.post("lock", 400)["error"]
    assert not rig.draft["lock_camera"]
    monkeypatch.setattr(rig.eye, "lock_camera", lambda: {"exposure": True, "focus": False})
    assert rig.post("lock")["locked"] == {"exposure": True, "focus": False}
    rig.replace("map", board=ISLAND.model_dump())
    rig.post("save")
    assert rig.calibrations.load("curse").lock_camera


def test_the_lens_is_measured_from_still_views_and_saved_in_the_scene(taught):
    assert taught.get("lens/charuco.png").data.startswith(b"\x89PNG")
    assert "seen 0 times" in taught.post("lens/finish", 400)["error"]
    for count, pose in enumerate(sheets.POSES):
        taught.show(encode(sheets.held("charuco", pose), 95))
        assert [len(taught.post("lens/look")["views"]) for _ in range(3)] == [count, count + 1, count + 1]
    assert taught.post("lens/finish")["lens"]["focal"] == pytest.approx(sheets.FOCAL, rel=0.02)
    taught.post("save")
    assert (taught.calibrations.load("curse").scene / "lens.json").exists()
    taught.post("lens/forget")
    taught.post("save")
    assert not (taught.calibrations.load("curse").scene / "lens.json").exists()
