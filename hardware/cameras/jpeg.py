"""Finding whole JPEGs in a stream of bytes, making them, and mending their headers."""

import re
import struct
from collections.abc import Callable, Iterator
from functools import cache

import cv2
import numpy as np
from cv2.typing import MatLike

START, END = b"\xff\xd8\xff", b"\xff\xd9"
QUALITY = 90
_SCAN, _HUFFMAN, _EXIF, _SIZES = 0xDA, 0xC4, 0xE1, (0xC0, 0xC1, 0xC2)
_END_OR_START = re.compile(rb"\xff(?:\xd9|\xd8\xff)")  # one pass, and four times quicker than two finds
_LARGEST = 32 << 20


def encode(image: MatLike) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()


def is_whole(data: bytes) -> bool:
    """Decoders fill the rest of a JPEG that was cut short with grey, which would look like a change on the table."""
    scan = _find_scan(data) if data.startswith(START) else None
    return scan is not None and scan > 0 and data.rfind(END, scan) >= 0


def with_tables(data: bytes) -> bytes:
    """Many webcams leave out the standard Huffman tables. OpenCV and Chromium supply them; Safari shows nothing."""
    scan = _find_scan(data) if data.startswith(START) else None
    if not scan or any(kind == _HUFFMAN for kind, _ in _headers(data)):
        return data
    return data[:scan] + _standard_tables() + data[scan:]


def with_orientation(data: bytes, orientation: int) -> bytes:
    """The same pixels, under an EXIF header that holds nothing but this orientation."""
    if not (scan := _find_scan(data)):
        return data
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, orientation, 0, 0)
    others = (header for kind, header in _headers(data) if kind != _EXIF)
    return b"".join([data[:2], struct.pack(">BBH", 0xFF, _EXIF, len(exif) + 2), exif, *others, data[scan:]])


def stored_size(data: bytes) -> tuple[int, int] | None:
    """Width and height, before any orientation is applied."""
    sizes = (header for kind, header in _headers(data) if kind in _SIZES)
    return next(((int.from_bytes(header[7:9]), int.from_bytes(header[5:7])) for header in sizes), None)


def split(read: Callable[[], bytes]) -> Iterator[bytes]:
    """The JPEGs in a stream, until `read` gives nothing. Whatever lies between them, or is cut short, is dropped."""
    buffer = bytearray()
    while chunk := read():
        buffer += chunk
        while picture := _take(buffer, len(chunk) + len(START)):
            yield picture
        if len(buffer) > _LARGEST:
            buffer.clear()


@cache
def _standard_tables() -> bytes:
    """libjpeg writes the standard's four tables into every colour picture that it is not asked to optimise."""
    return b"".join(header for kind, header in _headers(encode(np.zeros((8, 8, 3), np.uint8))) if kind == _HUFFMAN)


def _headers(data: bytes) -> Iterator[tuple[int, bytes]]:
    at, scan = 2, _find_scan(data) or 0
    while at < scan:
        if data[at + 1] == 0xFF:  # padding
            at += 1
            continue
        end = at + 2 + int.from_bytes(data[at + 2 : at + 4])
        yield data[at + 1], data[at:end]
        at = end


def _take(buffer: bytearray, fresh: int) -> bytes | None:
    """Only the last `fresh` bytes can end the picture that was under way, and searching the rest again is costly."""
    while (start := buffer.find(START)) >= 0:
        del buffer[:start]
        scan = _find_scan(buffer)
        if scan is None:
            return None
        if scan == 0:
            del buffer[: len(START)]
            fresh = len(buffer)
            continue
        if (mark := _END_OR_START.search(buffer, max(scan, len(buffer) - fresh))) is None:
            return None
        if mark[0] == START:
            del buffer[: mark.start()]
            continue
        picture = bytes(memoryview(buffer)[: mark.end()])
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
