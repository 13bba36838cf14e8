"""The last seconds of video, kept as the camera's own JPEGs, and cut to the action when asked for."""

import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from hardware.cameras import Frame
from hardware.cameras.jpeg import is_whole
from vision.errors import VisionError
from vision.images import Image
from vision.stillness import Shrinker, changed

SECONDS = 8.0
MOST_BYTES = 48 * 2**20  # eight seconds of a webcam's 1080p
_STRIDE_SECONDS = 0.2  # between the frames that are compared; less than a piece takes to fall and settle
_MARGIN_SECONDS = 0.3  # of stillness left at each end


class ReplayBuffer:
    """Thread-safe."""

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self._most_bytes = most_bytes
        self._lock = threading.Lock()
        self._frames: deque[Frame] = deque()
        self._bytes = 0

    def add(self, frame: Frame) -> None:
        if not is_whole(frame.jpeg):
            return
        with self._lock:
            frames = self._frames
            frames.append(frame)
            self._bytes += len(frame.jpeg)
            while frames and (self._bytes > self._most_bytes or abs(frame.at - frames[0].at) > SECONDS):
                self._bytes -= len(frames.popleft().jpeg)

    def clear(self) -> None:
        with self._lock:
            self._frames.clear()
            self._bytes = 0

    def clip(self) -> list[Frame]:
        """Without the still frames at both ends. If nothing can be seen to move, all are given."""
        with self._lock:
            frames = sorted(self._frames, key=lambda frame: frame.at)
        start = _still_until(frames)
        end = None if start is None else _still_until(frames[::-1])
        if start is None or end is None:
            return frames
        start, end = sorted((start, end))  # a slow drift can make the two searches cross
        return [frame for frame in frames if start - _MARGIN_SECONDS <= frame.at <= end + _MARGIN_SECONDS]


def _still_until(frames: Sequence[Frame]) -> float | None:
    """The time of the last frame that is known to look like the first, or None if they all do."""
    shrinker = Shrinker()
    first: Image | None = None
    still_at = 0.0
    for frame in frames:
        if first is not None and abs(frame.at - still_at) < _STRIDE_SECONDS and frame is not frames[-1]:
            continue
        with suppress(VisionError):
            thumbnail = shrinker.thumbnail(frame.jpeg)
            if first is None:
                first = thumbnail
            elif first.shape != thumbnail.shape or changed(first, thumbnail).any():
                return still_at
            still_at = frame.at
    return None
