"""The pictures behind an http address: an MJPEG stream, a single picture, a video, or a page that embeds one."""

import itertools
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from urllib.parse import SplitResult, urlsplit

import cv2
import numpy as np
from requests import Response

from hardware.cameras import jpeg, pages
from hardware.cameras.camera import FRAME_RATE, CameraError, Source, UntrustedCamera
from hardware.cameras.http_client import ERRORS, Client, reason
from hardware.cameras.streams import Rtsp

_POLL_SECONDS = 2 / FRAME_RATE
_SEARCH_SECONDS, _MOST_FETCHES = 15, 12
_LARGEST_PAGE, _LARGEST_PICTURE = 2 << 20, 32 << 20
_SMALLEST_SIDE = 240  # pixels: anything less on a page is a logo or a button


class _Pictures(Source):
    """Passes a stream's JPEGs on undecoded. An address that gives one picture is asked again and again."""

    def __init__(self, client: Client, url: str, response: Response) -> None:
        self._client, self._url, self._response = client, url, response
        self._pictures = self._all()
        self._wanted = True

    def grab(self) -> bytes:
        try:
            return next(self._pictures)
        except StopIteration:
            raise CameraError(f"{self._client.name} ended its stream.") from None
        except ERRORS as error:
            raise CameraError(f"{self._client.name} stopped sending: {reason(error)}.") from error

    def interrupt(self) -> None:
        self._wanted = False

    def close(self) -> None:
        self._response.close()
        self._client.close()

    def _all(self) -> Iterator[bytes]:
        while self._wanted:
            due = time.monotonic() + _POLL_SECONDS
            yield from _pictures_in(self._response, lambda: self._wanted)
            if _is_stream(self._response):
                return
            self._response.close()
            time.sleep(max(0.0, due - time.monotonic()))
            self._response = self._client.get(self._url)


def open_http(address: SplitResult) -> Source:
    client = Client(address)
    try:
        url, response = client.start, client.get(client.start)
        if _is_page(response):
            url, response = _search(client, response)
        if _is_stream(response) or _kind(response).startswith(("image/", "application/octet-stream")):
            return _Pictures(client, url, response)
        response.close()
        if not _is_video(response):
            raise CameraError(f"{client.name} sends {_kind(response)}, which is no picture; check the address.")
        video = urlsplit(response.url)
        client.close()
        return Rtsp(video._replace(netloc=address.netloc) if response.url == client.start else video)
    except BaseException:
        client.close()
        raise


def _search(client: Client, page: Response) -> tuple[str, Response]:
    """The first stream that a page leads to, or else its largest picture."""
    deadline, waiting = time.monotonic() + _SEARCH_SECONDS, _links(page)
    largest: tuple[int, str] | None = None
    refusal: CameraError | None = None
    for url in itertools.islice(waiting, _MOST_FETCHES):  # it grows as frames are opened
        if time.monotonic() > deadline:
            break
        try:
            response = client.get(url)
        except CameraError as error:
            refusal = error if isinstance(error, UntrustedCamera) or "password" in str(error) else refusal
            continue
        if _is_stream(response) or _is_video(response):
            return url, response
        if _is_page(response):
            waiting += [link for link in _links(response) if link not in waiting]
        elif pixels := _pixels(response, deadline):
            largest = max(largest or (0, url), (pixels, url))
    if largest:
        return largest[1], client.get(largest[1])
    advice = "In a browser, hold or right-click the picture and copy its own address; it often ends in /video"
    raise refusal or CameraError(f"{client.name} shows a page in which no camera picture was found. {advice}.")


def _links(page: Response) -> list[str]:
    with closing(page):
        try:
            html = page.raw.read(_LARGEST_PAGE, decode_content=True)
        except ERRORS:
            return []
    return pages.candidates(html.decode(errors="replace"), page.url)


def _pixels(response: Response, deadline: float) -> int:
    with closing(response):
        try:
            image = _decode(next(_pictures_in(response, lambda: time.monotonic() < deadline), b""))
        except (*ERRORS, CameraError):
            return 0
    return image.shape[0] * image.shape[1] if image is not None and min(image.shape[:2]) >= _SMALLEST_SIDE else 0


def _pictures_in(response: Response, wanted: Callable[[], bool]) -> Iterator[bytes]:
    chunks = iter(lambda: response.raw.read1(1 << 18, decode_content=True), b"")
    first = next(chunks, b"")
    if _is_stream(response) or jpeg.START.startswith(first[:3]):
        rest = itertools.chain([first], chunks)
        yield from jpeg.split(lambda: next(rest, b"") if wanted() else b"")
    elif (image := _decode(first + response.raw.read(_LARGEST_PICTURE, decode_content=True))) is not None:
        yield jpeg.encode(image)
    else:
        raise CameraError(f"The camera sends {_kind(response)} that cannot be read as a picture.")


def _decode(data: bytes) -> cv2.typing.MatLike | None:
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data else None


def _kind(response: Response) -> str:
    return response.headers.get("Content-Type", "application/octet-stream").partition(";")[0].strip().lower()


def _is_stream(response: Response) -> bool:
    return any(word in _kind(response) for word in ("multipart/", "mjp", "motion-jpeg"))


def _is_video(response: Response) -> bool:
    return _kind(response).startswith("video/") or "mpegurl" in _kind(response)


def _is_page(response: Response) -> bool:
    return "html" in _kind(response)
