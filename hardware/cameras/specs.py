"""What a camera's spec means: auto, pi, an index, a device, a video, a folder or a URL."""

import stat
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from hardware.cameras import recordings, ribbon, streams, webcam
from hardware.cameras.camera import BrokenFrame, Camera, CameraError, Frame, Source


@dataclass(frozen=True)
class CameraChoice:
    """A camera that is plugged in: what to open it by, and what to call it."""

    spec: str
    label: str


def find_cameras() -> list[CameraChoice]:
    """The cameras plugged into this machine, the ribbon camera first. The network is never searched."""
    choices = []
    with suppress(CameraError):
        choices.append(CameraChoice("pi", f"Pi camera ({ribbon.find_sensor().name})"))
    return choices + [CameraChoice(str(device), name) for device, name in webcam.find_webcams()]


def check_camera(spec: str) -> None:
    """Raises CameraError for a spec that cannot work. It starts no camera and contacts no host."""
    _opener(spec)


def open_camera(spec: str) -> Camera:
    return Camera(_opener(spec)())


def first_frame(spec: str, patience: float) -> Frame:
    """Opens a camera, takes one picture and closes it, or raises CameraError with the cause."""
    with open_camera(spec) as camera:
        deadline = time.monotonic() + patience
        while (left := deadline - time.monotonic()) > 0:
            with suppress(BrokenFrame):
                if frame := camera.read(left):
                    return frame
    raise CameraError("The camera answers, but sends no picture.")


def _opener(spec: str) -> Callable[[], Source]:
    if not spec.strip():
        raise CameraError("No camera is named. Give auto, pi, a number, a device, a video, a folder or a URL.")
    if spec == "auto":
        choices = find_cameras()
        if not choices:
            raise CameraError("No camera was found. Is it plugged in?")
        return _opener(choices[0].spec)
    if spec in ribbon.SPECS:
        return partial(ribbon.Ribbon, ribbon.find_sensor(), ribbon.SPECS[spec])
    if "://" in spec:
        address = streams.parse_address(spec)
        return partial(streams.Rtsp if address.scheme.startswith("rtsp") else streams.Mjpeg, address)
    return _path_opener(webcam.DEVICES / f"video{spec}" if spec.isdecimal() else Path(spec))


def _path_opener(path: Path) -> Callable[[], Source]:
    if path.is_relative_to(webcam.DEVICES) and not path.is_relative_to("/dev/shm"):
        webcam.describe(path)
        return partial(webcam.Webcam, path)
    try:
        path = path.expanduser()
        mode = path.stat().st_mode
    except (FileNotFoundError, ValueError, RuntimeError):
        raise CameraError(f"There is no camera, video or folder at {path}.") from None
    except OSError as error:
        raise CameraError(f"Cannot read {path}: {error.strerror}.") from error
    if stat.S_ISCHR(mode):
        return _path_opener(path.resolve()) if path.is_symlink() else partial(webcam.Webcam, path)
    if stat.S_ISDIR(mode):
        return partial(recordings.Slides, recordings.list_pictures(path))
    if not stat.S_ISREG(mode):
        raise CameraError(f"{path} is not a camera, a video or a folder.")
    if path.suffix.lower() in recordings.PICTURES:
        recordings.load_picture(path)
        return partial(recordings.Slides, [path])
    recordings.Video(path).close()
    return partial(recordings.Video, path)
