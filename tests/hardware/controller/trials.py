"""Seeded trials of unplugging the controller: `python -m tests.hardware.controller.trials [COUNT]`.

In each, the line is noisy and the board is pulled out mid-move, perhaps after a reset. The game goes on meanwhile.
The board returns under a new name, behind its bootloader's delay. The pulse on its pin is the judge.
"""

import json
import random
import statistics
import sys
import tempfile
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple
from unittest import mock

from serial.tools import list_ports

from companion.vulkar.idol import Idol
from tests.emulator import Emulator
from tests.waiting import until

FACINGS = (1340, 1650, 1960, 2270, 720, 1030)  # six, on a 180° servo with the kit's gears
LIMIT_SECONDS = 5


class Trial(NamedTuple):
    seconds: float  # from the port's return until he stands at the game's facing
    error: float  # microseconds from that facing
    largest_step: float  # microseconds between one pulse and the next, across the outage too


def _trial(seed, board, idol, ports):
    rng = random.Random(seed)
    idol.resume()  # or the resets of earlier trials would count against the power supply
    board.catch_up()
    first, start = len(board.pulses) - 1, board.width
    facing = rng.choice([index for index, pulse in enumerate(FACINGS) if abs(pulse - start) > 10])
    idol.follow(facing)
    part = rng.uniform(0.05, 0.9) * abs(FACINGS[facing] - start)
    until(lambda: abs(board.width - start) > part)
    if rng.random() < 0.3:
        board.reset()
        time.sleep(rng.uniform(0, 0.4))
    ports.clear()
    board.unplug()
    for _ in range(rng.randrange(3)):
        facing = rng.randrange(-12, 12)
        idol.follow(facing)
    time.sleep(rng.uniform(0, 1))

    board.port = str(Path(board.port).with_name(f"ttyUSB{seed}"))
    boots = board.boots
    board.plug()
    board.garble(seed)
    ports.append(SimpleNamespace(device=board.port, vid=0x1A86, pid=0x7523))
    returned = time.monotonic()
    until(lambda: board.boots > boots)
    idol.wait(60)
    seconds = time.monotonic() - returned
    time.sleep(0.1)  # the last pulse follows the board's word by a frame
    board.catch_up()
    steps = [abs(after.width - before.width) for before, after in pairwise(board.pulses[first:])]
    return Trial(seconds, abs(board.width - FACINGS[facing % len(FACINGS)]), max(steps))


def run_trials(folder, seeds):
    (folder / "vulkar.json").write_text(json.dumps({"format": 1, "pulses": FACINGS}))
    board = Emulator(folder, boot_seconds=1.4)
    ports = [SimpleNamespace(device=board.port, vid=0x1A86, pid=0x7523)]
    try:
        with mock.patch.object(list_ports, "comports", ports.copy), closing(Idol("auto", folder, lambda: None)) as idol:
            idol.follow(0)
            board.wait_for(FACINGS[0])
            for seed in seeds:
                yield _trial(seed, board, idol, ports)
    finally:
        board.unplug()


if __name__ == "__main__":
    trials = []
    with tempfile.TemporaryDirectory() as folder:
        for trial in run_trials(Path(folder), range(int(sys.argv[1]) if sys.argv[1:] else 100)):
            print(f"{len(trials):3}: {trial.seconds:.2f} s, {trial.error:.1f} µs off", flush=True)
            trials.append(trial)
    passed = sum(trial.seconds <= LIMIT_SECONDS and trial.error <= 2 for trial in trials)
    seconds = [trial.seconds for trial in trials]
    print(f"{passed} of {len(trials)} were at the game's facing within {LIMIT_SECONDS} s.")
    print(f"Median {statistics.median(seconds):.1f} s, longest {max(seconds):.1f} s.")
    print(f"Largest step between pulses: {max(trial.largest_step for trial in trials):.0f} µs.")
    sys.exit(passed < len(trials))
