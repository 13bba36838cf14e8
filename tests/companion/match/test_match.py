import sqlite3
from contextlib import closing

import pytest

from companion.games.curse import scoring
from companion.games.curse.game import Curse
from companion.games.errors import Illegal, Malformed
from companion.match.log import FORMAT, Log, StorageError
from companion.match.match import Match, Stale
from tests.support.curse import setup

MOVE, NEXT = {"type": "move", "figure": "red", "to": "e"}, {"type": "end_turn"}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "matches.sqlite3"


@pytest.fixture
def match(path):
    with closing(Log(path)) as log:
        yield Match.start(log, "curse", setup())


def reopened(path):
    with closing(Log(path)) as log:
        return Match(log, log.latest(practice=False))


def test_an_action_is_on_disk_when_it_returns(match, path):
    match.act([MOVE])
    assert reopened(path).state == match.state
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (FORMAT,)


def test_undo_and_redo_cross_turns_and_restarts(match, path):
    start = match.state
    for action in (MOVE, NEXT, NEXT):
        match.act([action])
    match.undo()
    with closing(Log(path)) as log:
        resumed = Match(log, log.latest(practice=False))
        resumed.redo()
        assert resumed.state.turn.number == 3
        for _ in range(3):
            resumed.undo()
        assert (resumed.state, resumed.revision) == (start, 8)
        with pytest.raises(Malformed, match="nothing to undo"):
            resumed.undo()


@pytest.mark.parametrize(
    "harm", ["SELECT 1", "UPDATE snapshots SET state = '{oops'", "UPDATE snapshots SET revision = 99"]
)
def test_a_match_resumes_the_same_with_its_snapshot_or_without(match, path, monkeypatch, harm):
    monkeypatch.setattr("companion.match.log.SNAPSHOT_EVERY", 3)
    start = match.state
    for action in (MOVE, NEXT, NEXT, NEXT):
        match.act([action])
    match.undo()
    with closing(sqlite3.connect(path)) as db, db:
        assert db.execute("SELECT revision FROM snapshots").fetchall() == [(3,)]
        db.execute(harm)
    with closing(Log(path)) as log:
        resumed = Match(log, log.latest(practice=False))
        assert (resumed.state, resumed.done, resumed.undone) == (match.state, match.done, match.undone)
        for _ in range(3):
            resumed.undo()
        assert resumed.state == start


@pytest.mark.filterwarnings("ignore:Pydantic serializer")
def test_a_state_that_would_not_open_again_is_never_stored(match, path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Curse, "act", lambda _, state, action: (state.model_copy(update={"phase": "lunch"}), []))
        with pytest.raises(Malformed, match="phase"):
            match.act([NEXT])
    match.act([NEXT])
    assert (match.revision, reopened(path).state) == (1, match.state)


def test_a_new_action_ends_redo(match):
    match.act([MOVE])
    match.undo()
    match.act([NEXT])
    with pytest.raises(Malformed, match="nothing to redo"):
        match.redo()


def test_actions_sent_together_count_all_or_not_at_all(match, path):
    with pytest.raises(Illegal):
        match.act([MOVE, {"type": "move", "figure": "yellow", "to": "a"}])
    assert (match.revision, reopened(path).state.figures["red"].space) == (0, None)


def test_a_stale_revision_is_refused(match):
    match.act([MOVE])
    with pytest.raises(Stale, match="came first"):
        match.check(0)


def test_changed_rules_leave_a_stored_match_alone(match, path, monkeypatch):
    match.act([MOVE, {"type": "finish"}, {"type": "count_up"}])
    monkeypatch.setattr(Curse, "act", None)
    monkeypatch.setattr(scoring, "_HEART_POINTS", 100)
    assert Curse().view(reopened(path).state)["result"]["scores"]["A"] == 7


def test_a_failed_write_changes_nothing(match, path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TRIGGER full BEFORE INSERT ON entries BEGIN SELECT RAISE(FAIL, 'disk is full'); END")
    with pytest.raises(StorageError, match="disk is full"):
        match.act([MOVE])
    assert (match.revision, match.state.phase) == (0, "setup")


def test_practice_and_new_games_never_replace_a_real_one(match, path):
    with closing(Log(path)) as log:
        for _ in range(2):
            Match.start(log, "curse", setup(4), practice=True)
        assert log.latest(practice=False).id == match.id
        Match.start(log, "curse", setup(2))
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT practice FROM matches ORDER BY id").fetchall() == [(0,), (0,)]


def test_a_file_from_a_newer_release_or_of_another_kind_is_named_and_left_whole(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    with pytest.raises(StorageError, match=f"format {FORMAT + 1}"):
        Log(path)
    path.write_text("a shopping list" * 20)
    with pytest.raises(StorageError, match="not a database"):
        Log(path)
    assert path.read_text() == "a shopping list" * 20
