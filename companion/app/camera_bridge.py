"""Joins the match to the table: what the camera sees goes to the referee, and the camera and servo follow the match."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from companion.app.live_practice import LivePractice
from companion.app.media import MatchMedia
from companion.app.notices import PLAY_FAULT
from companion.app.piles import PileKeeper
from companion.app.session import MatchSession
from companion.app.setting_up import SettingUp
from companion.app.table_camera import TableCamera
from companion.app.vulkar_watch import VulkarWatch
from companion.calibration.table import Table
from companion.camera import Eye
from companion.catalog import FIRST_GAME, find_entry
from companion.games.island.board import Board
from companion.games.island.state import IslandState
from companion.match.log import StorageError
from companion.match.match import Match
from companion.referee.island.play import IslandPlay
from companion.referee.play import CameraLink, Play
from companion.storage.deck import Deck
from companion.vulkar.idol import Idol
from vision.cards.played import Played
from vision.island.observation import Observation

_CLOSING_SECONDS = 5


class CameraBridge:
    """Passes observations to the session's referee, and keeps the camera and Vul-Kar in step with the match."""

    def __init__(
        self, camera: str | None, session: MatchSession, idol: Idol, media: MatchMedia, eye: type[Eye] = Eye
    ) -> None:
        self.practice: LivePractice | None = None
        self._session, self._idol, self._media = session, idol, media
        self._taught: tuple[Deck | None, int] = (None, 0)
        self._keeping: list[threading.Thread] = []
        self._holding = threading.Lock()
        self.setting_up = SettingUp(session.lock, self._pause_changed)
        self.camera = TableCamera(
            session.data,
            camera,
            self._seen,
            self._card_seen,
            self._status_changed,
            session.notices,
            self._hold_for_a_hand,
            eye,
        )
        self.vulkar = VulkarWatch(session, self.camera, idol, self.setting_up, self._refereeing)
        self.piles = PileKeeper(session, self.camera)

    @property
    def map_fits(self) -> bool:
        """False if the game began on another map than the one that the camera now has."""
        match, mapped = self._session.match, self.camera.table.board
        if match and not self.practice and self.camera.game != match.game.name:
            return True  # the camera is on loan to another game's calibration
        if not match or not isinstance(match.state, IslandState) or match.state.board is None:
            return True
        return mapped is not None and match.state.board.model_dump() == mapped.model_dump()

    def saved_map(self, game: str) -> Board | None:
        return self.camera.saved_table(game).board

    def set_table(self, match: Match | None) -> Play | None:
        game = match.game.name if match else FIRST_GAME
        entry, deck = find_entry(game), self._session.deck(game)
        scene = self._session.data / "practice" / game
        if match and match.practice:
            entry.practice.write_scene(scene)  # first, so that the old table is still there if it fails
        if self.practice:
            self.practice.close()
        self.practice, self._idol.untaught = None, ()
        if match and match.practice:
            kind = entry.practice
            self.practice = LivePractice(match, self._session, self.camera)
            self._idol.untaught, deck = kind.facings, kind.taught_deck()
            self.camera.watch_practice(Table.read(scene, kind.board(), None, self.practice.game.marked_places()))
        else:
            self.camera.watch_real_table(game)
        table = self.camera.table
        places = tuple(table.places.outlines) if table.places else ()
        return entry.referee(match, deck, CameraLink(table.step, places, self.camera.eye.overrule)) if match else None

    def follow(self, play: Play) -> None:
        match, eye = play.match, self.camera.eye
        if isinstance(match.state, IslandState) and not self.setting_up.reason:
            match.state.turn_vulkar(self._idol)
            self.vulkar.follow(play)
        eye.expect(play.hints() if self.map_fits else {})
        if self._taught != (play.deck, play.deck.edition):
            self._taught = play.deck, play.deck.edition
            eye.know_cards(play.deck.photos())
        if title := self._media.follow(play, eye, self.camera.still):
            keeping = threading.Thread(target=self._keep_replay, args=(match.id, title), name="replay", daemon=True)
            keeping.start()
            self._keeping = [*filter(threading.Thread.is_alive, self._keeping), keeping]

    def match_started(self) -> None:
        self.setting_up.end()

    def recalibrated(self, game: str) -> None:
        """The camera takes up the saved calibration, so that it can be tried, even if another game is under way."""
        with self._session.changing():
            match = self._session.match
            if match and match.game.name == game:
                self._session.resume(match)
            else:
                self.camera.watch_real_table(game)

    def back_to_the_game(self) -> None:
        """Takes the camera back from another game's calibration, unless a page is still using it for that."""
        with self._session.changing():
            self.setting_up.release(None)
            match = self._session.match
            if match and not self.setting_up.reason and not self.practice and self.camera.game != match.game.name:
                self._session.resume(match)

    def choose_camera(self, spec: str) -> None:
        with self._session.lock:
            self.camera.choose_camera(spec)

    def close(self) -> None:
        self.setting_up.close()
        self.vulkar.close()
        if self.practice:
            self.practice.close()
        self.camera.eye.close()
        for thread in self._keeping:  # one that is inside OpenCV when Python exits aborts the process
            thread.join(_CLOSING_SECONDS)

    def _pause_changed(self) -> None:
        session, reason = self._session, self.setting_up.reason
        under_way = session.match and not session.match.game.is_over(session.match.state)
        session.notices.post("paused", reason if under_way else None)
        session.changes.tell()
        if reason:
            return
        self._idol.stop_jogging()
        if self.camera.game:
            session.deck(self.camera.game).dealing = False  # its tablet may have gone to sleep
        try:
            with session.changing():
                self.back_to_the_game()
                if session.play:
                    session.play.look_afresh()
                    self.camera.eye.look_again()
        except StorageError as error:
            session.notices.post(PLAY_FAULT, str(error))

    def _keep_replay(self, match: int, title: str) -> None:
        try:
            self._media.keep_replay(match, title, self.camera.eye)
        except OSError as error:
            self._session.notices.post(PLAY_FAULT, f"The replay cannot be kept: {error.strerror}.")
        self._session.changes.tell()

    def _hold_for_a_hand(self) -> None:
        """Never takes the match's lock. Two threads call it, and its own lock lets the newer status win."""
        with self._holding:
            self._idol.hold(self.camera.eye.status.activity == "hand")

    def _status_changed(self) -> None:
        self._hold_for_a_hand()
        self._session.changes.tell()

    @contextmanager
    def _refereeing(self) -> Iterator[Play | None]:
        """The match, if the camera is watching its table and the game is not paused."""
        try:
            with self._session.changing():
                play = None if self.setting_up.reason else self._session.play
                yield play if play and (self.practice or self.camera.game == play.match.game.name) else None
        except StorageError as error:
            self._session.notices.post(PLAY_FAULT, str(error))

    def _card_seen(self, played: Played) -> None:
        if self.camera.game and (deck := self._session.deck(self.camera.game)).dealing:
            with self._refereeing():
                if played.look:
                    deck.remember(played.look, played.photo, played.place)
                self.camera.eye.know_cards(deck.photos())
            return
        with self._refereeing() as play:
            under_way = play is not None and play.takes_cards
        if under_way and (placed := self.piles.placed(played)):
            with self._refereeing() as play:
                if play:
                    play.see_card(placed)

    def _seen(self, seen: object, jpeg: bytes) -> None:
        with self._refereeing() as play:
            if self.camera.eye.observation is None:
                return  # from a table that is no longer being watched
            self.camera.still, scene = jpeg, self.camera.table.scene
            self._session.notices.post(PLAY_FAULT, None)
            if not play:
                return
            play.see(_without_places(seen) if isinstance(seen, Observation) and not self.map_fits else seen)
            if isinstance(play, IslandPlay) and self.map_fits and not self.practice:
                self.camera.eye.bear_out(play.borne_out())
            if scene and isinstance(seen, Observation) and not self.practice and play.match.state.phase == "playing":
                self.camera.footage.record(play.match.id, scene, jpeg, seen)


def _without_places(seen: Observation) -> Observation:
    figures = {colour: replace(sighting, space=None, on_board=None) for colour, sighting in seen.figures.items()}
    return replace(seen, figures=figures, slabs={}, glimpses={}, passing=())
