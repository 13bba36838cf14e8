"""Builds the parts of the running app, connects them, and closes them in order."""

from pathlib import Path

from companion.app.camera_bridge import CameraBridge
from companion.app.changes import ChangeSignal
from companion.app.damage import set_aside_small_files
from companion.app.media import MatchMedia
from companion.app.notices import LONG_NOTICE, Notices
from companion.app.session import MatchSession
from companion.app.table_camera import TableCamera, choose_automatically
from companion.app.webhooks import Webhooks
from companion.calibration import Calibrations
from companion.camera import Eye
from companion.catalog import CATALOG
from companion.vulkar.idol import Idol


class Station:
    """The parts of the running app for one data folder. It does no work of its own."""

    def __init__(self, data: Path, camera: str | None = None, serial: str | None = None, eye: type[Eye] = Eye) -> None:
        data.mkdir(parents=True, exist_ok=True)
        self.data = data
        self.changes = ChangeSignal()
        self.notice_board = Notices(self.changes.tell)
        set_aside_small_files(data, self.notice_board)
        for game in CATALOG:
            self.notice_board.post(f"{game} calibration", Calibrations(data).mend(game), LONG_NOTICE)
        camera = choose_automatically(data) if camera == "auto" else camera
        self.media = MatchMedia(data)
        self.session = MatchSession(data, self.changes, self.notice_board, self.media)
        self.idol = Idol(serial, data, self.changes.tell)
        self.bridge = CameraBridge(camera, self.session, self.idol, self.media, eye)
        self.camera: TableCamera = self.bridge.camera
        self.setting_up = self.bridge.setting_up
        self.eye = self.camera.eye
        self.webhooks = Webhooks(data)
        self.session.followers.append(self.webhooks.follow)
        self.session.open(self.bridge)

    def close(self) -> None:
        self.changes.close()
        self.webhooks.close()
        self.bridge.close()
        self.idol.close()
        self.session.close()
