"""Joins the camera's view of Vul-Kar to his servo and to the match."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial

from companion.app.session import MatchSession
from companion.app.setting_up import SettingUp
from companion.app.table_camera import TableCamera
from companion.app.vulkar_album import VulkarAlbum
from companion.camera.messages import IdolSeen
from companion.games.errors import Illegal, Malformed
from companion.referee.island.play import IslandPlay
from companion.referee.play import Play
from companion.vulkar.facings import in_words
from companion.vulkar.idol import Idol
from companion.vulkar.witness import Witness
from vision.island.watcher import REST_SECONDS

_SECOND_LOOK_SECONDS = 1.0
_NOTICE_SECONDS = 20.0


class VulkarWatch:
    """Gives each reading of Vul-Kar to a `Witness`, which starts afresh with each match, pause and set of photos."""

    def __init__(
        self,
        session: MatchSession,
        camera: TableCamera,
        idol: Idol,
        setting_up: SettingUp,
        refereeing: Callable[[], AbstractContextManager[Play | None]],
    ) -> None:
        self.album = VulkarAlbum(session.data, camera, idol, setting_up, self._photos_changed)
        self._session, self._eye, self._idol, self._refereeing = session, camera.eye, idol, refereeing
        self._witness: tuple[Play, Witness] | None = None
        self._timer: threading.Timer | None = None
        camera.eye.on_idol, idol.on_motion = self._seen, camera.eye.idol_turns
        self._photos_changed()

    def follow(self, play: Play) -> None:
        if self._witness and self._witness[0] is play:
            self._witness[1].advise()
        else:
            self._start_afresh()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _start_afresh(self) -> None:
        self._witness = None
        self._idol.note(None, "")

    def _photos_changed(self) -> None:
        with self._session.lock:
            self._start_afresh()
            self._eye.know_idol(self.album.photos.jpegs)

    def _seen(self, seen: IdolSeen) -> None:
        self.album.read(seen.frame)
        if not self.album.photos.jpegs:
            return
        with self._refereeing() as play:
            count = len(self.album.photos.jpegs)
            if not isinstance(play, IslandPlay) or play.match.practice or not count:
                self._start_afresh()
                self._idol.note(None if seen.facing is None or not count else in_words(seen.facing, count), "")
                return
            if not self._witness or self._witness[0] is not play:
                tell = partial(self._session.notices.post, "vulkar", seconds=_NOTICE_SECONDS)
                self._witness = play, Witness(self._idol, count, partial(self._turned, play, count), tell)
            if self._witness[1].see(seen.facing, seen.frame.at - REST_SECONDS):
                self.close()
                self._timer = threading.Timer(_SECOND_LOOK_SECONDS, self._eye.look_again)
                self._timer.daemon = True
                self._timer.start()

    def _turned(self, play: IslandPlay, count: int, notches: int) -> None:
        with suppress(Illegal, Malformed):  # the servo then turns him back, or the page says to
            play.see_rotation(notches, count)
        play.match.state.turn_vulkar(self._idol)
