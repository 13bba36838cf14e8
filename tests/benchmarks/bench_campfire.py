"""Reading a campfire, and watching one.

A reading is the processor time of `CampfireReader.read`, decoding aside, over the clear frames of each recorded
campfire scene, or of a random table without them. A still second is fifteen 1080p frames of the practice campfire,
with two card places, fed to the live code. Memory is measured while one reader goes through the frames over and over.
"""

import json
import os
import statistics
import tempfile
import time
from pathlib import Path

import cv2

from companion.camera.messages import Places
from companion.camera.pipeline import Pipeline
from companion.practice.campfire.table import CampfireTable, write_scene
from companion.practice.piles import DrawnPiles
from tests.benchmarks.rig import megabytes
from tests.benchmarks.rows import Row
from tests.vision.campfire.tables.scene import write
from vision.campfire.reader import CampfireReader
from vision.images import decode, encode, load
from vision.resources import limit_resources


def readings(reader, scene):
    for truth in map(json.loads, (scene / "truth.jsonl").read_text().splitlines()):
        image, began = load(scene / "frames" / truth["frame"]), time.process_time()
        reader.read(image)
        if not truth["hand"]:
            yield 1000 * (time.process_time() - began)


def still_second(scene, rate=15, seconds=10):
    write_scene(scene)
    sight, table = Pipeline(scene), CampfireTable()
    sight.watch_cards(Places((1520, 720), DrawnPiles(("discard", "tracker"), None).places))
    frames = [encode(cv2.resize(decode(table.photograph()), None, fx=1.5, fy=1.5), 85) for _ in range(7)]
    for frame in range((2 + seconds) * rate):
        if frame == 2 * rate:
            began = time.process_time()
        activity = sight.feed(frames[frame % len(frames)], frame / rate).activity
    assert activity == "still"
    return 1000 * (time.process_time() - began) / seconds


def measure(options):
    limit_resources()
    with tempfile.TemporaryDirectory() as folder:
        scenes = sorted(options.footage.glob("campfire-*")) if options.footage else []
        if not scenes:
            write(Path(folder) / "table", seed=1, frames=30)
            scenes = [Path(folder) / "table"]
        times = []
        for scene in scenes:
            times += readings(reader := CampfireReader.from_scene(scene), scene)
        median, high = statistics.median(times), statistics.quantiles(times, n=10)[-1]
        yield Row(
            "Reading a campfire, median", "100 ms", f"{median:.0f} ms; nine in ten under {high:.0f}", median <= 100
        )
        idle = still_second(Path(folder) / "practice")
        yield Row("A second in which nothing moves at the campfire", "30 ms", f"{idle:.0f} ms", idle <= 30)
        if options.long:
            sizes = []
            for _ in range(8):
                count = len(list(readings(reader, scenes[-1])))
                sizes.append(megabytes([os.getpid()]))
            figure = f"{sizes[1]:.0f} MB after {2 * count}, {sizes[-1]:.0f} MB after {8 * count}"
            yield Row("Memory over many readings of a campfire", "Level", figure, sizes[-1] < 1.03 * sizes[1])
