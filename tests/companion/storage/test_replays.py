"""Keeping replays under a quota, serving them, and playing one in Chromium."""

import errno
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from flask import render_template
from playwright.sync_api import expect

from companion.storage.replays import NoReplay, Replays
from companion.web.replay_api import replay_routes
from companion.web.shell import make_shell
from hardware.cameras import Frame
from vision.images import encode

FRAMES = [Frame(encode(np.full((360, 640, 3), 40 * n, np.uint8)), 50 + n / 20) for n in range(6)]
GREY = "canvas => canvas.getContext('2d').getImageData(5, 5, 1, 1).data[0]"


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
    assert replays.frame(first.id, 2) == FRAMES[2].jpeg
    replays.forget(1)
    assert (replays.of(1), replays.of(11)) == ([], [other])


def test_the_oldest_go_under_the_quota_whatever_the_thread(tmp_path):
    oldest = Replays(tmp_path).keep(1, "old", FRAMES)
    quota = int(3.5 * used(tmp_path))
    replays = Replays(tmp_path, quota)
    with ThreadPoolExecutor(4) as pool:
        kept = list(pool.map(lambda _: replays.keep(2, "new", FRAMES), range(12)))
    assert replays.of(2) == sorted(kept, key=lambda replay: int(replay.id.split("-")[1]))[-3:]
    assert used(tmp_path) <= quota
    with pytest.raises(NoReplay, match="no longer kept"):
        replays.find(oldest.id)


def test_a_replay_larger_than_the_quota_loses_frames(tmp_path):
    quota = 4 * len(FRAMES[0].jpeg)
    assert len(Replays(tmp_path, quota).keep(1, "long", FRAMES).times) == 3
    assert used(tmp_path) <= quota
    with pytest.raises(NoReplay, match="Not one picture fits"):
        Replays(tmp_path, 100).keep(1, "long", FRAMES)
    with pytest.raises(NoReplay, match="no video"):
        Replays(tmp_path).keep(1, "empty", [])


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
    assert client.get(f"/api/replays/{whole.id}/5.jpg").data == FRAMES[5].jpeg
    for path, cause in ((f"{whole.id}/6.jpg", "has no 0006.jpg"), (damaged.id, "damaged"), ("..", "no such replay")):
        response = client.get(f"/api/replays/{path}")
        assert (response.status_code, cause in response.json["error"]) == (404, True)


def test_a_replay_plays_scrubs_and_plays_again(tmp_path, page, serve):
    replays = Replays(tmp_path)
    replay = replays.keep(1, "<b>Ann</b> dropped it", FRAMES)
    page.goto(serve(app_for(replays)))
    show = "([id, title]) => import('/static/game/replay.js').then((module) => module.showReplay(id, title))"
    page.evaluate(show, [replay.id, replay.title])
    expect(page.get_by_role("heading")).to_have_text("<b>Ann</b> dropped it")
    canvas, scrubber = page.get_by_role("img", name="The replay"), page.get_by_role("slider")
    expect(canvas).to_have_attribute("data-frame", "5")
    assert canvas.evaluate(GREY) == 200

    expect(canvas).to_have_css("object-fit", "contain")
    scrubber.tap(position={"x": scrubber.bounding_box()["width"] * 0.4, "y": 20})
    expect(canvas).to_have_attribute("data-frame", "2")
    assert canvas.evaluate(GREY) == 80

    canvas.evaluate("""canvas => {
      window.shown = [];
      new MutationObserver(() => shown.push(canvas.dataset.frame)).observe(canvas, {attributeFilter: ["data-frame"]});
    }""")
    page.get_by_role("button", name="Again").tap()
    expect(canvas).to_have_attribute("data-frame", "5")
    assert page.evaluate("shown") == list("012345")
    for width, height in ((360, 660), (740, 360), (768, 1024)):
        page.set_viewport_size({"width": width, "height": height})
        box = page.get_by_role("dialog").bounding_box()
        assert (box["x"] + box["width"] <= width, box["y"] + box["height"] <= height) == (True, True)

    replays.forget(1)
    page.evaluate(show, [replay.id, replay.title])
    expect(page.get_by_role("dialog")).to_contain_text("no longer kept")
