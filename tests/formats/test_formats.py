"""A file of every format so far. None is ever made again: `make.py` adds one for a new format."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.app import backup
from companion.app.station import Station
from companion.calibration import Calibrations, mapfile, store
from companion.calibration.table import Table
from companion.catalog import find_game
from companion.match import log
from companion.match.match import Match
from companion.storage import deck
from tests.support.curse import board

HERE = Path(__file__).parent


def versions(newest):
    return pytest.mark.parametrize("version", range(1, newest + 1))


def check_matches(station):
    matches = [Match(station.session.log, station.session.log.read(each.id)) for each in station.session.log.matches()]
    curse, unfinished, tinderblox, *others = matches
    assert [(each.game.name, each.game.view(each.state)["phase"]) for each in others] == [
        ("race", "over"),
        ("classic", "over"),
    ]
    results = [match.game.standing(match.game.view(match.state)) for match in (curse, tinderblox)]
    assert [(player.name, player.score) for player in results[0].players] == [("Zoë", 0), ("B", 7), ("C", 1)]
    assert [result.winners for result in results] == [["B"], ["C"]]
    station.session.reopen(unfinished.id)
    with station.session.playing(revision=4) as play:
        play.redo()
        play.act([{"type": "end_turn"}])
        assert play.match.state.turn.number == 4
        for _ in range(4):
            play.undo()
        assert play.match.state.phase == "setup"


@versions(log.FORMAT)
def test_a_match_log(tmp_path, version):
    shutil.copy(HERE / f"matches-{version}.sqlite3", tmp_path / log.LOG_FILE)
    with closing(Station(tmp_path)) as station:
        assert (station.session.play.match.id, station.notice_board.texts) == (5 if version == 1 else 2, [])
        check_matches(station)


@versions(store.VERSION)
def test_a_calibration(tmp_path, version):
    shutil.copytree(HERE / f"calibration-{version}", tmp_path / "calibration")
    saved = Calibrations(tmp_path).load("curse")
    table = Table.read(saved.scene, saved.board, saved.photo, saved.places)
    assert (table.figures, table.board.helipad, list(table.places.outlines)) == (("red",), "pad", ["action"])


@versions(1)
def test_a_map(version):
    read, photo = mapfile.read_map((HERE / f"map-{version}.json").read_bytes(), "curse")
    assert (list(read.spaces), read.caves, photo.shape) == (list(board()["spaces"]), ("i", "k"), (200, 860, 3))


@versions(deck.VERSION)
def test_a_deck(version):
    cards = deck.Deck(find_game("curse"))
    cards.add_file((HERE / f"deck-{version}.json").read_bytes())
    assert [(card["name"], card["photos"]) for card in cards.view()] == [("Move 4, ember", 1), ("Café au lait", 0)]


@versions(backup.VERSION)
def test_a_backup(tmp_path, version):
    backup.prepare_restore(tmp_path, HERE / f"backup-{version}.zip")
    backup.finish_restore(tmp_path)
    with closing(Station(tmp_path)) as station:
        check_matches(station)
        assert (len(station.session.deck("curse").view()), station.camera.table.figures) == (2, ("red",))
