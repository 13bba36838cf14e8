"""Who played each stored match, and how it came out."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Literal, Protocol

from pydantic import BaseModel, ValidationError

from companion.games.errors import Malformed
from companion.match.log import Listed, Log, StorageError
from companion.match.match import Match
from companion.storage.files import write_atomically


class Player(BaseModel):
    """How one player did in a match."""

    name: str
    colour: str | None
    score: int | None
    parts: dict[str, int]
    won: bool
    place: int | None = None  # from 1, once the game is over


class Summary(BaseModel):
    """Who played a match, and how it came out."""

    id: int
    game: str
    title: str
    started: str  # ISO 8601, UTC, by the Pi's clock
    finished: bool
    turns: int
    players: list[Player]
    feats: dict[str, int]


class _Cache(BaseModel):
    version: Literal[2] = 2
    summaries: dict[str, Summary] = {}


class LogOwner(Protocol):
    """Whoever holds the log, and the lock under which it may be read."""

    lock: threading.RLock
    log: Log
    data: Path


def summarise(match: Match, started: str) -> Summary:
    game = match.game
    standing = game.standing(game.view(match.state))
    return Summary(
        id=match.id,
        game=game.name,
        title=game.title,
        started=started.replace(" ", "T") + "Z",
        finished=game.is_over(match.state),
        turns=standing.turn,
        players=[
            Player(
                name=p.name,
                colour=p.colour,
                score=p.score,
                parts=p.parts,
                won=p.name in standing.winners,
                place=p.place,
            )
            for p in standing.players
        ],
        feats=standing.feats,
    )


class Summaries:
    """The summaries of all matches, cached in a file: a Pi would need minutes to replay years of them."""

    def __init__(self, keeper: LogOwner) -> None:
        self._owner = keeper
        self._file = keeper.data / "history-cache.json"
        self._busy = threading.Lock()

    def read(self) -> tuple[list[Summary], list[int]]:
        """The real matches in which something was done, oldest first, and the ids of any that cannot be read."""
        with self._busy:
            with self._owner.lock:
                listed = [match for match in self._owner.log.matches() if match.revision]
            cached, fresh, unreadable = self._cached(), {}, []
            for match in listed:
                key = f"{match.id} {match.revision} {match.started} {match.written}"
                try:
                    if summary := cached.get(key) or self._replay(match):
                        fresh[key] = summary
                except (Malformed, StorageError, ValueError, LookupError, TypeError):
                    unreadable.append(match.id)
            if fresh.keys() != cached.keys():
                with suppress(OSError):  # without its cache, the history is only slower
                    write_atomically(self._file, _Cache(summaries=fresh).model_dump_json().encode())
            return list(fresh.values()), unreadable

    def _cached(self) -> dict[str, Summary]:
        try:
            return _Cache.model_validate_json(self._file.read_bytes()).summaries
        except (OSError, ValidationError):
            return {}

    def _replay(self, listed: Listed) -> Summary | None:
        with self._owner.lock:
            stored = self._owner.log.read(listed.id)
        match = stored and Match(self._owner.log, stored)
        return summarise(match, listed.started) if match and match.done else None
