"""The memory of the whole running app, and whether the camera's share stays level over an evening. Linux only."""

import os
import statistics
import tempfile
import time
from pathlib import Path

from companion.doctor.speed import Stopwatch
from companion.practice.island import layout
from companion.practice.island.sample import RATE
from tests.benchmarks.play import write_play
from tests.benchmarks.rig import calibrate, family, megabytes, processor_ms, streaming
from tests.benchmarks.rows import Row
from tests.support.running import Running
from tests.waiting import until
from vision.resources import limit_resources


def whole_app(data, frames):
    video = [frames[0]]
    with streaming(video) as url, Running(data, "--camera", url) as app:
        players = [{"name": colour, "figures": [colour]} for colour in layout.FIGURES]
        app.ask("/api/matches", {"game": "curse", "setup": {"players": players}, "map": True})
        until(lambda: app.ask("/api/state")["camera"]["activity"] == "still")
        video += frames
        until(lambda: len(video) == 1)
        pids, seconds = family(app.process.pid), 4
        began = processor_ms(pids)
        time.sleep(seconds)
        idle, now, peak = (processor_ms(pids) - began) / seconds, megabytes(pids), megabytes(pids, "VmHWM")
    yield Row("Memory, all processes", "400 MB", f"{now:.0f} MB; their peaks add up to {peak:.0f} MB", peak <= 400)
    yield Row("A second in which nothing moves, all processes, with capture", "", f"{idle:.0f} ms", None)


def soak(sight, frames, minutes):
    stopwatch, sizes = Stopwatch(sight), []
    for _ in range(minutes * 60 * RATE // len(frames)):
        stopwatch.feed(path.read_bytes() for path in frames)
        sizes.append(megabytes([os.getpid()]))
    quarter = len(sizes) // 4  # the first is spent filling what is kept
    early, late = statistics.fmean(sizes[quarter : 2 * quarter]), statistics.fmean(sizes[-quarter:])
    figure = f"{early:.0f} MB in the second quarter, {late:.0f} MB in the last"
    return Row(f"The camera's memory over {minutes} minutes' worth of frames", "Level", figure, late < 1.03 * early)


def measure(options):
    limit_resources()
    with tempfile.TemporaryDirectory() as folder:
        scene, data = Path(folder) / "scene", Path(folder) / "data"
        sample, frames = write_play(scene, 60 if options.long else 15)
        calibrate(data, scene, sample.places)
        yield from whole_app(data, frames[: 15 * RATE])
        yield soak(sample.sight(scene), frames, 240 if options.long else 3)
