"""A phone or network camera, over HTTP or RTSP."""

import time
from urllib.parse import SplitResult

import cv2

from hardware.cameras import jpeg
from hardware.cameras.addresses import SILENCE_SECONDS, name_of, parse_address
from hardware.cameras.camera import FRAME_RATE, CameraError, Source

__all__ = ["SILENCE_SECONDS", "Mjpeg", "Rtsp", "parse_address"]


class Mjpeg(Source):
    """Whatever an http or https address shows, as JPEGs."""

    def __init__(self, address: SplitResult) -> None:
        from hardware.cameras.http_camera import open_http  # requests takes a tenth of a second to import

        self._source = open_http(address)

    def grab(self) -> bytes:
        return self._source.grab()

    def interrupt(self) -> None:
        self._source.interrupt()

    def close(self) -> None:
        self._source.close()


class Rtsp(Source):
    """Video that FFmpeg decodes: RTSP, and also MP4, WebM or HLS over HTTP."""

    def __init__(self, address: SplitResult) -> None:
        self._name = name_of(address)
        self._in_bursts = not address.scheme.startswith("rtsp")
        limit = SILENCE_SECONDS * 1000
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, limit, cv2.CAP_PROP_READ_TIMEOUT_MSEC, limit]
        self._capture = cv2.VideoCapture(address._replace(fragment="").geturl(), cv2.CAP_FFMPEG, limits)
        if not self._capture.isOpened():
            kind = "video" if self._in_bursts else "RTSP stream"
            raise CameraError(f"{self._name} gives no {kind}; check the address, name and password.")
        self._next = 0.0
        self._began: float | None = None

    def grab(self) -> bytes:
        # Every frame must be taken, or they queue up; only some need encoding.
        while self._capture.grab():
            if self._in_bursts:
                self._wait_for_frame()
            if time.monotonic() >= self._next:
                self._next = time.monotonic() + 0.9 / FRAME_RATE
                found, image = self._capture.retrieve()
                if found:
                    return jpeg.encode(image)
        raise CameraError(f"{self._name} ended its stream.")

    def close(self) -> None:
        self._capture.release()

    def _wait_for_frame(self) -> None:
        at = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if self._began is None or self._began + at > time.monotonic() + 1:  # the first frame, or a gap in its clock
            self._began = time.monotonic() - at
        time.sleep(max(0.0, self._began + at - time.monotonic()))
