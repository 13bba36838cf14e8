"""What a benchmark is given, and what it reports."""

import importlib
from dataclasses import dataclass
from pathlib import Path

VERDICTS = {True: "met", False: "**missed**", None: ""}


@dataclass(frozen=True)
class Options:
    long: bool = False  # soaks run at their full length
    footage: Path | None = None  # a folder of labelled scenes, with their `baseline` reader


@dataclass(frozen=True)
class Row:
    measure: str
    target: str
    figure: str
    met: bool | None  # None where there is no target, or nothing to compare with


def run(name, options):
    for row in importlib.import_module(f"tests.benchmarks.bench_{name}").measure(options):
        print(f"| {row.measure} | {row.target} | {row.figure} | {VERDICTS[row.met]} | `{name}` |", flush=True)
