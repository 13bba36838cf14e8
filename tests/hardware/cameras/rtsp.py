"""The least RTSP camera that FFmpeg accepts: one small JPEG, over and over, inside the TCP connection (RFC 2435)."""

import itertools
import struct
import threading
import time
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

SESSION = "v=0\r\ns=table\r\nt=0 0\r\nm=video 0 RTP/AVP 26\r\na=framerate:25\r\na=control:picture\r\n"


class RtspCamera(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, jpeg, size):
        super().__init__(("127.0.0.1", 0), _Session)
        self.url = f"rtsp://127.0.0.1:{self.server_address[1]}/live"
        tables = b"".join(part[3:67] for part in jpeg.split(b"\xff\xdb")[1:])
        scan = jpeg[jpeg.index(b"\xff\xda") + 14 : -2]
        self.payload = struct.pack(">I4BxxH", 0, 1, 255, size[0] // 8, size[1] // 8, len(tables)) + tables + scan
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Session(StreamRequestHandler):
    def handle(self):
        while lines := [line.decode().strip() for line in itertools.takewhile(bytes.strip, self.rfile)]:
            verb, headers = lines[0].split()[0], dict(line.split(": ", 1) for line in lines[1:])
            status = "461 Unsupported Transport" if "TCP" not in headers.get("Transport", "TCP") else "200 OK"
            body = SESSION if verb == "DESCRIBE" else ""
            self.wfile.write(
                f"RTSP/1.0 {status}\r\nCSeq: {headers['CSeq']}\r\nSession: 1\r\nContent-Length: {len(body)}\r\n"
                f"Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n\r\n{body}".encode()
            )
            if verb == "PLAY":
                with suppress(ConnectionError):
                    self.play()
                return

    def play(self):
        for count in itertools.count():
            packet = struct.pack(">BBHII", 0x80, 0x80 | 26, count, count * 3600, 1) + self.server.payload
            self.wfile.write(struct.pack(">cxH", b"$", len(packet)) + packet)
            time.sleep(0.04)
