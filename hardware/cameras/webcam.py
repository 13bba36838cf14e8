"""USB webcams, through V4L2."""

import fcntl
import os
import struct
from pathlib import Path

import cv2
import numpy as np

from hardware.cameras import focus, jpeg
from hardware.cameras.camera import FRAME_RATE, BrokenFrame, CameraError, Source

DEVICES = Path("/dev")
SETTLING_FRAMES = 4 * FRAME_RATE  # a webcam does not say when it has focused, and a scan can take this long

_MJPG = int.from_bytes(b"MJPG", "little")
_QUERYCAP = 0x80685600
_CAPABILITY = struct.Struct("16s32s32sIII12x")
_CAN_CAPTURE = 0x1

# For each setting: its switch, the switch's values for automatic and manual, and the level that it governs.
_CONTROLS = {
    "exposure": (cv2.CAP_PROP_AUTO_EXPOSURE, 3, 1, cv2.CAP_PROP_EXPOSURE),
    "white_balance": (cv2.CAP_PROP_AUTO_WB, 1, 0, cv2.CAP_PROP_WB_TEMPERATURE),
    "focus": (cv2.CAP_PROP_AUTOFOCUS, 1, 0, cv2.CAP_PROP_FOCUS),
}


def describe(device: Path) -> tuple[str, str]:
    """The camera's name and the bus that it is on. Asking does not disturb a camera in use."""
    try:
        handle = os.open(device, os.O_RDWR | os.O_NONBLOCK | os.O_NOCTTY)
    except FileNotFoundError:
        raise CameraError(f"There is no camera at {device}. Is it plugged in?") from None
    except PermissionError:
        raise CameraError(
            f"No permission to use the camera {device}. Run `sudo usermod -aG video $USER` and log in again."
        ) from None
    except OSError as error:
        raise CameraError(f"Cannot open the camera {device}: {error.strerror}.") from error
    try:
        _, name, bus, _, _, abilities = _CAPABILITY.unpack(fcntl.ioctl(handle, _QUERYCAP, bytes(_CAPABILITY.size)))
    except OSError:
        raise CameraError(f"{device} is not a camera.") from None
    finally:
        os.close(handle)
    if not abilities & _CAN_CAPTURE:
        raise CameraError(f"{device} gives no pictures. A webcam has two device files; try the one before it.")
    return name.partition(b"\0")[0].decode(errors="replace"), bus.partition(b"\0")[0].decode(errors="replace")


def find_webcams() -> list[tuple[Path, str]]:
    """Devices and names. One that is forbidden is listed too, so that choosing it names the cure."""
    # These names survive replugging, unlike /dev/videoN.
    lasting = {link.resolve(): link for link in DEVICES.glob("v4l/by-id/*")}
    found = []
    for device in sorted(DEVICES.glob("video[0-9]*"), key=lambda path: (len(path.name), path.name)):
        path = lasting.get(device.resolve(), device)
        try:
            name, bus = describe(device)
        except CameraError:
            if path.name.endswith("index0") and not os.access(device, os.R_OK | os.W_OK):
                found.append((path, "Webcam (no permission)"))
            continue
        # A Pi's codecs and its ribbon camera's receiver also claim to capture, and never give a frame.
        if not bus.startswith("platform:") or "loopback" in bus:
            found.append((path, name))
    return found


class Webcam(Source):
    """A V4L2 device, asked for 1080p MJPG."""

    def __init__(self, device: Path) -> None:
        self._device = device
        self._capture = capture = cv2.VideoCapture(str(device.resolve()), cv2.CAP_V4L2)
        if not capture.isOpened():
            raise CameraError(f"Cannot open the camera {device}. Is another program using it?")
        # The format comes first: uncompressed, USB 2 carries only a few large frames a second.
        capture.set(cv2.CAP_PROP_FOURCC, _MJPG)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
        capture.set(cv2.CAP_PROP_FPS, FRAME_RATE)
        if int(capture.get(cv2.CAP_PROP_FOURCC)) == _MJPG:
            capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        self.unlock()  # a webcam remembers last night's lock

    def grab(self) -> bytes:
        found, image = self._capture.read()
        if not found:
            raise CameraError(f"The camera {self._device} gives no picture. Is it unplugged, or in use elsewhere?")
        if image.ndim == 3 and image.shape[2] == 3:
            return jpeg.encode(image)
        data = image.tobytes()
        if not jpeg.is_whole(data):
            raise BrokenFrame(f"The camera {self._device} sent a damaged picture.")
        return data

    def lock(self) -> dict[str, bool]:
        self.unlock()
        wanted = self._picture_after(SETTLING_FRAMES)
        took = {}
        for name, (switch, automatic, manual, level) in _CONTROLS.items():
            value = self._capture.get(level)
            self._capture.set(switch, manual)
            self._capture.set(level, value)
            took[name] = self._capture.get(switch) == manual
            # Many webcams report a stale level while automatic, and holding that one spoils the picture.
            if took[name] and not _looks_the_same(self._picture_after(8), wanted):
                self._capture.set(switch, automatic)
                self._picture_after(SETTLING_FRAMES // 2)
                took[name] = False
        return took

    def close(self) -> None:
        self._capture.release()

    def unlock(self) -> None:
        for switch, automatic, _, _ in _CONTROLS.values():
            self._capture.set(switch, automatic)

    def _picture_after(self, frames: int) -> bytes:
        picture = None
        for _ in range(frames):
            try:
                picture = self.grab()
            except BrokenFrame:
                continue
        if picture is None:
            raise CameraError(f"The camera {self._device} sends only damaged pictures.")
        return picture


def _looks_the_same(locked: bytes, automatic: bytes) -> bool:
    same_colour = np.allclose(_colour(locked), _colour(automatic), rtol=0.2, atol=4)
    return same_colour and focus.is_as_sharp(locked, automatic)


def _colour(picture: bytes) -> list[float]:
    image = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_REDUCED_COLOR_8)
    return [0, 0, 0] if image is None else list(cv2.mean(image)[:3])
