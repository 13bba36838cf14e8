"""What `emberwatch run` serves: the station's pages, for paired devices. A restore replaces the station within it."""

import threading
from collections.abc import Collection, Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from companion.app import backup
from companion.app.buttons import Buttons
from companion.app.maintenance import Maintenance, room_to_start
from companion.app.notices import LONG_NOTICE
from companion.app.station import Station
from companion.system.pairing import Pairing
from companion.system.wifi import Wifi
from companion.web.access import guard_access
from companion.web.app import make_app
from companion.web.backup_api import backup_routes
from companion.web.browser_camera import browser_camera_routes
from companion.web.doctor import doctor_pages
from companion.web.https import HttpsListener
from companion.web.idempotency import Idempotency
from companion.web.network import network_pages
from companion.web.pairing_api import pairing_routes

_PATIENCE = 10.0  # for requests that are under way when a restore begins


class Site:
    """The WSGI application for one data folder, with the background work that goes with it."""

    def __init__(
        self,
        data: Path,
        camera: str | None = None,
        serial: str | None = None,
        names: Collection[str] = (),
        https: tuple[str, int] = ("127.0.0.1", 0),
    ) -> None:
        self._data, self._serial, self._names = data, serial, names
        self._once = Idempotency()
        self._traffic = threading.Condition()
        self._under_way = 0
        self._paused = False
        self.pairing = Pairing(data)
        self.https = HttpsListener(self, data, https, names, self._post_notice)
        backup.clear_leftovers(data)
        backup.finish_restore(data)
        self._open(camera)
        self.station.notice_board.post("devices", self.pairing.fault, LONG_NOTICE)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self._traffic:
            self._traffic.wait_for(lambda: not self._paused)
            self._under_way += 1
        try:
            return self.app(environ, start_response)
        finally:
            with self._traffic:
                self._under_way -= 1
                self._traffic.notify_all()

    def close(self) -> None:
        self.station.changes.close()  # frees the threads that hold event streams
        self.https.close()
        self._parts.close()

    def _post_notice(self, text: str) -> None:
        self.station.notice_board.post("https", text, LONG_NOTICE)

    def _open(self, camera: str | None) -> None:
        with ExitStack() as parts:
            parts.enter_context(room_to_start(self._data))
            self.station = station = parts.enter_context(closing(Station(self._data, camera, self._serial)))
            parts.enter_context(closing(Maintenance(station.session))).start()
            buttons = parts.enter_context(closing(Buttons(station, self.pairing)))
            self.app = make_app(station)
            self.app.register_blueprint(doctor_pages(station, buttons))
            self.app.register_blueprint(pairing_routes(self.pairing))
            self.app.register_blueprint(backup_routes(station, self._restore))
            wifi = parts.enter_context(closing(Wifi()))
            wifi.start()
            self.app.register_blueprint(network_pages(wifi))
            self.app.register_blueprint(browser_camera_routes(station, self.pairing, self.https))
            guard_access(self.app, self.pairing, self._names)
            self._once.fit(self.app)
            self._parts = parts.pop_all()

    def _restore(self, file: Path) -> tuple[Path | None, list[str]]:
        """Runs within a request. The others wait meanwhile, and pages connect again when their streams end."""
        left_out = backup.prepare_restore(self._data, file)
        with self._traffic:
            self._paused = True
            self._traffic.wait_for(lambda: self._under_way <= 1, _PATIENCE)
        try:
            camera = self.station.camera.camera
            self._parts.close()
            kept = backup.finish_restore(self._data)
            self._open(camera)
            return kept, left_out
        finally:
            with self._traffic:
                self._paused = False
                self._traffic.notify_all()
