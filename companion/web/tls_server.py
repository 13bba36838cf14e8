"""A WSGI server that speaks TLS, which waitress does not."""

import socket
import threading
from pathlib import Path
from typing import Any
from wsgiref.types import WSGIApplication

from cheroot.ssl.builtin import BuiltinSSLAdapter
from cheroot.wsgi import Server

from companion.games.errors import Malformed
from companion.web.events import MOST_STREAMS
from companion.web.shell import MAX_REQUEST_BYTES


class _Adapter(BuiltinSSLAdapter):
    def wrap(self, sock: socket.socket) -> tuple[socket.socket, dict[str, str]]:
        """Leaves the handshake to a worker. In the accepting thread, one silent connection would stall every frame."""
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class _QuietServer(Server):
    def error_log(self, *_: Any, **__: Any) -> None:
        """Every browser breaks off its first handshake, to show its warning. Flask logs the app's own errors."""


class TlsServer:
    """Serves in threads of its own until it is closed."""

    def __init__(self, app: WSGIApplication, address: tuple[str, int], certificate: Path) -> None:
        server = self._server = _QuietServer(
            address, app, MOST_STREAMS + 8, server_name=address[0], request_queue_size=32, shutdown_timeout=1
        )
        server.ssl_adapter = _Adapter(str(certificate), str(certificate))
        server.max_request_body_size, server.max_request_header_size = MAX_REQUEST_BYTES, 64 * 1024
        try:
            server.prepare()
        except OSError as error:
            advice = "If another program has it, start Emberwatch with --https-port and another number."
            raise Malformed(f"Port {address[1]} cannot be opened for a phone's camera. {advice}") from error
        self.port = int(server.bind_addr[1])
        threading.Thread(target=server.serve, name="https", daemon=True).start()

    def close(self) -> None:
        self._server.stop()
