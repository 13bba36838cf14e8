"""The eye, with its real process and a plain reader."""

import os
import signal
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from companion.camera import BROWSER, FED, Eye, EyeStatus
from companion.camera.messages import Timing
from companion.practice.island.table import PracticeTable, write_scene
from companion.practice.piles import photo
from companion.storage.video import VideoError
from companion.storage.video import decode as decode_video
from hardware.cameras import Camera, CameraError
from tests.companion.camera.test_pipeline import RUN, CardTable
from tests.hardware.cameras.phone import Phone
from tests.vision.island.film import OUTLINE, Table, TellingReader
from tests.waiting import until
from vision.errors import VisionError
from vision.images import decode, encode

PATIENT = Timing(retry=0.1, notice=600)
PICTURE = Table().photograph()


class LockableCameraReader(TellingReader):
    """Being loaded in the eye's process, it can give the camera there a lock that leaves a trace."""

    def __init__(self, scene):
        super().__init__(scene)
        Camera.lock = lambda _: (scene / "locked").touch() or {"exposure": True}


class Watched:
    def __init__(self, timing, load=TellingReader):
        self.seen, self.statuses = [], []
        self.eye = Eye(self.observed, lambda: self.statuses.append(self.eye.status), load=load, timing=timing)

    def observed(self, observation, jpeg):
        self.eye.latest()
        self.seen.append((observation, jpeg))

    def next_name(self, picture=PICTURE):
        until(lambda: self.eye.feed(picture) or self.seen)
        (name,) = self.seen.pop(0)[0].figures
        return name

    def fault(self, words):
        until(lambda: any(status.activity == "fault" and words in status.message for status in self.statuses))


@pytest.fixture
def watched():
    made = []
    yield lambda timing=PATIENT, **more: made.append(Watched(timing, **more)) or made[-1]
    for each in made:
        each.eye.close()


def pid_in(scene):
    return int(until(lambda: (scene / "pid").exists() and (scene / "pid").read_text()))


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_fed_frames_are_observed_and_the_reader_can_be_told_things(watched, tmp_path):
    app = watched()
    eye = app.eye
    assert (eye.status, eye.camera, eye.latest(), eye.observation) == (EyeStatus("off"), None, None, None)
    eye.watch(FED, tmp_path)
    eye.feed(PICTURE)
    observation, jpeg = until(lambda: app.seen).pop()
    assert (observation.figures["pink"].space, jpeg) == ("5,3", PICTURE)
    assert (eye.observation, eye.latest(), eye.camera, eye.status.activity) == (observation, PICTURE, FED, "still")

    eye.learn("pink", "fallen", (3, 4))
    eye.look_again()
    assert app.next_name() == "learnt fallen at (3, 4) from (360, 640, 3)"
    eye.learn("plaid", "fallen", (3, 4))
    until(lambda: eye.status == EyeStatus("still", "There is no plaid figure."))
    with pytest.raises(VisionError, match="four corners"):
        eye.place(OUTLINE[:3])
    eye.place(OUTLINE)
    assert app.next_name() == "placed"

    for broken, cause in ((PICTURE[:5000], "cut short"), (b"text", "not a readable image")):
        until(lambda broken=broken, cause=cause: eye.feed(broken) or cause in eye.status.message)
        assert eye.latest() == PICTURE
    eye.look_again()
    assert app.next_name() == "placed"

    cropped = encode(decode(PICTURE)[:, :560])
    until(lambda: eye.feed(cropped) or eye.status == EyeStatus("fault", "The frame has another shape."))
    assert eye.latest() == cropped
    assert (app.next_name(), eye.status.activity) == ("placed", "still")

    pid = pid_in(tmp_path)
    eye.watch(None, None)
    assert (eye.status.activity, eye.latest()) == ("off", None)
    until(lambda: not alive(pid))
    with pytest.raises(CameraError, match="off"):
        eye.lock_camera()


def test_a_folder_is_read_by_the_real_reader(tmp_path):
    write_scene(tmp_path)
    table, seen = PracticeTable(), []
    table.stand("red", "shore12")
    (tmp_path / "frames").mkdir()
    (tmp_path / "frames/1.jpg").write_bytes(table.photograph())
    with closing(Eye(lambda observation, _: seen.append(observation), lambda: None)) as eye:
        eye.watch(str(tmp_path), tmp_path)
        assert until(lambda: seen)[0].figures["red"].space == "shore12"


def test_a_crashed_process_is_replaced_and_gets_the_hints_again(watched, tmp_path):
    app = watched()
    app.eye.expect({"pink": ["a"]})
    app.eye.watch(FED, tmp_path)
    first = app.next_name()
    os.kill(pid_in(tmp_path), signal.SIGKILL)
    app.fault("ended")
    assert app.next_name() == first == "expected {'pink': ('a',)}"


def test_a_new_process_gets_the_corrections_and_the_lock_again(watched, tmp_path):
    app = watched(replace(PATIENT, first_frame=600, stall=600), load=LockableCameraReader)
    with Phone(PICTURE) as phone:
        app.eye.watch(phone.url, tmp_path)
        assert app.next_name() == "pink"
        app.eye.learn("pink", "fallen", (3, 4))
        assert app.eye.lock_camera() == {"exposure": True}
        (tmp_path / "locked").unlink()
        os.kill(pid_in(tmp_path), signal.SIGKILL)
        app.fault("ended")
        assert app.next_name() == "learnt fallen at (3, 4) from (360, 640, 3)"
        assert (tmp_path / "locked").exists()


def test_cards_are_watched_through_a_new_scene_and_a_new_process(tmp_path):
    table, played = CardTable(), []
    with closing(Eye(print, lambda: None, on_card=played.append, load=TellingReader, timing=PATIENT)) as eye:
        assert (eye.clip(), eye.film(None, 10**6)) == ([], None)
        eye.watch_cards(table.places)
        eye.know_cards({"run": [photo(RUN)]})
        eye.watch(FED, tmp_path)
        os.kill(pid_in(tmp_path), signal.SIGKILL)
        until(lambda: eye.status.activity == "fault")
        eye.watch(FED, None)
        bare = table.photograph()
        eye.feed(bare)
        for _ in range(6):  # frames, by which the empty place has been taken in
            last = eye.latest()
            until(lambda last=last: eye.latest() is not last)
        table.piles.drop("discard", RUN)
        eye.feed(covered := table.photograph())
        assert [(card.place, card.name) for card in until(lambda: played)] == [("discard", "run")]
        assert covered in [frame.jpeg for frame in eye.clip()]
        video = eye.film(None, 10**6)
        assert len(decode_video(video.mp4, 100)) == len(video.times) > 1
        with pytest.raises(VideoError, match="not one picture fits"):
            eye.film(None, 10)


def test_a_hung_process_is_replaced_and_frames_for_it_are_dropped(watched, tmp_path):
    app = watched(replace(PATIENT, hang=2))
    (tmp_path / "hang").touch()
    app.eye.watch(FED, tmp_path)
    pid = pid_in(tmp_path)
    assert app.next_name() == "pink"
    app.fault("hung")
    assert not alive(pid)


def test_a_camera_stays_open_across_scenes_and_is_reopened_when_it_goes(watched, tmp_path):
    app = watched()
    with Phone(PICTURE) as phone:
        app.eye.watch(phone.url, None)
        until(lambda: app.eye.status.activity == "preview")
        assert app.eye.lock_camera() == {"exposure": False, "white_balance": False, "focus": False}

        app.eye.watch(phone.url, tmp_path / "missing")
        app.fault("There is no table at")
        app.eye.watch(phone.url, tmp_path)
        assert (app.next_name(), phone.visits) == ("pink", 1)

        phone.status = 503
        app.fault("answered 503")
        phone.status = 200
        until(lambda: app.eye.status.activity == "still")


def test_a_camera_stuck_in_a_read_is_reported_and_reopened(watched):
    app = watched(replace(PATIENT, stall=1))
    with Phone(PICTURE) as phone:
        app.eye.watch(phone.url, None)
        until(app.eye.latest)
        phone.freeze()
        app.fault("stopped sending pictures")
        until(lambda: phone.visits > 1 and app.eye.status.activity == "preview")


def test_an_error_in_a_callback_does_not_stop_the_next(tmp_path, caplog):
    seen = []
    eye = Eye(lambda *news: seen.append(news) or 1 / 0, lambda: None, load=TellingReader)
    try:
        eye.watch(FED, tmp_path)
        until(lambda: eye.feed(PICTURE) or seen)
        eye.look_again()
        until(lambda: eye.feed(PICTURE) or len(seen) == 2)
    finally:
        eye.close()
    assert "ZeroDivisionError" in caplog.text


def test_the_process_dies_with_an_app_that_is_killed(tmp_path):
    script = (
        "import pathlib, sys; from companion.camera import FED, Eye;"
        "from tests.vision.island.film import TellingReader;"
        "Eye(print, print, load=TellingReader).watch(FED, pathlib.Path(sys.argv[1])); sys.stdin.read()"
    )
    root = Path(__file__).parents[3]
    with subprocess.Popen([sys.executable, "-c", script, tmp_path], stdin=subprocess.PIPE, cwd=root) as app:
        pid = pid_in(tmp_path)
        assert alive(pid)
        app.kill()
    until(lambda: not alive(pid))


def test_a_browser_is_a_camera_that_is_waited_for(watched, tmp_path):
    app = watched()
    app.eye.watch(BROWSER, tmp_path)
    until(lambda: app.eye.feed(PICTURE) or "Waiting for pictures" in app.eye.status.message)
    assert app.eye.latest() is None
    until(lambda: app.eye.feed(PICTURE, BROWSER) or app.eye.status.activity == "still")
    assert not any(app.eye.lock_camera().values())
    app.eye.unlock_camera()
