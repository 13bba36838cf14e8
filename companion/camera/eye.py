"""The app's side of the eye: keeps its process alive, and passes on what it sees."""

import itertools
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from companion.camera import messages
from companion.camera.messages import (
    FED,
    EyeStatus,
    Hints,
    Loader,
    Observed,
    Order,
    Photos,
    Places,
    Reply,
    Report,
    Timing,
)
from companion.camera.process import Process
from hardware.cameras import CameraError, Frame
from vision.cards.played import Played
from vision.errors import VisionError
from vision.images import Point
from vision.island.lens_reader import open_scene
from vision.island.observation import Pose

log = logging.getLogger(__name__)
_LONGEST_PAUSE = 30.0
_MOST_LESSONS = 40  # as many as the reader keeps


class Eye:
    """The app's handle on the camera's process. It is thread-safe.

    The callbacks run in turn on a thread of their own, and may call any method. `on_hand` does not wait its turn:
    it is called as soon as a hand comes or goes, and must not block.
    """

    def __init__(
        self,
        on_observation: Callable[[Observed, bytes], None],
        on_status: Callable[[], None],
        *,
        on_card: Callable[[Played], None] = lambda _played: None,
        on_hand: Callable[[], None] = lambda: None,
        load: Loader = open_scene,
        timing: Timing | None = None,
    ) -> None:
        self._on_observation = on_observation
        self._on_status = on_status
        self._on_card = on_card
        self._on_hand = on_hand
        self._load = load
        self._timing = timing or Timing()
        self._news = threading.Condition()
        self._numbers = itertools.count(1)
        self._watch: messages.Watch | None = None
        self._hints: Hints | None = None
        self._places: Places | None = None
        self._photos: Photos = {}
        self._lessons: deque[messages.Learn] = deque(maxlen=_MOST_LESSONS)
        self._process: Process | None = None
        self._running: deque[Process] = deque()  # started, and not yet in the supervisor's care
        self._status = self._told = EyeStatus("off")
        self._jpeg: bytes | None = None
        self._observation: Observed | None = None
        self._observed: bytes | None = None  # its picture
        self._untold: deque[Callable[[], None]] = deque()
        self._closed = False
        self._supervisor = threading.Thread(target=self._supervise, name="eye", daemon=True)
        self._teller = threading.Thread(target=self._tell, name="eye-callbacks", daemon=True)
        self._supervisor.start()
        self._teller.start()

    @property
    def status(self) -> EyeStatus:
        return self._status

    @property
    def camera(self) -> str | None:
        watch = self._watch
        return watch.camera if watch else None

    @property
    def scene(self) -> Path | None:
        watch = self._watch
        return watch.scene if watch else None

    @property
    def observation(self) -> Observed | None:
        return self._observation

    def latest(self) -> bytes | None:
        """The newest JPEG."""
        return self._jpeg

    def watch(self, camera: str | None, scene: Path | None) -> None:
        """No camera is off, and no scene is preview only. An unchanged camera stays open while the scene reloads."""
        with self._news:
            if self._closed:
                return
            if camera != self.camera:
                self._jpeg = None
            lock = bool(self._watch and self._watch.lock and camera == self.camera)
            self._watch = None if camera is None else messages.Watch(camera, scene, next(self._numbers), lock)
            self._observation = self._observed = None
            self._lessons.clear()
            self._untold.clear()
            self._status = EyeStatus("starting" if self._watch else "off")
            if self._watch:
                self._brief()
            elif self._process:
                self._process.kill()
                self._process = None
            self._news.notify_all()

    def feed(self, jpeg: bytes) -> None:
        """Hands in a frame while the camera is FED. One that comes too soon replaces the one before."""
        with self._news:
            if self.camera == FED:
                self._send(Frame(jpeg, time.monotonic()))

    def watch_cards(self, places: Places | None) -> None:
        with self._news:
            self._places = places
            self._send(messages.WatchCards(places))

    def know_cards(self, photos: Photos) -> None:
        """Takes the whole taught deck. A photo that cannot be taught shows as a notice in the status."""
        deck = {name: tuple(jpegs) for name, jpegs in photos.items()}
        with self._news:
            if deck != self._photos:
                self._photos = deck
                self._send(messages.KnowCards(deck))

    def expect(self, hints: Hints) -> None:
        with self._news:
            self._hints = {figure: tuple(spaces) for figure, spaces in hints.items()}
            self._send(messages.Expect(self._hints))

    def learn(self, figure: str, pose: Pose, on_board: Point | None) -> None:
        """Teaches the reader from the last observed frame. A refusal shows as a notice in the status."""
        with self._news:
            if self._observed:
                self._lessons.append(messages.Learn(figure, pose, on_board, self._observed))
                self._send(self._lessons[-1])

    def overrule(self) -> None:
        """Says that the fire in the last observed frame is standing."""
        self._send(messages.Overrule())

    def clip(self) -> list[Frame]:
        """The last seconds of video, cut to the action. Waits, and gives none if the camera is off or restarting."""
        try:
            return cast(list[Frame], self._ask(messages.Clip))
        except CameraError:
            return []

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
            if self._watch and self._watch.camera == camera:
                self._watch = replace(self._watch, lock=any(took.values()))
        return took

    def close(self) -> None:
        with self._news:
            self.watch(None, None)
            self._closed = True
        self._supervisor.join()
        if threading.current_thread() is not self._teller:
            self._teller.join(2)  # not for ever: the caller may hold a lock that a callback is waiting for

    def _send(self, message: Order | Frame) -> None:
        with self._news:
            if self._process:
                self._process.send(message)

    def _brief(self) -> None:
        """Tells the process what it should be doing, and starts it if this is the first that it is needed."""
        assert self._watch
        new = self._process is None
        if self._process is None:
            self._process = Process(self._load, self._timing)
            self._running.append(self._process)
        self._process.send(self._watch)
        if new:
            self._send(messages.WatchCards(self._places))
            self._send(messages.KnowCards(self._photos))
            for lesson in self._lessons:
                self._send(lesson)
        if self._hints is not None:
            self._process.send(messages.Expect(self._hints))

    def _ask(self, order: Callable[[int], Order]) -> Reply:
        with self._news:
            if self._process is None:
                raise CameraError(self._status.message or "The camera is off.")
            answer = self._process.ask(order)
        return answer.result()  # the supervisor ends a process that hangs, and fails what it was asked

    def _supervise(self) -> None:
        pause = self._timing.retry
        while process := self._next_process():
            started, pictured = time.monotonic(), self._jpeg
            fault = self._listen(process)
            process.close(CameraError(fault))
            with self._news:
                if self._process is not process:
                    continue
                self._process = None
                if self._jpeg is pictured:  # it ended before its first frame, perhaps because of a lesson
                    self._lessons.clear()
                if self._status.activity != "fault":
                    self._status = EyeStatus("fault", fault)
                    self._news.notify_all()
                # A crash that repeats at once is retried ever more slowly, so that it does not take the Pi over.
                lasted = time.monotonic() - started > 2 * _LONGEST_PAUSE
                pause = self._timing.retry if lasted else min(pause * 1.5, _LONGEST_PAUSE)
                if not self._news.wait_for(lambda: self._process or not self._watch, pause):
                    self._brief()

    def _next_process(self) -> Process | None:
        with self._news:
            self._news.wait_for(lambda: self._running or self._closed)
            return self._running.popleft() if self._running else None

    def _listen(self, process: Process) -> str:
        """Takes the process's reports for as long as it lives, and says how it ended."""
        patience = self._timing.loading  # starting Python and OpenCV from an SD card is slow too
        try:
            while report := process.receive(patience):
                patience = self._timing.loading if report.loading else self._timing.hang
                had_hand = self._status.activity == "hand"
                self._take(report)
                if had_hand != (self._status.activity == "hand"):
                    self._on_hand()
        except (EOFError, OSError):
            return "The camera's process ended, and is being started again." if self._watch else "The camera is off."
        return "The camera's process hung, and is being started again."

    def _take(self, report: Report) -> None:
        with self._news:
            if self._watch and report.serial == self._watch.serial:
                self._status = report.status
                self._jpeg = report.jpeg or self._jpeg
                self._untold.extend(partial(self._on_card, played) for played in report.cards)
                if report.observation and report.jpeg:
                    self._observation, self._observed = report.observation, report.jpeg
                    self._untold.append(partial(self._on_observation, report.observation, report.jpeg))
                self._news.notify_all()

    def _tell(self) -> None:
        while callback := self._next_callback():
            try:
                callback()
            except Exception:  # one bad observation must not leave the app blind for the rest of the game
                log.exception("Acting on what the camera saw failed")

    def _next_callback(self) -> Callable[[], None] | None:
        with self._news:
            self._news.wait_for(lambda: self._untold or self._status != self._told or self._closed)
            if self._closed:
                return None
            if self._status != self._told:
                self._told = self._status
                return self._on_status
            return self._untold.popleft()
