"""The memory of the whole running app, and whether the camera's share stays level over an evening. Linux only."""

import os
import statistics
import tempfile
import time
from contextlib import suppress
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

IDLE_SECONDS = 20


def whole_app(data, frames):
    """The play ends at rest, and its last second is then shown to and fro, with the sensor's noise."""
    video, rest = [frames[0]], frames[-RATE:] + frames[: -RATE - 1 : -1]
    with streaming(video) as url, Running(data, "--camera", url) as app:
        players = [{"name": colour, "figures": [colour]} for colour in layout.FIGURES]
        app.ask("/api/matches", {"game": "curse", "setup": {"players": players}, "map": True})
        until(lambda: app.ask("/api/state")["camera"]["activity"] == "still")
        video += frames + rest * IDLE_SECONDS
        until(lambda: len(video) <= len(rest) * IDLE_SECONDS)
        pids = family(app.process.pid)
        began = processor_ms(pids)
        time.sleep(IDLE_SECONDS)
        idle, now = (processor_ms(pids) - began) / IDLE_SECONDS, megabytes(pids)
        peak = megabytes(pids, "VmHWM")
        app.act({"type": "begin"})
        anyway = {"figure": layout.FIGURES[0], "anyway": True}
        app.act({"type": "move", "to": "shore3", **anyway}, {"type": "fall", **anyway})
        encoding, shared = most_megabytes(app.process.pid, lambda: any(data.glob("replays/*.zip")))
    yield Row("Memory, all processes", "400 MB", f"{now:.0f} MB; their peaks add up to {peak:.0f} MB", peak <= 400)
    figure = f"{encoding:.0f} MB; {shared:.0f} MB with shared libraries counted once"
    yield Row("Memory, all processes, while a replay is encoded", "400 MB", figure, encoding <= 400)
    yield Row("A second in which nothing moves, all processes, with capture", "30 ms", f"{idle:.0f} ms", idle <= 30)


def most_megabytes(pid, done):
    sizes = []

    def sample():
        with suppress(OSError):  # a process has just ended
            # Until a new child has started its own program, it shows its parent's command and memory.
            pids = {Path(f"/proc/{each}/cmdline").read_bytes(): each for each in reversed(family(pid))}.values()
            sizes.append((megabytes(pids), megabytes(pids, "Pss:", "smaps_rollup")))
        time.sleep(0.1)
        return done()

    until(sample, 300)
    return map(max, zip(*sizes, strict=True))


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
