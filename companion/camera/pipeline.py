"""All that is done with a frame: the board or the campfire, the cards, and the video for a replay."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from companion.camera.cards import Cards
from companion.camera.frame_gate import FrameGate, Shot
from companion.camera.idol_view import IdolView
from companion.camera.messages import Activity, Hints, Learner, Loader, Observed, Photos, Places
from companion.camera.picture_check import PictureCheck
from companion.camera.replay_buffer import ReplayBuffer
from hardware.cameras import Frame
from vision.campfire.reader import CampfireReader
from vision.campfire.watcher import FireWatcher
from vision.cards.played import Played
from vision.errors import VisionError
from vision.health import Trouble
from vision.images import Image, Point, decode
from vision.island.lens_reader import open_scene
from vision.island.observation import Observation, Pose, Sighting
from vision.island.watcher import Watcher

_ISLAND_GAP = 0.05  # every frame of 15 a second: with fewer, the moment of coming to rest is seen late


@dataclass(frozen=True)
class Seen:
    """What came of one frame."""

    activity: Activity  # "preview" with no scene, and "fault" when the picture is in trouble or does not fit
    observation: Observed | None = None
    cards: list[Played] = field(default_factory=list)
    notice: str = ""  # why the cards could not be watched in this frame
    facing: int | None = None  # Vul-Kar's, with an observation of an island
    looked: bool = True  # False if the frame was passed over undecoded


def _is_campfire(scene: Path) -> bool:
    """A set-up that cannot be read is left to the island's reader, which names what is wrong with it."""
    try:
        setup = json.loads((scene / "setup.json").read_bytes())
    except (OSError, ValueError):
        return False
    return isinstance(setup, dict) and setup.get("kind") == "campfire"


class Pipeline:
    """Turns frames into observations and played cards. Not thread-safe.

    What does not apply to the scene, such as hints for a campfire, is ignored.
    """

    def __init__(self, scene: Path | None, *, load: Loader = open_scene, reel: ReplayBuffer | None = None) -> None:
        """A `reel` is filled by its owner, who can add the frames that are never fed."""
        self._load = load
        self._reel = reel or ReplayBuffer()
        self._films = reel is None
        self._cards = Cards()
        self._idol = IdolView()
        self.watch(scene)

    @property
    def trouble(self) -> Trouble | None:
        """What has been wrong with the picture for a second or more. Nothing is read meanwhile."""
        return self._check.trouble

    def watch(self, scene: Path | None) -> None:
        """Keeps the deck and the places. A scene that raises VisionError leaves only the cards watched."""
        self.fault: str | None = None  # why the scene cannot be read, until it can
        self._island: Learner | None = None
        self._fire: CampfireReader | None = None
        self._watcher: Watcher | FireWatcher | None = None
        self._gate = FrameGate(_ISLAND_GAP, thin_arms=True)
        self._activity: Activity = "preview"
        self._at_rest: Image | None = None
        self._check = PictureCheck(scene)
        self._cards.start_again(scene)
        self._reel.clear()
        try:
            if scene and _is_campfire(scene):
                self._fire = CampfireReader.from_scene(scene)
                self._watcher = FireWatcher(self._fire)
                self._gate = FrameGate()  # a dropped piece can be snatched back within a few frames
            elif scene:
                self._island = self._load(scene)
                self._watcher = Watcher(self._island)
        except VisionError as error:
            self.fault = str(error)
            raise
        finally:
            self._idol.place(self._island)

    def feed(self, jpeg: bytes, at: float) -> Seen:
        """Raises VisionError only for a frame that is unreadable. Not every frame is decoded."""
        shots = self._gate.sift(jpeg, at)
        if self._films:
            self._reel.add(Frame(jpeg, at))
        observation, cards, notice = None, [], ""
        for shot in shots:
            if not self._check.passes(shot, self._gate.calm):
                self.look_again()
                self._gate.calm = self.trouble is not None
                self._activity = "fault" if self.trouble else self._activity
                continue
            self._activity, seen = self._glance(shot)
            observation = seen or observation
            try:
                cards += self._cards.feed(shot, self._at_rest)
            except VisionError as error:
                notice = f"The cards cannot be watched. {error}"
            self._gate.calm = self._activity in ("still", "preview") and not self._cards.busy
            self._at_rest = shot.thumbnail if self._gate.calm else self._at_rest
        image = self._watcher.image if self._watcher else None
        facing = (
            self._idol.read(image, observation) if isinstance(observation, Observation) and image is not None else None
        )
        return Seen(self._activity, observation, cards, notice, facing, bool(shots))

    def watch_cards(self, places: Places | None) -> None:
        self._gate.calm = False
        self._cards.watch(places)

    def know_cards(self, photos: Photos) -> list[str]:
        """Takes the whole deck, and teaches what is new in it. Gives a notice for each photo that is no use."""
        return self._cards.know(photos)

    def know_idol(self, photos: Sequence[bytes]) -> None:
        """Takes a JPEG of each of Vul-Kar's facings. Raises VisionError if they cannot be told apart."""
        self._idol.know(photos, self._island)
        if photos:
            self.look_again()

    def idol_turns(self, turning: bool) -> None:
        self._idol.turning = turning
        if not turning and self._idol.known:
            self.look_again()  # if his clutch slipped, nothing may have moved

    def expect(self, hints: Hints) -> None:
        if self._island:
            self._island.expect(hints)

    def learn(self, figure: str, pose: Pose, on_board: Point | None, jpeg: bytes | None = None) -> None:
        """A player's correction of that picture, or else of the last observed frame."""
        if self._island and self._watcher:
            image = decode(jpeg) if jpeg else self._watcher.image
            if image is not None:
                self._island.learn(image, figure, pose, on_board)

    def bear_out(self, figures: Mapping[str, Sighting]) -> None:
        if self._island:
            self._island.bear_out(figures)

    def place(self, corners: Sequence[Point]) -> None:
        if self._island is None:
            raise VisionError(self.fault or "There is no saved island to place.")
        self._island.place(corners)
        self.look_again()

    def overrule(self) -> None:
        """The fire in the last observed frame is standing, whatever it looked like."""
        if self._fire and self._watcher and self._watcher.image is not None:
            self._fire.overrule(self._watcher.image)
            self.look_again()

    def look_again(self) -> None:
        self._gate.calm = False
        if self._watcher:
            self._watcher.look_again()

    def clip(self) -> list[Frame]:
        return self._reel.clip()

    def _glance(self, shot: Shot) -> tuple[Activity, Observed | None]:
        if self._watcher is None:
            return "preview", None
        if isinstance(self._watcher, Watcher):
            self._watcher.no_marbles = self._idol.no_marbles(shot)
        try:
            glance = self._watcher.feed(shot.jpeg, shot.at, shot.thumbnail)
        except VisionError as error:
            self.fault = str(error)  # the picture is sound, so it does not fit the saved table
            return "fault", None
        if glance.observation:
            self.fault = None
        return glance.activity, glance.observation
