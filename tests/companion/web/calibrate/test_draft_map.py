"""Fitting the shipped draft map to a camera's photo, and checking its doubtful places."""

import math

from playwright.sync_api import expect

from companion.calibration.shipped import shipped_map
from companion.practice.island import layout
from tests.waiting import until


def test_the_draft_is_fitted_by_named_landmarks_and_its_doubts_are_checked_off(rig, fingers, page):
    rig.game = "classic"
    rig.photograph(layout.OUTLINE)
    spaces = shipped_map("classic").spaces
    seen = {name: layout.project(60 + 0.65 * space.at[0], 20 + 0.6 * space.at[1]) for name, space in spaces.items()}

    fingers.open("?game=classic#map")
    fingers.press("Use the draft map")
    expect(page.get_by_role("alert")).to_contain_text("made from one photo")
    asked = {"the dock": "dock", "cave 3": "cave3", "the altar": "WT14", "the start": "start", "cave 5": "cave5"}
    for words, name in asked.items():
        expect(page.get_by_text(f"Tap {words} here.")).to_be_visible()
        fingers.tap(seen[name], stage=1)
    fingers.press("Fit the map")
    fingers.press("11 to do")
    assert max(math.dist(space["at"], seen[name]) for name, space in rig.draft["board"]["spaces"].items()) < 12

    fingers.press("Is cave 4 here?")
    fingers.press("It is right now")
    expect(page.get_by_text("Does the way to the summit branch off here?")).to_be_visible()
    until(lambda: rig.draft["board"]["spaces"]["cave4"]["marks"] == [])
    expect(page.get_by_role("button", name="10 to do")).to_be_visible()
