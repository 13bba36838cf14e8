"""The Pi's ribbon camera, through rpicam-vid: OpenCV opens it and never gets a frame."""

import os
import re
import shutil
import subprocess
import threading
from dataclasses import dataclass

from hardware.cameras import focus, jpeg
from hardware.cameras.camera import FRAME_RATE, CameraError, Source

PROGRAM = "rpicam-vid"
SETTLING_FRAMES = 2 * FRAME_RATE
SPECS = {"pi": None, "pi@50": 50, "pi@60": 60}  # with the frequency of the mains, whose flicker makes bands
_FOCUSING_FRAMES = 6 * FRAME_RATE  # a scan takes up to 60 frames, and may begin late
_FOCUSED, _FOCUS_FAILED = [2], [3]  # libcamera's AfState
_WIDTH = 1920
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")

# For each setting: the names under which the camera reports it, and the options that fix them.
_CONTROLS = {
    "exposure": {"ExposureTime": "--shutter", "AnalogueGain": "--gain"},
    "white_balance": {"ColourGains": "--awbgains"},
    "focus": {"LensPosition": "--lens-position"},
}


@dataclass(frozen=True)
class Sensor:
    """A ribbon camera's model, and how to run it."""

    name: str
    mode: tuple[int, int] | None  # the smallest useful mode that sees the whole view; others crop it


def find_sensor() -> Sensor:
    if not shutil.which(PROGRAM):
        raise CameraError(f"The Pi's camera needs {PROGRAM}. Install it with `sudo apt install rpicam-apps`.")
    try:
        listing = subprocess.run([PROGRAM, "--list-cameras"], capture_output=True, errors="replace", timeout=20)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CameraError(f"{PROGRAM} does not answer: {error}") from error
    text = listing.stdout + listing.stderr
    first = re.search(r"^0 : (\S+) \[(\d+x\d+)(.*?)(?=^1 : |\Z)", text, re.MULTILINE | re.DOTALL)
    if not first:
        if "Permission denied" in text:
            raise CameraError("No permission to use the Pi's camera. Run `sudo usermod -aG video $USER`.")
        raise CameraError("No ribbon camera was found. Check its cable with the Pi switched off.")
    return Sensor(first[1], min((mode for mode in _uncropped(first[2], first[3]) if mode[0] >= 1280), default=None))


def _uncropped(size: str, listing: str) -> list[tuple[int, int]]:
    """While the camera is in use, every crop reads 65535. The full size and its half always see the whole view."""
    width, height = map(int, size.split("x"))
    modes = re.findall(r"(\d+)x(\d+) \[([^\]]*)\]", listing)
    return [
        (int(across), int(down))
        for across, down, crop in modes
        if f"(0, 0)/{size} crop" in crop
        or ("65535" in crop and (int(across), int(down)) in ((width, height), (width // 2, height // 2)))
    ]


class Ribbon(Source):
    """A running rpicam-vid, whose output is the pictures and whose error stream is their metadata."""

    def __init__(self, sensor: Sensor, mains: int | None = None) -> None:
        self._options = ["-t", "0", "-n", "--codec", "mjpeg", "--flush", "-o", "-", "--quality", str(jpeg.QUALITY)]
        self._options += ["--framerate", str(FRAME_RATE), "--metadata", "/dev/stderr", "--metadata-format", "txt"]
        self._options += ["--exposure", "sport"]  # the usual mode exposes for up to 60 ms, which smears a marble
        if mains:
            self._options += ["--flicker-period", f"{500_000 // mains}us"]
        width, height = sensor.mode or (_WIDTH, 1080)
        if sensor.mode:
            self._options += ["--mode", f"{width}:{height}"]
        scale = min(1.0, _WIDTH / width)
        self._options += ["--width", str(round(width * scale)), "--height", str(round(height * scale / 2) * 2)]
        self._fixed: list[str] = []
        self._start([])

    def grab(self) -> bytes:
        picture = next(self._pictures, None)
        if picture is None:
            self._listener.join(1)
            raise CameraError(f"The Pi's camera stopped: {self._complaint or PROGRAM + ' ended'}")
        return picture

    def lock(self) -> dict[str, bool]:
        """Its settings cannot change while it runs, so it is restarted with the values that it chose itself."""
        self.unlock()
        picture = self._picture_after(SETTLING_FRAMES)
        for _ in range(_FOCUSING_FRAMES):
            if "LensPosition" not in self._report or self._report.get("AfState", _FOCUSED) in (_FOCUSED, _FOCUS_FAILED):
                break
            picture = self.grab()
        chosen = dict(self._report)
        if chosen.get("AfState", _FOCUSED) != _FOCUSED:
            chosen.pop("LensPosition", None)
        if not focus.is_as_sharp(self._hold(chosen), picture) and "LensPosition" in chosen:
            del chosen["LensPosition"]
            self._hold(chosen)
        held = dict(self._report)
        return {
            setting: all(_agree(chosen.get(name), held.get(name)) for name in options)
            for setting, options in _CONTROLS.items()
        }

    def unlock(self) -> None:
        if self._fixed:
            self.close()
            self._start([])

    def interrupt(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._listener.join(1)
        if self._process.stdout:
            self._process.stdout.close()

    def _start(self, fixed: list[str]) -> None:
        self._fixed = fixed
        self._report: dict[str, list[float]] = {}
        self._complaint = ""
        command = [PROGRAM, *self._options, *fixed]
        try:
            self._process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        except OSError as error:
            raise CameraError(f"Cannot run {PROGRAM}: {error.strerror}.") from error
        assert self._process.stdout
        pipe = self._process.stdout.fileno()
        self._pictures = jpeg.split(lambda: os.read(pipe, 1 << 18))
        self._listener = threading.Thread(target=self._listen, name=PROGRAM, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        assert self._process.stderr
        with self._process.stderr as lines:
            for raw in lines:
                line = raw.decode(errors="replace").strip()
                name, equals, value = line.partition("=")
                if equals and name.isalnum():
                    self._report[name] = [float(number) for number in _NUMBER.findall(value)]
                elif "ERROR" in line:
                    self._complaint = line.partition("ERROR")[2].strip(":* ")

    def _hold(self, chosen: dict[str, list[float]]) -> bytes:
        """Restarts with these values fixed, and gives a picture taken with them."""
        fixed = ["--autofocus-mode", "manual"] if "LensPosition" in chosen else []
        for options in _CONTROLS.values():
            for name in options.keys() & chosen.keys():
                fixed += [options[name], ",".join(f"{value:.7g}" for value in chosen[name])]
        self.close()
        self._start(fixed)
        return self._picture_after(FRAME_RATE)

    def _picture_after(self, frames: int) -> bytes:
        for _ in range(frames - 1):
            self.grab()
        return self.grab()


def _agree(asked: list[float] | None, got: list[float] | None) -> bool:
    """Sensors round what they are given to their own steps."""
    if not asked or not got:
        return False
    return all(abs(one - other) <= 0.05 * abs(one) + 0.01 for one, other in zip(asked, got, strict=False))
