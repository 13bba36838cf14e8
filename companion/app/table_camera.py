"""Which camera watches which table, and what it last saw."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from companion.app.notices import CAMERA_FAULT, Notices
from companion.calibration import Calibrations, Damaged
from companion.calibration.table import Table
from companion.camera import BROWSER, FED, Eye
from companion.camera.footage import Footage
from companion.storage.settings import Settings
from hardware.cameras import CameraError, check_camera, find_cameras
from vision.cards.played import Played
from vision.island.observation import Observation, Sighting, in_frame


def check_source(spec: str) -> None:
    """Raises CameraError unless it names a camera, or a browser that will lend its own."""
    if spec != BROWSER:
        check_camera(spec)


def choose_automatically(data: Path) -> str | None:
    if remembered := Settings.load(data).camera:
        with suppress(CameraError):
            check_source(remembered)
            return remembered
    return next((choice.spec for choice in find_cameras()), remembered)


class TableCamera:
    """The chosen camera, with the calibration of the table that it watches."""

    def __init__(
        self,
        data: Path,
        camera: str | None,
        on_seen: Callable[[object, bytes], None],
        on_card: Callable[[Played], None],
        on_status: Callable[[], None],
        notices: Notices | None = None,
        on_hand: Callable[[], None] = lambda: None,
        eye: type[Eye] = Eye,
    ) -> None:
        self.calibrations = Calibrations(data)
        self.footage = Footage(data / "footage")
        self.table = Table()
        self.game: str | None = None  # whose calibration is in use; None at the practice table
        self.camera = camera
        self._notices = notices or Notices(on_status)
        self.still: bytes | None = None  # the picture that was read last
        self._data, self._on_status, self._to_lock = data, on_status, False
        self.eye = eye(on_seen, self._status_changed, on_card=on_card, on_hand=on_hand)

    def saved_table(self, game: str) -> Table:
        try:
            saved = self.calibrations.load(game)
        except Damaged as error:
            return Table(fault=str(error))
        if saved is None:
            return Table()
        return replace(Table.read(saved.scene, saved.board, saved.photo, saved.places), lock_camera=saved.lock_camera)

    def watch_real_table(self, game: str) -> None:
        table = self.saved_table(game)
        self.game, self._to_lock = game, table.lock_camera
        self._notices.post(CAMERA_FAULT, table.fault)
        self._watch(self.camera, table)

    def watch_practice(self, table: Table) -> None:
        self.game, self._to_lock = None, False
        self._notices.post(CAMERA_FAULT, None)
        self._watch(FED, table)

    def choose_camera(self, spec: str) -> None:
        check_source(spec)
        Settings.change(self._data, camera=spec)
        self.camera = spec
        self.eye.watch(spec, self.table.scene)

    def teach(self, colour: str, sighting: Sighting) -> None:
        """Passes a player's correction on to the reader and to the footage."""
        seen = self.eye.observation
        if not isinstance(seen, Observation) or colour not in seen.figures or self.eye.status.activity != "still":
            return
        if sighting.on_board or sighting.pose == "absent":
            self.eye.learn(colour, sighting.pose, sighting.on_board)
        at = in_frame(seen, sighting.on_board) if sighting.on_board else seen.figures[colour].at
        self.footage.correct(colour, replace(sighting, at=at, sure=True))

    def _watch(self, camera: str | None, table: Table) -> None:
        self.table, self.still = table, None
        self.eye.watch(camera, table.scene)
        self.eye.watch_cards(table.places)

    def _status_changed(self) -> None:
        if self._to_lock and self.eye.status.activity == ("still" if self.table.scene else "preview"):
            self._to_lock = False
            threading.Thread(target=self._lock, name="lock-camera", daemon=True).start()
        self._on_status()

    def _lock(self) -> None:
        try:
            self.eye.lock_camera()
        except CameraError as error:
            self._notices.post(CAMERA_FAULT, f"The camera's exposure could not be locked. {error}")
