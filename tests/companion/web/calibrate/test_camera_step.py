"""Entering a network camera's address, and undoing a lock."""

from playwright.sync_api import expect

from hardware.cameras import first_frame
from tests.hardware.cameras.ip_camera import STREAM, IpCamera, self_signed


def test_an_address_is_tried_first_and_a_lock_can_be_undone(rig, fingers, page, tmp_path, monkeypatch):
    unlocked, picture = [], rig.table.photograph()
    monkeypatch.setattr(rig.eye, "lock_camera", lambda: {"exposure": True})
    monkeypatch.setattr(rig.eye, "unlock_camera", lambda: unlocked.append(True))
    rig.show()
    fingers.open()
    fingers.press("Lock settings")
    fingers.press("Unlock")
    expect(page.get_by_role("button", name="Unlock")).to_be_hidden()
    assert (unlocked, rig.draft["lock_camera"]) == ([True], False)

    with IpCamera({"/video": (STREAM, picture)}, ("Digest", "me", "a/b#c"), self_signed(tmp_path)) as phone:
        fingers.press("Enter an address")
        page.get_by_label("Address", exact=True).fill(f"{phone.url}/video")
        page.get_by_role("button", name="Use it").tap()
        page.get_by_role("button", name="Trust it and use it").tap()
        expect(page.get_by_text("wants a name and password")).to_be_visible()
        assert rig.chosen == []

        page.get_by_label("Name, if").fill("me")
        page.get_by_label("Password").fill("a/b#c")
        page.get_by_role("button", name="Trust it and use it").tap()
        expect(page.get_by_text("A camera on the network")).to_be_hidden()
        assert first_frame(*rig.chosen, 60).jpeg == picture
