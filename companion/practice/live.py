"""The practice table in the running app: filmed in real time, moved by a person or playing itself."""

import logging
import math
import random
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from companion.games.curse.state import CurseState
from companion.games.errors import Illegal, Malformed
from companion.games.game import Json
from companion.games.island.board import Point
from companion.lookout import Lookout
from companion.match.match import Match, Stale
from companion.news import News
from companion.play import Play
from companion.practice import layout
from companion.practice.players import Players
from companion.practice.table import Piece, PracticeTable, write_scene
from companion.practice.video import FRAMES_A_SECOND, Frames, Stage
from companion.referee.draft import Question

log = logging.getLogger(__name__)
_PATIENCE = 30 * FRAMES_A_SECOND


class Host(Protocol):
    play: Play | None
    lookout: Lookout
    news: News

    def playing(self) -> AbstractContextManager[Play]: ...


class _Tablet:
    def __init__(self, host: Host, match: Match) -> None:
        self._host, self._match = host, match

    @property
    def state(self) -> CurseState:
        state: CurseState = self._match.state
        return state

    @property
    def question(self) -> Question | None:
        return self._host.play.question if self._host.play else None

    def tap(self, actions: list[Json]) -> None:
        self._do(lambda play: play.act(actions))

    def answer(self, option: int | None) -> None:
        self._do(lambda play: play.answer(play.question_number, option))

    def _do(self, deed: Callable[[Play], None]) -> None:
        # A person may have tapped first, or left for another game.
        with suppress(Illegal, Malformed, Stale), self._host.playing() as play:
            if play.match is self._match:
                deed(play)

    def wait(self) -> Frames:
        eye = self._host.lookout.eye
        for _ in range(_PATIENCE):
            play = self._host.play
            if eye.status.activity == "still" and play and play.referee.seen:
                break
            yield
        yield


class LivePractice:
    def __init__(self, host: Host, scene: Path) -> None:
        self.autoplay = False
        self.table = PracticeTable()
        self._host, self._scene = host, scene
        self._jobs: deque[Frames] = deque()
        self._closed = threading.Event()
        self._camera = threading.Thread(target=self._film, name="practice", daemon=True)
        write_scene(scene)

    def lay_out(self, match: Match) -> Path:
        """Sets a new table as the match has it, so that a restart resumes a practice game too. Gives its scene."""
        table = PracticeTable(match.id)
        state: CurseState = match.state
        for action in (action for entry in match.done for action in entry.actions):
            kinds = table.tokens.get(action.get("slab") or "", [])
            if action.get("kind") in kinds:
                kinds[kinds.index(action["kind"])] = None
        for colour, figure in state.figures.items():
            if figure.space in table.board.spaces and colour in layout.FIGURES:
                table.figures[colour] = Piece(table.board.spaces[figure.space].at, 80 if figure.down else None)
        self.table, self.autoplay, self._rng = table, False, random.Random(match.id)
        self._stage, self._tablet, self._jobs = Stage(table, self._rng), _Tablet(self._host, match), deque()
        if not self._camera.is_alive():
            self._camera.start()
        return self._scene

    def carry(self, colour: str, to: Point | None) -> None:
        """Stands a figure on the space nearest to a point, or takes it off the table."""
        spaces = [space.at for space in self.table.board.spaces.values()]
        at = to and min(spaces, key=partial(math.dist, to))
        self._by_hand(self._stage.carry(self._known(colour), at))

    def topple(self, colour: str) -> None:
        self._by_hand(self._roll_at(self._known(colour)))

    def take(self, slab: str, socket: int) -> None:
        if socket not in range(len(self.table.tokens.get(slab, []))):
            raise Malformed("The practice table has no such treasure.")
        self._by_hand(self._stage.take_token(slab, socket))

    def close(self) -> None:
        self._closed.set()

    def _known(self, colour: str) -> str:
        if colour not in layout.FIGURES:
            raise Malformed(f"The practice table's figures are {', '.join(layout.FIGURES)}.")
        return colour

    def _roll_at(self, colour: str) -> Frames:
        if piece := self.table.figures.get(colour):
            x, y = aim = piece.at
            yield from self._stage.roll([aim, (x + 70, y + 20)], {aim: partial(self._stage.topple, colour)})
            yield from self._stage.rest(1)
            yield from self._stage.fetch_marble()

    def _by_hand(self, frames: Frames) -> None:
        self.autoplay = False
        self._jobs += [self._tablet.wait(), frames, self._stage.withdraw(), self._stage.rest(0.7)]

    def _play_a_turn(self) -> Frames:
        yield from self._tablet.wait()
        if self._tablet.state.phase == "setup":
            self._tablet.tap([{"type": "begin"}])
        if self._tablet.state.phase != "playing" or self._tablet.state.board is None:
            self.autoplay = False
            return
        # The players start each turn from the match, so that a person can undo or take a turn in between.
        players = Players(self._stage, self._tablet, self._tablet.state.model_copy(deep=True), self._rng, merges=False)
        yield from players.turn()
        yield from self._stage.rest(0.6)

    def _advance(self) -> None:
        jobs = self._jobs
        if not jobs and self.autoplay:
            jobs.append(self._play_a_turn())
        try:
            if not jobs or next(jobs[0], False) is None:
                return
        except Exception:  # the film must go on, whatever a person did to the game meanwhile
            log.exception("The practice table stopped playing itself")
            self.autoplay, self.table.hand, self.table.marble = False, None, None
        jobs.popleft()
        self._host.news.tell()  # the pages show where the pieces can be grabbed

    def _film(self) -> None:
        began = due = time.monotonic()
        while not self._closed.wait(max(0, due - time.monotonic())):
            due = time.monotonic() + 1 / FRAMES_A_SECOND
            self._advance()
            self.table.facing = self._tablet.state.facing
            self._host.lookout.eye.feed(self.table.photograph(time.monotonic() - began))
