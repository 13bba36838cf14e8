"""A spare copy of the match log, and mending a damaged log from it."""

import json
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from companion.match import write_ahead
from companion.match.log import DamagedLog, Log, StorageError, naming_faults
from companion.storage.files import put_in_place, set_aside, unused_name

_MATCH = "id, game, practice, start, started"
_JSON_COLUMNS = ("actions", "effects", "story", "events")
_PROGRESS = "SELECT id, (SELECT max(revision) FROM entries WHERE match = id) FROM matches WHERE practice = 0"


def spare_of(path: Path) -> Path:
    return path.with_suffix(".backup.sqlite3")


def _reading(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


def _entry_columns(db: sqlite3.Connection) -> list[str]:
    """They differ from one format to the next."""
    return [column[0] for column in db.execute("SELECT * FROM entries LIMIT 0").description]


def _check(db: sqlite3.Connection) -> None:
    if (verdict := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
    places = [("matches", "start"), *(("entries", name) for name in _entry_columns(db) if name in _JSON_COLUMNS)]
    for table, column in places:
        for (text,) in db.execute(f"SELECT {column} FROM {table} WHERE {column} NOT NULL AND NOT json_valid({column})"):
            json.loads(text)


def fault_in(path: Path) -> str | None:
    """Reads the whole file, and changes nothing."""
    try:
        with naming_faults("read", path), _reading(path) as db:
            _check(db)
    except StorageError as error:
        return str(error)
    return None


def is_behind(path: Path) -> bool:
    """Whether the spare has a match or a step that the log has lost. A match that someone deleted is not lost."""
    with suppress(sqlite3.Error, TypeError), _reading(spare_of(path)) as spare, _reading(path) as log:
        kept, reached = dict(spare.execute(_PROGRESS)), dict(log.execute(_PROGRESS))
        (last_id,) = log.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()
        return any(
            (revision or 0) > (reached[match] or 0) if match in reached else match > last_id
            for match, revision in kept.items()
        )
    return False


def copy_log(path: Path, target: Path) -> None:
    """Safe while the log is being written. The target is only replaced by a copy that has been found sound."""
    draft = target.with_name(f".{target.name}.new")
    draft.unlink(missing_ok=True)
    try:
        with naming_faults("back up", path), _reading(path) as source, closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            _check(copy)
        put_in_place(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def renew_spare(path: Path) -> None:
    """Raises DamagedLog, and leaves the spare alone, if the log is damaged or holds less than the spare."""
    if is_behind(path):
        raise DamagedLog(f"The match log {path} has lost steps that its spare has.")
    copy_log(path, spare_of(path))


def set_aside_damaged_spare(path: Path) -> str | None:
    """Says what was done, if anything was."""
    if spare_of(path).exists() and fault_in(spare_of(path)):
        kept = set_aside(spare_of(path))
        return f"The match log's spare copy, {spare_of(path).name}, was damaged. It is kept as {kept.name}."
    return None


def open_log(path: Path) -> tuple[Log, str | None]:
    """With a notice, if anything was damaged. Only the latest matches are read, so that starting is quick."""
    pending = write_ahead.read(path)
    torn = None
    if not (spare_of(path).exists() and (not path.exists() or path.stat().st_size == 0)):
        with suppress(DamagedLog):
            log = Log(path)
            try:
                torn = write_ahead.keep_if_torn(path, pending)
                log.latest(practice=False), log.latest(practice=True)
            except BaseException:
                log.close()
                raise
            if not is_behind(path):
                return log, torn and f"{torn} Check the last turns."
            log.close()
            torn = torn or f"The write-ahead file {write_ahead.file_of(path).name} had lost the latest steps."
    notice = mend(path)
    return Log(path), f"{torn} {notice}" if torn else notice


def mend(path: Path) -> str:
    """Puts the spare in a closed log's place, with all that is newer and can still be read. Says what was done."""
    spare, draft = spare_of(path), path.with_name(f".{path.name}.mended")
    kept = unused_name(path, "damaged") if path.exists() else None
    for ending in ("", "-wal", "-shm"):
        Path(f"{draft}{ending}").unlink(missing_ok=True)
    for ending in ("", "-wal"):
        if kept and Path(f"{path}{ending}").exists():
            shutil.copyfile(f"{path}{ending}", f"{kept}{ending}")
    set_aside_damaged_spare(path)
    if spare.exists():
        shutil.copyfile(spare, draft)
        done = f"It was restored from the backup of {datetime.fromtimestamp(spare.stat().st_mtime):%-d %B, %H:%M}"
    else:
        done = "There was no sound backup, so it was started afresh"
    Log(draft).close()
    with naming_faults("mend", path):
        saved = _salvage(path, draft) if kept else 0
    for ending in ("-wal", "-shm"):
        Path(f"{path}{ending}").unlink(missing_ok=True)
    put_in_place(draft, path)
    return (
        f"The match log, {path.name}, was {'damaged' if kept else 'missing'}. {done}"
        + f", with {saved} later {'step' if saved == 1 else 'steps'} that could still be read" * bool(saved)
        + ". Check the last turns."
        + (f" The damaged file is kept as {kept}." if kept else "")
    )


def _salvage(damaged: Path, sound: Path) -> int:
    """Each match goes on from where the sound log has it, up to its first entry that cannot be read."""
    saved = 0
    with _reading(damaged) as old, closing(sqlite3.connect(sound)) as new, new:
        numbers = {number for (number,) in new.execute("SELECT id FROM matches")}
        with suppress(sqlite3.Error, ValueError):
            old.execute("PRAGMA writable_schema = ON")  # or a file that was cut short cannot be read at all
            numbers.update(number for (number,) in old.execute("SELECT id FROM matches NOT INDEXED"))
        for number in sorted(numbers):
            with suppress(sqlite3.Error, ValueError, TypeError):
                row = old.execute(f"SELECT {_MATCH} FROM matches WHERE id = ?", (number,)).fetchone()
                json.loads(row[3])
                new.execute(
                    f"INSERT OR IGNORE INTO matches ({_MATCH}, seated) VALUES (?, ?, ?, ?, ?, ?)", (*row, number)
                )
                (seated,) = old.execute("SELECT seated FROM matches WHERE id = ?", (number,)).fetchone()
                new.execute("UPDATE matches SET seated = max(seated, ?) WHERE id = ?", (seated, number))
            query = "SELECT (SELECT count(*) FROM entries WHERE match = id) FROM matches WHERE id = ?"
            with suppress(sqlite3.Error, ValueError, TypeError):
                (revision,), columns = new.execute(query, (number,)).fetchone(), _entry_columns(old)
                query = "SELECT * FROM entries WHERE match = ? AND revision = ?"
                insert = f"INSERT INTO entries ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
                while row := old.execute(query, (number, revision := revision + 1)).fetchone():
                    for column, text in zip(columns, row, strict=True):
                        if column in _JSON_COLUMNS and text is not None:
                            json.loads(text)
                    new.execute(insert, row)
                    saved += 1
    return saved
