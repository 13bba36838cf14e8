"""Many pages watch the real app while several tablets tap at the same instant, again and again.

python -m tests.stress.load --help
"""

import json
import random
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import click

from tests.support.curse import setup
from tests.support.endless import next_action
from tests.support.running import Running
from tests.support.tablet import Tablet, Watcher
from tests.waiting import until


def run(data, pages, tablets, rounds, seed=1):
    rng, faults, statuses, delays = random.Random(seed), [], Counter(), []
    with Running(data) as app, ThreadPoolExecutor(tablets) as pool, ExitStack() as opened:
        match = app.ask("/api/matches", {"game": "curse", "setup": setup(4)})["match"]
        watchers = [opened.enter_context(closing(Watcher(app.port))) for _ in range(pages)]
        tapping = [opened.enter_context(closing(Tablet(app.port))) for _ in range(tablets)]
        for revision in range(rounds):
            taps = [{"revision": revision, "actions": [next_action(rng, match["view"])]} for _ in tapping]
            began = time.perf_counter()
            answers = list(pool.map(lambda tablet, tap: tablet.ask("/api/actions", tap), tapping, taps))
            statuses.update(status for status, _ in answers)
            if sorted(answer.get("kind", "done") for _, answer in answers) != ["done"] + ["stale"] * (tablets - 1):
                faults.append(f"Round {revision} was answered {[status for status, _ in answers]}.")
                break
            match = next(answer["match"] for status, answer in answers if status == 200)
            for watcher in watchers:
                until(
                    lambda watcher=watcher, match=match: (
                        watcher.match and watcher.match["revision"] == match["revision"]
                    )
                )
                if watcher.match["view"] != match["view"]:
                    faults.append(f"A page was out of step after round {revision}.")
            delays.append(1000 * (max(watcher.seen[revision + 1] for watcher in watchers) - began))
    cuts = statistics.quantiles(delays, n=20) if len(delays) > 1 else [0] * 19
    return {
        "won": statuses[200],
        "told": statuses[409],
        "median_ms": round(cuts[9]),
        "p95_ms": round(cuts[18]),
        "faults": faults,
    }


@click.command(help=__doc__.splitlines()[0])
@click.option("--pages", default=60, show_default=True)
@click.option("--tablets", default=8, show_default=True)
@click.option("--rounds", default=1000, show_default=True)
def main(pages, tablets, rounds):
    with tempfile.TemporaryDirectory() as data:
        result = run(Path(data), pages, tablets, rounds)
    click.echo(json.dumps(result))
    raise SystemExit(bool(result["faults"]))


if __name__ == "__main__":
    main()
