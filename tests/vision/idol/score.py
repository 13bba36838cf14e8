"""Scores the facing reader on folders that `render.py` made: python -m tests.vision.idol.score FOLDER..."""

import json
import sys
from collections import Counter
from pathlib import Path

from vision.idol.reader import FacingReader, LookAlike
from vision.images import load


def photos_in(folder):
    return [(folder / f"facing-{n}.jpg").read_bytes() for n in range(len(list(folder.glob("facing-*.jpg"))))]


def verdicts(folder):
    """Between two notches the reader should be unsure, but only the further of the two is wrong."""
    truth, reader = json.loads((folder / "truth.json").read_text()), FacingReader(photos_in(folder))
    count = truth["facings"]
    for name, notches in truth["frames"].items():
        seen, where = reader.read(load(folder / "frames" / name)), "between" if notches % 1 else "in a notch"
        if seen is None:
            yield where, "unsure"
        else:
            yield where, "wrong" if abs((seen - notches + count / 2) % count - count / 2) > 0.5 else "right"


if __name__ == "__main__":
    total = Counter()
    for folder in map(Path, sys.argv[1:]):
        try:
            counted = Counter(verdicts(folder))
        except LookAlike as error:
            print(folder.name, error)
        else:
            total += counted
            print(folder.name, dict(sorted(counted.items())))
    print("all", dict(sorted(total.items())))
