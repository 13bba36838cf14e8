"""Which camera watches which table, and what it last saw."""

import math
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from companion.calibration import Calibration, Calibrations, Damaged
from companion.eye import FED, Eye
from companion.files import read_model
from companion.footage import Footage
from companion.games.island.board import Board, Point
from companion.settings import Settings
from hardware.cameras import CameraError, check_camera, find_cameras
from vision.island.observation import Observation, Sighting
from vision.island.setup import IslandSetup
from vision.island.straightened import open_scene

_SPACES_ACROSS = 18  # roughly; it only scales "the figure has moved" when there is no map


@dataclass(frozen=True)
class Table:
    """What is known about the table in view."""

    scene: Path | None = None
    board: Board | None = None
    photo: Path | None = None
    figures: tuple[str, ...] = ()
    step: float = 1
    sees_tokens: bool = False

    @classmethod
    def read(cls, scene: Path | None, board: Board | None, photo: Path | None) -> "Table":
        if scene is None:
            return cls(None, board, photo)
        setup = read_model(IslandSetup, scene / "setup.json")
        step = (board and board.step) or math.dist(*setup.outline[:2]) / _SPACES_ACROSS
        return cls(scene, board, photo, tuple(setup.figures), step, bool(setup.slabs and setup.tokens))


def choose_automatically(data: Path) -> str | None:
    if remembered := Settings.load(data).camera:
        with suppress(CameraError):
            check_camera(remembered)
            return remembered
    return next((choice.spec for choice in find_cameras()), remembered)


def in_frame(seen: Observation, point: Point) -> Point:
    x, y, scale = np.reshape(seen.to_frame or np.eye(3), (3, 3)) @ (*point, 1)
    return float(x / scale), float(y / scale)


class Lookout:
    def __init__(
        self,
        data: Path,
        camera: str | None,
        on_seen: Callable[[Observation, bytes], None],
        on_status: Callable[[], None],
    ) -> None:
        self.calibrations = Calibrations(data)
        self.footage = Footage(data / "footage")
        self.table = Table()
        self.camera = camera
        self.notice: str | None = None
        self.still: bytes | None = None  # the picture that was read last
        self._data, self._on_status, self._to_lock = data, on_status, False
        self.eye = Eye(on_seen, self._status_changed, load=open_scene)

    def watch_real_table(self, game: str) -> None:
        calibration: Calibration | None = None
        try:
            calibration, self.notice = self.calibrations.load(game), None
        except Damaged as error:
            self.notice = str(error)
        table = Table.read(calibration.scene, calibration.board, calibration.photo) if calibration else Table()
        self._to_lock = bool(calibration and calibration.lock_camera)
        self._watch(self.camera, table)

    def watch_practice(self, table: Table) -> None:
        self.notice, self._to_lock = None, False
        self._watch(FED, table)

    def choose_camera(self, spec: str) -> None:
        check_camera(spec)
        Settings(camera=spec).save(self._data)
        self.camera = spec
        self.eye.watch(spec, self.table.scene)

    def teach(self, colour: str, sighting: Sighting) -> None:
        """Passes a player's correction on to the reader and to the footage."""
        seen = self.eye.observation
        if seen is None or colour not in seen.figures or self.eye.status.activity != "still":
            return
        if sighting.on_board or sighting.pose == "absent":
            self.eye.learn(colour, sighting.pose, sighting.on_board)
        at = in_frame(seen, sighting.on_board) if sighting.on_board else seen.figures[colour].at
        self.footage.correct(colour, replace(sighting, at=at, sure=True))

    def _watch(self, camera: str | None, table: Table) -> None:
        self.table, self.still = table, None
        self.eye.watch(camera, table.scene)

    def _status_changed(self) -> None:
        if self._to_lock and self.eye.status.activity in ("preview", "still"):
            self._to_lock = False
            threading.Thread(target=self._lock, name="lock-camera", daemon=True).start()
        self._on_status()

    def _lock(self) -> None:
        try:
            self.eye.lock_camera()
        except CameraError as error:
            self.notice = f"The camera's exposure could not be locked. {error}"
            self._on_status()
