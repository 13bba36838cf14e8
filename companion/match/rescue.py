"""A spare copy of the match log, and mending a damaged log from it."""

import json
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from companion.match.log import DamagedLog, Log, StorageError, naming_faults
from companion.storage.files import put_in_place, unused_name

_MATCH = "id, game, practice, start, started"
_NOT_JSON = """
    SELECT start FROM matches WHERE NOT json_valid(start) UNION ALL
    SELECT printf('[%s,%s,%s]', actions, effects, story) FROM entries
    WHERE NOT (json_valid(actions) AND json_valid(effects) AND json_valid(story))"""


def spare_of(path: Path) -> Path:
    return path.with_suffix(".backup.sqlite3")


def _reading(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


def _check(db: sqlite3.Connection) -> None:
    if (verdict := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
    for (text,) in db.execute(_NOT_JSON):
        json.loads(text)


def fault_in(path: Path) -> str | None:
    """Reads the whole file, and changes nothing."""
    try:
        with naming_faults("read", path), _reading(path) as db:
            _check(db)
    except StorageError as error:
        return str(error)
    return None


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


def open_log(path: Path) -> tuple[Log, str | None]:
    """With a notice, if it had to be mended. Only the latest matches are read, so that starting is quick."""
    if not (spare_of(path).exists() and (not path.exists() or path.stat().st_size == 0)):
        with suppress(DamagedLog):
            log = Log(path)
            try:
                log.latest(practice=False), log.latest(practice=True)
            except StorageError:
                log.close()
                raise
            return log, None
    notice = mend(path)
    return Log(path), notice


def mend(path: Path) -> str:
    """Puts the spare in a closed log's place, with all that is newer and can still be read. Says what was done."""
    spare, draft = spare_of(path), path.with_name(f".{path.name}.mended")
    kept = unused_name(path, "damaged") if path.exists() else None
    for ending in ("", "-wal", "-shm"):
        Path(f"{draft}{ending}").unlink(missing_ok=True)
    for ending in ("", "-wal"):
        if kept and Path(f"{path}{ending}").exists():
            shutil.copyfile(f"{path}{ending}", f"{kept}{ending}")
    if spare.exists() and not fault_in(spare):
        shutil.copyfile(spare, draft)
        done = f"It was restored from the backup of {datetime.fromtimestamp(spare.stat().st_mtime):%-d %B, %H:%M}"
    else:
        done = "There was no sound backup, so it was started afresh"
        if spare.exists():
            spare.replace(unused_name(spare, "damaged"))
    Log(draft).close()
    with naming_faults("mend", path):
        saved = _salvage(path, draft) if kept else 0
    for ending in ("-wal", "-shm"):
        Path(f"{path}{ending}").unlink(missing_ok=True)
    put_in_place(draft, path)
    return (
        f"The match log was {'damaged' if kept else 'missing'}. {done}"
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
                new.execute("UPDATE matches SET seated = ? WHERE id = ?", (seated, number))
            query = "SELECT (SELECT count(*) FROM entries WHERE match = id) FROM matches WHERE id = ?"
            with suppress(sqlite3.Error, ValueError, TypeError):
                (revision,) = new.execute(query, (number,)).fetchone()
                query = "SELECT * FROM entries WHERE match = ? AND revision = ?"
                while row := old.execute(query, (number, revision := revision + 1)).fetchone():
                    for text in row[4:7]:
                        json.loads(text)
                    new.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
                    saved += 1
    return saved
