"""`python -m tests.emulator` prints a port to give to `--serial`, and then the pulse whenever it has changed."""

import tempfile
import time
from contextlib import suppress
from pathlib import Path

from tests.emulator import Emulator

with tempfile.TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
    board, shown = Emulator(Path(folder), boot_seconds=1.4), None
    print(board.pty, flush=True)
    while True:
        time.sleep(0.2)
        if board.width is not None and round(board.width) != shown:
            shown = round(board.width)
            print(f"{shown} µs", flush=True)
