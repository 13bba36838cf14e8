"""Each file of a data folder in turn is emptied, cut short or scrambled, as a power cut may leave it."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.app.damage import set_aside_pictures
from companion.app.maintenance import Maintenance
from companion.app.station import Station
from companion.games.errors import Malformed
from companion.match import write_ahead
from companion.match.log import DamagedLog, StorageError
from companion.match.rescue import renew_spare
from companion.web.site import Site
from hardware.cameras import Frame
from tests.support.curse import setup
from tests.support.visitor import CARD, NEXT, Visitor

LOG, SPARE, WAL = "matches.sqlite3", "matches.backup.sqlite3", "matches.sqlite3-wal"
HARM = {
    "empty": lambda whole: b"",
    "cut short": lambda whole: whole[: len(whole) // 2 - 1],
    "scrambled": lambda whole: random.Random(1).randbytes(len(whole)),
}
JPEG = cv2.imencode(".jpg", np.random.default_rng(1).integers(0, 255, (48, 64, 3), np.uint8))[1].tobytes()


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """A folder that has one of each kind of file."""
    data = tmp_path_factory.mktemp("whole")
    shutil.copytree(Path(__file__).parents[2] / "formats/calibration-1", data / "calibration")
    (data / "footage/stills").mkdir(parents=True)
    for name, content in {
        "settings.json": b'{"version": 1, "servo": {"speed": 300}}',
        "records.json": b'{"version": 1, "tallest_fire_mm": 70}',
        "vulkar.json": b'{"format": 1, "pulses": [1300, 1450]}',
        "vulkar-position.json": b'{"format": 1, "pulse": 1300}',
        "footage/stills/00001.json": b'{"frame": "00001.jpg"}',
        "footage/stills/00001.jpg": JPEG,
        "webhooks.json": b'{"version": 1, "webhooks": []}',
        "latest-fall.jpg": JPEG,
    }.items():
        (data / name).write_bytes(content)
    with closing(Site(data)) as site:
        visitor = Visitor(site)
        match = visitor.start()
        visitor.act(CARD)
        visitor.get("/api/history")
        site.station.media.replays.keep(match["id"], "A fall", [Frame(JPEG, 0), Frame(JPEG, 1)])
    (data / ".reserve").unlink()
    return data


@pytest.mark.parametrize("harm", HARM)
def test_it_starts_with_any_one_file_damaged_and_names_and_keeps_it(whole, tmp_path, harm):
    files = [path.relative_to(whole) for path in sorted(whole.rglob("*")) if path.is_file()]
    assert len(files) >= 18
    for number, file in enumerate(files):
        data = shutil.copytree(whole, tmp_path / str(number))
        (data / file).write_bytes(damaged := HARM[harm]((data / file).read_bytes()))
        with closing(Station(data)) as station:
            set_aside_pictures(data, station.notice_board)
            Maintenance(station.session).look_round()
            said = " ".join(station.notice_board.texts)
            assert station.session.match.revision == 1, file
        assert file.name in said, (file, said)
        assert damaged in [path.read_bytes() for path in data.rglob("*") if path.is_file()], file


def test_settings_from_a_newer_release_are_left_alone(data):
    (data / "settings.json").write_text('{"version": 2}')
    with pytest.raises(Malformed, match="version"):
        Station(data)
    assert (data / "settings.json").exists()


@pytest.fixture
def killed(data, tmp_path):
    """Gives the folder as SIGKILL would leave it: one game in the log, and three more in the write-ahead file."""

    def play(station, players):
        station.session.start("curse", setup(players), with_map=True)
        with station.session.playing() as play:
            play.act([NEXT])

    def kill(spare_is_fresh):
        with closing(Station(data)) as station:
            play(station, 2)
            renew_spare(data / LOG)
        with closing(Station(data)) as station:
            for players in (3, 4, 3):
                play(station, players)
            if spare_is_fresh:
                renew_spare(data / LOG)
            return shutil.copytree(data, tmp_path / "killed")

    return kill


WAL_HARM = HARM | {"one sector": lambda whole: whole[:4096] + bytes(512) + whole[4608:]}


def reopened(data):
    with closing(Station(data)) as station:
        Maintenance(station.session).look_round()
        return [each.revision for each in station.session.log.matches()], " ".join(station.notice_board.texts)


def test_a_whole_write_ahead_file_is_no_news(killed):
    assert reopened(killed(spare_is_fresh=False)) == ([1, 1, 1, 1], "")


@pytest.mark.parametrize("harm", WAL_HARM)
def test_games_lost_with_the_write_ahead_file_come_back_from_the_spare(killed, harm):
    data = killed(spare_is_fresh=True)
    (data / WAL).write_bytes(damaged := WAL_HARM[harm]((data / WAL).read_bytes()))
    games, said = reopened(data)
    assert (games, WAL in said) == ([1, 1, 1, 1], True)
    assert [path.read_bytes() for path in data.glob("*.damaged-1.sqlite3-wal")] == [damaged] * bool(damaged)


@pytest.mark.parametrize("harm", ["cut short", "scrambled", "one sector"])
def test_steps_that_no_spare_had_yet_are_not_lost_in_silence(killed, harm):
    data = killed(spare_is_fresh=False)
    (data / WAL).write_bytes(WAL_HARM[harm]((data / WAL).read_bytes()))
    assert f"{WAL} was cut short or damaged" in reopened(data)[1]


def test_the_write_ahead_file_is_emptied_within_a_second_of_each_step(data):
    with closing(Station(data)) as station:
        station.session.start("curse", setup(), with_map=True)
        assert write_ahead.read(data / LOG)
        Maintenance(station.session).look_round()
        assert not write_ahead.read(data / LOG)


def test_the_spare_is_never_replaced_by_less_but_a_deleted_game_stays_deleted(killed):
    data = killed(spare_is_fresh=True)
    with closing(Station(data)) as station:
        station.session.forget(2)
        renew_spare(data / LOG)
        with closing(sqlite3.connect(data / LOG)) as db, db:
            db.execute("DELETE FROM entries WHERE match = 3")
        with pytest.raises(DamagedLog):
            renew_spare(data / LOG)
    assert reopened(data)[0] == [1, 1, 1]


def test_a_practice_table_that_cannot_be_written_is_refused_and_the_real_game_stays(data):
    (data / "practice").write_text("in the way")
    with closing(Station(data)) as station:
        station.session.start("curse", setup(), with_map=True)
        with pytest.raises(StorageError, match=r"Cannot write .*practice"):
            station.session.set_practice("curse")
        assert (station.session.match.id, station.session.practising) == (1, False)
