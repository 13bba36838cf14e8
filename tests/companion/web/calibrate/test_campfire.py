"""Calibrating a campfire: by touch in Chromium, and what the API refuses."""

import json
import math
import re
from unittest.mock import Mock

import pytest
from playwright.sync_api import expect

from companion.calibration.cardsize import SIZES
from companion.practice.campfire.blocks import SIDE, Block, starting_logs
from companion.practice.campfire.scenery import TIN, TIN_HEIGHT
from companion.practice.campfire.table import CampfireTable
from companion.practice.island import layout
from tests.companion.web.calibrate.fingers import SMALL_OR_ASTRAY
from vision.campfire.reader import CampfireReader
from vision.errors import VisionError
from vision.images import decode, encode

PIECES = [Block("log", -26, 2, turn=1.1), Block("red", -6, -12), Block("yellow", 10, 12), Block("rain", 28, -8)]


@pytest.fixture
def fire(rig):
    rig.game, rig.table = "tinderblox", CampfireTable()
    lay(rig, [])
    return rig.table


def lay(rig, blocks):
    rig.table.fire = list(blocks)
    rig.show()


def middles(fire):
    return {block.kind: fire.scenery.point((block.x, block.y, SIDE / 2)) for block in PIECES}


def test_a_campfire_is_calibrated_in_few_gestures(rig, fire, fingers, page):
    card, tin = fire.scenery.card.tolist(), fire.scenery.rectangle(*TIN, TIN_HEIGHT)
    fingers.open("?game=tinderblox")
    fingers.press("Next")
    fingers.press("Take the photo")
    fingers.expect_heading("Tap the card's corners")
    for corner in (2, 0, 1, 3):
        fingers.tap(card[corner])
    expect(page.locator(".tiles [aria-pressed=true]")).to_have_count(1)
    fingers.press("Next")
    fingers.expect_heading("Where is the tin?")
    fingers.drag([tin.min(axis=0), tin.mean(axis=0), tin.max(axis=0)])
    fingers.press("Next")
    lay(rig, PIECES)
    fingers.press("Take the photo")
    fingers.expect_heading("Tap the pieces")
    for at in middles(fire).values():
        fingers.tap(at)
    fingers.press("Next")
    lay(rig, starting_logs())
    fingers.press("Take the photo")
    seen = page.get_by_role("list", name="The fire")
    expect(seen).to_contain_text("Standing")
    assert fingers.gestures == 16
    assert int(re.search(r"(\d+) mm", seen.inner_text())[1]) == pytest.approx(fire.height_mm, abs=3)
    fire.fallen.append(Block("red", 30, -16))
    rig.show()
    expect(seen).to_contain_text("Fallen")

    saved = rig.calibrations.load("tinderblox")
    setup = json.loads((saved.scene / "setup.json").read_text())
    assert (saved.figures, saved.board, saved.places, setup["kind"]) == ([], None, None, "campfire")
    assert min(math.dist(setup["card"][0], card[corner]) for corner in (0, 2)) < 2
    assert all(math.dist(setup["pieces"][kind]["at"], at) < 2 for kind, at in middles(fire).items())

    fingers.press("Card ✓")
    fingers.press("New photo")
    expect(page.get_by_role("dialog")).to_contain_text("show the pieces and logs again")
    fingers.press("Keep this photo")
    page.get_by_role("button", name="Mini card").tap()
    expect(page.locator(".surface")).to_contain_text("68 mm")
    assert rig.draft["card_size"] == list(SIZES["Mini card"])
    for step in ("camera", "card", "tin", "pieces", "logs", "extras", "piles", "try"):
        fingers.open(f"?game=tinderblox#{step}")
        expect(page.locator(f"[data-step={step}] #panel .next")).to_be_visible()
        for width, height in ((360, 660), (740, 360), (768, 1024)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(SMALL_OR_ASTRAY) == [], (step, width)


def test_each_mistake_is_named_and_loses_nothing(rig, fire, monkeypatch):
    def refusal(path, send=rig.post, **body):
        before = rig.draft
        error = send(path, 400, **body)["error"]
        assert rig.draft == before
        return error

    card = fire.scenery.card.tolist()
    assert "bare card first" in refusal("save")
    assert "no island" in refusal("map", rig.replace, board=layout.island().model_dump())
    rig.post("campfire/card")
    assert "corners first" in refusal("campfire/pieces")
    assert "do not go round the card" in refusal("campfire/corners", rig.replace, corners=card[:3])
    assert "outside the picture" in refusal("campfire/corners", rig.replace, corners=[(x, y + 700) for x, y in card])
    rig.replace("campfire/corners", corners=card)
    assert "Choose a size" in refusal("campfire/size", name="Huge")
    assert "only the tin" in refusal("campfire/tin", rig.replace, corners=card)
    rig.show()
    assert "still bare" in refusal("campfire/pieces")
    rig.show(encode(decode(fire.photograph(), 2)))
    assert "The picture is now 760x360" in refusal("campfire/pieces")

    lay(rig, PIECES)
    rig.post("campfire/pieces")
    assert "not on the campfire card" in refusal("campfire/taps", rig.replace, taps={"log": (5, 5)})
    assert "a red cube" in refusal("save")
    rig.replace("campfire/taps", taps={kind: at for kind, at in middles(fire).items() if kind != "rain"})
    assert "still on the card" in refusal("campfire/start")
    assert "starting logs first" in refusal("save")
    lay(rig, starting_logs())
    start = rig.post("campfire/start")["campfire"]["start"]["name"]
    monkeypatch.setattr(CampfireReader, "from_scene", Mock(side_effect=VisionError(f"No card is in {start}.")))
    assert refusal("save") == "No card is in the photo of the logs."
    assert rig.calibrations.load("tinderblox") is None

    before = rig.draft
    rig.restart()
    assert rig.draft == before
    rig.game = "curse"
    assert "has no campfire" in refusal("campfire/card")
