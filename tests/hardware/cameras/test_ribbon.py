"""The Pi's ribbon camera, against a stand-in for rpicam-vid."""

import re
import sys

import cv2
import numpy as np
import pytest

from hardware.cameras import CameraChoice, CameraError, check_camera, find_cameras, jpeg, open_camera, ribbon
from tests.waiting import until

VIEW = np.random.default_rng(0).integers(0, 255, (12, 16, 3), np.uint8).repeat(4, 0).repeat(4, 1)
PICTURE = jpeg.encode(VIEW)
LISTING = """Available cameras
-----------------
0 : imx708 [4608x2592 10-bit RGGB] (/base/soc/i2c0mux/i2c@1/imx708@1a)
    Modes: 'SRGGB10_CSI2P' : 1536x864 [120.13 fps - (768, 432)/3072x1728 crop]
                             2304x1296 [56.03 fps - (0, 0)/4608x2592 crop]
                             4608x2592 [14.35 fps - (0, 0)/4608x2592 crop]
"""
# It holds the exposure and the lens when told to, and ignores the white balance. Its focus scan takes 60 frames.
PROGRAM = """
import pathlib, sys, time
here = pathlib.Path(sys.argv[0]).parent
if "--list-cameras" in sys.argv:
    print((here / "listing").read_text())
    sys.exit()
(here / "options").write_text(" ".join(sys.argv))
given = dict(zip(sys.argv, sys.argv[1:]))
shutter, frames = given.get("--shutter", "19994"), 0
ending = 3 if (here / "featureless").exists() else 2
gains = "2.5, 1.1" if "--awbgains" in given else "1.9, 1.6"
while not (here / "unplugged").exists():
    frames += 1
    lens = given.get("--lens-position", "7.5" if frames < 60 else "1.25")
    state = 0 if "--lens-position" in given else 1 if frames < 60 else ending
    sharp = lens == "1.25" and not (state == 0 and (here / "sticking").exists())
    report = f"ExposureTime={shutter}\\nAnalogueGain=2.0\\nColourGains=[ {gains} ]\\nLensPosition={lens}\\n"
    print(report + f"AfState={state}", file=sys.stderr, flush=True)
    sys.stdout.buffer.write((here / ("picture" if sharp else "blurred")).read_bytes())
    sys.stdout.flush()
    time.sleep(0.005)
sys.exit("ERROR: *** failed to acquire camera ***")
"""


@pytest.fixture
def pi(tmp_path, monkeypatch):
    (tmp_path / "rpicam-vid").write_text(f"#!{sys.executable}{PROGRAM}")
    (tmp_path / "rpicam-vid").chmod(0o755)
    (tmp_path / "listing").write_text(LISTING)
    (tmp_path / "picture").write_bytes(PICTURE)
    (tmp_path / "blurred").write_bytes(jpeg.encode(cv2.blur(VIEW, (9, 9))))
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path


def test_it_streams_the_whole_view_and_says_why_it_stopped(pi):
    assert find_cameras()[0] == CameraChoice("pi", "Pi camera (imx708)")
    with open_camera("auto") as camera:
        until(lambda: camera.read(60).jpeg == PICTURE)
        assert "--exposure sport" in (pi / "options").read_text()
        assert "--mode 2304:1296 --width 1920 --height 1080" in (pi / "options").read_text()
        (pi / "unplugged").touch()
        with pytest.raises(CameraError, match="stopped: failed to acquire camera"):
            until(lambda: not camera.read(60))


def test_locking_restarts_it_with_its_own_choices_and_checks_them(pi):
    with open_camera("pi@60") as camera:
        assert camera.lock() == {"exposure": True, "white_balance": False, "focus": True}
        assert camera.read(60).jpeg == PICTURE
        options = (pi / "options").read_text()
        camera.unlock()
        until(lambda: "--shutter" not in (pi / "options").read_text())
    assert "--flicker-period 8333us" in options
    for option in ("--shutter 19994", "--gain 2", "--awbgains 1.9,1.6", "-mode manual", "--lens-position 1.25"):
        assert option in options


@pytest.mark.parametrize("trouble", ["featureless", "sticking"])
def test_a_focus_that_failed_or_does_not_come_back_sharp_is_left_automatic(pi, trouble):
    (pi / trouble).touch()
    with open_camera("pi") as camera:
        assert camera.lock() == {"exposure": True, "white_balance": False, "focus": False}
    assert "--lens-position" not in (pi / "options").read_text()


def test_a_camera_listed_while_in_use_still_gets_a_mode_that_sees_the_whole_view(pi):
    (pi / "listing").write_text(re.sub(r"\(\d+, \d+\)/\d+x\d+", "(65535, 65535)/65535x65535", LISTING))
    assert ribbon.find_sensor().mode == (2304, 1296)


def test_a_missing_camera_and_a_missing_program_are_told_apart(pi):
    (pi / "listing").write_text("No cameras available!")
    with pytest.raises(CameraError, match="Check its cable"):
        check_camera("pi")
    (pi / "rpicam-vid").unlink()
    with pytest.raises(CameraError, match="apt install rpicam-apps"):
        check_camera("pi")
