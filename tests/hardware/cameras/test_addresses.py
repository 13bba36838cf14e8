"""Whatever address shows a camera's picture in a browser works when it is pasted in."""

import cv2
import numpy as np
import pytest

from hardware.cameras import CameraError, UntrustedCamera, first_frame, jpeg, open_camera
from hardware.cameras.addresses import trusting
from tests.hardware.cameras.ip_camera import STREAM, IpCamera, self_signed
from tests.waiting import until


def grey(shade, size=(240, 320)):
    return np.full((*size, 3), shade, np.uint8)


TABLE, LATER = jpeg.encode(grey(200)), jpeg.encode(grey(100))
ROUTES = {
    "/video": (STREAM, TABLE),
    "/cam/?action=stream": (STREAM, TABLE),
    "/now.jpg": ("image/jpeg", TABLE),
    "/now.png": ("image/png", cv2.imencode(".png", grey(200))[1].tobytes()),
    "/logo.jpg": ("image/jpeg", jpeg.encode(grey(30, (60, 400)))),
    "/moved": ("redirect", "/video"),
    "/loop": ("redirect", "/loop"),
    "/cam/": ("text/html", b'<img src="../logo.jpg"><img src="/now.jpg?"><IMG SRC="./?action=stream">'),
    "/still": ("text/html; charset=utf-8", b'<img src="http://[bad"><img src="logo.jpg"><img src=now.png>'),
    "/framed": ("text/html", b'<iframe src="/cam/"></iframe>'),
    "/refresh": ("text/html", b'<meta http-equiv="refresh" content="0; URL=/cam/">'),
    "/scripted": ("text/html", b"<a href='/reboot'>Reboot</a><script>view.src = '/video'</script>"),
    "/about": ("text/html", b'<img src="logo.jpg"><a href="/reboot">Reboot</a><iframe src="/about"></iframe>'),
    "/status": ("application/json", b"{}"),
}


def shade(url):
    return round(cv2.imdecode(np.frombuffer(first_frame(url, 60).jpeg, np.uint8), cv2.IMREAD_GRAYSCALE).mean())


@pytest.mark.parametrize("login", [None, ("Basic", "me", "pä@ss"), ("Digest", "me", "pä@ss")])
def test_streams_pictures_redirects_and_pages_all_give_the_picture(login):
    with IpCamera(ROUTES, login) as camera:
        url = camera.url.replace("//", "//me:pä@ss@" if login else "//")
        for path in ("/video", "/now.jpg", "/now.png", "/moved", "/cam/", "/still", "/framed", "/refresh", "/scripted"):
            assert shade(url + path) == 200, path
    assert "/reboot" not in dict(camera.asked)
    assert {proof.split()[0] for _, proof in camera.asked if proof} == ({login[0]} if login else set())


def test_a_single_picture_is_fetched_again_and_again():
    with IpCamera({"/now": ("image/jpeg", TABLE)}) as server, open_camera(f"{server.url}/now") as camera:
        assert camera.read(60).jpeg == TABLE
        server.routes["/now"] = ("image/jpeg", LATER)
        until(lambda: camera.read(60).jpeg == LATER)


def test_a_video_over_http_plays_at_its_own_pace(tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "v.mkv"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (320, 240))
    for _ in range(30):
        writer.write(grey(200))
    writer.release()
    routes = {"/": ("text/html", b"<video src=v>"), "/v": ("video/webm", (tmp_path / "v.mkv").read_bytes())}
    with IpCamera(routes) as server, open_camera(server.url) as camera:
        assert all(camera.read(60) for _ in range(3))  # unpaced, the whole of it would be over after one


@pytest.mark.parametrize(
    ("path", "cause"),
    [("/about", "no camera picture"), ("/status", "sends application/json"), ("/loop", "redirects"), ("/x", "404")],
)
def test_an_address_without_a_picture_is_refused_with_its_cause(path, cause):
    with IpCamera(ROUTES) as camera, pytest.raises(CameraError, match=cause):
        open_camera(camera.url + path)


@pytest.mark.parametrize("kind", [STREAM, "image/jpeg"])
def test_a_camera_that_never_sends_a_whole_picture_is_given_up_and_let_go(kind):
    with IpCamera({"/": (kind, TABLE[:-9])}) as server:
        with pytest.raises(CameraError, match="sends no picture"):
            first_frame(server.url, 0.2)
        assert open_camera(server.url).close()


def test_a_missing_password_and_a_wrong_one_are_told_apart_and_never_shown():
    with IpCamera(ROUTES, ("Digest", "me", "right")) as camera:
        with pytest.raises(CameraError, match="wants a name and password"):
            open_camera(f"{camera.url}/video")
        with pytest.raises(CameraError, match="refused that name and password") as wrong:
            open_camera(f"{camera.url}/video".replace("//", "//me:secret@"))
    with pytest.raises(CameraError, match="Connection refused") as off:
        open_camera(f"{camera.url}/video?pwd=secret")
    assert "secret" not in f"{wrong.value} {off.value}"


def test_the_login_does_not_follow_a_redirect_to_another_host():
    login = ("Basic", "me", "secret")
    with IpCamera(ROUTES, login) as other, IpCamera({}, login) as camera:
        camera.routes["/"] = ("redirect", f"http://localhost:{other.server_port}/video")
        with pytest.raises(CameraError, match="wants a name"):
            open_camera(camera.url.replace("//", "//me:secret@"))
    assert other.asked == [("/video", None)]


def test_a_self_signed_certificate_is_trusted_only_when_the_owner_says_so(tmp_path):
    with IpCamera(ROUTES, tls=self_signed(tmp_path)) as camera, IpCamera(ROUTES, tls=self_signed(tmp_path)) as other:
        with pytest.raises(UntrustedCamera, match="your own camera") as refusal:
            open_camera(f"{camera.url}/cam/")
        assert camera.asked == []
        assert shade(trusting(f"{camera.url}/cam/", refusal.value.fingerprint)) == 200
        with pytest.raises(UntrustedCamera):
            open_camera(trusting(f"{other.url}/cam/", refusal.value.fingerprint))
        assert shade(f"{other.url}/video#trust") == 200
    with IpCamera(ROUTES) as plain, pytest.raises(CameraError, match="with http://"):
        open_camera(plain.url.replace("http:", "https:"))
