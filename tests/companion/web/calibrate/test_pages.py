"""The calibration page in Chromium, by touch."""

import math
from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

from companion.calibration.mapfile import write_map
from companion.camera import EyeStatus
from companion.practice.island import layout
from companion.practice.island.table import Piece
from hardware.cameras import CameraChoice
from tests.companion.web.calibrate.fingers import SMALL_OR_ASTRAY
from tests.companion.web.calibrate.rig import middle
from tests.vision import sheets
from tests.vision.island import painted
from tests.waiting import until
from vision.images import encode


def test_board_and_figures_alone_give_fall_detection(rig, fingers, page, monkeypatch):
    rig.show()
    fingers.open()
    fingers.press("Next")
    fingers.press("Take the photo")
    expect(page.get_by_role("button", name="Take a new photo")).to_be_visible()
    for corner in layout.OUTLINE:
        fingers.tap(corner)
    fingers.press("Next")
    rig.stand_figures()
    fingers.press("Take the photo")
    fingers.expect_heading("Are these the figures?")
    fingers.tap(middle(rig.table, "purple"))
    fingers.press("Nothing there")
    fingers.tap(middle(rig.table, "purple"))
    fingers.press("pink")
    fingers.press("Next")
    fingers.press("Play with no map")
    figures = page.get_by_role("list", name="Figures")
    expect(figures).to_contain_text("blue standing")
    assert fingers.gestures == 14

    rig.table.figures["blue"] = Piece(rig.table.board.spaces["shore30"].at, lying=100)
    rig.show()
    expect(figures).to_contain_text("blue fallen")
    expect(figures).to_contain_text("red standing")
    assert rig.calibrations.load("curse").figures[-1] == "pink"

    with monkeypatch.context() as patch:
        patch.setattr(type(rig.eye), "status", EyeStatus("fault", "The camera was unplugged."))
        expect(page.locator(".caption")).to_contain_text("unplugged")
        expect(figures).to_be_empty()
    expect(page.get_by_role("link", name="Play The Curse")).to_have_attribute("href", "/new?game=curse")

    fingers.press("Point out the board")
    page.wait_for_function("() => document.querySelectorAll('.surface img')[1]?.style.width === '1280px'")
    for corner in layout.OUTLINE:
        fingers.tap(corner, stage=1)
    fingers.press("Done")
    expect(figures).to_contain_text("blue fallen")


def test_a_game_that_does_not_exist_leads_to_the_others_and_an_island_is_shared(rig, fingers, page):
    rig.photograph(layout.OUTLINE)
    rig.replace("map", board=layout.island().model_dump())
    rig.post("save")
    fingers.open("?game=foo")
    fingers.expect_heading("Which game will you set up?")
    fingers.follow("Race to Adventure")
    fingers.expect_heading("Is this the same island as in The Curse of Vul-Kar?")
    fingers.press("Yes, it is the same")
    fingers.expect_heading("Show the figures")
    expect(page.locator("#purpose")).to_contain_text("Race to Adventure Once it knows the figures")
    assert rig.calibrations.load("race").board.helipad == "helipad"


def test_with_no_trail_in_the_photo_the_editor_opens(rig, fingers, page):
    rig.upload("map/photo", encode(painted.scenery()))
    fingers.open("#map")
    fingers.press("Next")
    expect(page.get_by_role("alert")).to_contain_text("No trail")
    expect(page.get_by_role("button", name="Draw", exact=True)).to_have_attribute("aria-pressed", "true")


def test_one_tap_teaches_treasures_that_lie_face_down(rig, fingers, page):
    rig.game = "race"
    rig.photograph(layout.OUTLINE)
    rig.show_figures()
    fingers.open("?game=race#extras")
    page.get_by_role("button", name="Treasures").tap()
    expect(page.get_by_text("face down")).to_be_visible()
    fingers.press("Take the photo")
    fingers.expect_heading("Tap a treasure")
    fingers.tap(rig.table.socket("slab38", 0))
    fingers.press("Next")
    assert list(until(lambda: rig.calibrations.load("race")).record.setup().tokens) == ["back"]


def test_mapping_120_spaces_takes_few_gestures(rig, fingers, page, record_property):
    rig.photograph(painted.OUTLINE, encode(painted.photo()))
    fingers.open("#edit")
    for seed, trail in enumerate(painted.trails()):
        for start in range(0, len(trail) - 1, 19):
            stretch = trail[start : start + 20]
            revision = rig.draft["revision"]
            fingers.drag(painted.stroke(stretch, seed))
            until(lambda: page.wait_for_timeout(20) or rig.draft["revision"] > revision)  # noqa: B023
            expect(page.locator("#busy")).to_be_hidden()
            while (count := int(page.locator(".options b").inner_text().split()[0])) != len(stretch):
                fingers.press("More" if count < len(stretch) else "Fewer")
                expect(page.locator(".options b")).not_to_have_text(f"{count} spaces")
    drawing = fingers.gestures

    outer, ring, inner = painted.trails()[:3]
    fingers.press("Cave")
    for number in range(1, 7):
        fingers.press(str(number))
        fingers.tap(ring[5 * number])
    for colour, places in (("green", inner[1:3]), ("pink", inner[5:7]), ("teal", inner[13:15])):
        fingers.press("Snapshot")
        fingers.press(colour)
        for at in places:
            fingers.tap(at)
    slabs = [(800 + (x - 800) * 0.91, 500 + (y - 500) * 0.89) for x, y in outer[3:50:4]]
    marks = {"Helipad": outer[13:14], "Hello-copter": [(800, 500)], "Heart": inner[17:18], "Treasure": slabs}
    marks |= {"Bridge": ring[2:4], "Ladder": ring[7:8], "River end": outer[20:23], "Hidden": inner[8:10]}
    for tool, places in marks.items():
        fingers.press(tool)
        for at in places:
            fingers.tap(at)
    fingers.press("Next")
    fingers.expect_heading("The map is saved")

    board = rig.calibrations.load("curse").board
    name = {at: min(board.spaces, key=lambda n: math.dist(board.spaces[n].at, at)) for at in painted.spaces()}
    assert len(board.spaces) == len(set(name.values())) == 120
    assert max(math.dist(board.spaces[name[at]].at, at) for at in name) < painted.STEP / 4
    links = {frozenset((name[a], name[b])) for trail in painted.trails() for a, b in pairwise(trail)}
    assert set(map(frozenset, board.links)) == links
    assert (board.helipad, board.spaces[name[ring[15]]].cave, len(board.slabs)) == (name[outer[13]], 3, 12)
    assert rig.draft["faults"] == []
    record_property("gestures", {"trails": drawing, "all": fingers.gestures})
    assert drawing <= 16
    assert fingers.gestures <= 80


def test_a_map_is_mended_with_pinch_undo_and_pointed_faults(rig, fingers, page):
    rig.photograph(layout.OUTLINE)
    island = layout.island()
    rig.replace("map", board=island.model_dump())
    at = {name: space.at for name, space in island.spaces.items()}

    def board(condition):
        return until(lambda: page.wait_for_timeout(20) or condition(rig.draft["board"]))

    fingers.open("#edit")
    before = math.dist(*fingers.on_screen([at["shore0"], at["shore1"]]))
    fingers.pinch(at["shore0"], 2)
    assert math.dist(*fingers.on_screen([at["shore0"], at["shore1"]])) == pytest.approx(2 * before, rel=0.05)

    fingers.press("Erase")
    fingers.tap(at["shore1"])
    assert board(lambda now: "shore1" not in now["spaces"] and ["shore0", "shore2"] in now["links"])
    fingers.press("Undo")
    assert board(lambda now: len(now["spaces"]) == len(at))

    fingers.press("Link")
    fingers.tap(at["helipad"])
    fingers.tap(at["shore0"])
    expect(page.locator(".fault")).to_have_count(1)
    fingers.press("Move")
    fingers.drag([at["helipad"], (660, 595), (700, 600)])
    assert board(lambda now: math.dist(now["spaces"]["helipad"]["at"], (700, 600)) < 2)

    page.reload()
    fingers.press("1 to do")
    fingers.press("A space cannot be reached.")
    fingers.tap((700, 600))
    fingers.tap(at["shore39"])
    expect(page.get_by_role("button", name="Check")).to_be_visible()

    rig.replace("map", board=None)
    fingers.press("Undo")
    expect(page.get_by_role("alert")).to_contain_text("another screen")
    expect(page.locator(".space")).to_have_count(0)
    fingers.tap(at["shore0"])
    fingers.tap(at["shore1"])
    assert board(lambda now: now and now["links"] == [["s1", "s2"]])


def test_a_map_with_no_photo_is_fitted_by_four_landmarks(rig, fingers, page):
    rig.photograph(layout.OUTLINE)
    island = layout.island()
    plan = island.model_dump()
    for space in plan["spaces"].values():
        x, y = space["at"]
        space["at"] = (1400 - y * 1.5, x * 0.9)
    file = write_map("curse", type(island).model_validate(plan), None)

    fingers.open("#edit")
    fingers.press("File")
    page.locator("input[type=file]").set_input_files({"name": "m.json", "mimeType": "text/plain", "buffer": b"<b>"})
    expect(page.get_by_role("alert")).to_contain_text("not an Emberwatch map")
    fingers.press("File")
    page.locator("input[type=file]").set_input_files({"name": "m.json", "mimeType": "text/plain", "buffer": file})
    fingers.expect_heading("Match four spaces")
    for name in ("shore6", "shore14", "shore26", "shore34"):
        fingers.tap(plan["spaces"][name]["at"], stage=0)
        fingers.tap(island.spaces[name].at, stage=1)
    fingers.press("Fit the map")
    expect(page.locator(".space")).to_have_count(len(island.spaces))
    fingers.press("File")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export this map").tap()
    assert download.value.suggested_filename == "curse-map.json"
    fitted = rig.draft["board"]["spaces"]
    assert max(math.dist(fitted[name]["at"], space.at) for name, space in island.spaces.items()) < 5


def test_every_step_fits_a_phone_and_a_tablet_with_big_targets(rig, fingers, page):
    rig.photograph(layout.OUTLINE)
    rig.show_figures()
    rig.replace("map", board=layout.island().model_dump())
    rig.show(encode(np.full((720, 1280, 3), 12, np.uint8)))
    fingers.open("#camera")
    expect(page.locator(".caption")).to_contain_text("Too dark")
    for step in ("camera", "board", "figures", "propose", "map", "extras", "fallen", "treasures", "lens", "try"):
        fingers.open(f"#{step}")
        expect(page.locator(f"[data-step={step}] #panel button").first).to_be_visible()
        for width, height in ((360, 660), (740, 360), (768, 1024), (1180, 820)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(SMALL_OR_ASTRAY) == [], (step, width)
            assert page.locator(".stage").first.bounding_box()["height"] > 0.35 * height


def test_a_camera_is_picked_and_locked_and_its_lens_measured(rig, fingers, page, tmp_path, monkeypatch):
    (tmp_path / "1.jpg").write_bytes(rig.table.photograph())
    webcam = CameraChoice(str(tmp_path / "1.jpg"), "<b>Webcam</b>")
    monkeypatch.setattr("companion.web.calibrate.camera.find_cameras", lambda: [webcam])
    monkeypatch.setattr(rig.eye, "lock_camera", lambda: {"exposure": True, "white_balance": True, "focus": False})
    rig.show()
    fingers.open()
    fingers.press("Lock settings")
    expect(page.locator("#panel")).to_contain_text("Locked: exposure, white balance. This camera cannot lock: focus.")
    fingers.press("<b>Webcam</b>")
    expect(page.get_by_text("Locked.", exact=True)).to_be_visible()
    assert rig.chosen == [webcam.spec]

    fingers.press("Extras")
    page.get_by_role("button", name="Lens").tap()
    fingers.press("Start")
    for count, pose in enumerate(sheets.POSES, 1):
        rig.show(encode(sheets.held("chessboard", pose), 95))
        expect(page.locator(".covered")).to_have_count(count)
    fingers.press("Finish")
    fingers.expect_heading("The lens is measured")
    assert rig.draft["lens"]["focal"] == pytest.approx(sheets.FOCAL, rel=0.02)
