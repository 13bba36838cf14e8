"""An open camera, which drains its source in a thread so that a slow reader still gets the newest frame."""

import threading
import time
from abc import ABC, abstractmethod
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Self

from hardware.cameras.jpeg import with_tables

FRAME_RATE = 15  # enough to see a marble roll, and little enough for a Pi
SETTINGS = ("exposure", "white_balance", "focus")
LOCK_SECONDS = 30.0


class CameraError(Exception):
    """A camera cannot be used. The message names the cause, for the user."""


class BrokenFrame(CameraError):
    """One picture was unreadable. The camera goes on."""


class UntrustedCamera(CameraError):
    """An https camera's certificate is signed by nobody known, and its owner has not trusted it."""

    def __init__(self, message: str, fingerprint: str = "") -> None:
        super().__init__(message)
        self.fingerprint = fingerprint  # the certificate's SHA-256


@dataclass(frozen=True)
class Frame:
    """One picture from a camera."""

    jpeg: bytes
    at: float  # time.monotonic() when it arrived


class Source(ABC):
    """One kind of camera. Only `interrupt` may be called while another thread is in `grab`."""

    @abstractmethod
    def grab(self) -> bytes:
        """Waits for the next JPEG."""

    def lock(self) -> dict[str, bool]:
        return dict.fromkeys(SETTINGS, False)

    def unlock(self) -> None:  # noqa: B027
        """Gives exposure, white balance and focus back to the camera."""

    def interrupt(self) -> None:  # noqa: B027
        """Makes a waiting `grab` give up, for the sources that can."""

    def close(self) -> None:  # noqa: B027
        """Lets go of the device."""


class Camera:
    """An open camera, from `open_camera`. It is thread-safe.

    with open_camera("auto") as camera:
        frame = camera.read(timeout=5)
    """

    def __init__(self, source: Source) -> None:
        self._source = source
        self._news = threading.Condition()
        self._frame: Frame | None = None
        self._broken: BrokenFrame | None = None
        self._failure: CameraError | None = None
        self._locking: Future[dict[str, bool]] | None = None
        self._unlocking = False
        self._closed = False
        self._thread = threading.Thread(target=self._drain, name="camera", daemon=True)
        self._thread.start()

    def read(self, timeout: float) -> Frame | None:
        """The newest frame not yet read, or None if none comes in time.

        Raises BrokenFrame once for an unreadable picture, and CameraError from the moment that the camera is gone.
        """
        with self._news:
            self._news.wait_for(lambda: self._frame or self._broken or self._failure, timeout)
            if self._broken:
                broken, self._broken = self._broken, None
                raise broken
            frame, self._frame = self._frame, None
            if frame is None and self._failure:
                raise self._failure
            return frame

    def lock(self) -> dict[str, bool]:
        """Fixes exposure, white balance and focus at what suits the present light, and says which of them took."""
        with self._news:
            if self._failure:
                raise self._failure
            locking = self._locking = self._locking or Future()
        try:
            return locking.result(LOCK_SECONDS)
        except TimeoutError:
            raise CameraError("The camera did not answer while its settings were being locked.") from None

    def unlock(self) -> None:
        """Undoes `lock`, from the next frame on."""
        self._unlocking = True

    def close(self) -> bool:
        """False if a read is stuck in the driver: then only ending the process frees the device."""
        self._closed = True
        self._source.interrupt()
        self._thread.join(3)
        return not self._thread.is_alive()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _drain(self) -> None:
        failure = CameraError("The camera is closed.")
        try:
            while not self._closed:
                self._take_one()
        except CameraError as error:
            failure = error
        except Exception as error:  # whatever a driver throws must reach the reader, not die with this thread
            failure = CameraError(f"The camera failed: {error}")
        with self._news:
            self._failure = failure
            if self._locking:
                self._locking.set_exception(failure)
            self._news.notify_all()
        self._source.close()

    def _take_one(self) -> None:
        if self._unlocking:
            self._unlocking = False
            self._source.unlock()
        if self._locking:
            took = self._source.lock()
            with self._news:
                self._locking.set_result(took)
                self._locking = self._frame = None  # one that is still unread was taken before
        try:
            frame = Frame(with_tables(self._source.grab()), time.monotonic())
        except BrokenFrame as error:
            with self._news:
                self._broken = error
                self._news.notify_all()
        else:
            with self._news:
                self._frame = frame
                self._news.notify_all()
