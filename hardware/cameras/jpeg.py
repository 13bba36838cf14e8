"""Finding whole JPEGs in a stream of bytes, and making them."""

from collections.abc import Callable, Iterator

import cv2
from cv2.typing import MatLike

START, END = b"\xff\xd8\xff", b"\xff\xd9"
QUALITY = 90
_SCAN = 0xDA
_LARGEST = 32 << 20


def encode(image: MatLike) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()


def is_whole(data: bytes) -> bool:
    """Decoders fill the rest of a JPEG that was cut short with grey, which would look like a change on the table."""
    scan = _find_scan(data) if data.startswith(START) else None
    return scan is not None and scan > 0 and data.rfind(END, scan) >= 0


def split(read: Callable[[], bytes]) -> Iterator[bytes]:
    """The JPEGs in a stream, until `read` gives nothing. Whatever lies between them, or is cut short, is dropped."""
    buffer = bytearray()
    while chunk := read():
        buffer += chunk
        # Only a chunk with an end mark can complete a picture, and searching all that came before it is costly.
        ended = buffer.rfind(END, max(0, len(buffer) - len(chunk) - 1)) >= 0
        while ended and (picture := _take(buffer)):
            yield picture
        if len(buffer) > _LARGEST:
            buffer.clear()


def _take(buffer: bytearray) -> bytes | None:
    while (start := buffer.find(START)) >= 0:
        del buffer[:start]
        scan = _find_scan(buffer)
        if scan is None:
            return None
        if scan == 0:
            del buffer[: len(START)]
            continue
        end = buffer.find(END, scan)
        if end < 0:
            return None
        if (restart := buffer.find(START, scan, end)) >= 0:
            del buffer[:restart]
            continue
        picture = bytes(buffer[: end + len(END)])
        del buffer[: len(picture)]
        return picture
    del buffer[: -len(START)]
    return None


def _find_scan(data: bytes | bytearray) -> int | None:
    """Where the pixels begin: None if they have not arrived yet, 0 if the headers are damaged.

    The headers are stepped over, not searched, because they may hold a thumbnail with its own end mark.
    """
    at = 2
    while at + 4 <= len(data):
        if data[at] != 0xFF:
            return 0
        if data[at + 1] == _SCAN:
            return at
        at += 1 if data[at + 1] == 0xFF else 2 + int.from_bytes(data[at + 2 : at + 4])
    return None
