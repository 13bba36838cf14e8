"""A browser as the camera: Chromium's fake camera plays a video file, over real https."""

import os
import shutil
import socket
import ssl
import sys
from contextlib import closing

import cv2
import numpy as np
import pytest
from cryptography import x509
from playwright.sync_api import expect

from companion.web import browser_camera
from companion.web.site import Site
from tests.conftest import FLAGS
from tests.support.finger import Finger
from tests.support.running import HOST, Running
from tests.support.visitor import Visitor
from tests.waiting import until
from vision.images import decode, encode

RED, GREEN = (40, 40, 220), (40, 200, 40)


def picture(colour=RED, size=(180, 320)):
    return encode(np.full((*size, 3), colour, np.uint8))


def send(visitor, data, sender="a", kind="image/jpeg"):
    return visitor.post(f"/api/camera/frame?sender={sender}", data=data, content_type=kind)


@pytest.fixture
def site(tmp_path):
    with closing(Site(tmp_path)) as site:
        yield site


def test_only_the_paired_device_that_was_lent_last_may_send_and_only_within_the_limits(site, monkeypatch):
    visitor = Visitor(site)
    assert send(visitor, picture()).json["error"] == "Emberwatch is using another camera."
    for sender in "ba":
        visitor.post("/api/camera/lend", json={"sender": sender})
    refused = {
        401: send(Visitor(site, paired=False), picture()),
        409: send(visitor, picture(), sender="b"),
        415: send(visitor, picture(), kind="image/png"),
        400: send(visitor, picture()[:-200]),
        413: send(visitor, picture(size=(8, 2600))),
    }
    assert [answer.status_code for answer in refused.values()] == list(refused)
    assert send(visitor, picture() + bytes(browser_camera.MOST_FRAME_BYTES)).status_code == 413
    monkeypatch.setattr(browser_camera, "time", type("Frozen", (), {"monotonic": lambda: 1.0}))
    assert [send(visitor, picture()).status_code for _ in range(31)] == [200] * 30 + [429]


def test_the_certificate_is_made_on_first_use_kept_and_made_again_if_damaged(tmp_path):
    def served():
        with closing(Site(tmp_path)) as site, socket.create_connection(("127.0.0.1", site.https.open())):
            # That connection stays silent, and must not hold up the next.
            return ssl.get_server_certificate(("127.0.0.1", site.https.open()), timeout=8), Visitor(site).state[
                "notices"
            ]

    first, _ = served()
    names = x509.load_pem_x509_certificate(first.encode()).extensions.get_extension_for_class(
        x509.SubjectAlternativeName
    )
    assert "localhost" in names.value.get_values_for_type(x509.DNSName)
    assert (served(), (tmp_path / "https.pem").stat().st_mode & 0o077) == ((first, []), 0)
    (tmp_path / "https.pem").write_text(first)  # its key is lost
    second, (notice,) = served()
    assert (second != first, "https.damaged-1.pem" in notice) == (True, True)


def test_a_port_that_is_taken_is_named_and_the_game_goes_on(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, closing(Site(tmp_path, https=taken.getsockname())) as site:
        assert "--https-port" in Visitor(site).post("/api/camera/invite", json={}).json["error"]
        assert Visitor(site).start()["id"] == 1


@pytest.fixture
def phone(browser, tmp_path):
    """An unpaired phone whose camera shows red, then green, over and over."""
    (tmp_path / "table.mjpeg").write_bytes(picture(RED) * 30 + picture(GREEN) * 30)
    fake = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    flags = [
        f"{FLAGS[0]}, EXCLUDE 127.0.0.1",
        *FLAGS[1:],
        *fake,
        f"--use-file-for-fake-video-capture={tmp_path / 'table.mjpeg'}",
    ]
    with closing(browser.browser_type.launch(executable_path=shutil.which("chromium"), args=flags)) as chromium:
        yield chromium.new_context(viewport={"width": 844, "height": 390}, has_touch=True).new_page()


def shows(app, colour):
    try:
        return np.abs(np.array(cv2.mean(decode(app.fetch("/api/camera.jpg")))[:3]) - colour).max() < 30
    except OSError:
        return False


def test_a_phone_scans_the_code_passes_the_warning_and_comes_back_after_a_restart(phone, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        https_port = str(free.getsockname()[1])
    with Running(tmp_path / "data", "--https-port", https_port) as app:
        phone.goto(app.ask("/api/camera/invite", {})["link"].replace("127.0.0.1", HOST))
        expect(phone.get_by_text("Tap Advanced.")).to_be_visible()
        phone.get_by_role("link", name="Go on to the warning").tap(no_wait_after=True)
        phone.locator("#details-button").click()
        phone.locator("#proceed-link").click()
        expect(phone.get_by_role("status")).to_contain_text("This is the camera.")
        until(lambda: shows(app, RED))
        until(lambda: shows(app, GREEN))
    expect(phone.get_by_role("status")).to_contain_text("Trying again")
    with Running(tmp_path / "data", "--camera", "auto", "--https-port", https_port) as app:
        until(lambda: shows(app, RED))
        app.ask("/api/camera/lend", {"sender": "another phone"})
        expect(phone.get_by_role("status")).to_have_text("Another device has become the camera.")


def test_run_opens_the_page_paired_on_a_desktop_and_the_camera_step_takes_its_webcam_or_a_phone(phone, tmp_path):
    opened = tmp_path / "opened"
    opener = f"{sys.executable} -c \"import sys; open('{opened}', 'w').write(sys.argv[1])\" %s"
    with Running(tmp_path / "data", "--open", env=os.environ | {"DISPLAY": ":0", "BROWSER": opener}) as app:
        phone.goto(until(lambda: opened.exists() and opened.read_text()))
        local, finger = f"http://127.0.0.1:{app.port}", Finger(phone)
        phone.wait_for_url(f"{local}/")
        phone.goto(f"{local}/calibrate?game=curse#camera")
        with phone.expect_popup() as popup:
            finger.tap("Use this computer's webcam")
        expect(phone.get_by_role("heading", name="Aim the camera")).to_be_visible()
        until(lambda: phone.evaluate("document.querySelector('#pictures img')?.naturalWidth"))
        assert not (tmp_path / "data/https.pem").exists()
        finger.tap("Use a phone")
        link = phone.locator("#invitation").text_content()
        other = phone.context.browser.new_context(has_touch=True, ignore_https_errors=True).new_page()
        other.goto(link.replace("127.0.0.1", HOST))
        other.get_by_role("link", name="Go on to the warning").tap()
        expect(other.get_by_role("status")).to_contain_text("This is the camera.")
        expect(phone.get_by_role("dialog")).to_have_count(0)
        expect(popup.value.get_by_role("status")).to_have_text("Another device has become the camera.")
