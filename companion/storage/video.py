"""Makes and reads H.264 video, in a process of its own that yields to the camera and gives its memory back."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

MOST_BYTES = 1_900_000  # for one replay
Focus = tuple[float, float, float]  # a place's x and y, and how much to show round it, as shares of the picture
_ONE_AT_A_TIME = threading.Lock()


class VideoError(Exception):
    """The pictures or the video cannot be read."""


@dataclass(frozen=True)
class Video:
    """An MP4 file, with the time of each frame in seconds from the first."""

    mp4: bytes
    times: tuple[float, ...]
    moment: float | None = None  # when the place in focus changed


@dataclass(frozen=True)
class Excerpt:
    """A part of a video for a highlights reel."""

    mp4: bytes
    start: float
    end: float
    focus: Focus | None


def encode(frames: Iterable[tuple[bytes, float]], seconds: float, focus: Focus | None, most_bytes: int) -> Video:
    """From JPEGs and their times. One that cannot be read is left out."""
    video: Video = _run("encode", frames, seconds, focus, most_bytes)
    return video


def encode_within(frames: list[tuple[bytes, float]], focus: Focus | None, most_bytes: int) -> Video:
    """Drops every other frame until the video and its list of times fit.

    It empties `frames` as it goes, or the camera's process would hold them beside those that it films meanwhile.
    """
    while True:
        taken = (frames.pop(0) for _ in range(len(frames)))
        video = encode(taken, frames[-1][1] - frames[0][1], focus, most_bytes)
        if len(video.mp4) + len(repr(video.times)) <= most_bytes:
            return video
        if len(video.times) == 1:
            raise VideoError("not one picture fits the room that a replay may take")
        frames = list(zip(decode(video.mp4, len(video.times)), video.times, strict=True))[1::2]


def decode(mp4: bytes, count: int) -> list[bytes]:
    """The first frames, as JPEGs."""
    jpegs: list[bytes] = _run("decode", [mp4], count)
    return jpegs


def join(excerpts: Iterable[Excerpt]) -> bytes:
    """One after another, slowed and zoomed."""
    mp4: bytes = _run("join", excerpts)
    return mp4


def _run(job: str, items: Iterable[object], *arguments: object) -> Any:
    """The items are piped one by one, so that neither process holds a second copy of them all."""
    command = [sys.executable, "-P", "-m", "companion.storage.codec"]
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    with _ONE_AT_A_TIME, subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env) as child:
        assert child.stdin
        with suppress(BrokenPipeError):  # its answer says why it stopped reading
            pickle.dump((job, arguments), child.stdin)
            for item in items:
                pickle.dump(item, child.stdin)
        output, _ = child.communicate()
    answer = VideoError("the video encoder failed") if child.returncode else pickle.loads(output)
    if isinstance(answer, Exception):
        raise answer
    return answer
