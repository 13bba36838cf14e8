"""What is kept of a match besides its log: replays of falls, the latest fall's picture, and the tallest fire."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from companion.app.replay_maker import ReplayMaker
from companion.camera import Eye
from companion.games.events import FALLS
from companion.match.match import Match
from companion.referee.play import Play
from companion.storage.files import read_model, write_atomically
from companion.storage.replays import Replay, Replays

_MOST_HIGHLIGHTS = 8


class _Records(BaseModel):
    version: Literal[1] = 1
    tallest_fire_mm: int = 0


class MatchMedia:
    """The pictures, replays and records of the matches in one data folder."""

    def __init__(self, data: Path) -> None:
        self._folder = data / "replays"
        self.replays = Replays(self._folder)
        self._listed: tuple[object, list[Replay]] = (None, [])
        self._picture = data / "latest-fall.jpg"
        self._records_file = data / "records.json"
        self._records = read_model(_Records, self._records_file) if self._records_file.exists() else _Records()
        self._maker = ReplayMaker(self.replays)

    @property
    def tallest_fire_mm(self) -> int:
        return self._records.tallest_fire_mm

    def fall_picture(self) -> bytes | None:
        return self._picture.read_bytes() if self._picture.exists() else None

    def replays_of(self, match: int) -> list[Replay]:
        """Every change of state asks, so the files are opened again only when one has come, gone or changed."""
        key = match, self.replays.links, sorted(self._folder.glob(f"{match}-*.zip"))
        listed = self._listed
        if listed[0] != key:
            listed = self._listed = key, self.replays.of(match)
        return listed[1]

    def highlights(self, match: Match) -> list[Replay]:
        """The replays of the falls that still count, oldest first. Of many, those with the longest action."""
        kept = self.replays_of(match.id)
        falls = [event for event in match.events() if event.type in FALLS] if kept else []
        revisions, texts = {fall.revision for fall in falls}, {fall.text for fall in falls}
        counted = [replay for replay in kept if (replay.entry in revisions if replay.kind else replay.title in texts)]
        longest = sorted(counted, key=lambda replay: replay.times[-1])[-_MOST_HIGHLIGHTS:]
        return [replay for replay in counted if replay in longest]

    def best_replay(self, match: Match) -> Replay | None:
        """The one with the longest action, of the falls that still count if there are any."""
        latest_first = reversed(self.highlights(match) or self.replays_of(match.id))
        return max(latest_first, key=lambda replay: replay.times[-1], default=None)

    def begin(self, match: Match) -> None:
        self._maker.begin(match)

    def follow(self, play: Play, eye: Eye, still: bytes | None) -> str | None:
        """Call it after every change. Gives a title if `keep_replay` should be called now."""
        match = play.match
        tallest = getattr(match.state, "tallest_mm", 0)
        if not match.practice and match.game.is_over(match.state) and tallest > self.tallest_fire_mm:
            self._records = _Records(tallest_fire_mm=tallest)
            write_atomically(self._records_file, self._records.model_dump_json().encode())
        if (shoot := self._maker.follow(play, eye, still)) is None:
            return None
        if not shoot.picture:
            self._picture.unlink(missing_ok=True)
            return None
        write_atomically(self._picture, shoot.picture)
        return shoot.title

    def keep_replay(self, match: int, title: str, eye: Eye) -> None:
        """Waits for the camera's process and the encoder, so it is not called under the session's lock."""
        self._maker.make(match, title, eye)
