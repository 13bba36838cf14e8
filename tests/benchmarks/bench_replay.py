"""The size of a replay, and the processor time that its encoding takes."""

import itertools
import resource
import tempfile
from pathlib import Path

from companion.practice.island.sample import RATE, Sample
from companion.storage.replays import Replays
from hardware.cameras import Frame
from tests.benchmarks.rows import Row


def measure(options):
    video = itertools.islice(Sample().turn(0), 8 * RATE)
    frames = [Frame(jpeg, number / RATE) for number, jpeg in enumerate(video)]
    with tempfile.TemporaryDirectory() as folder:
        Replays(Path(folder)).keep(1, "A fall", frames, focus=(0.5, 0.5, 0.4))
        size = sum(path.stat().st_size for path in Path(folder).iterdir()) / 1e6
    spent, jpegs = resource.getrusage(resource.RUSAGE_CHILDREN), sum(len(frame.jpeg) for frame in frames) / 1e6
    figure = f"{size:.1f} MB from {jpegs:.0f} MB of JPEGs, in {spent.ru_utime + spent.ru_stime:.1f} s"
    yield Row("A replay of eight seconds", "Under 2 MB", figure, size < 2)
