"""One Emberwatch to a data folder. The lock is the kernel's, so a crash never leaves it behind."""

import fcntl
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.system import network

ADDRESS_FILE = "running.json"


class AlreadyRunning(Exception):
    """Another Emberwatch has the data folder. The message says where it runs, for the user."""


@contextmanager
def _locking(data: Path, kind: int, tries: int) -> Iterator[bool]:
    """The folder itself is locked, which works on a full disk too."""
    folder = os.open(data, os.O_RDONLY)
    try:
        for attempt in range(tries):
            time.sleep(0.1 * bool(attempt))
            try:
                fcntl.flock(folder, kind | fcntl.LOCK_NB)
            except BlockingIOError:
                continue
            yield True
            return
        yield False
    finally:
        os.close(folder)


def _urls(host: str, port: int) -> list[str]:
    return [f"http://{name}:{port}" for name in network.hosts(host)]


def _addresses(data: Path) -> list[str]:
    with suppress(OSError, ValueError, TypeError):
        noted = json.loads((data / ADDRESS_FILE).read_bytes())
        return _urls(**noted) if isinstance(noted, dict) else [str(url) for url in noted]
    return []


@contextmanager
def claim(data: Path) -> Iterator[None]:
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _locking(data, fcntl.LOCK_EX, tries=5) as ours:  # `running_at` may hold it for an instant
        if not ours:
            where = "".join(f", at {url}/" for url in _addresses(data)[:1])
            raise AlreadyRunning(
                f"Emberwatch is already running on the data folder {data}{where}. "
                "Use that one, stop it first, or give this one another folder with --data."
            )
        (data / ADDRESS_FILE).unlink(missing_ok=True)
        yield


def announce(data: Path, urls: list[str]) -> None:
    """Notes addresses that never change."""
    _note(data, urls)


def announce_listener(data: Path, host: str, port: int) -> list[str]:
    """Notes where the app listens, and gives its addresses now. `running_at` works them out afresh each time,
    since Wi-Fi may come up after the app, or change."""
    _note(data, {"host": host, "port": port})
    return _urls(host, port)


def _note(data: Path, where: object) -> None:
    with suppress(OSError):  # it only serves messages
        (data / ADDRESS_FILE).write_text(json.dumps(where))


def running_at(data: Path) -> list[str] | None:
    """None if nothing runs on this folder. The list is empty while Emberwatch is starting."""
    if not data.is_dir():
        return None
    with _locking(data, fcntl.LOCK_SH, tries=1) as free:
        return None if free else _addresses(data)
