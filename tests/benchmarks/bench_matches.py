"""A long match, and many stored ones, through the HTTP API in one process, in processor time.

A four-player game of Curse on the practice island is played for 5,000 actions, with a file for its log. An action is
the whole request and its answer; the 400 that lead up to 500 and to 5,000 are averaged. Resuming opens the data folder
and builds the first state. Stored matches are copies of one finished game of 200 actions.
"""

import random
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from companion.app.station import Station
from companion.catalog import find_entry
from companion.match.log import LOG_FILE
from companion.web.app import make_app
from tests.benchmarks.rows import Row
from tests.support.endless import next_action

FEW, MANY = 50, 500


def milliseconds(job):
    began = time.process_time()
    job()
    return 1000 * (time.process_time() - began)


def play(data, actions, finish=False):
    """Gives what each action cost."""
    rng, costs = random.Random(1), []
    with closing(Station(data)) as station:
        client = make_app(station).test_client()
        state = client.post("/api/matches", json={"game": "curse", "setup": find_entry("curse").practice.setup(4)}).json
        for revision in range(actions):
            tap = {"revision": revision, "actions": [next_action(rng, state["match"]["view"])]}
            began = time.process_time()
            state = client.post("/api/actions", json=tap).json
            costs.append(1000 * (time.process_time() - began))
            assert "match" in state, state
        if finish:
            with station.session.playing() as playing:
                playing.act([{"type": "finish"}, {"type": "count_up", "anyway": True}])
    return costs


def resume(data):
    with closing(Station(data)) as station:
        assert make_app(station).test_client().get("/api/state").json["match"]


def store_copies(data, count):
    with closing(sqlite3.connect(data / LOG_FILE)) as db, db:
        for number in range(db.execute("SELECT max(id) FROM matches").fetchone()[0] + 1, count + 1):
            db.execute(
                "INSERT INTO matches SELECT ?, game, 0, start, started, ? FROM matches WHERE id = 1", [number] * 2
            )
            columns = ", ".join(column[1] for column in db.execute("PRAGMA table_info(entries)").fetchall()[1:])
            db.execute(f"INSERT INTO entries SELECT ?, {columns} FROM entries WHERE match = 1", [number])


def with_stored(data, count):
    store_copies(data, count)
    figures = {"Resuming": min(milliseconds(lambda: resume(data)) for _ in range(3))}
    with closing(Station(data)) as station:
        client = make_app(station).test_client()
        assert client.get("/api/history").status_code == 200  # sums up each match once
        figures["The history"] = min(milliseconds(lambda: client.get("/api/history")) for _ in range(3))
    return figures | {"An action": sum(play(data, 200)) / 200}


def measure(options):
    with tempfile.TemporaryDirectory() as folder:
        costs = play(long := Path(folder) / "long", 5000)
        early, late = (sum(costs[end - 400 : end]) / 400 for end in (500, 5000))
        figure = f"{late:.1f} ms against {early:.1f} ms"
        yield Row("An action at 5,000 actions and at 500", "At most twice", figure, late <= 2 * early)
        took = milliseconds(lambda: resume(long))
        yield Row("Resuming a match of 5,000 actions", "Under 1 s", f"{took / 1000:.2f} s", took < 1000)

        play(stored := Path(folder) / "stored", 200, finish=True)
        few, many = with_stored(stored, FEW), with_stored(stored, MANY)
        for name, target, most in (
            ("An action", "Level", 1.5),
            ("Resuming", "Level", 1.5),
            ("The history", "Linear", 12),
        ):
            figure = f"{many[name]:.1f} ms against {few[name]:.1f} ms"
            yield Row(
                f"{name}, with {MANY} stored matches and with {FEW}", target, figure, many[name] <= most * few[name]
            )
