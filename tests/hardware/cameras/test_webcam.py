"""USB webcams, against a stand-in for the V4L2 driver."""

import fcntl
import os
import struct
import time

import cv2
import numpy as np
import pytest

from hardware.cameras import CameraChoice, CameraError, check_camera, find_cameras, jpeg, open_camera, webcam
from tests.waiting import until

MJPG = cv2.VideoWriter.fourcc(*"MJPG")


class Driver:
    """Starts small and uncompressed, has a fixed lens, and was left on manual exposure."""

    def __init__(self):
        self.plugged = self.compresses = self.reports_exposure = True
        self.released = False
        self.values = {
            cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"YUYV"),
            cv2.CAP_PROP_FRAME_WIDTH: 640,
            cv2.CAP_PROP_CONVERT_RGB: 1,
            cv2.CAP_PROP_AUTO_EXPOSURE: 1,
            cv2.CAP_PROP_EXPOSURE: 30,
            cv2.CAP_PROP_AUTO_WB: 1,
        }

    def isOpened(self):
        return self.plugged

    def get(self, key):
        return self.values.get(key, -1)

    def set(self, key, value):
        if key in self.values and (key != cv2.CAP_PROP_FOURCC or self.compresses):
            self.values[key] = value

    def read(self):
        time.sleep(0.001)
        automatic = self.values[cv2.CAP_PROP_AUTO_EXPOSURE] == 3
        if automatic and self.reports_exposure:
            self.values[cv2.CAP_PROP_EXPOSURE] = 120
        picture = np.full((48, 64, 3), 120 if automatic else self.values[cv2.CAP_PROP_EXPOSURE], np.uint8)
        if self.values.get(cv2.CAP_PROP_AUTOFOCUS) == 1:  # it reports a stale distance, so a fixed focus is blurred
            picture[::4] -= 20
        if not self.values[cv2.CAP_PROP_CONVERT_RGB]:
            picture = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 33])[1].reshape(1, -1)
        return self.plugged, picture

    def release(self):
        self.released = True


@pytest.fixture
def driver(tmp_path, monkeypatch):
    """A Pi's device files: a codec, and a webcam with its second file for metadata."""
    for name, card, bus, abilities in [
        ("video0", b"Table Cam", b"usb-1.2", 0x04200001),
        ("video1", b"Table Cam", b"usb-1.2", 0x04A00000),
        ("video14", b"bcm2835-isp", b"platform:bcm2835-isp", 0x04200001),
    ]:
        (tmp_path / name).write_bytes(struct.pack("16s32s32s6I", b"", card, bus, 0, 0x84A00001, abilities, 0, 0, 0))
    (tmp_path / "v4l/by-id").mkdir(parents=True)
    (tmp_path / "v4l/by-id/usb-Cam-video-index0").symlink_to(tmp_path / "video0")
    stand_in = Driver()
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(webcam, "DEVICES", tmp_path)
    monkeypatch.setattr(fcntl, "ioctl", lambda handle, _, reply: os.read(handle, len(reply)))
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: stand_in)
    return stand_in


def test_only_webcams_are_offered_under_names_that_survive_replugging(driver, tmp_path):
    assert find_cameras() == [CameraChoice(f"{tmp_path}/v4l/by-id/usb-Cam-video-index0", "Table Cam")]
    with pytest.raises(CameraError, match="two device files"):
        check_camera("1")
    (tmp_path / "video0").unlink()
    with pytest.raises(CameraError, match="No camera was found"):
        check_camera("auto")


def test_a_forbidden_camera_names_the_cure(driver, monkeypatch):
    def refuse(*_):
        raise PermissionError

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", refuse)
        patch.setattr(os, "access", lambda *_: False)
        with pytest.raises(CameraError, match="usermod -aG video"):
            check_camera("auto")


@pytest.mark.parametrize("compresses", [True, False])
def test_it_asks_for_large_jpegs_and_passes_them_on_undecoded(driver, compresses):
    driver.compresses = compresses
    with open_camera("auto") as camera:
        frame = camera.read(60)
    assert driver.values[cv2.CAP_PROP_FRAME_WIDTH] == 1920
    picture = driver.read()[1]
    assert frame.jpeg == (picture.tobytes() if compresses else jpeg.encode(picture))
    assert driver.released


@pytest.mark.parametrize("reports_exposure", [True, False])
def test_locking_keeps_only_what_took_and_left_the_picture_as_it_was(driver, reports_exposure):
    driver.reports_exposure = reports_exposure
    with open_camera("0") as camera:
        assert camera.lock() == {"exposure": reports_exposure, "white_balance": True, "focus": False}
    assert driver.values[cv2.CAP_PROP_AUTO_EXPOSURE] == (1 if reports_exposure else 3)


def test_a_lock_that_blurs_is_given_up_and_the_rest_can_be_undone(driver):
    driver.values[cv2.CAP_PROP_AUTOFOCUS] = 1
    with open_camera("0") as camera:
        assert camera.lock() == {"exposure": True, "white_balance": True, "focus": False}
        assert (driver.values[cv2.CAP_PROP_AUTOFOCUS], driver.values[cv2.CAP_PROP_AUTO_EXPOSURE]) == (1, 1)
        camera.unlock()
        until(lambda: (driver.values[cv2.CAP_PROP_AUTO_WB], driver.values[cv2.CAP_PROP_AUTO_EXPOSURE]) == (1, 3))


def test_unplugging_is_reported_and_frees_the_device(driver):
    with open_camera("0") as camera:
        driver.plugged = False
        until(lambda: driver.released)
        with pytest.raises(CameraError, match="unplugged"):
            until(lambda: not camera.read(60))
    with pytest.raises(CameraError, match="another program"):
        open_camera("0")
