"""A whole game on the practice table, fed to the live camera code as video on a simulated clock."""

import random
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from companion.games.curse.state import CurseState
from companion.games.errors import Illegal, Malformed
from companion.games.game import Json
from companion.match.log import Log
from companion.match.match import Match
from companion.play import Play
from companion.practice import layout
from companion.practice.facts import mismatches
from companion.practice.players import Players
from companion.practice.table import PracticeTable, write_scene
from companion.practice.video import FRAMES_A_SECOND, Frames, Stage
from companion.referee.catching_up import hints
from companion.referee.draft import Question
from vision.island.reader import IslandReader
from vision.island.watcher import Watcher

_MOST_TURNS = 200
Camera = Callable[[PracticeTable, float], bytes]


@dataclass
class Report:
    finished: bool = False
    turns: int = 0
    taps: int = 0
    doubts: int = 0
    mismatches: int = 0
    remarks: list[str] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return self.finished and not self.mismatches and self.taps <= 2 * self.turns and 10 * self.doubts <= self.turns


class _Tablet:
    def __init__(self, play: Play, report: Report) -> None:
        self._play, self._report = play, report

    @property
    def state(self) -> CurseState:
        state: CurseState = self._play.match.state
        return state

    @property
    def question(self) -> Question | None:
        return self._play.question

    def tap(self, actions: list[Json]) -> None:
        self._report.taps += 1
        try:
            self._play.act(actions)
        except (Illegal, Malformed) as refusal:
            self._report.remarks.append(f"turn {self.state.turn.number}: a tap was refused: {refusal}")

    def answer(self, option: int | None) -> None:
        self._report.taps += 1
        self._play.answer(self._play.question_number, option)

    def wait(self) -> Frames:
        yield from ()


def rehearse(
    seed: int,
    camera: Camera = PracticeTable.photograph,
    on_frame: Callable[[CurseState, bool], None] = lambda state, hand: None,
) -> Report:
    """The seed picks the number of players too. `on_frame` gets the match's state, and whether a hand is in view."""
    rng, report, table = random.Random(seed), Report(), PracticeTable(seed)
    with tempfile.TemporaryDirectory() as scene:
        write_scene(Path(scene))
        reader = IslandReader.from_scene(Path(scene))
    watcher, log = Watcher(reader), Log(None)
    play = Play(Match.start(log, "curse", layout.setup(2 + seed % 3), practice=True), table.board.step)
    tablet, stage, frame, revision = _Tablet(play, report), Stage(table, rng), 0, 0

    def film(frames: Frames) -> None:
        nonlocal frame, revision
        for _ in frames:
            frame += 1
            table.facing = tablet.state.facing
            if revision != play.match.revision:
                revision = play.match.revision
                reader.expect(hints(tablet.state))
            glance = watcher.feed(camera(table, frame / FRAMES_A_SECOND), frame / FRAMES_A_SECOND)
            if glance.observation:
                play.see(glance.observation)
            on_frame(tablet.state, glance.activity == "hand")

    film(stage.rest(1.5))
    tablet.tap([{"type": "begin"}])
    players = Players(stage, tablet, tablet.state.model_copy(deep=True), rng)
    while players.truth.phase == "playing" and players.truth.turn.number < _MOST_TURNS:
        film(players.turn())
        report.remarks += [f"turn {players.truth.turn.number}: asked: {q}" for q in players.doubts[report.doubts :]]
        report.doubts = len(players.doubts)
        if not players.merged and (wrong := mismatches(players.truth, tablet.state)):
            report.mismatches += players.truth.turn.number - report.turns
            report.remarks.append(f"turn {players.truth.turn.number}: {'; '.join(wrong)}")
        if not players.merged:
            report.turns = players.truth.turn.number
    tablet.tap([{"type": "count_up"}])
    report.finished = tablet.state.phase == "over"
    log.close()
    return report
