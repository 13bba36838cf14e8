"""What the app and the eye's process say to each other."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from companion.storage.video import Focus, Video
from hardware.cameras import Frame
from vision.campfire.observation import FireObservation
from vision.cards.played import Played
from vision.health import Trouble
from vision.images import Image, Point
from vision.island.observation import Observation, Pose, Sighting
from vision.island.watcher import Reader

FED = "fed:"  # in place of a camera: the frames are handed in
BROWSER = "browser"  # likewise, from a page that lends its device's camera

Activity = Literal["off", "starting", "preview", "still", "moving", "hand", "lost", "fault"]
Hints = Mapping[str, Collection[str]]
Photos = Mapping[str, Sequence[bytes]]  # JPEGs of each taught card
Observed = Observation | FireObservation


class Learner(Reader, Protocol):
    """A reader that can also be told things."""

    def expect(self, hints: Hints) -> None: ...

    def learn(self, image: Image, figure: str, pose: Pose, on_board: Point | None) -> None: ...

    def bear_out(self, figures: Mapping[str, Sighting]) -> None: ...

    def place(self, corners: Sequence[Point]) -> None: ...


Loader = Callable[[Path], Learner]


@dataclass(frozen=True)
class Places:
    """Where cards are played."""

    size: tuple[int, int]  # of the picture that the outlines are in
    outlines: Mapping[str, Sequence[Point]]


@dataclass(frozen=True)
class IdolSeen:
    """Vul-Kar in a reading of the island."""

    facing: int | None  # notches clockwise from the helipad; None unless the camera is sure
    frame: Frame


@dataclass(frozen=True)
class EyeStatus:
    """What the camera is doing, as the pages show it."""

    activity: Activity
    message: str = ""  # the cause of a fault, or a passing notice
    trouble: Trouble | None = None  # when the fault is in the picture itself


@dataclass(frozen=True)
class Timing:
    """Seconds of patience."""

    hang: float = 45.0  # of silence before the process is replaced; locking a camera is the slowest thing it does
    loading: float = 300.0  # the same, while a table is loaded
    first_frame: float = 15.0
    stall: float = 5.0
    retry: float = 2.0
    notice: float = 5.0


@dataclass(frozen=True)
class Watch:
    """Names the camera, and the calibrated table in front of it."""

    camera: str
    scene: Path | None
    serial: int  # comes back on each report, so that news of an earlier camera or table can be dropped
    lock: bool = False  # the camera was locked by a process that has since ended


@dataclass(frozen=True)
class Expect:
    """Says where each figure is likely to be seen next."""

    hints: Hints


@dataclass(frozen=True)
class Learn:
    """Passes on a player's correction of a figure."""

    figure: str
    pose: Pose
    on_board: Point | None
    jpeg: bytes | None = None  # the picture that was corrected, for a process that did not see it


@dataclass(frozen=True)
class BearOut:
    """Says which sightings of the last observation the game agrees with."""

    figures: Mapping[str, Sighting]


@dataclass(frozen=True)
class WatchCards:
    """Says where cards are played."""

    places: Places | None


@dataclass(frozen=True)
class KnowCards:
    """Gives the whole taught deck."""

    photos: Photos


@dataclass(frozen=True)
class KnowIdol:
    """Gives a photo of each of Vul-Kar's facings, or none."""

    photos: tuple[bytes, ...]


@dataclass(frozen=True)
class IdolTurns:
    """Says that the servo has started or stopped turning him."""

    turning: bool


@dataclass(frozen=True)
class Overrule:
    """Says that the fire is standing, whatever it looked like."""


@dataclass(frozen=True)
class LookAgain:
    """Asks for a fresh observation, changed or not."""


@dataclass(frozen=True)
class Place:
    """Says where the board's corners are now."""

    corners: Sequence[Point]
    ticket: int


@dataclass(frozen=True)
class Lock:
    """Fixes the camera's exposure, white balance and focus."""

    ticket: int


@dataclass(frozen=True)
class Unlock:
    """Undoes `Lock`."""

    ticket: int


@dataclass(frozen=True)
class Clip:
    """Asks for the last seconds of video."""

    ticket: int


@dataclass(frozen=True)
class Film:
    """Asks for the same as an MP4 file, so that the frames need not be copied to the app."""

    focus: Focus | None
    most_bytes: int
    ticket: int


Question = Place | Lock | Unlock | Clip | Film
Order = (
    Watch | WatchCards | KnowCards | KnowIdol | IdolTurns | Expect | Learn | BearOut | Overrule | LookAgain | Question
)
Reply = dict[str, bool] | list[Frame] | Video | None


@dataclass(frozen=True)
class Report:
    """Sent with each frame that was looked at, and a few times a second without one, as a sign of life."""

    serial: int
    status: EyeStatus
    jpeg: bytes | None = None
    observation: Observed | None = None
    cards: Sequence[Played] = ()
    loading: bool = False
    facing: int | None = None  # Vul-Kar's, in the observation
    at: float = 0  # when the frame arrived


@dataclass(frozen=True)
class Part:
    """One frame of a clip that is on its way. Sent whole, a clip would be copied twice at each end."""

    ticket: int
    frame: Frame


@dataclass(frozen=True)
class Answer:
    """The reply to the question with this ticket, or why it failed."""

    ticket: int
    value: Reply | Exception
