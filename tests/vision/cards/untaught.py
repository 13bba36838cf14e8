"""Reads each frame of a scene with its own card left untaught: python -m tests.vision.cards.untaught SCENE..."""

import json
import sys
from pathlib import Path

import cv2

from vision.cards.reader import CardReader
from vision.images import load


def mistaken(scene):
    """For each frame with a taught card, whether it is surely taken for another once it is forgotten."""
    reader = CardReader.from_scene(scene)
    truths = [json.loads(line) for line in (scene / "truth.jsonl").read_text().splitlines()]
    for name, photo in json.loads((scene / "setup.json").read_text())["cards"].items():
        reader.forget(name)
        for truth in truths:
            if truth["card"] == name:
                seen = reader.read(load(scene / "frames" / truth["frame"]))
                yield seen.sure and seen.name is not None
        reader.teach(name, load(scene / photo))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for scene in map(Path, sys.argv[1:]):
        results = list(mistaken(scene))
        print(f"{scene.name}: {sum(results)} of {len(results)} surely taken for another card")
