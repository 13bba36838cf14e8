"""The practice table in the running app: filmed in real time, moved by a person or playing itself."""

import logging
import threading
import time
from collections import deque

from companion.app.session import MatchSession
from companion.app.table_camera import TableCamera
from companion.catalog import find_entry
from companion.games.game import Json
from companion.match.match import Match
from companion.practice.game import SIZE
from companion.practice.tablet import Tablet
from companion.practice.video import FRAMES_A_SECOND, Frames

log = logging.getLogger(__name__)
_PATIENCE = 30 * FRAMES_A_SECOND


class LivePractice:
    """Films one practice match into the camera's process, on a thread of its own."""

    def __init__(self, match: Match, session: MatchSession, camera: TableCamera) -> None:
        self.autoplay = False
        self._match, self._tablet = match, Tablet(match, session.playing, self._wait)
        self.seat(match.id)
        self._changes, self._camera = session.changes, camera
        self._jobs: deque[Frames] = deque()
        self._closed = threading.Event()
        if not camera.eye.inline:  # on a simulated clock, the caller steps the film
            threading.Thread(target=self._film, name="practice", daemon=True).start()

    def seat(self, seed: int) -> None:
        """Lays the table out afresh, with players whose moves the seed picks."""
        self.game = find_entry(self._match.game.name).practice(seed, self._tablet)
        self.game.lay_out(self._match)

    def by_hand(self, deed: Json) -> None:
        frames = self.game.by_hand(deed)
        self.autoplay = False
        self._jobs += [self._wait(), frames, self.game.pause()]

    def view(self) -> Json:
        return {"autoplay": self.autoplay, "size": SIZE} | self.game.view()

    def close(self) -> None:
        self._closed.set()

    def _wait(self) -> Frames:
        camera = self._camera
        for _ in range(_PATIENCE):
            if camera.eye.status.activity == "still" and camera.still:
                break
            yield
        yield

    def _play_a_turn(self) -> Frames:
        game, tablet = self.game, self.game.tablet
        yield from self._wait()
        if tablet.state.phase == "setup":
            tablet.tap([{"type": "begin"}])
        if tablet.state.phase != "playing":
            self.autoplay = False
            return
        # The players start each turn from the match, so that a person can undo or take a turn in between.
        game.truth = tablet.state.model_copy(deep=True)
        yield from game.turn()

    def advance(self) -> None:
        """Moves the table on by one frame."""
        jobs = self._jobs
        if not jobs and self.autoplay:
            jobs.append(self._play_a_turn())
        try:
            if not jobs or next(jobs[0], False) is None:
                return
        except Exception:  # the film must go on, whatever a person did to the game meanwhile
            log.exception("The practice table stopped playing itself")
            self.autoplay = False
            jobs.append(self.game.stage.withdraw())
        jobs.popleft()
        self._changes.tell()  # the pages show where the pieces can be grabbed

    def _film(self) -> None:
        began = due = time.monotonic()
        while not self._closed.wait(max(0, due - time.monotonic())):
            due = time.monotonic() + 1 / FRAMES_A_SECOND
            self.advance()
            jpeg = self.game.photograph(time.monotonic() - began)
            if not self._closed.is_set():
                self._camera.eye.feed(jpeg)
