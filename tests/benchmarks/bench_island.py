"""Processor time for watching an island, beside the baseline reader where the labelled scenes are at hand."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from companion.doctor.speed import Stopwatch, each_second
from companion.practice.island.sample import RATE
from tests.benchmarks.play import write_play
from tests.benchmarks.rows import Row
from tests.support.running import EMBERWATCH
from vision.images import load
from vision.island.reader import IslandReader
from vision.island.setup import IslandSetup
from vision.resources import limit_resources

STILL, PLAY = "Reading a still island frame", "A minute of play, decoding included"


def frame_ms(*command):
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    return [json.loads(line)["cpu_ms"] for line in lines]


def timed(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - began)


def stills(footage, long):
    target = "Half the baseline"
    if footage is None:
        ours = frame_ms(EMBERWATCH, "observe", Path(__file__).parents[1] / "footage" / "island-jungle")
        return Row(f"{STILL}, 720p", target, f"{statistics.median(ours):.0f} ms", None)
    ours, theirs = [], []
    for scene in sorted(footage.glob("island-*"))[:: 1 if long else 2]:
        ours += frame_ms(EMBERWATCH, "observe", scene)
        theirs += frame_ms(sys.executable, footage / "baseline", scene)
    ours, theirs = statistics.median(ours), statistics.median(theirs)
    return Row(STILL, target, f"{ours:.0f} ms, {ours / theirs:.2f} of the baseline's {theirs:.0f}", ours <= theirs / 2)


def baseline_seconds(footage, scene, frames):
    """It does the same work on every frame, so one in twenty is timed."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(scene, Path(folder) / "scene", ignore=shutil.ignore_patterns("frames"))
        (copy / "frames").mkdir()
        some = [Path(shutil.copy(path, copy / "frames")) for path in frames[::20]]
        reading = statistics.fmean(frame_ms(sys.executable, footage / "baseline", copy))
        return (reading + statistics.fmean(timed(load, path) for path in some)) * len(frames) / 1000


def ten_times_the_spaces(scene, stills):
    setup = IslandSetup.model_validate_json((scene / "setup.json").read_bytes())
    photos = {f"setup/{path.name}": load(path) for path in scene.glob("setup/*.jpg")}
    # The copies lie off the picture, so that the figures are read as before and only the map's size differs.
    larger = setup.model_copy(deep=True)
    for copy in range(1, 10):
        larger.spaces |= {f"{name}-{copy}": (x + 2000 * copy, y) for name, (x, y) in setup.spaces.items()}
        larger.links += [(f"{a}-{copy}", f"{b}-{copy}") for a, b in setup.links]
    readers = IslandReader(setup, photos), IslandReader(larger, photos)
    few, many = np.median([[timed(reader.read, image) for reader in readers] for image in map(load, stills)], 0)
    measure = f"Reading a frame of that play, with {len(setup.spaces)} spaces and with {len(larger.spaces)}"
    return Row(measure, "Hardly more", f"{few:.0f} ms and {many:.0f} ms", many < 1.25 * few)


def measure(options):
    limit_resources()
    yield stills(options.footage, options.long)
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(folder)
        sample, frames = write_play(scene)
        stopwatch = Stopwatch(sample.sight(scene))
        played = stopwatch.feed(path.read_bytes() for path in frames)
        read = [path for path, (seen, _) in zip(frames, played, strict=True) if seen.observation]
        marbles = sum(seen.observation.marble for seen, _ in played if seen.observation)
        cards = sum(len(seen.cards) for seen, _ in played)
        assert (marbles, cards) == (2, 4), f"the play was not followed: {marbles} marbles and {cards} cards"
        ours, busy = sum(ms for _, ms in played) / 1000, sum(seen.activity != "still" for seen, _ in played) / RATE
        figure, target = (
            f"{ours:.1f} s, with {busy:.0f} s of motion and {len(read)} readings",
            "A twentieth of the baseline",
        )
        if options.footage:
            theirs = baseline_seconds(options.footage, scene, frames)
            yield Row(
                PLAY, target, f"{figure}; 1/{theirs / ours:.0f} of the baseline's {theirs:.0f} s", ours <= theirs / 20
            )
        else:
            yield Row(PLAY, target, figure, None)
        slow = np.percentile([ms for seen, ms in played if seen.observation], [50, 95])
        yield Row(
            "A frame of that play that is read, decoding included",
            "",
            "{:.0f} ms; 95th percentile {:.0f}".format(*slow),
            None,
        )
        rest = list(sample.rest(1))
        idle = each_second(stopwatch.feed((rest + rest[::-1]) * 30))
        yield Row("A second in which nothing moves, without capture", "", f"{idle:.0f} ms", None)
        yield ten_times_the_spaces(scene, read)
