"""A whole game on the practice table, fed to the live camera code as video on a simulated clock."""

import tempfile
from collections.abc import Callable
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from companion.calibration.table import Table
from companion.camera.pipeline import Pipeline
from companion.catalog import find_entry
from companion.match.log import Log
from companion.match.match import Match
from companion.practice.game import PracticeGame
from companion.practice.tablet import Tablet
from companion.practice.video import FRAMES_A_SECOND, Frames
from companion.referee.play import CameraLink

_MOST_TURNS = 200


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


def rehearse(
    game: str,
    seed: int,
    camera: Callable[[PracticeGame, float], bytes] = lambda table, clock: table.photograph(clock),
    on_frame: Callable[[Any, bool], None] = lambda state, hand: None,
) -> Report:
    """The seed picks the number of players too. `on_frame` gets the match's state, and whether a hand is in view."""
    kind = find_entry(game).practice
    with tempfile.TemporaryDirectory() as folder, closing(Log(None)) as log:
        kind.write_scene(Path(folder))
        sight, step = Pipeline(Path(folder)), Table.read(Path(folder)).step
        match = Match.start(log, game, kind.setup(kind.player_counts[seed % len(kind.player_counts)]), practice=True)
        play = find_entry(game).referee(match, kind.taught_deck(), CameraLink(step, kind.places, sight.overrule))
        table = kind(seed, Tablet(match, lambda: nullcontext(play), lambda: iter(())))
        sight.watch_cards(table.marked_places())
        frame, told = 0, (-1, -1)

        def film(frames: Frames) -> None:
            nonlocal frame, told
            for _ in frames:
                frame += 1
                if told != (match.revision, play.deck.edition):
                    told = match.revision, play.deck.edition
                    sight.expect(play.hints())
                    sight.know_cards(play.deck.photos())
                seen = sight.feed(camera(table, frame / FRAMES_A_SECOND), frame / FRAMES_A_SECOND)
                for played in seen.cards:
                    play.see_card(played)
                if seen.observation:
                    play.see(seen.observation)
                on_frame(match.state, seen.activity == "hand")

        report = _play(table, film)
        report.finished = match.game.is_over(match.state)
        return report


def _play(table: PracticeGame, film: Callable[[Frames], None]) -> Report:
    report, tablet = Report(), table.tablet
    film(table.stage.rest(1.5))
    tablet.tap([{"type": "begin"}])
    table.truth, table.rehearsing = tablet.state.model_copy(deep=True), True
    turns = 0
    while table.truth.phase == "playing" and turns < _MOST_TURNS:
        film(table.turn())
        turns += 1
        wrong = [] if table.merged else table.mismatches(tablet.state)
        remarks = [f"asked: {text}" for text in tablet.doubts[report.doubts :]] + wrong
        remarks += [f"a tap was refused: {text}" for text in tablet.refusals]
        report.remarks += [f"turn {turns}: {remark}" for remark in remarks]
        report.doubts, tablet.refusals = len(tablet.doubts), []
        if not table.merged:
            report.mismatches += (turns - report.turns) * bool(wrong)
            report.turns = turns
    table.finish()
    report.taps = tablet.taps
    return report
