"""Runs each `bench_NAME.py` here in a fresh process, and prints the rows of its `measure(options)` as a table."""

import multiprocessing
import os
import platform
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click

from tests.benchmarks.rows import HEADER, Options, run, write_table

NAMES = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))


def machine():
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    model = next((line.split(":")[1].strip() for line in lines if line.startswith(("model name", "Model"))), None)
    return f"{model or platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option("--long", is_flag=True, help="Run the soaks at their full length.")
@click.option(
    "--footage",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="A folder of labelled scenes with their baseline reader. Default: ../shared/footage, if it is there.",
)
@click.option("--write", is_flag=True, help="Put the figures into docs/performance.md.")
def main(names, long, footage, write):
    """Measure speed and memory. A missed target is reported; only a benchmark that breaks fails the run."""
    beside = Path(__file__).resolve().parents[3] / "shared" / "footage"
    options = Options(long, footage or (beside if beside.is_dir() else None))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command line does
    click.echo(f"{machine()}\n\n{HEADER}")
    began, measured, broken = time.monotonic(), {}, []
    for name in names or NAMES:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            try:
                measured[name] = pool.submit(run, name, options).result()
            except Exception:
                traceback.print_exc()
                broken.append(name)
    click.echo(f"\nThe run took {time.monotonic() - began:.0f} s.")
    if write:
        write_table(Path(__file__).parents[2] / "docs" / "performance.md", measured)
    if broken:
        sys.exit(f"These benchmarks broke: {', '.join(broken)}.")


if __name__ == "__main__":
    main()
