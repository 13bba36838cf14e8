"""The practice table in the running app: filmed in real time, moved by a person or playing itself."""

import logging
import threading
import time
from collections import deque
from contextlib import AbstractContextManager
from typing import Protocol

from companion.games.game import Json
from companion.lookout import Lookout
from companion.match.match import Match
from companion.news import News
from companion.practice.game import SIZE
from companion.practice.registry import PRACTICE
from companion.practice.tablet import Tablet
from companion.practice.video import FRAMES_A_SECOND, Frames
from companion.referee.play import Play

log = logging.getLogger(__name__)
_PATIENCE = 30 * FRAMES_A_SECOND


class Host(Protocol):
    lookout: Lookout
    news: News

    def playing(self) -> AbstractContextManager[Play]: ...


class LivePractice:
    """One for each match."""

    def __init__(self, host: Host, match: Match) -> None:
        self.autoplay = False
        self.game = PRACTICE[match.game.name](match.id, Tablet(match, host.playing, self._wait))
        self.game.lay_out(match)
        self._host = host
        self._jobs: deque[Frames] = deque()
        self._closed = threading.Event()
        threading.Thread(target=self._film, name="practice", daemon=True).start()

    def by_hand(self, deed: Json) -> None:
        frames = self.game.by_hand(deed)
        self.autoplay = False
        self._jobs += [self._wait(), frames, self.game.pause()]

    def view(self) -> Json:
        return {"autoplay": self.autoplay, "size": SIZE} | self.game.view()

    def close(self) -> None:
        self._closed.set()

    def _wait(self) -> Frames:
        lookout = self._host.lookout
        for _ in range(_PATIENCE):
            if lookout.eye.status.activity == "still" and lookout.still:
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

    def _advance(self) -> None:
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
        self._host.news.tell()  # the pages show where the pieces can be grabbed

    def _film(self) -> None:
        began = due = time.monotonic()
        while not self._closed.wait(max(0, due - time.monotonic())):
            due = time.monotonic() + 1 / FRAMES_A_SECOND
            self._advance()
            jpeg = self.game.photograph(time.monotonic() - began)
            if not self._closed.is_set():
                self._host.lookout.eye.feed(jpeg)
