"""A damaged log, a full disk, a second instance, a jumping clock, and games that are left for others."""

import errno
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.app.maintenance import Maintenance
from companion.app.notices import Notices
from companion.app.station import Station
from companion.games.errors import Malformed
from companion.match.rescue import copy_log, fault_in
from companion.system import instance
from companion.web.site import Site
from tests.support.curse import setup
from tests.support.visitor import CARD, NEXT, Visitor
from tests.waiting import until

LOG, SPARE = "matches.sqlite3", "matches.backup.sqlite3"


def played(data, turns=3):
    with closing(Site(data)) as site:
        visitor = Visitor(site)
        visitor.match or visitor.start()
        for _ in range(turns):
            visitor.act(NEXT)
        return visitor.match


def restarted(data):
    with closing(Site(data)) as site:
        return Visitor(site).state


def change(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


DAMAGE = {
    "overwritten": lambda whole: b"a shopping list" * 300,
    "emptied": lambda whole: b"",
    "cut short": lambda whole: whole[: len(whole) // 3],
    "zeroed": lambda whole: whole[:4096] + bytes(len(whole) - 4096),
    "one byte": lambda whole: whole.replace(b'[{"path"', b'[\xff"path"'),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_log_is_restored_from_its_backup_and_kept(data, kind):
    before, log = played(data), data / LOG
    log.write_bytes(damaged := DAMAGE[kind](log.read_bytes()))
    state = restarted(data)
    assert state["match"] == before
    assert "restored from the backup" in state["notices"][0]
    assert state["notices"][0].endswith("matches.damaged-1.sqlite3.")
    assert (data / "matches.damaged-1.sqlite3").read_bytes() == damaged
    assert restarted(data)["notices"] == []


def test_a_missing_log_is_restored_too(data):
    before = played(data)
    (data / LOG).unlink()
    state = restarted(data)
    assert (state["match"], "was missing" in state["notices"][0]) == (before, True)


@pytest.mark.parametrize("backup", ["old", "damaged"])
def test_steps_since_the_backup_are_saved_as_far_as_they_can_be_read(data, backup):
    played(data, 2)
    old = (data / SPARE).read_bytes()
    before = played(data, 3)
    played(data, 2)
    (data / SPARE).write_bytes(old if backup == "old" else old[:5000])
    change(data / LOG, "UPDATE entries SET effects = '[{' WHERE revision = 6")
    state = restarted(data)
    assert state["match"] == before
    assert ("with 3 later steps" if backup == "old" else "no sound backup") in state["notices"][0]


def test_damage_in_an_old_game_is_mended_during_play_and_never_reaches_the_backup(data):
    old = played(data)
    with closing(Site(data)) as site:
        Visitor(site).start(4)
    change(data / LOG, "UPDATE entries SET story = 'oops' WHERE revision = 2")
    with closing(Site(data)) as site:
        visitor = Visitor(site)
        visitor.act(NEXT)
        assert "was damaged" in until(lambda: visitor.state["notices"])[0]
        assert visitor.act(NEXT).json["match"]["revision"] == 2
        site.station.session.reopen(old["id"])
        assert visitor.match == old
    assert fault_in(data / SPARE) is None


def test_a_game_that_cannot_be_opened_is_named_and_does_not_stop_the_next(data):
    played(data)
    change(data / LOG, "UPDATE matches SET game = 'chess'")
    state = restarted(data)
    assert state["match"] is None
    assert "Game 1 cannot be opened" in state["notices"][0]
    assert played(data)["id"] == 2


def test_a_deck_with_a_mistake_is_named_and_left_alone_while_the_game_goes_on(data):
    (data / "decks").mkdir()
    (data / "decks/curse.json").write_text('{"version": 1,\n oops}')
    with closing(Site(data)) as site:
        visitor = Visitor(site)
        visitor.start()
        assert "line 2" in visitor.act(CARD).json["notices"][0]
    assert (data / "decks/curse.json").read_text().endswith("oops}")


def test_a_full_disk_is_named_changes_nothing_and_play_goes_on_when_there_is_room(site):
    visitor, db = Visitor(site), site.station.session.log._db
    visitor.start()
    db.execute("PRAGMA max_page_count = 1")  # SQLite then fails just as it does on a full disk
    for _ in range(200):
        before = visitor.match
        if (answer := visitor.act(NEXT)).status_code != 200:
            break
    assert (answer.status_code, "the disk is full" in answer.json["error"], visitor.match) == (507, True, before)
    db.execute("PRAGMA max_page_count = 100000")
    assert visitor.act(NEXT).json["match"]["view"]["turn"]["number"] == before["view"]["turn"]["number"] + 1


def test_a_file_that_finds_no_room_leaves_the_old_one_and_no_draft(site, data, monkeypatch):
    visitor = Visitor(site)
    visitor.start()
    visitor.post("/api/decks/curse", json={"kind": "action", "card": {"move": 1}})
    before = (data / "decks/curse.json").read_bytes()

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    state = visitor.act(CARD).json
    assert (state["match"]["revision"], "curse.json: No space left" in state["notices"][0]) == (1, True)
    assert [path.read_bytes() for path in (data / "decks").iterdir()] == [before]


@pytest.fixture
def station(data):
    with closing(Station(data)) as station:
        yield station


def test_a_disk_that_is_nearly_full_is_named_until_it_is_not(station, monkeypatch):
    keeper = Maintenance(station.session)
    for free, count in ((2**20, 1), (2**30, 0)):
        monkeypatch.setattr(shutil, "disk_usage", lambda _, free=free: SimpleNamespace(free=free))
        keeper.look_round()
        assert sum("nearly full" in notice for notice in station.notice_board.texts) == count


@pytest.mark.parametrize(("seconds", "words"), [(3 * 3600, "forward by 3 hours"), (-86400, "back by 1 day")])
def test_a_jump_of_the_clock_is_named(station, monkeypatch, seconds, words):
    keeper, true_time = Maintenance(station.session), time.time
    keeper.look_round()
    assert station.notice_board.texts == []
    monkeypatch.setattr(time, "time", lambda: true_time() + seconds)
    keeper.look_round()
    assert words in station.notice_board.texts[0]


def test_a_clock_that_is_behind_the_last_game_is_named_and_the_next_game_is_still_the_latest(data):
    played(data)
    change(data / LOG, "UPDATE entries SET written = datetime('now', '+30 days')")
    with closing(Site(data)) as site:
        assert "30 days behind" in Visitor(site).state["notices"][0]
        Visitor(site).start(4)
    assert restarted(data)["match"]["id"] == 2


def test_a_notice_lapses():
    now, changes = [0], []
    notices = Notices(lambda: changes.append(notices.texts), lambda: now[0])
    notices.post("clock", "It jumped.", 10)
    for now[0] in (9, 10):
        notices.take_down_lapsed()
    assert changes == [["It jumped."], []]


def test_a_second_instance_is_told_where_the_first_is(data):
    with instance.claim(data):
        instance.announce(data, ["http://127.0.0.1:1"])
        assert instance.running_at(data) == ["http://127.0.0.1:1"]
        with pytest.raises(instance.AlreadyRunning, match=r"at http://127\.0\.0\.1:1/"), instance.claim(data):
            pass
    assert instance.running_at(data) is None


def test_a_game_that_is_left_can_be_reopened_and_is_then_the_one_resumed(data):
    first = played(data)
    with closing(Site(data)) as site:
        visitor = Visitor(site)
        assert [visitor.start(4)["id"] for _ in range(2)] == [2, 2]
        site.station.session.reopen(1)
        with pytest.raises(Malformed, match="being played"):
            site.station.session.forget(1)
        with pytest.raises(Malformed, match="no stored game"):
            site.station.session.reopen(10**30)
    assert restarted(data)["match"] == first


def test_a_copy_holds_what_is_only_in_the_write_ahead_file(station, data):
    station.session.start("curse", setup(), with_map=True)
    copy_log(data / LOG, data / "copy.sqlite3")
    with closing(sqlite3.connect(data / "copy.sqlite3")) as db:
        assert db.execute("SELECT game FROM matches").fetchall() == [("curse",)]
