"""A network camera's web server on loopback: pages, redirects, logins and a certificate of its own making."""

import base64
import hashlib
import ssl
import subprocess
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import parse_http_list, parse_keqv_list

STREAM = "multipart/x-mixed-replace; boundary=frame"


def self_signed(folder):
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", folder / "key.pem"]
    command = ["openssl", "req", "-x509", *key, "-subj", "/CN=phone", "-out", folder / "certificate.pem"]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "certificate.pem", folder / "key.pem")
    return context


class IpCamera(ThreadingHTTPServer):
    """`routes` gives each path a kind and a body, or "redirect" and a place. `login` is a scheme, name and password."""

    def __init__(self, routes, login=None, tls=None, host="127.0.0.1"):
        super().__init__((host, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.routes, self.login, self.asked, self.open = routes, login, [], True
        self.url = f"http{'s' * bool(tls)}://{host}:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.open = False
        self.shutdown()
        self.server_close()


def _md5(*parts):
    return hashlib.md5(":".join(parts).encode()).hexdigest()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, self.headers["Authorization"]))
        if not self._is_logged_in():
            return self._begin(401, "WWW-Authenticate", f'{self.server.login[0]} realm="cam", nonce="n1", qop="auth"')
        if self.path not in self.server.routes:
            return self._begin(404, "Content-Type", "text/html")
        kind, body = self.server.routes[self.path]
        if kind == "redirect":
            return self._begin(302, "Location", body)
        self._begin(200, "Content-Type", kind)
        with suppress(OSError):
            while kind == STREAM and self.server.open:
                self.wfile.write(b"--frame\r\n\r\n" + self.server.routes[self.path][1] + b"\r\n")
                time.sleep(0.05)
            self.wfile.write(body)
        return None

    def _begin(self, status, *header):
        self.send_response(status)
        self.send_header(*header)
        self.end_headers()

    def _is_logged_in(self):
        if not self.server.login:
            return True
        scheme, name, password = self.server.login
        given, _, proof = (self.headers["Authorization"] or "").partition(" ")
        if given != scheme or scheme == "Basic":
            return given == scheme and base64.b64decode(proof).decode() == f"{name}:{password}"
        said = parse_keqv_list(parse_http_list(proof))
        secret, request = _md5(name, "cam", password), _md5("GET", self.path)
        return said["response"] == _md5(secret, "n1", said["nc"], said["cnonce"], "auth", request)

    def log_message(self, *_):
        pass
