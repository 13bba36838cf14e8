"""A whole game on the practice table, filmed into the running app on a simulated clock."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from companion.app.station import Station
from companion.camera import Eye
from companion.camera.inline import InlineEye
from companion.catalog import find_entry
from companion.match.match import Match
from companion.practice.game import PracticeGame
from companion.practice.tablet import Tablet
from companion.practice.video import FRAMES_A_SECOND, Frames

Camera = Callable[[PracticeGame, float], bytes]

_MOST_TURNS = 200
_MOST_SECONDS = 3600


@dataclass
class Report:
    """How a rehearsal went. Nobody corrects the page, so a mistake counts on every turn until the referee mends it."""

    finished: bool = False
    turns: int = 0
    taps: int = 0
    doubts: int = 0
    mismatches: int = 0  # turns after which the page was wrong
    remarks: list[str] = field(default_factory=list)
    repairs: int = 0  # taps that told the page what the camera should have seen, and taps that it refused
    exact: bool = True  # the stored result is the table's

    @property
    def passed(self) -> bool:
        right = self.finished and self.exact and not (self.mismatches or self.repairs)
        return right and self.taps <= 2 * self.turns and 10 * self.doubts <= self.turns


def _photograph(table: PracticeGame, clock: float) -> bytes:
    return table.photograph(clock)


@contextmanager
def _at_the_practice_table(game: str, seed: int, eye: type[Eye]) -> Iterator[tuple[Station, Match]]:
    """The seed picks the number of players too."""
    kind = find_entry(game).practice
    setup = kind.setup(kind.player_counts[seed % len(kind.player_counts)])
    with tempfile.TemporaryDirectory() as folder, closing(Station(Path(folder), eye=eye)) as station:
        with station.session.changing():
            station.session.resume(match := Match.start(station.session.log, game, setup, practice=True))
        yield station, match


def rehearse(
    game: str,
    seed: int,
    camera: Camera = _photograph,
    on_frame: Callable[[Any, bool], None] = lambda state, hand: None,
    eye: type[Eye] = InlineEye,
) -> Report:
    """`on_frame` gets the match's state, and whether a hand is in view."""
    with _at_the_practice_table(game, seed, eye) as (station, match):
        table = find_entry(game).practice(seed, Tablet(match, station.session.playing, lambda: iter(())))
        frame = 0

        def film(frames: Frames) -> None:
            nonlocal frame
            for _ in frames:
                frame += 1
                station.eye.feed(camera(table, frame / FRAMES_A_SECOND), at=frame / FRAMES_A_SECOND)
                on_frame(match.state, station.eye.status.activity == "hand")

        report = _play(table, film)
        report.finished = match.game.is_over(match.state)
        return report


def watch_it_play(game: str, seed: int, camera: Camera = _photograph, eye: type[Eye] = InlineEye) -> Match:
    """Runs the practice page's own loop until it stops, or for an hour of video, and gives the match."""
    with _at_the_practice_table(game, seed, eye) as (station, match):
        live = station.bridge.practice
        assert live
        live.seat(seed)
        live.autoplay = True
        for frame in range(_MOST_SECONDS * FRAMES_A_SECOND):
            if not live.autoplay:
                break
            live.advance()
            station.eye.feed(camera(live.game, frame / FRAMES_A_SECOND), at=frame / FRAMES_A_SECOND)
        return match


def _play(table: PracticeGame, film: Callable[[Frames], None]) -> Report:
    report, tablet = Report(), table.tablet

    def compare(when: str, wrong: list[str]) -> None:
        remarks = [f"asked: {text}" for text in tablet.doubts[report.doubts :]] + wrong
        remarks += [f"a tap was refused: {text}" for text in tablet.refusals]
        remarks += [f"had to be told: {text}" for text in tablet.repairs]
        report.remarks += [f"{when}: {remark}" for remark in remarks]
        report.doubts, report.repairs = len(tablet.doubts), report.repairs + len(tablet.refusals + tablet.repairs)
        tablet.refusals, tablet.repairs = [], []

    film(table.stage.rest(1.5))
    tablet.tap([{"type": "begin"}])
    table.truth, table.rehearsing = tablet.state.model_copy(deep=True), True
    turns = 0
    while table.truth.phase == "playing" and turns < _MOST_TURNS:
        film(table.turn())
        turns += 1
        compare(f"turn {turns}", wrong := [] if table.merged else table.mismatches(tablet.state))
        if not table.merged:
            report.mismatches += (turns - report.turns) * bool(wrong)
            report.turns = turns
    table.finish()
    compare("at the end", wrong := table.mismatches(tablet.state))
    report.taps, report.exact = tablet.taps, table.result(tablet.state) == table.result(table.truth)
    return report
