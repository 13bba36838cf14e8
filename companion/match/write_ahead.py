"""SQLite's write-ahead file. SQLite drops a damaged part of it in silence, so it is kept short and checked."""

import sqlite3
from contextlib import closing
from pathlib import Path

from companion.match.log import naming_faults
from companion.storage.files import unused_name, write_atomically

_HEADER, _FRAME_HEADER = 32, 24  # bytes, as in sqlite.org/fileformat.html
_MAGIC = b"\x37\x7f\x06"


def file_of(log: Path) -> Path:
    return log.with_name(f"{log.name}-wal")


def read(log: Path) -> bytes:
    """It is empty after an orderly stop."""
    return file_of(log).read_bytes() if file_of(log).exists() else b""


def drain(log: Path) -> None:
    """Moves its steps into the log itself. While someone is reading them, that is left for the next call."""
    if file_of(log).exists() and file_of(log).stat().st_size:
        with naming_faults("write to", log), closing(sqlite3.connect(log, timeout=0)) as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def keep_if_torn(log: Path, before: bytes) -> str | None:
    """`before` is what the file held before the log was opened. Says so if SQLite could not use all of it."""
    if not before:
        return None
    with naming_faults("read", log), closing(sqlite3.connect(log)) as db:
        frame = _FRAME_HEADER + db.execute("PRAGMA page_size").fetchone()[0]
        used = max(db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()[1], 0)
    unused = range(_HEADER + used * frame, len(before), frame)
    # A file that is being reused ends in stale frames. Those have another salt than the header's.
    dropped = any(before[at + 8 : at + 16] in (before[16:24], bytes(8)) for at in unused)
    if before.startswith(_MAGIC) and (len(before) - _HEADER) % frame == 0 and not dropped:
        return None
    kept = unused_name(file_of(log), "damaged")
    write_atomically(kept, before)
    return f"The write-ahead file {file_of(log).name} was cut short or damaged, and is kept as {kept.name}."
