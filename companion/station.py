"""The running companion: the match, the camera and Vul-Kar, behind one lock."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.deck import Deck
from companion.games.errors import Malformed
from companion.games.game import Json
from companion.idol import Idol
from companion.lookout import Lookout, Table
from companion.match.log import Log, StorageError
from companion.match.match import Match, Stale
from companion.news import News
from companion.play import Play
from companion.practice import layout, strategy
from companion.practice.live import LivePractice
from companion.referee.catching_up import hints
from vision.island.observation import Observation, Sighting

_GAME = "curse"


class Station:
    def __init__(self, data: Path, camera: str | None = None, serial: str | None = None) -> None:
        data.mkdir(parents=True, exist_ok=True)
        self.lock = threading.RLock()
        self.news = News()
        self.play: Play | None = None
        self.practice: LivePractice | None = None
        self.notice: str | None = None
        self.deck = self._real_deck = Deck(data / "decks" / f"{_GAME}.json")
        self._data = data
        self._log = Log(data / "matches.sqlite3")
        match = self._resume(practice=False)
        self.idol = Idol(serial, data, self.news.tell)
        self.lookout = Lookout(data, camera, self._seen, self._camera_changed)
        with self.changing():
            self.lookout.watch_real_table(_GAME)
            self._sit_down(match)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Every change goes through here, so that pages, Vul-Kar and the camera follow the state."""
        with self.lock:
            yield
            if self.play:
                self.idol.follow(self.play.match.state.facing)
                self.lookout.eye.expect(hints(self.play.match.state) if self.map_fits else {})
            self.news.tell()

    @contextmanager
    def playing(self, revision: int | None = None, match: int | None = None) -> Iterator[Play]:
        with self.changing():
            if self.play is None:
                raise Malformed("No game has been started.")
            if match not in (None, self.play.match.id):
                raise Stale("Another game has been started since. Look again, then tap.")
            if revision is not None:
                self.play.match.check(revision)
            yield self.play

    @property
    def map_fits(self) -> bool:
        """False if the game began on another map than the one that the camera now has."""
        board = self.play and self.play.match.state.board
        return not board or board.model_dump() == (self.lookout.table.board and self.lookout.table.board.model_dump())

    def start(self, game: str, setup: Json, with_map: bool) -> None:
        with self.changing():
            board: Any = self.lookout.table.board if with_map else None
            self._sit_down(Match.start(self._log, game, {"board": board} | setup, practice=self.practice is not None))

    def act(self, play: Play, actions: list[Json]) -> None:
        play.act(actions)
        try:
            self.deck.learn(actions)
        except OSError as error:
            self.notice = f"The card was played, but could not be remembered: {error.strerror}."

    def answer(self, play: Play, number: int, option: int | None) -> None:
        question = play.question
        play.answer(number, option)
        if question and question.doubted:
            (colour,) = question.subjects
            self.lookout.teach(colour, question.doubted.before if option is None else question.doubted.now)

    def correct(self, play: Play, colour: str, sighting: Sighting) -> None:
        play.correct(colour, sighting)
        if self.map_fits:
            self.lookout.teach(colour, sighting)

    def recalibrated(self, game: str) -> None:
        with self.changing():
            if game == _GAME and not self.practice:
                self.lookout.watch_real_table(game)
                self._sit_down(self.play.match if self.play else None)

    def choose_camera(self, spec: str) -> None:
        with self.changing():
            self.lookout.choose_camera(spec)

    def set_practice(self, on: bool) -> None:
        with self.changing():
            if on == (self.practice is not None):
                return
            match = self._resume(practice=on)
            if self.practice:
                self.practice.close()
                self.practice, self.deck, self.idol.untaught = None, self._real_deck, ()
                self.lookout.watch_real_table(_GAME)
            else:
                if not match or match.game.is_over(match.state):
                    match = Match.start(self._log, _GAME, layout.setup(3), practice=True)
                self.practice = LivePractice(self, self._data / "practice")
                self.deck, self.idol.untaught = Deck(None, strategy.CARDS), layout.FACINGS
            self._sit_down(match)

    def close(self) -> None:
        self.news.close()
        if self.practice:
            self.practice.close()
        self.lookout.eye.close()
        self.idol.close()
        with self.lock:
            self.play = None
            self._log.close()

    def _resume(self, practice: bool) -> Match | None:
        stored = self._log.latest(practice)
        return Match(self._log, stored) if stored else None

    def _sit_down(self, match: Match | None) -> None:
        if self.practice and match:
            scene = self.practice.lay_out(match)
            self.lookout.watch_practice(Table.read(scene, layout.island(), None))
        self.play = Play(match, self.lookout.table.step) if match else None
        self.lookout.eye.look_again()

    def _camera_changed(self) -> None:
        self.idol.hold(self.lookout.eye.status.activity == "hand")
        self.news.tell()

    def _seen(self, seen: Observation, jpeg: bytes) -> None:
        with self.changing():
            if self.lookout.eye.observation is None:
                return  # from a table that is no longer being watched
            self.lookout.still = jpeg
            if self.play is None:
                return
            match, scene = self.play.match, self.lookout.table.scene
            try:
                self.play.see(seen if self.map_fits else _without_places(seen))
                self.notice = None
                if scene and not match.practice and match.state.phase == "playing":
                    self.lookout.footage.record(match.id, scene, jpeg, seen)
            except StorageError as error:
                self.notice = str(error)
            except OSError as error:
                self.notice = f"The footage cannot be kept: {error.strerror}."


def _without_places(seen: Observation) -> Observation:
    figures = {colour: replace(sighting, space=None, on_board=None) for colour, sighting in seen.figures.items()}
    return replace(seen, figures=figures, slabs={})
