"""A calibrated practice island, a camera on loopback, and the processes that watch it. Linux only."""

import itertools
import os
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from companion.calibration import Calibrations
from companion.calibration.album import Album
from companion.calibration.record import CardPlaces, Record, Shot, Tap
from companion.practice.island import layout
from companion.practice.island.sample import RATE
from vision.island.setup import IslandSetup


def family(pid):
    children = [
        int(child) for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()
    ]
    return [pid, *itertools.chain.from_iterable(map(family, children))]


def megabytes(pids, field="VmRSS", file="status"):
    lines = [line for pid in pids for line in Path(f"/proc/{pid}/{file}").read_text().splitlines()]
    return sum(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024 / 1e6


def processor_ms(pids):
    stats = [Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids]
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) * 1000 / os.sysconf("SC_CLK_TCK")


def calibrate(data, scene, places=None):
    setup, album = IslandSetup.model_validate_json((scene / "setup.json").read_bytes()), Album(data / "photos")
    taps = {}
    for name, examples in (setup.figures | {f"{kind} token": shown for kind, shown in setup.tokens.items()}).items():
        for example in examples:
            shows = "treasures" if name.endswith("token") else example.pose
            taps.setdefault((example.image, shows), []).append(Tap(name=name.split()[0], at=example.at))
    board = layout.island()
    spaces = {name: space.model_copy(update={"at": setup.spaces[name]}) for name, space in board.spaces.items()}
    record = Record(
        photo=album.add((scene / setup.empty).read_bytes()),
        from_camera=True,
        outline=setup.outline,
        shots=[Shot(photo=album.add((scene / n).read_bytes()), shows=s, taps=t) for (n, s), t in taps.items()],
        board=board.model_dump() | {"spaces": {n: s.model_dump() for n, s in spaces.items()}, "slabs": setup.slabs},
        places=places and CardPlaces(size=places.size, outlines=places.outlines),
    )
    Calibrations(data).save("curse", record, album)


@contextmanager
def streaming(video):
    """An MJPEG camera on loopback. It shows the first of the list's frames, and drops it unless it is the last."""

    class Stream(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(ConnectionError):
                for due in itertools.count(time.monotonic(), 1 / RATE):
                    jpeg = (video.pop(0) if len(video) > 1 else video[0]).read_bytes()
                    self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\n\r\n" + jpeg + b"\r\n")
                    time.sleep(max(0, due - time.monotonic()))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/video"
        server.shutdown()
