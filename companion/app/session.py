"""The match that is being played, its log and the decks, behind one lock."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from companion.app import loading
from companion.app.changes import ChangeSignal
from companion.app.media import MatchMedia
from companion.app.notices import LONG_NOTICE, PLAY_FAULT, Notices
from companion.catalog import CATALOG, find_entry, find_game
from companion.games.errors import Malformed
from companion.games.game import Json
from companion.games.island.board import Board
from companion.match.log import LOG_FILE, DamagedLog, Log, StorageError
from companion.match.match import Match, Stale
from companion.match.rescue import fault_in, is_behind, mend, open_log
from companion.referee.play import Play
from companion.storage.deck import Deck


class Rig(Protocol):
    """What a session needs of the camera and the servo. Each method is called under the session's lock."""

    def set_table(self, match: Match | None) -> Play | None:
        """Turns to the match's table, and gives the match with its referee."""

    def follow(self, play: Play) -> None:
        """The match has changed."""

    def match_started(self) -> None: ...

    def saved_map(self, game: str) -> Board | None: ...


class MatchSession:
    """Owns the current match. Hold `lock` to read it, and use `changing` or `playing` to change it."""

    def __init__(self, data: Path, changes: ChangeSignal, notices: Notices, media: MatchMedia) -> None:
        self.lock = threading.RLock()
        self.mending = threading.Lock()  # held while the log's files are being replaced
        self.data, self.changes, self.notices = data, changes, notices
        self.play: Play | None = None
        self.followers: list[Callable[[Match], None]] = []  # each is called under the lock, after every change
        self._log_file, self._media = data / LOG_FILE, media
        self._decks = {name: loading.deck(data, notices, name) for name in CATALOG}
        self.log, mended = open_log(self._log_file)
        notices.post("log", mended, LONG_NOTICE)

    def open(self, rig: Rig) -> None:
        """Goes on with the latest real match."""
        self._rig = rig
        with self.changing():
            self.resume(loading.latest(self.log, self.notices, practice=False))

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Every change goes through here, so that pages, Vul-Kar and the camera follow the state."""
        with self.lock:
            play, revision, done = self.play, self.match and self.match.revision, False
            try:
                yield
                done = True
                if self.play:
                    for follower in self.followers:
                        follower(self.play.match)
                    self._rig.follow(self.play)
            except OSError as error:
                text = f"Cannot write {error.filename or 'to the data folder'}: {error.strerror}."
                if not done and not (play and play is self.play and play.match.revision != revision):
                    raise StorageError(text) from error
                self.notices.post(PLAY_FAULT, text)  # the step itself is safe in the log
            except DamagedLog as error:
                self.mend_log()
                raise StorageError("The match log was damaged, so that was not done. Try again.") from error
            self.changes.tell()

    @contextmanager
    def playing(self, revision: int | None = None, match: int | None = None) -> Iterator[Play]:
        """As `changing`, but refuses if there is no match, or if it is not the one that the caller saw."""
        with self.changing():
            if self.play is None:
                raise Malformed("No game has been started.")
            if match not in (None, self.play.match.id):
                raise Stale("Another game has been started since. Look again, then tap.")
            if revision is not None:
                self.play.match.check(revision)
            yield self.play

    @property
    def match(self) -> Match | None:
        play = self.play
        return play.match if play else None

    @property
    def practising(self) -> bool:
        match = self.match
        return bool(match and match.practice)

    def deck(self, game: str) -> Deck:
        """The real one, even at the practice table."""
        return self._decks[find_game(game).name]

    def start(self, game: str, setup: Json, with_map: bool) -> None:
        with self.changing():
            entry, practising = find_entry(game), self.practising
            board = entry.practice.board() if practising else self._rig.saved_map(game)
            mapped = {"board": board} if with_map and board else {}
            mapped |= {} if practising else loading.carried_over(self.log, game)
            if not (self.match and self.match.is_unplayed(game, mapped | setup)):  # a double tap starts one game
                self.resume(Match.start(self.log, game, mapped | setup, practice=practising))
            self._rig.match_started()

    def reopen(self, match: int) -> None:
        with self.changing():
            reopened = Match(self.log, loading.real_match(self.log, match))
            self.log.reopen(match)
            self.resume(reopened)
            self._rig.match_started()

    def forget(self, match: int) -> None:
        with self.changing():
            loading.real_match(self.log, match)
            current = self.match if self.match and self.match.id == match else None
            if current and not current.game.is_over(current.state):
                raise Malformed("That game is being played. Start or reopen another first.")
            self.log.forget(match)
            if current:
                self.play = None
                self.resume(loading.latest(self.log, self.notices, practice=False))
        self._media.replays.forget(match)

    def set_practice(self, game: str | None) -> None:
        """Goes to the practice table for a game, or with None back to the real one."""
        with self.changing():
            match = loading.latest(self.log, self.notices, practice=game is not None)
            if game and (not match or match.game is not find_game(game) or match.game.is_over(match.state)):
                match = Match.start(self.log, game, find_entry(game).practice.setup(3), practice=True)
            self.resume(match)

    def resume(self, match: Match | None) -> None:
        """Makes it the current match, with a new referee. Call it within `changing`."""
        self.play = self._rig.set_table(match)
        if match:
            self._media.begin(match)

    def mend_log(self) -> None:
        with self.lock:
            if not fault_in(self._log_file) and not is_behind(self._log_file):
                return
            try:
                with self.mending:
                    self.log.close()
                    self.notices.post("log", mend(self._log_file), LONG_NOTICE)
            finally:
                self.log = Log(self._log_file)
                self.resume(loading.latest(self.log, self.notices, practice=self.practising))
                self.changes.tell()

    def close(self) -> None:
        with self.lock:
            self.play = None
            self.log.close()
