"""Clips of a collapse or a fall, kept with their match under a disk quota. Each is a zip file that holds a video."""

import io
import re
import secrets
import threading
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, FiniteFloat

from companion.games.errors import Malformed
from companion.storage import video
from companion.storage.files import write_atomically
from companion.storage.video import Focus
from hardware.cameras import Frame

QUOTA_BYTES = 500 * 2**20
_CONTENTS, _CLIP = "replay.json", "clip.mp4"
_BEFORE, _AFTER = 1.3, 0.9  # seconds round each moment in a reel
# The match, the replay's place in the order of keeping, and a tag so that no address is ever used twice.
_ID = re.compile(r"(\d+)-(\d+)-[0-9a-f]{8}")


class NoReplay(Malformed):
    """A replay is gone or cannot be read. The message names the cause, for the user."""


@dataclass(frozen=True)
class Replay:
    """What is known of a clip without decoding it."""

    id: str
    title: str
    times: tuple[float, ...]  # of each frame, in seconds from the first
    kind: str = ""  # the type of the event that set it off
    entry: int | None = None  # that event's revision; None for a fall that was only asked about
    focus: Focus | None = None
    moment: float | None = None  # seconds into the clip


_Share = Annotated[float, Field(ge=0, le=1)]


class _Contents(BaseModel):
    version: Literal[1, 2]  # 1 holds JPEGs, and 2 a video
    title: str
    times: tuple[FiniteFloat, ...] = Field(min_length=1)
    kind: str = ""
    entry: int | None = None
    focus: tuple[_Share, _Share, _Share] | None = None
    moment: FiniteFloat | None = None


def _pack(contents: _Contents, mp4: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(_CONTENTS, contents.model_dump_json())
        archive.writestr(_CLIP, mp4)
    return packed.getvalue()


@contextmanager
def _filming() -> Iterator[None]:
    try:
        yield
    except video.VideoError as error:
        raise NoReplay(f"That replay cannot be used: {error}.") from error


class Replays:
    """The folder of replays. Thread-safe. A disk that is full or read-only raises OSError."""

    def __init__(self, folder: Path, quota_bytes: int = QUOTA_BYTES) -> None:
        self._folder = folder
        self._quota = quota_bytes
        self.links = 0  # counts the replays that have been changed
        self._lock = threading.Lock()
        # A browser asks for one video many times, in ranges.
        self._converted = lru_cache(2)(self._convert)
        self._decoded = lru_cache(1)(video.decode)
        self._joined = lru_cache(1)(self._join)

    def keep(
        self,
        match: int,
        title: str,
        frames: Sequence[Frame],
        *,
        kind: str = "",
        entry: int | None = None,
        focus: Focus | None = None,
    ) -> Replay:
        """Encodes the frames, which takes seconds, and removes the oldest replays to make room."""
        if not frames:
            raise NoReplay("There is no video to keep.")
        film = partial(video.encode_within, [(frame.jpeg, frame.at) for frame in frames])
        return self.keep_filmed(match, title, film, kind=kind, entry=entry, focus=focus)

    def keep_filmed(
        self,
        match: int,
        title: str,
        film: Callable[[Focus | None, int], video.Video | None],
        *,
        kind: str = "",
        entry: int | None = None,
        focus: Focus | None = None,
    ) -> Replay:
        """As `keep`, where `film` is given the focus and the most bytes, and makes the video."""
        contents = _Contents(version=2, title=title, times=(0,), kind=kind, entry=entry, focus=focus, moment=99.999)
        with _filming():
            made = film(focus, min(self._quota, video.MOST_BYTES) - len(_pack(contents, b"")))
        if made is None:
            raise NoReplay("There is no video to keep.")
        contents = contents.model_copy(update={"times": made.times, "moment": made.moment})
        return self._store(match, _pack(contents, made.mp4))

    def link(self, name: str, entry: int, title: str) -> None:
        """A fall that was only asked about has become an event."""
        with self._lock:
            contents = self._contents(name).model_copy(update={"entry": entry, "title": title})
            write_atomically(self._folder / f"{name}.zip", _pack(contents, self._read(name, _CLIP)))
            self.links += 1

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
        return Replay(name, **self._contents(name).model_dump(exclude={"version"}))

    def clip(self, name: str) -> bytes:
        """As an MP4 file. A replay of JPEGs is encoded when it is asked for, and its file stays as it is."""
        return self._read(name, _CLIP) if self._contents(name).version == 2 else self._converted(name)

    def frame(self, name: str, index: int) -> bytes:
        """As a JPEG."""
        contents = self._contents(name)
        if contents.version == 2 and 0 <= index < len(contents.times):
            with _filming(), suppress(IndexError):
                return self._decoded(self.clip(name), len(contents.times) if index else 1)[index]
        return self._read(name, f"{index:04}.jpg")

    def reel(self, replays: Sequence[Replay]) -> bytes:
        """One MP4 file of their moments, slowed and zoomed."""
        if not replays:
            raise NoReplay("That game has no replays.")
        return self._joined(tuple(replays))

    def _join(self, replays: tuple[Replay, ...]) -> bytes:
        excerpts = []
        for replay in replays:
            length, moment = replay.times[-1], replay.moment
            start, end = (
                (length - 2 * (_BEFORE + _AFTER), length) if moment is None else (moment - _BEFORE, moment + _AFTER)
            )
            with suppress(NoReplay):
                excerpts.append(video.Excerpt(self.clip(replay.id), max(0, start), min(length, end), replay.focus))
        with _filming():
            return video.join(excerpts)

    def _convert(self, name: str) -> bytes:
        times = self.find(name).times
        with _filming():
            frames = ((self.frame(name, index), at) for index, at in enumerate(times))
            return video.encode(frames, times[-1], None, video.MOST_BYTES).mp4

    def _contents(self, name: str) -> _Contents:
        data = self._read(name, _CONTENTS)
        try:
            return _Contents.model_validate_json(data)
        except ValueError as error:
            raise NoReplay("That replay is damaged, or was kept by a newer Emberwatch.") from error

    def _store(self, match: int, packed: bytes) -> Replay:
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
