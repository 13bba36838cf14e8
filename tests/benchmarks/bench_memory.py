"""The memory of the whole running app, and whether the camera's share stays level over an evening. Linux only."""

import itertools
import os
import statistics
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from companion.calibration import Calibrations
from companion.calibration.album import Album
from companion.calibration.record import CardPlaces, Record, Shot, Tap
from companion.doctor.speed import Stopwatch
from companion.practice.island import layout
from companion.practice.island.sample import RATE, SIZE
from tests.benchmarks.play import write_play
from tests.benchmarks.rows import Row
from tests.support.running import Running
from tests.waiting import until
from vision.island.setup import IslandSetup
from vision.resources import limit_resources


def family(pid):
    children = [
        int(child) for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()
    ]
    return [pid, *itertools.chain.from_iterable(map(family, children))]


def megabytes(pids, field="VmRSS"):
    lines = [line for pid in pids for line in Path(f"/proc/{pid}/status").read_text().splitlines()]
    return sum(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024 / 1e6


def processor_ms(pids):
    stats = [Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids]
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) * 1000 / os.sysconf("SC_CLK_TCK")


def calibrate(data, scene, places):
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
        places=CardPlaces(size=SIZE, outlines=places.outlines),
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


def whole_app(data, frames):
    video = [frames[0]]
    with streaming(video) as url, Running(data, "--camera", url) as app:
        players = [{"name": colour, "figures": [colour]} for colour in layout.FIGURES]
        app.ask("/api/matches", {"game": "curse", "setup": {"players": players}, "map": True})
        until(lambda: app.ask("/api/state")["camera"]["activity"] == "still")
        video += frames
        until(lambda: len(video) == 1)
        pids, seconds = family(app.process.pid), 4
        began = processor_ms(pids)
        time.sleep(seconds)
        idle, now, peak = (processor_ms(pids) - began) / seconds, megabytes(pids), megabytes(pids, "VmHWM")
    yield Row("Memory, all processes", "400 MB", f"{now:.0f} MB; their peaks add up to {peak:.0f} MB", peak <= 400)
    yield Row("A second in which nothing moves, all processes, with capture", "", f"{idle:.0f} ms", None)


def soak(sight, frames, minutes):
    stopwatch, sizes = Stopwatch(sight), []
    for _ in range(minutes * 60 * RATE // len(frames)):
        stopwatch.feed(path.read_bytes() for path in frames)
        sizes.append(megabytes([os.getpid()]))
    quarter = len(sizes) // 4  # the first is spent filling what is kept
    early, late = statistics.fmean(sizes[quarter : 2 * quarter]), statistics.fmean(sizes[-quarter:])
    figure = f"{early:.0f} MB in the second quarter, {late:.0f} MB in the last"
    return Row(f"The camera's memory over {minutes} minutes' worth of frames", "Level", figure, late < 1.03 * early)


def measure(options):
    limit_resources()
    with tempfile.TemporaryDirectory() as folder:
        scene, data = Path(folder) / "scene", Path(folder) / "data"
        sample, frames = write_play(scene, 60 if options.long else 15)
        calibrate(data, scene, sample.places)
        yield from whole_app(data, frames[: 15 * RATE])
        yield soak(sample.sight(scene), frames, 240 if options.long else 3)
