"""What a benchmark is given, and what it reports."""

import importlib
from dataclasses import dataclass
from pathlib import Path

HEADER = "| Measure | Target | Figure | | Benchmark |\n|---|---|---|---|---|"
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
    """Prints each row as it is measured, and gives them all as lines of Markdown."""
    lines = []
    for row in importlib.import_module(f"tests.benchmarks.bench_{name}").measure(options):
        lines.append(f"| {row.measure} | {row.target} | {row.figure} | {VERDICTS[row.met]} | `{name}` |")
        print(lines[-1], flush=True)
    return lines


def write_table(page, measured):
    """Replaces the rows of these benchmarks in the page's table of figures, and keeps the others."""
    before, _, rest = page.read_text().partition(HEADER + "\n")
    table, _, after = rest.partition("\n\n")
    rows = {}
    for line in table.splitlines():
        rows.setdefault(line.split("`")[-2], []).append(line)
    lines = [line for _, some in sorted((rows | measured).items()) for line in some]
    page.write_text("\n".join([before + HEADER, *lines, "", after]))
