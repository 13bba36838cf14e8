"""The released members of `Station` and its parts, each passed on to the part that now does the job."""

from operator import attrgetter
from typing import Any

from companion.app.notices import CAMERA_FAULT, PLAY_FAULT
from companion.games.game import Json


def _forward(path: str) -> property:
    owner, _, name = path.rpartition(".")
    return property(
        attrgetter(path), lambda self, value: setattr(attrgetter(owner)(self) if owner else self, name, value)
    )


def _notice(store: str, topic: str) -> property:
    notices = attrgetter(store)
    return property(lambda self: notices(self).text(topic), lambda self, text: notices(self).post(topic, text))


class StationMembers:
    """What `Station` offered when it did everything itself."""

    lock, play, log = _forward("session.lock"), _forward("session.play"), _forward("session.log")
    practice, map_fits = _forward("bridge.practice"), _forward("bridge.map_fits")
    news, keepsakes, lookout = _forward("changes"), _forward("media"), _forward("camera")
    machine_notices, notices = _forward("notice_board"), _forward("notice_board.texts")
    notice = _notice("notice_board", PLAY_FAULT)

    def changing(self: Any) -> Any:
        return self.session.changing()

    def playing(self: Any, revision: int | None = None, match: int | None = None) -> Any:
        return self.session.playing(revision, match)

    def deck(self: Any, game: str) -> Any:
        return self.session.deck(game)

    def start(self: Any, game: str, setup: Json, with_map: bool) -> None:
        self.session.start(game, setup, with_map)

    def reopen(self: Any, match: int) -> None:
        self.session.reopen(match)

    def forget(self: Any, match: int) -> None:
        self.session.forget(match)

    def mend_log(self: Any) -> None:
        self.session.mend_log()

    def set_practice(self: Any, game: str | None) -> None:
        self.session.set_practice(game)

    def forget_pictures(self: Any) -> None:
        self.camera.footage.wipe()

    def recalibrated(self: Any, game: str) -> None:
        self.bridge.recalibrated(game)

    def back_to_the_game(self: Any) -> None:
        self.bridge.back_to_the_game()

    def choose_camera(self: Any, spec: str) -> None:
        self.bridge.choose_camera(spec)


class TableCameraMembers:
    """The notice that `Lookout` kept for itself."""

    notice = _notice("_notices", CAMERA_FAULT)
