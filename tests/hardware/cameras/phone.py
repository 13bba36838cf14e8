"""A phone's camera app on loopback, which streams one picture as MJPEG."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Phone(ThreadingHTTPServer):
    def __init__(self, picture, kind="multipart/x-mixed-replace; boundary=frame", login=None):
        super().__init__(("127.0.0.1", 0), _Stream)
        self.picture, self.kind, self.login = picture, kind, login
        self.status, self.visits, self.frozen_visits = 200, 0, 0
        self.sent = None
        self.url = f"http://127.0.0.1:{self.server_port}/video"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def freeze(self):
        """Open streams fall silent without closing."""
        self.frozen_visits = self.visits

    def __exit__(self, *_):
        self.status = 410
        self.shutdown()
        self.server_close()


class _Stream(BaseHTTPRequestHandler):
    def do_GET(self):
        phone = self.server
        phone.visits += 1
        visit = phone.visits
        status = phone.status if self.headers["Authorization"] == phone.login else 401
        self.send_response(status)
        self.send_header("Content-Type", phone.kind)
        self.end_headers()
        with suppress(ConnectionError):
            while status == phone.status == 200:
                if visit > phone.frozen_visits:
                    picture = phone.picture
                    self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\n\r\n" + picture + b"\r\n")
                    phone.sent = picture
                time.sleep(0.05)

    def log_message(self, *_):
        pass
