"""A phone or network camera, as MJPEG over HTTP or as RTSP."""

import base64
import http.client
import time
from urllib.parse import SplitResult, quote, unquote, urlsplit

import cv2

from hardware.cameras import jpeg
from hardware.cameras.camera import FRAME_RATE, CameraError, Source

SILENCE_SECONDS = 10


def parse_address(url: str) -> SplitResult:
    try:
        address = urlsplit(url)
        valid = bool(address.hostname) and address.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise CameraError("The camera's address needs a host and a valid port, as in http://phone.local:8080/video.")
    if address.scheme not in ("http", "https", "rtsp", "rtsps"):
        raise CameraError(f"A camera's address starts with http://, https:// or rtsp://, not {address.scheme}://.")
    return address


def _host(address: SplitResult) -> str:
    """Messages are shown on every tablet, so they name the camera without its password."""
    return address.netloc.rpartition("@")[2]


class Mjpeg(Source):
    """Passes the camera's own JPEGs on, without decoding them."""

    def __init__(self, address: SplitResult) -> None:
        self._name = f"The camera at {_host(address)}"
        kind = http.client.HTTPSConnection if address.scheme == "https" else http.client.HTTPConnection
        headers = {}
        if address.username:
            login = f"{unquote(address.username)}:{unquote(address.password or '')}"
            headers["Authorization"] = "Basic " + base64.b64encode(login.encode()).decode()
        target = (address.path or "/") + (f"?{address.query}" if address.query else "")
        try:
            self._connection = kind(_host(address), timeout=SILENCE_SECONDS)
            self._connection.request("GET", quote(target, safe="%/?&=:;,+@"), headers=headers)
            self._response = self._connection.getresponse()
        except (OSError, UnicodeError, http.client.HTTPException) as error:
            raise CameraError(f"{self._name} cannot be reached: {_reason(error)}.") from error
        if complaint := self._complaint():
            self.close()
            raise CameraError(f"{self._name} {complaint}.")
        self._pictures = jpeg.split(lambda: self._response.read1(1 << 18))

    def _complaint(self) -> str | None:
        status = self._response.status
        kind = self._response.headers.get_content_type()
        if status in (401, 403):
            return "wants a name and password, as in http://NAME:PASSWORD@HOST/video"
        if status != 200:
            return f"answered {status} {self._response.reason}; check the address"
        if not kind.startswith("multipart/") and "mjp" not in kind and "motion-jpeg" not in kind:
            return f"sends {kind}, not an MJPEG stream; the stream's address often ends in /video"
        return None

    def grab(self) -> bytes:
        try:
            return next(self._pictures)
        except StopIteration:
            raise CameraError(f"{self._name} ended its stream.") from None
        except (OSError, http.client.HTTPException) as error:
            raise CameraError(f"{self._name} stopped sending: {_reason(error)}.") from error

    def close(self) -> None:
        self._response.close()
        self._connection.close()


class Rtsp(Source):
    def __init__(self, address: SplitResult) -> None:
        self._name = f"The camera at {_host(address)}"
        limit = SILENCE_SECONDS * 1000
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, limit, cv2.CAP_PROP_READ_TIMEOUT_MSEC, limit]
        self._capture = cv2.VideoCapture(address.geturl(), cv2.CAP_FFMPEG, limits)
        if not self._capture.isOpened():
            raise CameraError(f"{self._name} gives no RTSP stream; check the address, name and password.")
        self._next = 0.0

    def grab(self) -> bytes:
        # Every frame must be taken, or they queue up; only some need encoding.
        while self._capture.grab():
            if time.monotonic() >= self._next:
                self._next = time.monotonic() + 0.9 / FRAME_RATE
                found, image = self._capture.retrieve()
                if found:
                    return jpeg.encode(image)
        raise CameraError(f"{self._name} ended its stream.")

    def close(self) -> None:
        self._capture.release()


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
