"""A paired device without a browser: requests on a kept connection, and the event stream."""

import http.client
import json
import socket
import threading
import time
from contextlib import suppress

from tests.support.running import KEY

GONE = (OSError, http.client.HTTPException)


class Tablet:
    def __init__(self, port):
        self.connection = http.client.HTTPConnection("127.0.0.1", int(port), timeout=120)

    def open(self, path, body=None):
        headers = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json"}
        sent = None if body is None else json.dumps(body).encode()
        self.connection.request("GET" if body is None else "POST", path, sent, headers)
        return self.connection.getresponse()

    def ask(self, path, body=None):
        """The status, and the JSON or the bytes."""
        response = self.open(path, body)
        data = response.read()
        return response.status, json.loads(data) if response.getheader("Content-Type") == "application/json" else data

    def must(self, path, body=None):
        status, answer = self.ask(path, body)
        assert status == 200, answer
        return answer

    def close(self):
        self.connection.close()


class Watcher(threading.Thread):
    """Follows the event stream, and notes when it first saw each revision."""

    def __init__(self, port):
        super().__init__(daemon=True)
        self.match, self.seen = None, {}
        self._tablet = Tablet(port)
        self._tablet.connection.connect()
        self._socket = self._tablet.connection.sock
        self._stream = self._tablet.open("/api/events")
        assert self._stream.status == 200, self._stream.read()
        self.start()

    def run(self):
        with suppress(*GONE):
            for line in self._stream:
                if line.startswith(b"data: {") and line.endswith(b"\n"):
                    now, match = time.perf_counter(), json.loads(line[6:])["match"]
                    self.seen.setdefault(match and match["revision"], now)
                    self.match = match

    def close(self):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self.join()
        self._stream.close()
        self._tablet.close()
