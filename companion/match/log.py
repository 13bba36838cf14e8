"""The SQLite file that holds every match, one entry for each thing done."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from companion.games.game import Json
from companion.match.effects import Effect

FORMAT = 1
Source = Literal["tablet", "camera"]

_SCHEMA = f"""
BEGIN;
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    practice INTEGER NOT NULL,
    start TEXT NOT NULL,
    started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE TABLE entries (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    kind TEXT NOT NULL,
    source TEXT NOT NULL,
    actions TEXT NOT NULL,
    effects TEXT NOT NULL,
    story TEXT NOT NULL,
    written TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (match, revision)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class StorageError(Exception):
    """The log cannot be read or written. The message names the cause, for the user."""


@dataclass(frozen=True)
class Entry:
    kind: Literal["act", "undo", "redo"]
    source: Source
    actions: list[Json]
    effects: list[Effect]
    story: list[str]


@dataclass(frozen=True)
class Stored:
    id: int
    game: str
    practice: bool
    start: Json
    entries: list[Entry]


class Log:
    """Callers take turns: it has one connection and no lock. With no path it lives in memory."""

    def __init__(self, path: Path | None) -> None:
        self._name = str(path or ":memory:")
        with self._naming_faults("open"):
            self._db = sqlite3.connect(self._name, check_same_thread=False)
            version = self._db.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT:
                self._db.close()
                raise StorageError(f"{path} has format {version}, from a newer Emberwatch. This one reads {FORMAT}.")
            # A Pi is switched off at the wall, so every commit must reach the card.
            self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
            if version == 0:
                self._db.executescript(_SCHEMA)

    @contextmanager
    def _naming_faults(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, json.JSONDecodeError) as error:
            raise StorageError(f"Cannot {verb} the match log {self._name}: {error}.") from error

    def create(self, game: str, practice: bool, start: Json) -> Stored:
        with self._naming_faults("write to"), self._db:
            self._db.execute("DELETE FROM matches WHERE practice")
            row = (game, practice, json.dumps(start))
            cursor = self._db.execute("INSERT INTO matches (game, practice, start) VALUES (?, ?, ?)", row)
        return Stored(cursor.lastrowid or 0, game, practice, start, [])

    def append(self, match: int, revision: int, entry: Entry) -> None:
        row = (match, revision, entry.kind, entry.source, *map(json.dumps, (entry.actions, entry.effects, entry.story)))
        with self._naming_faults("write to"), self._db:
            self._db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, CURRENT_TIMESTAMP)", row)

    def latest(self, practice: bool) -> Stored | None:
        with self._naming_faults("read"):
            query = "SELECT id, game, start FROM matches WHERE practice = ? ORDER BY id DESC LIMIT 1"
            if not (match := self._db.execute(query, (practice,)).fetchone()):
                return None
            query = "SELECT kind, source, actions, effects, story FROM entries WHERE match = ? ORDER BY revision"
            rows = self._db.execute(query, match[:1])
            entries = [Entry(kind, source, *map(json.loads, rest)) for kind, source, *rest in rows]
            return Stored(match[0], match[1], practice, json.loads(match[2]), entries)

    def close(self) -> None:
        self._db.close()
