"""Serves the same site over https, from the first time that a phone is to be the camera."""

import threading
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING
from wsgiref.types import WSGIApplication

from companion.games.errors import Malformed
from companion.system import network
from companion.web.access import own_names

if TYPE_CHECKING:
    from companion.web.tls_server import TlsServer

CERTIFICATE_FILE = "https.pem"


class HttpsListener:
    """Opens its port on demand. Thread-safe."""

    def __init__(
        self,
        app: WSGIApplication,
        data: Path,
        address: tuple[str, int],
        names: Collection[str],
        on_notice: Callable[[str], None],
    ) -> None:
        self._app, self._address, self._names, self._on_notice = app, address, names, on_notice
        self._certificate = data / CERTIFICATE_FILE
        self._server: TlsServer | None = None
        self._lock, self._closed = threading.Lock(), False

    @property
    def was_used(self) -> bool:
        return self._certificate.exists()

    def open(self) -> int:
        """Gives the port."""
        # Imported here, as most starts need neither and they are slow to load.
        from companion.system.certificate import ensure_certificate
        from companion.web.tls_server import TlsServer

        with self._lock:
            if self._closed:
                raise Malformed("Emberwatch is stopping.")
            if not self._server:
                names = [*own_names(), *self._names, *network.hosts(self._address[0])]
                if notice := ensure_certificate(self._certificate, names):
                    self._on_notice(notice)
                self._server = TlsServer(self._app, self._address, self._certificate)
            return self._server.port

    def open_in_background(self) -> None:
        """So that a phone finds its way back after a restart."""

        def attempt() -> None:
            try:
                self.open()
            except (Malformed, OSError) as error:
                self._on_notice(str(error))

        threading.Thread(target=attempt, name="open-https", daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._server:
                self._server.close()
