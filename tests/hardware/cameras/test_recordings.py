"""Videos and folders, played as cameras."""

import struct
import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from hardware.cameras import BrokenFrame, CameraError, check_camera, open_camera, recordings
from tests.waiting import until


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


def level(frame):
    return round(cv2.imdecode(np.frombuffer(frame.jpeg, np.uint8), cv2.IMREAD_GRAYSCALE).mean() / 10) * 10


def test_a_folder_is_shown_in_counting_order_names_a_broken_picture_and_holds_the_last(tmp_path, monkeypatch):
    monkeypatch.setattr(recordings, "SECONDS_EACH", 0.2)
    for name, shade in {"2.JPG": 50, "10.png": 100, "11 é.jpeg": 150}.items():
        cv2.imwrite(str(tmp_path / name), grey(shade))
    (tmp_path / "3.jpg").write_bytes((tmp_path / "2.JPG").read_bytes()[:-9])
    (tmp_path / "._2.jpg").write_text("left by a Mac")
    (tmp_path / "notes.txt").write_text("no picture")
    slides = recordings.Slides(recordings.list_pictures(tmp_path))
    first = [slides.grab() for _ in range(3)]
    with pytest.raises(BrokenFrame, match=r"3\.jpg is not a readable image"):
        slides.grab()
    shown = [*first, *(slides.grab() for _ in range(8))]
    shades = [cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_GRAYSCALE)[0, 0] for jpeg in shown]
    assert shades == [50] * 3 + [100] * 3 + [150] * 5


def test_a_camera_goes_on_after_a_broken_picture(tmp_path):
    (tmp_path / "1.jpg").touch()
    cv2.imwrite(str(tmp_path / "2.jpg"), grey(80))
    with open_camera(str(tmp_path)) as camera:
        with pytest.raises(BrokenFrame, match=r"1\.jpg"):
            camera.read(60)
        assert level(camera.read(60)) == 80


def test_a_video_keeps_its_own_pace_and_holds_its_last_picture(tmp_path):
    path = tmp_path / "game.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 20, (64, 48))
    for shade in range(0, 210, 10):
        writer.write(grey(shade))
    writer.release()
    started = time.monotonic()
    with open_camera(str(path)) as camera:
        last = until(lambda: level(frame := camera.read(60)) == 200 and frame)
        assert last.at - started >= 1
        later = [camera.read(60) for _ in range(3)]
    assert [level(frame) for frame in later] == [200] * 3
    assert last.at < later[0].at < later[1].at < later[2].at


def test_a_video_whose_frame_rate_varies_shows_each_frame_at_its_own_time(tmp_path, monkeypatch):
    path = tmp_path / "phone.mp4"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 5, (64, 48))
    for shade in range(0, 200, 10):
        writer.write(grey(shade))
    writer.release()
    # The table of durations is rewritten: ten frames of 0.1 s, and ten of 0.3 s.
    film = bytearray(path.read_bytes())
    for box in (b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stts"):
        at = film.rindex(box)
        film[at - 4 : at] = (int.from_bytes(film[at - 4 : at]) + 8).to_bytes(4)
    ticks = int.from_bytes(film[at + 16 : at + 20])
    film[at + 8 : at + 20] = struct.pack(">5I", 2, 10, ticks // 2, 10, ticks * 3 // 2)
    path.write_bytes(film)

    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now, sleep=lambda _: None)
    monkeypatch.setattr(recordings, "time", clock)
    video, shown = recordings.Video(path), []
    for clock.now in (0, 0.55, 1.05, 2.6, 9):
        shown.append(level(SimpleNamespace(jpeg=video.grab())))
    assert shown == [0, 50, 100, 150, 190]


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("", "No camera is named"),
        ("{}/missing.mp4", "no camera, video or folder at"),
        ("{}/empty", "holds no pictures"),
        ("{}/text.mp4", "not a readable video"),
        ("{}/text.jpg", "not a readable image"),
        ("/dev/null", "is not a camera"),
        ("987", "no camera at /dev/video987"),
        ("ftp://127.0.0.1/video", "not ftp://"),
        ("http://127.0.0.1:port/", "valid port"),
    ],
)
def test_a_spec_that_cannot_work_is_refused_with_its_cause(tmp_path, spec, cause):
    (tmp_path / "empty").mkdir()
    for name in ("text.mp4", "text.jpg"):
        (tmp_path / name).write_text("words")
    for attempt in (check_camera, open_camera):
        with pytest.raises(CameraError, match=cause):
            attempt(spec.format(tmp_path))
