"""The SQLite file that holds every match, one entry for each thing done."""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from companion.games.events import Event
from companion.games.game import Json
from companion.match.entry import Entry as Entry
from companion.match.entry import Rewritten
from companion.match.entry import Source as Source
from companion.match.schema import STEPS

FORMAT = len(STEPS)
LOG_FILE = "matches.sqlite3"
SNAPSHOT_EVERY = 100
_NEXT_SEAT = "(SELECT coalesce(max(seated), 0) + 1 FROM matches WHERE practice = 0)"
MAKING_ROOM = 'for instance with "Wipe the footage" under Devices and backup'
_EVENTS, _REWRITTEN = TypeAdapter(list[Event]), TypeAdapter(Rewritten)
_NO_ROOM = 2**20  # with less than this free, SQLite reports a full disk as other faults too


class StorageError(Exception):
    """The log cannot be read or written. The message names the cause, for the user."""


class DamagedLog(StorageError):
    """The fault lies in the file's contents, so a backup can cure it."""


@dataclass(frozen=True)
class Stored:
    """A match as the log holds it."""

    id: int
    game: str
    practice: bool
    start: Json
    entries: list[Entry]
    snapshot: tuple[int, Json] | None = None  # a revision and its state, which saves replaying up to there


@dataclass(frozen=True)
class Listed:
    """A match in the list of all. Times are UTC, as "2025-12-31 23:59:59"."""

    id: int
    game: str
    started: str
    revision: int
    written: str


@contextmanager
def naming_faults(verb: str, path: Path | None) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, json.JSONDecodeError, UnicodeDecodeError, ValidationError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        cannot = f"Cannot {verb} the match log {path}"
        if code in (0, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) and type(error) is not sqlite3.ProgrammingError:
            raise DamagedLog(f"{cannot}: it is damaged ({str(error).splitlines()[0]}).") from error
        if code == sqlite3.SQLITE_FULL or (path and path.exists() and shutil.disk_usage(path).free < _NO_ROOM):
            how = "by deleting the folders replays and footage beside it" if verb == "open" else MAKING_ROOM
            raise StorageError(f"{cannot}: the disk is full. Nothing stored is lost. Make room, {how}.") from error
        raise StorageError(f"{cannot}: {error}.") from error


def _entry(
    kind: Any, source: Source, actions: str, packed: str, story: str, events: str | None, amendment: str | None
) -> Entry:
    told: list[Event] = []
    with suppress(ValidationError):  # events that cannot be read are worked out again, like those of an old log
        told = _EVENTS.validate_json(events) if events else []
    rewritten = _REWRITTEN.validate_json(amendment or "") if kind == "amend" else None
    return Entry(kind, source, json.loads(actions), packed, json.loads(story), told, rewritten=rewritten)


class Log:
    """The file of all matches. It has one connection and no lock, so callers take turns. No path means in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        with naming_faults("open", path):
            self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
            try:
                self._bring_up_to_date()
            except BaseException:
                self._db.close()
                raise

    def _bring_up_to_date(self) -> None:
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise StorageError(f"{self.path} has format {version}, from a newer Emberwatch. This one reads {FORMAT}.")
        # A Pi is switched off at the wall, so every commit must reach the card.
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        if version < FORMAT:
            self._db.executescript(f"BEGIN; {''.join(STEPS[version:])} PRAGMA user_version = {FORMAT}; COMMIT")

    @property
    def changes(self) -> int:
        """Rows written since it was opened."""
        return self._db.total_changes

    def create(self, game: str, practice: bool, start: Json) -> Stored:
        with naming_faults("write to", self.path), self._db:
            self._db.execute("DELETE FROM matches WHERE practice = 1")
            query = f"INSERT INTO matches (game, practice, start, seated) VALUES (?, ?, ?, {_NEXT_SEAT})"
            cursor = self._db.execute(query, (game, practice, json.dumps(start)))
        return Stored(cursor.lastrowid or 0, game, practice, start, [])

    def append(self, match: int, revision: int, entry: Entry, state: Json) -> None:
        row = (
            match,
            revision,
            entry.kind,
            entry.source,
            json.dumps(entry.actions),
            entry.packed,
            json.dumps(entry.story),
            _EVENTS.dump_json(entry.events, exclude_defaults=True).decode(),
            entry.rewritten and _REWRITTEN.dump_json(entry.rewritten, exclude_defaults=True).decode(),
        )
        with naming_faults("write to", self.path), self._db:
            self._db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, CURRENT_TIMESTAMP, ?, ?)", row)
            if revision % SNAPSHOT_EVERY == 0:
                self._db.execute("REPLACE INTO snapshots VALUES (?, ?, ?)", (match, revision, json.dumps(state)))

    def reopen(self, match: int) -> None:
        """Makes it the latest."""
        with naming_faults("write to", self.path), self._db:
            self._db.execute(f"UPDATE matches SET seated = {_NEXT_SEAT} WHERE id = ?", (match,))

    def forget(self, match: int) -> None:
        with naming_faults("write to", self.path), self._db:
            self._db.execute("DELETE FROM matches WHERE id = ?", (match,))

    def matches(self) -> list[Listed]:
        """The real ones, oldest first."""
        query = """
            SELECT id, game, started, coalesce(revision, 0), coalesce(written, started)
            FROM matches INDEXED BY seating LEFT JOIN entries
            ON match = id AND revision = (SELECT max(revision) FROM entries WHERE match = id)
            WHERE practice = 0 ORDER BY id"""
        with naming_faults("read", self.path):
            return [Listed(*row) for row in self._db.execute(query)]

    def latest(self, practice: bool) -> Stored | None:
        with naming_faults("read", self.path):
            query = "SELECT id FROM matches WHERE practice = ? ORDER BY seated DESC LIMIT 1"
            found = self._db.execute(query, (practice,)).fetchone()
        return self.read(found[0]) if found else None

    def read(self, match: int) -> Stored | None:
        with naming_faults("read", self.path):
            query = "SELECT game, practice, start FROM matches WHERE id = ?"
            if not 0 < match < 2**63 or not (found := self._db.execute(query, (match,)).fetchone()):
                return None
            query = """
                SELECT kind, source, actions, effects, story, events, amendment
                FROM entries WHERE match = ? ORDER BY revision"""
            entries = [_entry(*row) for row in self._db.execute(query, (match,))]
            snapshot = self._snapshot(match, len(entries))
            for entry in entries[snapshot[0] if snapshot else 0 :]:
                json.loads(entry.packed)  # damage to what the state rests on is found here, where it can be mended
            return Stored(match, found[0], bool(found[1]), json.loads(found[2]), entries, snapshot)

    def _snapshot(self, match: int, latest: int) -> tuple[int, Json] | None:
        query = "SELECT revision, CAST(state AS BLOB) FROM snapshots WHERE match = ? AND revision <= ?"
        for revision, state in self._db.execute(query, (match, latest)).fetchall():
            with suppress(ValueError):  # the entries can do without it
                return revision, json.loads(state)
        return None

    def close(self) -> None:
        self._db.close()
