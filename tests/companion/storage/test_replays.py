"""Keeping replays under a quota, serving them, and playing one in Chromium."""

import errno
import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import av
import cv2
import numpy as np
import pytest
from flask import render_template
from playwright.sync_api import expect

from companion.storage.replays import NoReplay, Replays
from companion.web.replay_api import replay_routes
from companion.web.shell import make_shell
from hardware.cameras import Frame
from hardware.cameras.jpeg import with_orientation
from vision.images import decode, encode

FRAMES = [Frame(encode(np.full((360, 640, 3), 40 * n, np.uint8)), 50 + n / 20) for n in range(6)]
GREY = """(video) => {
    const canvas = document.createElement("canvas").getContext("2d");
    canvas.drawImage(video, 0, 0);
    return canvas.getImageData(5, 5, 1, 1).data[0];
}"""


def used(folder):
    return sum(path.stat().st_size for path in folder.iterdir())


def app_for(replays):
    app = make_shell()
    app.register_blueprint(replay_routes(replays))
    app.get("/")(lambda: render_template("base.html"))
    return app


def test_replays_are_kept_with_their_match_across_a_restart(tmp_path):
    folder = tmp_path / "replays"
    assert Replays(folder).of(1) == []
    first, other, second = (Replays(folder).keep(match, f"Fall {match}", FRAMES) for match in (1, 11, 1))
    replays = Replays(folder)
    assert replays.of(1) == [first, second]
    assert (first.title, first.times) == ("Fall 1", (0, 0.05, 0.1, 0.15, 0.2, 0.25))
    assert [decode(replays.frame(first.id, n)).mean() for n in (0, 2, 5)] == pytest.approx([0, 80, 200], abs=2)
    replays.forget(1)
    assert (replays.of(1), replays.of(11)) == ([], [other])


def test_the_oldest_go_under_the_quota_whatever_the_thread(tmp_path):
    oldest = Replays(tmp_path).keep(1, "old", FRAMES)
    quota = int(3.5 * used(tmp_path))
    replays = Replays(tmp_path, quota)
    with ThreadPoolExecutor(4) as pool:
        kept = list(pool.map(lambda _: replays.keep(2, "new", FRAMES), range(4)))
    assert replays.of(2) == sorted(kept, key=lambda replay: int(replay.id.split("-")[1]))[-3:]
    assert used(tmp_path) <= quota
    with pytest.raises(NoReplay, match="no longer kept"):
        replays.find(oldest.id)


def played(mp4):
    with av.open(io.BytesIO(mp4)) as video:
        assert (video.streams[0].codec_context.name, mp4.index(b"moov") < mp4.index(b"mdat")) == ("h264", True)
        frames = list(video.decode())
    assert {frame.format.name for frame in frames} == {"yuv420p"}
    return [frame.time for frame in frames], [frame.to_ndarray(format="bgr24") for frame in frames]


def test_even_pure_noise_is_kept_within_the_limit_and_what_cannot_be_is_refused(tmp_path):
    rng = np.random.default_rng(0)
    noise = [Frame(encode(rng.integers(0, 255, (181, 321, 3), np.uint8)), n / 15) for n in range(30)]
    assert len(Replays(tmp_path, 100_000).keep(1, "noise", noise).times) > 10
    assert used(tmp_path) <= 100_000
    with pytest.raises(NoReplay, match="not one picture fits"):
        Replays(tmp_path, 100).keep(1, "long", FRAMES[:1])
    with pytest.raises(NoReplay, match="no video"):
        Replays(tmp_path).keep(1, "empty", [])
    with pytest.raises(NoReplay, match="no picture that can be read"):
        Replays(tmp_path).keep(1, "text", [Frame(b"text", 0)])


@pytest.mark.parametrize("orientation", [3, 6, 8])
def test_a_turned_picture_is_kept_upright_and_a_broken_one_left_out(tmp_path, orientation):
    jpeg = with_orientation(
        encode(cv2.circle(np.zeros((90, 160, 3), np.uint8), (30, 20), 15, (0, 0, 255), -1)), orientation
    )
    replays = Replays(tmp_path)
    times, pictures = played(replays.clip(replays.keep(1, "", [Frame(jpeg, 7), Frame(b"", 7.1), Frame(jpeg, 7.3)]).id))
    assert times == pytest.approx([0, 0.3])
    assert cv2.absdiff(pictures[1], decode(jpeg)).mean() < 3


def test_the_moment_is_found_and_the_reel_shows_it_slowed_and_zoomed(tmp_path):
    def table(tick):
        picture = np.full((1080, 1920, 3), 60, np.uint8)
        cv2.circle(picture, (1500, 300), 40, (255, 255, 255) if tick >= 8 else (0, 0, 255), -1)
        return Frame(encode(cv2.circle(picture, (100 * tick, 900), 90, (0, 255, 0), -1)), tick / 4)

    replays = Replays(tmp_path)
    replay = replays.keep(3, "Fall", [table(tick) for tick in range(14)], focus=(1500 / 1920, 300 / 1080, 0.25))
    assert replay.moment == 2
    client = app_for(replays).test_client()
    times, pictures = played(client.get("/api/replays/reel/3.mp4").data)
    assert np.diff(times) == pytest.approx(0.625)
    assert [picture[270 + 60, 480, 0] > 200 for picture in pictures] == [False] * 5 + [True] * 4
    assert client.get("/api/replays/reel/4.mp4").json["error"] == "That game has no replays."


def test_a_replay_of_jpegs_still_opens_and_is_served_as_video_in_ranges(tmp_path):
    name = "1-1-0123abcd"
    with zipfile.ZipFile(tmp_path / f"{name}.zip", "w") as archive:
        archive.writestr("replay.json", json.dumps({"version": 1, "title": 'Zoë "fell"/\n', "times": [0, 0.1]}))
        for index in range(2):
            archive.writestr(f"000{index}.jpg", FRAMES[index].jpeg)
    before, client = used(tmp_path), app_for(Replays(tmp_path)).test_client()
    assert client.get(f"/api/replays/{name}/1.jpg").data == FRAMES[1].jpeg
    whole = client.get(f"/api/replays/{name}/clip.mp4?download")
    assert (played(whole.data)[0], used(tmp_path)) == ([0, 0.1], before)
    assert whole.headers["Content-Disposition"].startswith('attachment; filename="Zoe fell.mp4"')
    part = client.get(f"/api/replays/{name}/clip.mp4", headers={"Range": "bytes=0-1"})
    assert (part.status_code, part.data, part.mimetype) == (206, whole.data[:2], "video/mp4")


def test_a_full_disk_is_passed_on_and_loses_nothing(tmp_path, monkeypatch):
    kept = Replays(tmp_path).keep(1, "old", FRAMES)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        Replays(tmp_path, used(tmp_path) + 10).keep(1, "new", FRAMES)
    assert [path.stem for path in tmp_path.iterdir()] == [kept.id]


def test_the_api_names_what_is_missing_or_damaged(tmp_path):
    replays = Replays(tmp_path)
    whole, damaged = (replays.keep(1, "Fall", FRAMES) for _ in range(2))
    (tmp_path / f"{damaged.id}.zip").write_bytes(b"PK")
    assert replays.of(1) == [whole]
    client = app_for(replays).test_client()
    for path, cause in ((f"{whole.id}/6.jpg", "has no 0006.jpg"), (damaged.id, "damaged"), ("..", "no such replay")):
        response = client.get(f"/api/replays/{path}")
        assert (response.status_code, cause in response.json["error"]) == (404, True)


def test_a_replay_plays_scrubs_and_plays_again(tmp_path, page, serve):
    replays = Replays(tmp_path)
    replay = replays.keep(1, "<b>Ann</b> dropped it", FRAMES)
    page.goto(serve(app_for(replays)))
    show = "(replay) => import('/static/game/replay.js').then((module) => module.showReplay(replay))"
    page.evaluate(show, {"id": replay.id, "title": replay.title})
    expect(page.get_by_role("heading")).to_have_text("<b>Ann</b> dropped it")
    video, scrubber = page.locator("video"), page.get_by_role("slider")
    expect(video).to_have_js_property("ended", True)
    assert video.evaluate(GREY) == pytest.approx(200, abs=6)

    scrubber.tap(position={"x": scrubber.bounding_box()["width"] * 0.4, "y": 20})
    expect(video).to_have_js_property("seeking", False)
    assert video.evaluate("(video) => video.currentTime / video.duration") == pytest.approx(0.4, abs=0.05)
    page.get_by_role("button", name="Again").tap()
    expect(video).to_have_js_property("ended", True)
    for width, height in ((360, 660), (740, 360), (768, 1024)):
        page.set_viewport_size({"width": width, "height": height})
        box = page.get_by_role("dialog").bounding_box()
        assert (box["x"] + box["width"] <= width, box["y"] + box["height"] <= height) == (True, True)

    gone = replays.keep(1, "Gone", FRAMES)
    replays.forget(1)
    page.evaluate(show, {"id": gone.id, "title": gone.title})
    expect(page.get_by_role("dialog")).to_contain_text("no longer kept")
