"""Backing up, restoring, and wiping the footage."""

import io
import itertools
import os
import shutil
import tempfile
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.app import backup
from companion.cli import main
from companion.system import instance
from companion.web.site import Site
from tests.companion.storage.test_replays import FRAMES
from tests.support.visitor import CARD, NEXT, Visitor

FORMATS = Path(__file__).parents[2] / "formats"


@pytest.fixture
def visitor(site, data):
    shutil.copytree(FORMATS / "calibration-1", data / "calibration")
    (data / "vulkar.json").write_text('{"format": 1, "pulses": [1300, 1450]}')
    visitor = Visitor(site)
    match = visitor.start()
    visitor.act(CARD)
    site.station.media.replays.keep(match["id"], "A fall", FRAMES)
    return visitor


def restore(visitor, file, query=""):
    return visitor.post(f"/api/restore{query}", data=file, content_type="application/octet-stream")


def changed(file, members, prefix=""):
    """A member that is None is left out."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(file)) as old, zipfile.ZipFile(packed, "w") as new:
        for name, content in ({prefix + name: old.read(name) for name in old.namelist()} | members).items():
            if content is not None:
                new.writestr(name, content)
    return packed.getvalue()


def test_a_backup_sent_in_pieces_gives_another_machine_everything_but_the_devices(visitor, tmp_path):
    file = visitor.get("/api/backup.zip").data
    (other := tmp_path / "other").mkdir()
    with closing(Site(other)) as site:
        there = Visitor(site)
        replaced = there.start(4)
        with there.get("/api/events") as stream:
            next(stream.response)
            assert restore(there, file[:1000], f"?size={len(file)}").json == {"restored": False}
            kept = restore(there, file[1000:], f"?size={len(file)}&offset=1000").json["kept"]
            assert list(stream.response) == []
        assert there.match == visitor.match
        assert [len(there.match[part]) for part in ("deck", "replays")] == [1, 1]
        assert there.get("/api/games/curse").json["figures"] == ["red"]
        assert there.state["vulkar"]["facings"] == 2
        assert [device["this"] for device in there.get("/api/devices").json["devices"]] == [True]
        assert there.act(NEXT).status_code == 200
    with closing(Site(Path(kept))) as site:
        assert Visitor(site).match == replaced


def test_replays_can_be_left_out_and_a_backup_zipped_again_on_a_mac_is_taken(visitor):
    file = visitor.get("/api/backup.zip?replays=no").data
    visitor.act(NEXT)
    assert restore(visitor, changed(file, {"__MACOSX/b/._x": "", "b/.DS_Store": "", "b/": ""}, "b/")).json["restored"]
    assert (visitor.match["revision"], visitor.match["replays"]) == (1, [])


def test_what_file_managers_and_editors_leave_in_a_backup_is_passed_over(visitor, data):
    clutter = [
        "Thumbs.db",
        "decks/desktop.ini",
        "calibration/curse/save-1/._setup.json",
        "settings.json.bak",
        "a.json~",
    ]
    assert restore(visitor, changed(visitor.get("/api/backup.zip").data, dict.fromkeys(clutter, "x"))).json["restored"]
    assert [name for name in clutter if (data / name).exists()] == []


@pytest.mark.parametrize(
    "part",
    ["decks/curse.json", "records.json", "settings.json", "vulkar.json", "calibration/curse/save-1/calibration.json"],
)
def test_a_damaged_part_is_named_when_backed_up_and_left_out_when_restored(visitor, data, tmp_path, part):
    whole, before = (data / part).read_bytes() if (data / part).exists() else None, visitor.match
    (data / part).write_text("")
    assert part in visitor.get("/api/backup/warnings").json["warnings"][0]
    said = CliRunner().invoke(main, ["backup", str(tmp_path / "b.zip"), "--data", str(data)]).output
    assert said.startswith("Warning: ")
    assert part in said
    (data / part).write_bytes(whole) if whole else (data / part).unlink()
    visitor.act(NEXT)
    (left_out,) = restore(visitor, (tmp_path / "b.zip").read_bytes()).json["left_out"]
    assert (part in left_out, visitor.match) == (True, before)
    assert ((data / part).read_bytes() if (data / part).exists() else None) == whole


@pytest.mark.parametrize("trouble", ["read-only", "damaged log"])
def test_a_folder_in_trouble_can_still_be_backed_up(tmp_path, trouble):
    with tempfile.TemporaryDirectory() as place:  # another user cannot enter pytest's own folder
        with closing(Site(data := Path(place))) as site:
            before = Visitor(site).start()
        if trouble == "damaged log":
            (data / "matches.sqlite3").write_bytes(b"")
        for path in (*data.rglob("*"), data):
            path.chmod(0o555)
        with (tmp_path / "b.zip").open("wb") as target, as_an_ordinary_user():
            assert len(backup.write_backup(data, target)) == (trouble == "damaged log")
    backup.prepare_restore(tmp_path, tmp_path / "b.zip")
    with closing(Site(tmp_path)) as site:
        assert Visitor(site).match == before


@contextmanager
def as_an_ordinary_user():
    """Root may write anywhere."""
    user = os.getuid()
    os.setresuid(user or 65534, user or 65534, user)
    try:
        yield
    finally:
        os.setresuid(user, user, user)


def test_a_bad_backup_is_refused_by_its_cause_and_writes_nothing(visitor, tmp_path, monkeypatch):
    file, link = visitor.get("/api/backup.zip").data, zipfile.ZipInfo("decks/link")
    link.external_attr = 0o120777 << 16
    outside = ["../out", "decks/../../out", str(tmp_path / "out"), "decks\\..\\out", "devices.json", link]
    monkeypatch.setattr(backup, "MOST_BYTES", 2**20)
    bad = [
        *((changed(file, {name: "x"}), "no place in the data folder") for name in outside),
        (file[: len(file) // 2], "not a whole zip file"),
        (b"", "not a whole zip file"),
        (changed(file, {"emberwatch-backup.json": None}), "not an Emberwatch backup"),
        (changed(file, {"emberwatch-backup.json": '{"format": "emberwatch-backup", "version": 2}'}), "format 2"),
        (changed(file, {"matches.sqlite3": None}), "no matches.sqlite3"),
        (changed(file, {"matches.sqlite3": "a shopping list" * 99}), "matches.sqlite3: it is damaged"),
        (changed(file, {"decks/curse.json/x": ""}), "both a file and a folder"),
    ]
    with zipfile.ZipFile(bomb := io.BytesIO(file), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("decks/zeros", bytes(2**21))
    before = visitor.match
    for sent, cause in [*bad, (bomb.getvalue(), "at most")]:
        answer = restore(visitor, sent)
        assert (answer.status_code, cause in answer.json["error"]) == (400, True), answer.json
    assert restore(visitor, b"x", "?size=9&offset=5").json["kind"] == "stale"
    assert restore(visitor, b"x", f"?size={2**21}").status_code == 413
    assert visitor.match == before
    assert [*tmp_path.rglob("out"), *tmp_path.rglob("*restore*")] == []


def test_a_restore_that_is_cut_short_at_any_step_is_finished_at_the_next_start(visitor, tmp_path, monkeypatch):
    (file := tmp_path / "backup.zip").write_bytes(visitor.get("/api/backup.zip").data)
    (prepared := tmp_path / "prepared").mkdir()
    with closing(Site(prepared)) as site:
        Visitor(site).start(4)
    old, rename = (prepared / "matches.sqlite3").read_bytes(), Path.rename
    backup.prepare_restore(prepared, file)
    for steps in itertools.count():
        folder, left = shutil.copytree(prepared, tmp_path / str(steps)), iter(range(steps))
        with monkeypatch.context() as patch:
            patch.setattr(Path, "rename", lambda *paths, left=left: (next(left), rename(*paths))[1])
            try:
                backup.finish_restore(folder)
                break
            except StopIteration:
                pass
        with closing(Site(folder)) as site:
            assert Visitor(site).match == visitor.match
        assert (folder / "before.restore-1/matches.sqlite3").read_bytes() == old
    assert steps > 6


def test_the_commands_back_up_while_it_runs_and_restore_only_while_it_does_not(visitor, data, tmp_path):
    def run(*words):
        return CliRunner().invoke(main, list(map(str, words))).output

    file, other = tmp_path / "backup.zip", tmp_path / "other"
    assert "nothing to back up" in run("backup", file, "--data", other)
    with instance.claim(data):
        assert "Wrote" in run("backup", file, "--data", data)
        assert "is running" in run("restore", file, "--data", data)
    assert "Restored" in run("restore", file, "--data", other)
    with closing(Site(other)) as site:
        assert Visitor(site).match == visitor.match


def test_wiping_deletes_every_picture_of_play_and_nothing_else(visitor, data):
    restore(visitor, visitor.get("/api/backup.zip").data)
    (data / "footage/stills").mkdir(parents=True)
    for name in ("footage/stills/00001.jpg", "latest-fall.jpg"):
        (data / name).write_bytes(b"a living room")
    before = visitor.match
    assert visitor.get("/api/storage").json["footage"] > 0
    assert visitor.post("/api/footage/wipe", json={}).json["footage"] == 0
    assert [
        path for path in data.rglob("*") if path.suffix in (".jpg", ".zip") and "calibration" not in path.parts
    ] == []
    assert (visitor.match["view"], visitor.match["replays"]) == (before["view"], [])
    assert visitor.get("/api/games/curse").json["figures"] == ["red"]
