"""Decoding and encoding pictures."""

from pathlib import Path
from typing import Any, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.errors import VisionError

Image = NDArray[Any]
Point = tuple[float, float]

_REDUCED = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}


def decode(data: bytes, shrink: Literal[1, 2, 4, 8] = 1, name: str = "The picture") -> Image:
    """A BGR picture. Shrinking a JPEG while decoding is several times cheaper than doing it afterwards."""
    try:
        image = cv2.imdecode(np.frombuffer(data, np.uint8), _REDUCED[shrink]) if data else None
    except cv2.error:
        image = None
    if image is None:
        raise VisionError(f"{name} is not a readable image.")
    return image


def load(path: Path) -> Image:
    try:
        return decode(path.read_bytes(), name=str(path))
    except OSError as error:
        raise VisionError(f"Cannot read {path}: {error.strerror}.") from error


def encode(image: Image, quality: int = 90) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
