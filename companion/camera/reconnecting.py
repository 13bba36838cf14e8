"""A supply of frames that outlasts its camera: one that fails or stalls is closed and opened again."""

import json
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion.camera.messages import BROWSER, FED, Timing
from hardware.cameras import BrokenFrame, Camera, CameraError, Frame, open_camera
from hardware.cameras.camera import SETTINGS, Source
from hardware.cameras.focus import is_black
from hardware.cameras.upright import Upright

_WAIT_SECONDS = 0.2
_SETTLING_SECONDS = 1.0
_BROWSER_SECONDS = 3.0  # without a frame
_NO_BROWSER = "Waiting for pictures from the phone or browser. Open its camera page, and keep its screen on."


class StuckCamera(Exception):
    """A read hangs in the driver, which keeps the device busy until the process ends."""


class FedCamera:
    """Holds the newest frame that was handed in. Like a video, it goes on showing its last picture."""

    def __init__(self, film: Callable[[Frame], None]) -> None:
        self.film = film  # gets every frame, taken or not
        self.turn: Callable[[Frame], Frame] = lambda frame: frame  # puts a phone's picture the right way up
        self._news = threading.Condition()
        self._frame: Frame | None = None
        self._fresh = False

    def put(self, frame: Frame | None) -> None:
        if frame:
            frame = self.turn(frame)
            self.film(frame)
        with self._news:
            self._frame, self._fresh = frame, frame is not None
            self._news.notify()

    def take(self, repeat: bool = True) -> Frame | None:
        with self._news:
            if self._news.wait_for(lambda: self._fresh, _WAIT_SECONDS):
                self._fresh = False
                return self._frame
            now = time.monotonic()
            if repeat and self._frame and now - self._frame.at > _SETTLING_SECONDS:
                again = Frame(self._frame.jpeg, now)
                self.film(again)
                return again
            return None


class _Filmed(Source):
    """Reads a camera as fast as it delivers, so that a replay has the frames that vision is too busy for."""

    def __init__(self, camera: Camera, film: Callable[[Frame], None], turn: Callable[[Frame], Frame]) -> None:
        self._camera, self._film, self._turn, self._wanted = camera, film, turn, True

    def grab(self) -> bytes:
        while self._wanted:
            if frame := self._camera.read(_WAIT_SECONDS):
                frame = self._turn(frame)
                self._film(frame)
                return frame.jpeg
        raise CameraError("The camera is closed.")

    def interrupt(self) -> None:
        self._wanted = False


class ReconnectingCamera:
    """The camera that a spec names, opened again and locked again whenever it is lost."""

    def __init__(self, spec: str, tray: FedCamera, timing: Timing, lock: bool = False) -> None:
        self.spec = spec
        self.fault: str | None = None
        self.still = False  # the table is at rest and in sight, so the picture has not turned
        self._tray = tray
        self._timing = timing
        self._camera: Camera | None = None
        self._newest: Camera | None = None  # the same pictures, once they have been filmed
        self._retry_at = 0.0
        self._deadline = time.monotonic() + _BROWSER_SECONDS
        self._wants_lock = lock
        self._needs_lock = False
        self._upright = Upright() if "://" in spec or spec == BROWSER else None  # only a phone turns its picture
        tray.turn = self._turn

    def expect(self, scene: Path | None) -> None:
        """Takes the scene's photo of the empty table as the right way up."""
        if self._upright and scene:
            with suppress(OSError, ValueError, KeyError, TypeError):  # the reader names a damaged scene
                self._upright.expect((scene / json.loads((scene / "setup.json").read_bytes())["empty"]).read_bytes())

    def next(self) -> Frame | None:
        """Waits briefly for a frame. Raises BrokenFrame for an unreadable one; other trouble is left in `fault`."""
        if self.spec == FED:
            return self._tray.take()
        if self.spec == BROWSER:
            return self._from_browser()
        if self._camera is None and time.monotonic() < self._retry_at:
            time.sleep(_WAIT_SECONDS)
            return None
        try:
            return self._read(self._camera or self._open())
        except BrokenFrame:
            raise
        except CameraError as error:
            self.fault = str(error)
            self._retry_at = time.monotonic() + self._timing.retry
            self.close()
            return None

    def lock(self) -> dict[str, bool]:
        if self.spec == FED:
            raise CameraError("The practice table has no camera to lock.")
        if self.spec == BROWSER:
            return dict.fromkeys(SETTINGS, False)
        if self._camera is None and self.fault:
            raise CameraError(self.fault)
        took = (self._camera or self._open()).lock()
        self._wants_lock, self._needs_lock = any(took.values()), False
        return took

    def unlock(self) -> None:
        self._wants_lock = self._needs_lock = False
        if self._camera:
            self._camera.unlock()

    def close(self) -> None:
        if self._newest:
            self._newest.close()
        camera, self._camera, self._newest = self._camera, None, None
        if camera and not camera.close():
            raise StuckCamera

    def _turn(self, frame: Frame) -> Frame:
        return Frame(self._upright.turn(frame.jpeg, frame.at, not self.still), frame.at) if self._upright else frame

    def _from_browser(self) -> Frame | None:
        """A page that has gone to sleep must not pass for a still table, so no picture is repeated."""
        if frame := self._tray.take(repeat=False):
            self.fault, self._deadline = None, time.monotonic() + _BROWSER_SECONDS
        elif time.monotonic() > self._deadline:
            self.fault = _NO_BROWSER
        return frame

    def _open(self) -> Camera:
        self._camera = open_camera(self.spec)
        self._newest = Camera(_Filmed(self._camera, self._tray.film, self._turn))
        self._deadline = time.monotonic() + self._timing.first_frame
        self._needs_lock = self._wants_lock  # a camera that was unplugged has forgotten its lock
        return self._camera

    def _read(self, camera: Camera) -> Frame | None:
        assert self._newest
        frame = self._newest.read(_WAIT_SECONDS)
        if frame is None:
            if time.monotonic() > self._deadline:
                raise CameraError("The camera has stopped sending pictures.")
            return None
        if self._needs_lock and not is_black(frame.jpeg):  # a lock made in the dark would wash out the evening
            self._needs_lock = False
            with suppress(CameraError):
                camera.lock()
        self.fault = None
        self._deadline = time.monotonic() + self._timing.stall
        return frame
