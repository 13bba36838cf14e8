"""Checks of the camera, the controller and the buttons that move nothing and need nobody's help."""

import time
from contextlib import suppress

import cv2
import numpy as np

from companion.camera import BROWSER, Eye
from companion.doctor.finding import Finding, failure
from companion.vulkar.idol import Idol
from hardware.cameras import BrokenFrame, CameraError, open_camera
from hardware.controller.ports import unserved_boards
from hardware.panel import Panel

FIRST_FRAME_SECONDS = 15
_NO_CAMERA = Finding(
    "Camera", "note", "No camera is in use, so games go by tap.", "Plug one in, and pick it under Calibrate."
)
_CAMERA_CURE = "Check its cable, and that no other program is using it."
_DARK = 20  # of 255, on average
_FEWEST_PIXELS = 1280


def _picture(jpeg: bytes | None) -> Finding:
    small = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_REDUCED_GRAYSCALE_8) if jpeg else None
    if small is None:
        return Finding("Camera", "fail", "The camera gives no picture.", _CAMERA_CURE)
    if small.mean() < _DARK:
        return Finding("Camera", "fail", "The picture is nearly black.", "Uncover the lens, and switch the lights on.")
    text = f"It gives pictures {8 * small.shape[1]} pixels wide."
    if 8 * small.shape[1] < _FEWEST_PIXELS:
        return Finding("Camera", "note", text, "Figures will be small. Set it to 1920 by 1080, if it can do that.")
    return Finding("Camera", "ok", text)


def try_camera(spec: str | None) -> Finding:
    return photograph(spec)[0]


def photograph(spec: str | None) -> tuple[Finding, bytes | None]:
    """What the camera is like, and a picture if it gives a usable one."""
    if spec is None:
        return _NO_CAMERA, None
    if spec == BROWSER:
        cure = "Start Emberwatch, and use Check the rig in its menu."
        return Finding("Camera", "note", "A browser is the camera, and sends only to the running app.", cure), None
    frame, deadline = None, time.monotonic() + FIRST_FRAME_SECONDS
    try:
        with open_camera(spec) as camera:
            while time.monotonic() < deadline:
                with suppress(BrokenFrame):
                    frame = camera.read(1) or frame
                if frame and _picture(frame.jpeg).state != "fail":  # the first are dark, until exposure settles
                    break
    except CameraError as error:
        return failure("Camera", error, _CAMERA_CURE), None
    found = _picture(frame.jpeg if frame else None)
    return found, frame.jpeg if frame and found.state != "fail" else None


def check_eye(eye: Eye, practising: bool) -> Finding:
    """For a camera that the running app holds."""
    status = eye.status
    if practising:
        return Finding("Camera", "note", "The practice table stands in for it.", "Leave the practice table to test it.")
    if status.activity == "fault":
        return failure("Camera", status.message, _CAMERA_CURE)
    if status.activity == "starting":
        return Finding("Camera", "note", "The camera is starting.", "Check again in a moment.")
    return _NO_CAMERA if status.activity == "off" else _picture(eye.latest())


def check_controller(idol: Idol) -> list[Finding]:
    progress, status = idol.link and idol.link.progress, idol.status
    if progress and progress.link == "absent" and (unserved := unserved_boards()):
        return [failure("Controller", sentence, "") for sentence in unserved.values()]
    if not progress or progress.link == "absent":
        cure = "Plug the Arduino in, with a cable that carries data." if progress else "Start without `--serial none`."
        return [Finding("Controller", "note", "There is none, so Vul-Kar is turned by hand.", cure)]
    if progress.link == "fault":
        return [failure("Controller", progress.message, "Check its USB cable. It is found again by itself.")]
    if progress.link == "connecting":
        return [Finding("Controller", "note", status.message, "Check again in a moment.")]
    if status.state == "fault":
        servo = failure("Servo", status.message, "Teach his facings again.")
    elif status.state == "stopped":
        servo = Finding("Servo", "note", status.message, "Tap Resume on the game's page.")
    elif not idol.facings:
        servo = Finding("Servo", "note", "Vul-Kar knows no facings yet.", "Teach them: Menu, Teach Vul-Kar.")
    else:
        servo = Finding("Servo", "ok", f"Vul-Kar knows {idol.facings} facings.")
    return [Finding("Controller", "ok", "It answers, and has the right firmware."), servo]


def check_panel(panel: Panel | None, fault: str) -> Finding:
    if fault := fault or (panel.fault if panel else ""):
        return failure("Buttons", fault, "Restart Emberwatch.")
    if panel is None:
        return Finding("Buttons", "note", "No GPIO pins are in use: this is not a Pi, or the settings turn them off.")
    if held := panel.held():
        cure = "Let go of it. If nobody is pressing it, its wires touch, or are on two legs that are always joined."
        return Finding("Buttons", "fail", f"{held[0].title()} reads as pressed.", cure)
    return Finding("Buttons", "ok", "Their pins work, and none is stuck.")
