"""Clips of a collapse or a fall, kept with their match under a disk quota. Each is a zip file of JPEGs."""

import io
import re
import secrets
import threading
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, FiniteFloat

from companion.games.errors import Malformed
from companion.storage.files import write_atomically
from hardware.cameras import Frame

QUOTA_BYTES = 500 * 2**20
_CONTENTS = "replay.json"
# The match, the replay's place in the order of keeping, and a tag so that no address is ever used twice.
_ID = re.compile(r"(\d+)-(\d+)-[0-9a-f]{8}")


class NoReplay(Malformed):
    """A replay is gone or cannot be read. The message names the cause, for the user."""


@dataclass(frozen=True)
class Replay:
    id: str
    title: str
    times: tuple[float, ...]  # of each frame, in seconds from the first


class _Contents(BaseModel):
    version: Literal[1]
    title: str
    times: tuple[FiniteFloat, ...] = Field(min_length=1)


def _pack(title: str, frames: Sequence[Frame]) -> bytes:
    times = tuple(round(frame.at - frames[0].at, 3) for frame in frames)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(_CONTENTS, _Contents(version=1, title=title, times=times).model_dump_json())
        for index, frame in enumerate(frames):
            archive.writestr(f"{index:04}.jpg", frame.jpeg)
    return packed.getvalue()


class Replays:
    """Thread-safe. A disk that is full or read-only raises OSError."""

    def __init__(self, folder: Path, quota_bytes: int = QUOTA_BYTES) -> None:
        self._folder = folder
        self._quota = quota_bytes
        self._lock = threading.Lock()

    def keep(self, match: int, title: str, frames: Sequence[Frame]) -> Replay:
        """Removes the oldest replays to make room. One that is larger than the whole quota loses frames."""
        if not frames:
            raise NoReplay("There is no video to keep.")
        while len(packed := _pack(title, frames)) > self._quota:
            if len(frames) == 1:
                raise NoReplay(f"Not one picture fits the {self._quota} bytes that replays may take.")
            frames = frames[1::2]
        with self._lock:
            kept = self._kept()
            name = f"{match}-{kept[-1][0] + 1 if kept else 1}-{secrets.token_hex(4)}"
            try:
                write_atomically(self._folder / f"{name}.zip", packed)
            finally:
                for unfinished in self._folder.glob(".*.zip.new"):
                    unfinished.unlink()
            room = self._quota - len(packed)
            for _, _, path in reversed(kept):
                room -= path.stat().st_size
                if room < 0:
                    path.unlink()
            return self.find(name)

    def of(self, match: int) -> list[Replay]:
        """Oldest first, without any that cannot be read."""
        replays = []
        for name in [path.stem for _, owner, path in self._kept() if owner == match]:
            try:
                replays.append(self.find(name))
            except NoReplay:
                continue
        return replays

    def forget(self, match: int) -> None:
        with self._lock:
            for _, owner, path in self._kept():
                if owner == match:
                    path.unlink()

    def find(self, name: str) -> Replay:
        data = self._read(name, _CONTENTS)
        try:
            contents = _Contents.model_validate_json(data)
        except ValueError as error:
            raise NoReplay("That replay is damaged, or was kept by a newer Emberwatch.") from error
        return Replay(name, contents.title, contents.times)

    def frame(self, name: str, index: int) -> bytes:
        return self._read(name, f"{index:04}.jpg")

    def _kept(self) -> list[tuple[int, int, Path]]:
        """Each replay's number, match and file, oldest first. A Pi's clock is no guide to that."""
        named = ((_ID.fullmatch(path.stem), path) for path in self._folder.glob("*.zip"))
        return sorted((int(name[2]), int(name[1]), path) for name, path in named if name)

    def _read(self, name: str, part: str) -> bytes:
        if len(name) > 64 or not _ID.fullmatch(name):
            raise NoReplay("There is no such replay.")
        try:
            with zipfile.ZipFile(self._folder / f"{name}.zip") as archive:
                return archive.read(part)
        except FileNotFoundError as error:
            raise NoReplay("That replay is no longer kept.") from error
        except KeyError as error:
            raise NoReplay(f"That replay has no {part}.") from error
        except (zipfile.BadZipFile, EOFError, NotImplementedError) as error:
            raise NoReplay("That replay is damaged.") from error
