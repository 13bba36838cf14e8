"""A video or a folder of pictures, played as if it were live. Both hold their last picture."""

import re
import time
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from hardware.cameras import jpeg
from hardware.cameras.camera import FRAME_RATE, BrokenFrame, CameraError, Source

PICTURES = {".bmp", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
SECONDS_EACH = 2.0  # long enough for the table to come to rest and be read


def list_pictures(folder: Path) -> list[Path]:
    """In the order that a person would count them: 2.jpg before 10.jpg. A scene's folder gives its frames."""
    try:
        if (folder / "frames").is_dir():
            folder = folder / "frames"
        found = [path for path in folder.iterdir() if path.suffix.lower() in PICTURES and path.name[0] != "."]
    except OSError as error:
        raise CameraError(f"Cannot read the folder {folder}: {error.strerror}.") from error
    if not found:
        raise CameraError(f"The folder {folder} holds no pictures.")
    return sorted(found, key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.lower()))


def load_picture(path: Path) -> bytes:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise BrokenFrame(f"Cannot read {path}: {error.strerror}.") from error
    is_jpeg = data.startswith(jpeg.START)
    try:
        image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        image = None
    if image is None or (is_jpeg and not jpeg.is_whole(data)):
        raise BrokenFrame(f"{path} is not a readable image.")
    return data if is_jpeg else jpeg.encode(image)


class Slides(Source):
    """Picture files, each shown for a while."""

    def __init__(self, pictures: list[Path]) -> None:
        self._waiting = list(pictures)
        self._shown: bytes | None = None
        self._frames_left = 0

    def grab(self) -> bytes:
        time.sleep(1 / FRAME_RATE)
        if self._frames_left <= 0 and self._waiting:
            self._shown = load_picture(self._waiting.pop(0))
            self._frames_left = round(SECONDS_EACH * FRAME_RATE)
        if self._shown is None:
            raise CameraError("None of the pictures in the folder is readable.")
        self._frames_left -= 1
        return self._shown


class Video(Source):
    """A video file. Each frame is shown at its own time stamp, since phones vary their frame rate as they film."""

    def __init__(self, path: Path) -> None:
        try:
            path.open("rb").close()
        except OSError as error:
            raise CameraError(f"Cannot read {path}: {error.strerror}.") from error
        # An absolute path, so that FFmpeg cannot take a name with a colon for a protocol.
        self._capture = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG)
        found, image = self._capture.read()
        if not found:
            raise CameraError(f"{path} is not a readable video.")
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._rate = rate if 0 < rate <= 1000 else FRAME_RATE
        self._shown = jpeg.encode(image)
        self._stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        self._due = 0.0  # of the coming frame, in seconds from the first
        self._coming = self._read_ahead()
        self._started: float | None = None
        self._next = 0.0

    def grab(self) -> bytes:
        time.sleep(max(0.0, self._next - time.monotonic()))
        now = time.monotonic()
        self._next = now + 1 / FRAME_RATE
        if self._started is None:
            self._started = now
        newest = None
        while self._coming is not None and self._due <= now - self._started:
            newest, self._coming = self._coming, self._read_ahead()
            if time.monotonic() > now + 0.5:  # a machine that cannot keep up plays slowly instead of falling silent
                break
        if newest is not None:
            self._shown = jpeg.encode(newest)
        return self._shown

    def close(self) -> None:
        self._capture.release()

    def _read_ahead(self) -> MatLike | None:
        found, image = self._capture.read()
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        step = stamp - self._stamp if stamp > self._stamp else 1 / self._rate  # a raw stream has no stamps
        self._due, self._stamp = self._due + step, self._stamp + step
        return image if found else None
