"""Decides when a fall or a collapse gets a replay, and where in the picture it happened."""

import math
import threading
from contextlib import suppress
from dataclasses import dataclass, field

from companion.camera import Eye, Observed
from companion.games.events import FALLS, Event
from companion.match.match import Match
from companion.referee.play import Play
from companion.storage.replays import NoReplay, Replays
from companion.storage.video import Focus
from vision.errors import VisionError
from vision.images import Point, decode
from vision.island.observation import Observation

_LEAST_SHOWN = 0.4  # of the picture: a closer zoom has too few pixels


@dataclass
class Shoot:
    """A replay that is wanted. It is filmed once, and gets its `entry` when a question about it is answered."""

    title: str
    kind: str
    entry: int | None
    picture: bytes  # in whose pixels the rest is
    at: Point | None
    across: float = 0  # what the zoom must take in
    replay: str | None = None  # its id
    lock: threading.Lock = field(default_factory=threading.Lock)


def _place(seen: Observed | None, fall: Event | None, asked_at: Point | None) -> tuple[Point | None, float]:
    if isinstance(seen, Observation):
        sighting = seen.figures.get(fall.facts.get("figure", "")) if fall else None
        return sighting.at if sighting else asked_at, 0
    if seen is None or not seen.card:
        return None, 0
    x, y = (sum(axis) / len(axis) for axis in zip(*seen.card, strict=True))
    return (x, y), 1.5 * math.dist(seen.card[0], seen.card[2])


def _focus(shoot: Shoot) -> Focus | None:
    with suppress(VisionError):
        if shoot.at:
            height, width = decode(shoot.picture).shape[:2]
            shares = shoot.at[0] / width, shoot.at[1] / height, max(_LEAST_SHOWN, shoot.across / height)
            x, y, shown = (round(min(max(share, 0), 1), 3) for share in shares)
            return x, y, shown
    return None


class ReplayMaker:
    """`follow` runs under the session's lock, and `make` on a thread of its own."""

    def __init__(self, replays: Replays) -> None:
        self._replays = replays
        self._revision = 0
        self._asked: Shoot | None = None  # for the question that is open
        self._wanted: dict[str, Shoot] = {}  # by title

    def begin(self, match: Match) -> None:
        self._revision, self._asked = match.revision, None

    def follow(self, play: Play, eye: Eye, still: bytes | None) -> Shoot | None:
        """Gives what `make` should now be called for, unless it has no picture because there is no camera."""
        match, question, asked = play.match, play.question, self._asked
        news = match.events(self._revision) if match.revision != self._revision else []
        self._revision = match.revision
        # A fall that an amendment brings to light happened too long ago to be on the video.
        late = {event.revision for event in news if event.type == "amended"}
        fall = next((event for event in news if event.type in FALLS and event.revision not in late), None)
        asks = question and any(action["type"] == "fall" for option in question.options for action in option.actions)
        self._asked = asked if asks else None
        if fall and asked:
            shoot = asked
            shoot.title, shoot.entry = fall.text, fall.revision
        elif fall:
            picture = still if fall.source == "camera" else eye.latest()
            shoot = Shoot(fall.text, fall.type, fall.revision, picture or b"", *_place(eye.observation, fall, None))
        elif question and asks and not asked:  # by the time of the answer, its video would be gone
            kind = "fall" if isinstance(eye.observation, Observation) else "collapse"
            place = _place(eye.observation, None, question.at and play.in_still(question.at))
            shoot = Shoot(question.text, kind, None, still or b"", *place)
        else:
            return None
        self._asked = shoot if asks else None
        self._wanted[shoot.title] = shoot
        return shoot

    def make(self, match: int, title: str, eye: Eye) -> None:
        """Takes seconds. If `follow` asked for nothing, the last seconds are kept under this title."""
        shoot = self._wanted.pop(title, None) or Shoot(title, "", None, b"", None)
        with shoot.lock, suppress(NoReplay):  # the page says already if the camera has failed
            if shoot.replay is None:
                shoot.replay = ""
                shoot.replay = self._replays.keep_filmed(
                    match, shoot.title, eye.film, kind=shoot.kind, entry=shoot.entry, focus=_focus(shoot)
                ).id
            elif shoot.entry is not None:
                self._replays.link(shoot.replay, shoot.entry, shoot.title)
