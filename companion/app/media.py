"""What is kept of a match besides its log: replays of falls, the latest fall's picture, and the tallest fire."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from companion.camera import Eye
from companion.games.game import Json
from companion.match.log import Entry
from companion.match.match import Match
from companion.referee.play import Play
from companion.storage.files import read_model, write_atomically
from companion.storage.replays import NoReplay, Replay, Replays
from hardware.cameras import CameraError


class _Records(BaseModel):
    version: Literal[1] = 1
    tallest_fire_mm: int = 0


def _has_fall(actions: list[Json]) -> bool:
    return any(action["type"] == "fall" for action in actions)


class MatchMedia:
    def __init__(self, data: Path) -> None:
        self._folder = data / "replays"
        self.replays = Replays(self._folder)
        self._listed: tuple[object, list[Replay]] = (None, [])
        self._picture = data / "latest-fall.jpg"
        self._records_file = data / "records.json"
        self._records = read_model(_Records, self._records_file) if self._records_file.exists() else _Records()
        self._latest: Entry | None = None
        self._asked = False

    @property
    def tallest_fire_mm(self) -> int:
        return self._records.tallest_fire_mm

    def fall_picture(self) -> bytes | None:
        return self._picture.read_bytes() if self._picture.exists() else None

    def replays_of(self, match: int) -> list[Replay]:
        """Every change of state asks, so the files are opened again only when one has come or gone."""
        key = match, sorted(self._folder.glob(f"{match}-*.zip"))
        listed = self._listed
        if listed[0] != key:
            listed = self._listed = key, self.replays.of(match)
        return listed[1]

    def best_replay(self, match: Match) -> Replay | None:
        """The one with the longest action, of the falls that still count if there are any."""
        counted = {line for entry in match.done if _has_fall(entry.actions) for line in entry.story}
        latest_first = reversed(self.replays_of(match.id))
        return max(latest_first, key=lambda replay: (replay.title in counted, replay.times[-1]), default=None)

    def begin(self, match: Match) -> None:
        self._latest = match.done[-1] if match.done else None

    def follow(self, play: Play, eye: Eye, still: bytes | None) -> str | None:
        """Call it after every change. Gives a title if a replay should be kept now."""
        match, question = play.match, play.question
        tallest = getattr(match.state, "tallest_mm", 0)
        if not match.practice and match.game.is_over(match.state) and tallest > self.tallest_fire_mm:
            self._records = _Records(tallest_fire_mm=tallest)
            write_atomically(self._records_file, self._records.model_dump_json().encode())
        entry, before, was_asked = match.done[-1] if match.done else None, self._latest, self._asked
        self._latest, self._asked = entry, bool(question and any(_has_fall(o.actions) for o in question.options))
        # A fall that is asked about is kept at once: by the time of the answer, its video would be gone.
        if question and self._asked and not was_asked:
            title, picture = question.text, still
        elif entry and entry is not before and match.is_new and _has_fall(entry.actions) and not was_asked:
            title = next((line for line in entry.story if "fell" in line or "knocked" in line), "A fall")
            picture = still if entry.source == "camera" else eye.latest()
        else:
            return None
        if picture is None:
            self._picture.unlink(missing_ok=True)
            return None
        write_atomically(self._picture, picture)
        return title

    def keep_replay(self, match: int, title: str, eye: Eye) -> None:
        """Waits for the camera's process, so it is not called under the station's lock."""
        try:
            frames = eye.clip()
        except CameraError:
            return  # the page says already that the camera has failed
        if len(frames) > 1:
            with suppress(NoReplay):
                self.replays.keep(match, title, frames)
