"""The app's side of the eye: gives the camera's process its orders, and passes on what it sees."""

import itertools
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from companion.camera import messages
from companion.camera.briefing import Briefing
from companion.camera.messages import (
    FED,
    EyeStatus,
    Hints,
    IdolSeen,
    Learner,
    Loader,
    Observed,
    Order,
    Photos,
    Places,
    Reply,
    Report,
    Timing,
)
from companion.camera.supervisor import Link, Supervisor
from companion.storage.video import Focus, Video
from hardware.cameras import CameraError, Frame
from vision.cards.played import Played
from vision.errors import VisionError
from vision.images import Point
from vision.island.observation import Observation, Pose, Sighting

log = logging.getLogger(__name__)


def _open_to_learn(scene: Path) -> Learner:
    from vision.island.lens_reader import open_scene  # only the camera's process needs the reader

    return open_scene(scene, learning=True)


class Eye:
    """The app's handle on the camera's process. It is thread-safe.

    The callbacks run in turn on a thread of their own, and may call any method. `on_hand` does not wait its turn:
    it is called as soon as a hand comes or goes, and must not block.
    """

    inline = False  # whether the worker runs in the caller's thread

    def __init__(
        self,
        on_observation: Callable[[Observed, bytes], None],
        on_status: Callable[[], None],
        *,
        on_card: Callable[[Played], None] = lambda _played: None,
        on_hand: Callable[[], None] = lambda: None,
        load: Loader = _open_to_learn,
        timing: Timing | None = None,
    ) -> None:
        self.on_idol: Callable[[IdolSeen], None] = lambda _seen: None  # follows each observation of an island
        self._on_observation = on_observation
        self._on_status = on_status
        self._on_card = on_card
        self._on_hand = on_hand
        self._news = threading.Condition()
        self._numbers = itertools.count(1)
        self._briefing = Briefing()
        self._status = self._told = EyeStatus("off")
        self._jpeg: bytes | None = None
        self._observation: Observed | None = None
        self._observed: bytes | None = None  # its picture
        self._untold: deque[Callable[[], None]] = deque()
        self._closed = False
        self._teller = threading.Thread(target=self._tell, name="eye-callbacks", daemon=True)
        self._link = self._connect(load, timing or Timing())

    @property
    def status(self) -> EyeStatus:
        return self._status

    @property
    def camera(self) -> str | None:
        watch = self._briefing.watch
        return watch.camera if watch else None

    @property
    def scene(self) -> Path | None:
        watch = self._briefing.watch
        return watch.scene if watch else None

    @property
    def observation(self) -> Observed | None:
        return self._observation

    def latest(self) -> bytes | None:
        """A recent JPEG: the newest while anything moves, and up to half a second old on a calm table."""
        return self._jpeg

    def watch(self, camera: str | None, scene: Path | None) -> None:
        """No camera is off, and no scene is preview only. An unchanged camera stays open while the scene reloads."""
        with self._news:
            if self._closed:
                return
            if camera != self.camera:
                self._jpeg = None
            lock = bool(self._briefing.watch and self._briefing.watch.lock and camera == self.camera)
            self._briefing.watch = None if camera is None else messages.Watch(camera, scene, next(self._numbers), lock)
            self._observation = self._observed = None
            self._briefing.lessons.clear()
            self._untold.clear()
            self._status = EyeStatus("starting" if self._briefing.watch else "off")
            self._link.brief()
            self._news.notify_all()

    def feed(self, jpeg: bytes, camera: str = FED, at: float | None = None) -> None:
        """Hands in a frame while that camera is watched. One that comes too soon replaces the one before."""
        with self._news:
            if self.camera == camera:
                self._send(Frame(jpeg, time.monotonic() if at is None else at))

    def watch_cards(self, places: Places | None) -> None:
        with self._news:
            self._briefing.places = places
            self._send(messages.WatchCards(places))

    def know_cards(self, photos: Photos) -> None:
        """Takes the whole taught deck. A photo that cannot be taught shows as a notice in the status."""
        deck = {name: tuple(jpegs) for name, jpegs in photos.items()}
        with self._news:
            if deck != self._briefing.photos:
                self._briefing.photos = deck
                self._send(messages.KnowCards(deck))

    def know_idol(self, photos: Sequence[bytes]) -> None:
        """Takes a JPEG of each of Vul-Kar's facings, or none."""
        with self._news:
            self._briefing.idol = tuple(photos)
            self._send(messages.KnowIdol(self._briefing.idol))

    def idol_turns(self, turning: bool) -> None:
        self._send(messages.IdolTurns(turning))

    def expect(self, hints: Hints) -> None:
        with self._news:
            self._briefing.hints = {figure: tuple(spaces) for figure, spaces in hints.items()}
            self._send(messages.Expect(self._briefing.hints))

    def learn(self, figure: str, pose: Pose, on_board: Point | None) -> None:
        """Teaches the reader from the last observed frame. A refusal shows as a notice in the status."""
        with self._news:
            if self._observed:
                self._briefing.lessons.append(messages.Learn(figure, pose, on_board, self._observed))
                self._send(self._briefing.lessons[-1])

    def bear_out(self, figures: Mapping[str, Sighting]) -> None:
        """Says that the game agrees with these sightings of the last observation, so that the reader can learn."""
        if figures:
            self._send(messages.BearOut(dict(figures)))

    def overrule(self) -> None:
        """Says that the fire in the last observed frame is standing."""
        self._send(messages.Overrule())

    def clip(self) -> list[Frame]:
        """The last seconds of video, cut to the action. Waits, and gives none if the camera is off or restarting."""
        try:
            return cast(list[Frame], self._ask(messages.Clip))
        except CameraError:
            return []

    def film(self, focus: Focus | None, most_bytes: int) -> Video | None:
        """The `clip`, encoded, if there is one. Takes seconds, and may raise VideoError or OSError."""
        try:
            return cast(Video | None, self._ask(partial(messages.Film, focus, most_bytes)))
        except CameraError:
            return None

    def look_again(self) -> None:
        self._send(messages.LookAgain())

    def place(self, corners: Sequence[Point]) -> None:
        """Says where the board's corners are now. Waits, and raises VisionError if they cannot be used."""
        try:
            self._ask(partial(messages.Place, list(corners)))
        except CameraError as error:
            raise VisionError(str(error)) from error

    def lock_camera(self) -> dict[str, bool]:
        """Which of exposure, white_balance and focus were locked. Takes some seconds, and may raise CameraError."""
        camera, took = self.camera, cast(dict[str, bool], self._ask(messages.Lock))
        with self._news:
            if self._briefing.watch and self._briefing.watch.camera == camera:
                self._briefing.watch = replace(self._briefing.watch, lock=any(took.values()))
        return took

    def unlock_camera(self) -> None:
        """Lets the camera choose its exposure, white balance and focus again. Waits, and may raise CameraError."""
        self._ask(messages.Unlock)
        with self._news:
            if self._briefing.watch:
                self._briefing.watch = replace(self._briefing.watch, lock=False)

    def close(self) -> None:
        with self._news:
            self.watch(None, None)
            self._closed = True
        self._link.close()
        if self._teller.is_alive() and threading.current_thread() is not self._teller:
            self._teller.join(2)  # not for ever: the caller may hold a lock that a callback is waiting for

    def _connect(self, load: Loader, timing: Timing) -> Link:
        self._teller.start()
        return Supervisor(self._news, self._briefing, load, timing, self._take, self._failed)

    def _send(self, message: Order | Frame) -> None:
        with self._news:
            self._link.send(message)

    def _ask(self, order: Callable[[int], Order]) -> Reply:
        return self._link.ask(order, self._status.message or "The camera is off.")

    def _failed(self, fault: str) -> None:
        if self._status.activity != "fault" or self._status.trouble:
            self._status = EyeStatus("fault", fault)
            self._news.notify_all()

    def _take(self, report: Report) -> None:
        with self._news:
            if not self._briefing.watch or report.serial != self._briefing.watch.serial:
                return
            before, self._status = self._status, report.status
            self._jpeg = report.jpeg or self._jpeg
            self._untold.extend(partial(self._on_card, played) for played in report.cards)
            if report.observation and report.jpeg:
                self._observation, self._observed = report.observation, report.jpeg
                self._untold.append(partial(self._on_observation, report.observation, report.jpeg))
                if isinstance(report.observation, Observation):
                    self._untold.append(partial(self.on_idol, IdolSeen(report.facing, Frame(report.jpeg, report.at))))
            if self._observation and report.status.trouble and report.status != before:
                self._observation = _doubted(self._observation, report.status.message)
            if self._untold or report.status != before:
                self._news.notify_all()
        if (before.activity == "hand") != (report.status.activity == "hand"):
            self._on_hand()

    def _tell(self) -> None:
        while callback := self._next_callback():
            try:
                callback()
            except Exception:  # one bad observation must not leave the app blind for the rest of the game
                log.exception("Acting on what the camera saw failed")

    def _next_callback(self, patience: float | None = None) -> Callable[[], None] | None:
        with self._news:
            self._news.wait_for(lambda: self._untold or self._status != self._told or self._closed, patience)
            if self._closed:
                return None
            if self._status != self._told:
                self._told = self._status
                return self._on_status
            return self._untold.popleft() if self._untold else None


def _doubted(seen: Observed, why: str) -> Observed:
    if not isinstance(seen, Observation):
        return replace(seen, sure=False, why=why)
    figures = {name: replace(sighting, sure=False, why=why) for name, sighting in seen.figures.items()}
    return replace(seen, figures=figures, slabs={})
