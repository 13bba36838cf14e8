"""Kills the real app with SIGKILL at random moments, and looks for every step that it had acknowledged.

python -m tests.stress.kill --help
"""

import json
import random
import subprocess
import tempfile
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import click

from companion.match.log import LOG_FILE, Log
from companion.match.rescue import fault_in, spare_of
from tests.support.curse import setup
from tests.support.endless import next_action
from tests.support.running import EMBERWATCH, Running
from tests.support.tablet import GONE, Tablet

LONGEST_LIFE = 1.6  # the first spare copy is made after a second, so some kills fall within it


def play_until_killed(rng, tablet, match, acknowledged):
    """Notes each step as (match, revision): (kind, actions), and gives the last state that was answered."""
    with suppress(*GONE):
        while True:
            roll = rng.random()
            if not match or (roll < 0.005 and match["revision"]):
                match = tablet.must("/api/matches", {"game": "curse", "setup": setup()})["match"]
                continue
            kind = "undo" if roll < 0.1 and match["undo"] else "redo" if roll < 0.5 and match["redo"] else "act"
            actions = [next_action(rng, match["view"])] if kind == "act" else []
            path, more = ("actions", {"actions": actions}) if actions else (kind, {})
            match = tablet.must(f"/api/{path}", {"revision": match["revision"]} | more)["match"]
            acknowledged[match["id"], match["revision"]] = kind, actions
    return match


def lost_from(data, acknowledged):
    with closing(Log(data / LOG_FILE)) as log:
        stored = {
            (each.id, revision): (entry.kind, entry.actions)
            for each in log.matches()
            for revision, entry in enumerate(log.read(each.id).entries, 1)
        }
    return [step for step, done in acknowledged.items() if stored.get(step) != done]


def kill_while_starting(data, after):
    options = ["--host", "127.0.0.1", "--port", "0", "--camera", "none", "--serial", "none", "--data", data]
    with subprocess.Popen([EMBERWATCH, "run", *options], stdout=subprocess.DEVNULL) as process:
        time.sleep(after)
        process.kill()


def run(data, kills, seed):
    """Every tenth kill falls in the second half of a start. A last run checks the last kill."""
    rng, acknowledged, last, faults, start_seconds = random.Random(seed), {}, None, [], 0
    for number in range(1, kills + 2):
        if number % 10 == 0 and number <= kills:
            kill_while_starting(data, rng.uniform(0.5, 1) * start_seconds)
            continue
        began = time.monotonic()
        with Running(data) as app, closing(Tablet(app.port)) as tablet:
            start_seconds, state = time.monotonic() - began, tablet.must("/api/state")
            faults += [notice for notice in state["notices"] if "nearly full" not in notice]
            match = state["match"]
            was, now = ((each["id"], each["revision"]) if each else (0, 0) for each in (last, match))
            # The request that was under way may have been stored, though its answer never came.
            if now not in (was, (was[0], was[1] + 1), (was[0] + 1, 0)) or (
                last and now == was and match["view"] != last["view"]
            ):
                faults.append(f"Start {number} resumed at {now}, not as it was left at {was}.")
            if number <= kills:
                threading.Timer(rng.uniform(0, LONGEST_LIFE), app.process.kill).start()
                last = play_until_killed(rng, tablet, match, acknowledged)
                assert app.process.wait() == -9
    faults += filter(None, (fault_in(data / LOG_FILE), fault_in(spare_of(data / LOG_FILE))))
    lost = lost_from(data, acknowledged)
    return {"kills": kills, "acknowledged": len(acknowledged), "lost": len(lost), "faults": faults}


@click.command(help=__doc__.splitlines()[0])
@click.option("--kills", default=200, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(kills, seed):
    with tempfile.TemporaryDirectory() as data:
        result = run(Path(data), kills, seed)
    click.echo(json.dumps(result))
    raise SystemExit(bool(result["lost"] or result["faults"]))


if __name__ == "__main__":
    main()
