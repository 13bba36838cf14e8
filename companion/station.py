"""The running companion: the match, the camera and Vul-Kar, behind one lock."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from companion import shelf
from companion.deck import Deck
from companion.footage import Footage
from companion.games.errors import Malformed
from companion.games.game import Json
from companion.games.island.state import IslandState
from companion.games.registry import find_game
from companion.idol import Idol
from companion.keepsakes import Keepsakes
from companion.lookout import Lookout
from companion.match.log import LOG_FILE, DamagedLog, Log, StorageError
from companion.match.match import Match, Stale
from companion.match.rescue import fault_in, mend, open_log
from companion.news import News
from companion.notices import LONG_NOTICE, Notices
from companion.practice.live import LivePractice
from companion.practice.registry import PRACTICE
from companion.referee.play import Camera, Play
from companion.referee.registry import PLAYS
from companion.table import Table
from vision.cards.played import Played
from vision.island.observation import Observation

FIRST_GAME = "curse"


class Station:
    def __init__(self, data: Path, camera: str | None = None, serial: str | None = None) -> None:
        data.mkdir(parents=True, exist_ok=True)
        self.lock = threading.RLock()
        self.news = News()
        self.play: Play | None = None
        self.practice: LivePractice | None = None
        self.notice: str | None = None
        self.machine_notices = Notices(self.news.tell)
        self.keepsakes = Keepsakes(data)
        self.data = data
        self._decks = {name: shelf.deck(data, self.machine_notices, name) for name in PLAYS}
        self._taught: tuple[Deck | None, int] = (None, 0)
        self.log, mended = open_log(data / LOG_FILE)
        self.machine_notices.post("log", mended, LONG_NOTICE)
        match = shelf.latest(self.log, self.machine_notices, practice=False)
        self.idol = Idol(serial, data, self.news.tell)
        self.lookout = Lookout(data, camera, self._seen, self._card_seen, self._camera_changed)
        with self.changing():
            self._sit_down(match)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Every change goes through here, so that pages, Vul-Kar and the camera follow the state."""
        with self.lock:
            try:
                yield
                if self.play:
                    self._follow(self.play)
            except OSError as error:  # the match itself is safe in its log
                self.notice = f"Cannot write {error.filename or 'to the data folder'}: {error.strerror}."
            except DamagedLog as error:
                self.mend_log()
                raise StorageError("The match log was damaged, so that was not done. Try again.") from error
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
    def notices(self) -> list[str]:
        return [*self.machine_notices.texts, *filter(None, (self.notice, self.lookout.notice))]

    @property
    def map_fits(self) -> bool:
        """False if the game began on another map than the one that the camera now has."""
        state, mapped = self.play.match.state if self.play else None, self.lookout.table.board
        if not isinstance(state, IslandState) or state.board is None:
            return True
        return mapped is not None and state.board.model_dump() == mapped.model_dump()

    def deck(self, game: str) -> Deck:
        """The real one, even at the practice table."""
        return self._decks[find_game(game).name]

    def start(self, game: str, setup: Json, with_map: bool) -> None:
        with self.changing():
            find_game(game)
            table = Table(board=PRACTICE[game].board()) if self.practice else self.lookout.saved_table(game)
            mapped = {"board": table.board} if with_map and table.board else {}
            mapped |= {} if self.practice else shelf.carried_over(self.log, game)
            if not (self.play and self.play.match.is_unplayed(game, mapped | setup)):  # a double tap starts one game
                self._sit_down(Match.start(self.log, game, mapped | setup, practice=self.practice is not None))

    def reopen(self, match: int) -> None:
        with self.changing():
            reopened = Match(self.log, shelf.real_match(self.log, match))
            self.log.reopen(match)
            self._sit_down(reopened)

    def forget(self, match: int) -> None:
        with self.changing():
            shelf.real_match(self.log, match)
            if self.play and self.play.match.id == match:
                raise Malformed("That game is being played. Start or reopen another first.")
            self.log.forget(match)
            self.keepsakes.replays.forget(match)

    def forget_pictures(self) -> None:
        """Call it once their files are gone."""
        with self.changing():
            self.lookout.footage = Footage(self.data / "footage")

    def mend_log(self) -> None:
        with self.lock:
            if not fault_in(path := self.data / LOG_FILE):
                return
            self.log.close()
            try:
                self.machine_notices.post("log", mend(path), LONG_NOTICE)
            finally:
                self.log = Log(path)
                self._sit_down(shelf.latest(self.log, self.machine_notices, practice=self.practice is not None))
                self.news.tell()

    def set_practice(self, game: str | None) -> None:
        """Goes to the practice table for a game, or with None back to the real one."""
        with self.changing():
            match = shelf.latest(self.log, self.machine_notices, practice=game is not None)
            if game and (not match or match.game is not find_game(game) or match.game.is_over(match.state)):
                match = Match.start(self.log, game, PRACTICE[find_game(game).name].setup(3), practice=True)
            self._sit_down(match)

    def recalibrated(self, game: str) -> None:
        """The camera takes up the saved calibration, so that it can be tried, even if another game is under way."""
        with self.changing():
            if self.play and self.play.match.game.name == game:
                self._sit_down(self.play.match)
            else:
                self.lookout.watch_real_table(game)

    def back_to_the_game(self) -> None:
        with self.changing():
            if self.play and not self.practice and self.lookout.game != self.play.match.game.name:
                self._sit_down(self.play.match)

    def choose_camera(self, spec: str) -> None:
        with self.lock:
            self.lookout.choose_camera(spec)

    def close(self) -> None:
        self.news.close()
        if self.practice:
            self.practice.close()
        self.lookout.eye.close()
        self.idol.close()
        with self.lock:
            self.play = None
            self.log.close()

    def _sit_down(self, match: Match | None) -> None:
        game = match.game.name if match else FIRST_GAME
        if self.practice:
            self.practice.close()
        self.practice, self.idol.untaught, deck = None, (), self.deck(game)
        if match and match.practice:
            scene, kind = self.data / "practice" / game, PRACTICE[game]
            kind.write_scene(scene)
            self.practice, self.idol.untaught, deck = LivePractice(self, match), kind.facings, kind.taught_deck()
            self.lookout.watch_practice(Table.read(scene, kind.board(), None, self.practice.game.marked_places()))
        else:
            self.lookout.watch_real_table(game)
        table, self.play = self.lookout.table, None
        if match:
            places = tuple(table.places.outlines) if table.places else ()
            self.play = PLAYS[game](match, deck, Camera(table.step, places, self.lookout.eye.overrule))
            self.keepsakes.begin(match)

    def _follow(self, play: Play) -> None:
        match, eye = play.match, self.lookout.eye
        if isinstance(match.state, IslandState):
            match.state.turn_vulkar(self.idol)
        eye.expect(play.hints() if self.map_fits else {})
        if self._taught != (play.deck, play.deck.edition):
            self._taught = play.deck, play.deck.edition
            eye.know_cards(play.deck.photos())
        if title := self.keepsakes.follow(play, eye, self.lookout.still):
            threading.Thread(target=self._keep_replay, args=(match.id, title), name="replay", daemon=True).start()

    def _keep_replay(self, match: int, title: str) -> None:
        try:
            self.keepsakes.keep_replay(match, title, self.lookout.eye)
        except OSError as error:
            self.notice = f"The replay cannot be kept: {error.strerror}."
        self.news.tell()

    def _camera_changed(self) -> None:
        self.idol.hold(self.lookout.eye.status.activity == "hand")
        self.news.tell()

    @contextmanager
    def _refereeing(self) -> Iterator[Play | None]:
        """The match, if the camera is watching its table."""
        try:
            with self.changing():
                watched = self.play and (self.practice or self.lookout.game == self.play.match.game.name)
                yield self.play if watched else None
        except StorageError as error:
            self.notice = str(error)
            self.news.tell()

    def _card_seen(self, played: Played) -> None:
        with self._refereeing() as play:
            if play:
                play.see_card(played)

    def _seen(self, seen: object, jpeg: bytes) -> None:
        with self._refereeing() as play:
            if self.lookout.eye.observation is None:
                return  # from a table that is no longer being watched
            self.lookout.still, self.notice, scene = jpeg, None, self.lookout.table.scene
            if play:
                play.see(_without_places(seen) if isinstance(seen, Observation) and not self.map_fits else seen)
            if (
                play
                and scene
                and isinstance(seen, Observation)
                and not self.practice
                and play.match.state.phase == "playing"
            ):
                self.lookout.footage.record(play.match.id, scene, jpeg, seen)


def _without_places(seen: Observation) -> Observation:
    figures = {colour: replace(sighting, space=None, on_board=None) for colour, sighting in seen.figures.items()}
    return replace(seen, figures=figures, slabs={})
