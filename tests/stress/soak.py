"""Plays game after game on one run of the real app, and checks that its memory, threads and open files stay level.

python -m tests.stress.soak --help
"""

import json
import random
import re
import tempfile
from contextlib import closing
from pathlib import Path

import click

from tests.support.curse import setup
from tests.support.endless import next_action
from tests.support.running import Running
from tests.support.tablet import Tablet, Watcher

FRAMES = Path(__file__).parents[1] / "footage" / "island-jungle"
# A closed page holds its socket until the second write to it fails, and a copy of the log may be under way.
MOST_MEGABYTES = 200  # half of what all processes together may take
SLACK = {"megabytes": 15, "threads": 3, "files": 10}


def usage(process):
    status = Path(f"/proc/{process}/status").read_text()
    kilobytes, threads = (int(re.search(rf"{name}:\s+(\d+)", status)[1]) for name in ("VmRSS", "Threads"))
    return {
        "megabytes": kilobytes // 1024,
        "threads": threads,
        "files": len(list(Path(f"/proc/{process}/fd").iterdir())),
    }


def grown(early, late):
    return [
        f"{name} grew from {early[name]} to {late[name]}" for name in SLACK if late[name] > early[name] + SLACK[name]
    ]


def play_a_game(rng, app, actions):
    """Pages come and go, the camera's picture is fetched, and afterwards a backup is saved."""
    with closing(Tablet(app.port)) as tablet:
        match = tablet.must("/api/matches", {"game": "curse", "setup": setup(rng.randint(2, 4))})["match"]
        pages = [Watcher(app.port) for _ in range(3)]
        for step in range(actions):
            tap = {"revision": step, "actions": [next_action(rng, match["view"])]}
            match = tablet.must("/api/actions", tap)["match"]
            if step % 20 == 0:
                pages.pop(0).close()
                pages.append(Watcher(app.port))
                assert tablet.ask("/api/camera.jpg")[0] in (200, 404)
        for page in pages:
            page.close()
        for offset, kind in enumerate(("finish", "count_up")):
            tablet.must("/api/actions", {"revision": actions + offset, "actions": [{"type": kind, "anyway": True}]})
        tablet.must("/api/history")
        tablet.must("/api/backup.zip?replays=no")


def run(data, games, actions, camera=FRAMES, seed=1):
    """The end is compared with the end of the first quarter, by which time every cache has been filled."""
    rng, samples = random.Random(seed), []
    with Running(data, "--camera", camera) as app:
        for _ in range(games):
            play_a_game(rng, app, actions)
            samples.append(usage(app.process.pid))
    early, late = samples[games // 4], samples[-1]
    faults = grown(early, late) + [f"It took more than {MOST_MEGABYTES} MB."] * (late["megabytes"] > MOST_MEGABYTES)
    return {"games": games, "actions": games * actions, "early": early, "late": late, "faults": faults}


@click.command(help=__doc__.splitlines()[0])
@click.option("--games", default=50, show_default=True)
@click.option("--actions", default=200, show_default=True, help="In each game.")
def main(games, actions):
    with tempfile.TemporaryDirectory() as data:
        result = run(Path(data), games, actions)
    click.echo(json.dumps(result))
    raise SystemExit(bool(result["faults"]))


if __name__ == "__main__":
    main()
