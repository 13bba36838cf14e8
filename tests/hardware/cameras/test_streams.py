"""Network cameras, on loopback."""

import socket

import cv2
import numpy as np
import pytest

from hardware.cameras import CameraError, jpeg, open_camera
from tests.hardware.cameras.phone import Phone
from tests.hardware.cameras.rtsp import RtspCamera
from tests.waiting import until

FIRST, SECOND = (jpeg.encode(np.full((48, 64, 3), shade, np.uint8)) for shade in (40, 200))


@pytest.mark.parametrize("chunk", [1, 7, 100_000])
def test_only_whole_pictures_come_out_of_a_stream(chunk):
    with_thumbnail = FIRST[:2] + b"\xff\xe1" + (len(SECOND) + 2).to_bytes(2) + SECOND + FIRST[2:]
    stream = b"noise\xff" + with_thumbnail + b"\r\n--frame\r\n" + FIRST[:-9] + SECOND + b"\xff\xd8\xff\xe0\0\2?" + FIRST
    chunks = (stream[start : start + chunk] for start in range(0, len(stream), chunk))
    assert list(jpeg.split(lambda: next(chunks, b""))) == [with_thumbnail, SECOND, FIRST]
    assert not jpeg.is_whole(with_thumbnail[:-2])


def test_a_reader_that_falls_behind_gets_the_newest_picture_and_then_the_cause_of_the_end():
    with Phone(FIRST) as phone, open_camera(phone.url) as camera:
        assert camera.read(60).jpeg == FIRST
        phone.picture = SECOND
        until(lambda: phone.sent == SECOND)
        phone.status = 503
        with pytest.raises(CameraError, match="ended its stream"):
            until(lambda: not camera.lock())
        assert camera.read(60).jpeg == SECOND
        with pytest.raises(CameraError, match="ended its stream"):
            camera.read(60)


def test_huffman_tables_that_a_camera_leaves_out_are_put_back_for_safari():
    whole = jpeg.encode(np.random.default_rng(0).integers(0, 255, (48, 64, 3), np.uint8))
    bare = whole[: whole.index(b"\xff\xc4")] + whole[whole.index(b"\xff\xda") :]
    with Phone(bare) as phone, open_camera(phone.url) as camera:
        assert camera.read(60).jpeg == whole
    assert len(whole) - len(bare) == 432  # the four tables of the standard's annex K


@pytest.mark.parametrize(("scheme", "cause"), [("http", "Connection refused"), ("rtsp", "gives no RTSP stream")])
def test_a_camera_that_is_switched_off_is_named(scheme, cause):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        with pytest.raises(CameraError, match=cause):
            open_camera(f"{scheme}://127.0.0.1:{unanswered.getsockname()[1]}/video")


def test_an_rtsp_stream_gives_its_pictures():
    with RtspCamera(SECOND, (64, 48)) as server, open_camera(server.url) as camera:
        picture = cv2.imdecode(np.frombuffer(camera.read(60).jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert picture.shape == (48, 64, 3)
    assert picture.mean() == pytest.approx(200, abs=4)
