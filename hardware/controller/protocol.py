"""The lines that the controller speaks. docs/serial-protocol.md describes them."""

import re
from binascii import crc32
from dataclasses import dataclass

NAME, VERSION = "vulkar", 1
BAUD = 115200
SHORTEST, LONGEST = 500, 2500  # pulses, in microseconds
LAST_SEQUENCE = 9999

_LINE = re.compile(rb"\$((\d{1,4}) ([ -#%-~]+))\*([0-9A-F]{8})\r?\n?\Z")


class ControllerError(Exception):
    """The controller cannot be used. The message names the cause, for the user."""


@dataclass(frozen=True)
class Line:
    """One message whose checksum was right."""

    sequence: int  # 0 on what the board says unasked
    words: tuple[str, ...]


def encode(sequence: int, *words: str | int) -> bytes:
    body = " ".join(map(str, (sequence, *words))).encode("ascii")
    return b"$%s*%08X\n" % (body, crc32(body))


def decode(data: bytes) -> Line | None:
    """None for a line that is damaged. Noise before the dollar does no harm."""
    found = _LINE.search(data)
    if not found or crc32(found[1]) != int(found[4], 16):
        return None
    return Line(int(found[2]), tuple(found[3].decode().split(" ")))
