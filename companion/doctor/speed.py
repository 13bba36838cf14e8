"""Measures whether this machine is fast enough to watch an island, on drawn video. It needs no camera."""

import itertools
import statistics
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from companion.camera.pipeline import Pipeline, Seen
from companion.practice.island.sample import RATE, Sample
from vision.resources import limit_resources

_SLOWEST_READING_MS = 1500  # any longer, and a player starts the next deed before the last was seen
_WHOLE_CORE_MS = 1000


@dataclass(frozen=True)
class Speed:
    """How much processor time this machine needs to watch an island, decoding included."""

    learning_s: float  # once, when a game starts
    reading_ms: float  # the median, for a frame in which the table has come to rest
    playing_ms: float  # for each second of busy play
    resting_ms: float  # for each second in which nothing moves

    @property
    def keeps_up(self) -> bool:
        return self.reading_ms <= _SLOWEST_READING_MS and self.playing_ms <= _WHOLE_CORE_MS

    def lines(self) -> list[str]:
        return [
            f"Learning the table: {self.learning_s:.1f} s",
            f"Reading the table once it is still: {self.reading_ms:.0f} ms (up to {_SLOWEST_READING_MS} will do)",
            f"A second of busy play: {self.playing_ms:.0f} ms (over {_WHOLE_CORE_MS}, frames are dropped)",
            f"A second in which nothing moves: {self.resting_ms:.0f} ms",
        ]


class Stopwatch:
    """Feeds video to a camera pipeline on a simulated clock, and times the pipeline alone."""

    def __init__(self, sight: Pipeline) -> None:
        self._sight, self._clock = sight, itertools.count(step=1 / RATE)

    def feed(self, jpegs: Iterable[bytes]) -> list[tuple[Seen, float]]:
        """What was seen in each frame, and the milliseconds of processor time that it took."""
        timed = []
        for jpeg in jpegs:
            began = time.process_time()
            seen = self._sight.feed(jpeg, next(self._clock))
            timed.append((seen, 1000 * (time.process_time() - began)))
        return timed


def each_second(timed: list[tuple[Seen, float]]) -> float:
    return RATE * statistics.fmean(ms for _, ms in timed)


def measure_speed() -> Speed:
    """On 1080p at 15 frames a second. Other threads of this process count against it."""
    limit_resources()
    sample = Sample()
    with tempfile.TemporaryDirectory() as folder:
        sample.write_scene(Path(folder))
        began = time.process_time()
        stopwatch = Stopwatch(sample.sight(Path(folder)))
        learning = time.process_time() - began
    still = list(sample.rest(1))
    first = stopwatch.feed(still)
    resting = stopwatch.feed(still * 2)
    playing = stopwatch.feed(sample.turn(0, fireball=False))
    reading = statistics.median(ms for seen, ms in first + playing if seen.observation)
    return Speed(learning, reading, each_second(playing), each_second(resting))
