"""The video process that `video.py` starts. It uses FFmpeg's libraries through PyAV, and neither OpenCV nor NumPy."""

import io
import itertools
import os
import pickle
import signal
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

import av
from av.video.frame import PictureType, VideoFrame

from companion.storage.video import Excerpt, Focus, Video, VideoError

_TICK = Fraction(1, 1000)
_WIDEST = 1280
_REEL_SIZE, _REEL_BITS, _SLOWED = (960, 540), 1_500_000, 2.5
_PLACE = 0.015  # of the picture's width, on each side of the focus: about one piece
_LEAST_CHANGE = 4.0  # grey levels, on average over that place
_TURNS = {90: ("cclock",), 180: ("clock", "clock"), 270: ("clock",)}  # for a JPEG's orientation

_Size = tuple[int, int]
_Timed = tuple[VideoFrame, float]


def _fitted(frame: VideoFrame, size: _Size | None = None, focus: Focus | None = None) -> VideoFrame:
    """Upright, and in the pixel format and range that every browser plays."""
    turns = _TURNS.get(frame.rotation % 360, ())
    if size is None:
        scale = min(1, _WIDEST / max(frame.width, frame.height)) / 2
        width, height = (2 * max(1, int(side * scale)) for side in (frame.width, frame.height))
        size = (height, width) if len(turns) == 1 else (width, height)
    graph = _filters((frame.width, frame.height), frame.format.name, turns, size, focus or (0, 0, 1))
    graph.vpush(frame)
    return graph.vpull()


@lru_cache(1)
def _filters(source: _Size, pixels: str, turns: tuple[str, ...], size: _Size, focus: Focus) -> av.filter.Graph:
    x, y, share = focus
    left, top = (min(max(at - share / 2, 0), 1 - share) for at in (x, y))
    graph = av.filter.Graph()
    graph.threads = 1
    graph.link_nodes(
        graph.add_buffer(width=source[0], height=source[1], format=av.VideoFormat(pixels), time_base=_TICK),
        *(graph.add("transpose", turn) for turn in turns),
        graph.add("crop", f"iw*{share}:ih*{share}:iw*{left}:ih*{top}"),
        graph.add("scale", f"{size[0]}:{size[1]}:flags=bilinear:out_range=tv:force_original_aspect_ratio=decrease"),
        graph.add("format", "yuv420p"),
        graph.add("pad", f"{size[0]}:{size[1]}:-1:-1"),
        graph.add("buffersink"),
    ).configure()
    return graph


def _pictures(frames: Iterable[tuple[bytes, float]]) -> Iterator[_Timed]:
    """A large JPEG is halved as it is decoded, which is quicker than decoding it whole."""
    halved, size = 0, None
    for jpeg, at in frames:
        with suppress(av.FFmpegError, IndexError):
            frame = _decoded(jpeg, halved)
            while size is None and halved < 3 and max(frame.width, frame.height) > 1.2 * _WIDEST:
                halved += 1
                frame = _decoded(jpeg, halved)
            frame = _fitted(frame, size)
            size = frame.width, frame.height
            yield frame, at


def _decoded(jpeg: bytes, halved: int) -> VideoFrame:
    decoder = av.CodecContext.create("mjpeg", "r")
    decoder.options, decoder.thread_count = {"lowres": str(halved)}, 1
    return decoder.decode(av.Packet(jpeg))[0]


def _write(frames: Iterator[_Timed], bits: int) -> Video:
    """Even quality, but never over `bits` a second, with one second's worth in hand."""
    if (first := next(frames, None)) is None:
        raise VideoError("it has no picture that can be read")
    limits = {"maxrate": str(bits), "bufsize": str(bits), "x264-params": "ipratio=2:colormatrix=smpte170m"}
    ticks: list[int] = []
    with tempfile.NamedTemporaryFile() as file:  # the index is moved to the front, which needs a real file
        with av.open(file.name, "w", "mp4", options={"movflags": "+faststart"}) as output:
            stream = output.add_stream("libx264", 15, {"preset": "superfast", "crf": "22", "bf": "0", **limits})
            stream.width, stream.height, stream.time_base = first[0].width, first[0].height, _TICK
            stream.codec_context.time_base, stream.codec_context.gop_size = _TICK, 45
            stream.codec_context.thread_type, stream.codec_context.thread_count = "FRAME", 2  # of a Pi's four cores
            for frame, at in itertools.chain([first], frames):
                ticks.append(max(round((at - first[1]) / _TICK), ticks[-1] + 1 if ticks else 0))
                frame.pts, frame.time_base, frame.pict_type = ticks[-1], _TICK, PictureType.NONE
                output.mux(stream.encode(frame))
            output.mux(stream.encode())
        return Video(file.read(), tuple(float(tick * _TICK) for tick in ticks))


def _read(mp4: bytes) -> Iterator[VideoFrame]:
    with av.open(io.BytesIO(mp4), "r", "mp4") as source:
        yield from source.decode(video=0)


def _place(frame: VideoFrame, focus: Focus) -> bytes:
    """The grey levels round the focus."""
    plane, reach = frame.planes[0], max(2, round(_PLACE * frame.width))
    x, y = round(focus[0] * frame.width), round(focus[1] * frame.height)
    starts = (row * plane.line_size for row in range(max(0, y - reach), min(frame.height, y + reach)))
    levels = memoryview(plane)
    return b"".join(levels[start + max(0, x - reach) : start + min(frame.width, x + reach)] for start in starts)


def _moment(places: Sequence[bytes]) -> int | None:
    """The frame in which a place first looks as it ends. If it ends as it began, the first in which it differs."""
    from_first, from_last = (
        [statistics.fmean(abs(a - b) for a, b in zip(place, other, strict=True)) for place in places]
        for other in (places[0], places[-1])
    )
    if from_last[0] > _LEAST_CHANGE:
        return next(index for index, apart in enumerate(from_last) if apart < from_last[0] / 2)
    return next((index for index, apart in enumerate(from_first) if apart > 2 * _LEAST_CHANGE), None)


def _encode(frames: Iterable[tuple[bytes, float]], seconds: float, focus: Focus | None, most_bytes: int) -> Video:
    places: list[bytes] = []

    def noted() -> Iterator[_Timed]:
        for frame, at in _pictures(frames):
            places.extend([_place(frame, focus)] if focus else [])
            yield frame, at

    video = _write(noted(), max(1000, int(0.9 * 8 * most_bytes / (seconds + 1))))
    moment = _moment(places) if places else None
    return Video(video.mp4, video.times, None if moment is None else video.times[moment])


def _decode(videos: Iterable[bytes], count: int) -> list[bytes]:
    jpegs, (mp4,) = [], videos
    for frame in itertools.islice(_read(mp4), count):
        encoder = av.CodecContext.create("mjpeg", "w")
        encoder.width, encoder.height, encoder.pix_fmt, encoder.time_base = frame.width, frame.height, "yuvj420p", _TICK
        encoder.qmin = encoder.qmax = 3
        jpegs.append(bytes(encoder.encode(frame.reformat(format="yuvj420p", dst_color_range="JPEG"))[0]))
    return jpegs


def _join(excerpts: Iterable[Excerpt]) -> bytes:
    def frames() -> Iterator[_Timed]:
        began = 0.0
        for excerpt in excerpts:
            with suppress(av.FFmpegError):  # one damaged replay does not spoil the reel
                for frame in _read(excerpt.mp4):
                    if excerpt.start <= frame.time <= excerpt.end:
                        yield _fitted(frame, _REEL_SIZE, excerpt.focus), began + _SLOWED * (frame.time - excerpt.start)
                began += _SLOWED * (excerpt.end - excerpt.start) + 0.5

    return _write(frames(), _REEL_BITS).mp4


def _piped() -> Iterator[Any]:
    with suppress(EOFError, pickle.UnpicklingError):  # the second, if the app ends in the middle of an item
        while True:
            yield pickle.load(sys.stdin.buffer)


def _main() -> None:
    os.nice(5)  # where a core must be shared, the camera gets three quarters of it
    for ending in (signal.SIGINT, signal.SIGPIPE):  # it ends with the app, without a word
        signal.signal(ending, signal.SIG_DFL)
    jobs: dict[str, Callable[..., object]] = {"encode": _encode, "decode": _decode, "join": _join}
    items = _piped()
    job, arguments = next(items)
    try:
        answer = jobs[job](items, *arguments)
    except (VideoError, OSError) as error:
        answer = error if isinstance(error, VideoError) else OSError(error.errno, error.strerror)
    except av.FFmpegError:
        answer = VideoError("it is damaged")
    for _ in items:  # or the app would wait to write them while this waits to write the answer
        pass
    # With PYTHONUNBUFFERED, standard output may take only a part of a long write.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        pickle.dump(answer, output)


if __name__ == "__main__":
    _main()
