"""Writes labelled scenes, each of another island: python -m vision.training.generate DIR SEED... [--painted]"""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from vision.images import Image, Point, encode
from vision.island.setup import Example, IslandSetup
from vision.training import art, shapes, sprites
from vision.training.relief import TOKENS, Camera, Light, Photo, Relief, Thing
from vision.training.shapes import Vector

_SIZES = ((1280, 720), (1920, 1080), (1280, 960))


class Table:
    """A relief with pieces on it, that can be set up, played on and photographed."""

    def __init__(self, seed: int, size: tuple[int, int] | None = None, elevation: float | None = None) -> None:
        self.rng = rng = np.random.default_rng(seed)
        self.relief = Relief(rng, shapes.pawn if seed % 2 else shapes.explorer)
        self.camera = Camera(size or _SIZES[seed % 3], elevation or 55 + 34 * (seed * 0.618 % 1), rng.uniform(-5, 5))
        self.light = Light()
        self.figures: dict[str, Thing] = {}
        self.truth: dict[str, dict[str, Any]] = {}
        self.marbles: list[Thing] = []
        self._trims: dict[str, Image] = {}
        self.shuffle_tokens()

    def shuffle_tokens(self) -> None:
        bag = self.rng.permutation(list(TOKENS) * 4).tolist()
        self.tokens: dict[str, list[str | None]] = {slab: [bag.pop() for _ in range(3)] for slab in self.relief.slabs}

    def paint(self, name: str, body: Vector, trim: Vector, up_to: float = 0.2) -> None:
        """Gives a figure two colours. The trim runs up to a height, in bases: by default, the base alone."""
        cloud = self.relief.figures[name][0]
        cloud[:, 6] = cloud[:, 2] < up_to
        self.relief.figures[name], self._trims[name] = (cloud, np.array(body)), np.array(trim)

    def _put(self, name: str, posed: Callable[[Image, Generator], Image], at: Image) -> None:
        cloud, colour = self.relief.figures[name]
        self.figures[name] = Thing(
            posed(cloud, self.rng), self.relief.point(at), colour, name=name, trim=self._trims.get(name)
        )

    def stand(self, name: str, space: str, aside: Vector = (0, 0)) -> None:
        self._put(name, sprites.stood, self.relief.spaces[space] + aside)
        self.truth[name] = {"pose": "standing", "space": space}

    def topple(self, name: str, space: str) -> None:
        self._put(name, sprites.toppled, self.relief.spaces[space] + self.rng.normal(0, 0.4, 2))
        self.truth[name] = {"pose": "fallen"}

    def remove(self, name: str) -> None:
        self.figures.pop(name, None)
        self.truth[name] = {"pose": "absent"}

    def roll(self, at: Vector, colour: Vector = (0.1, 0.1, 0.8)) -> None:
        self.marbles.append(Thing(shapes.ball((0, 0, 0.45), 0.45, 24), self.relief.point(at), np.array(colour), 0.5))

    def photograph(self, hand: tuple[Vector, float] | None = None) -> Photo:
        """`hand` is a place on the board and the heading of the arm."""
        trees = [
            Thing(
                shapes.turned(cloud, shapes.about("z", self.rng.uniform(0, 7))),
                self.relief.point(at, 2),
                np.array([0.3, 0.6, 0.25]),
            )
            for cloud, at in self.relief.trees
        ]
        things = [*self.figures.values(), *self.marbles, *trees]
        return self.relief.photograph(
            self.camera, self.light, things, self.tokens, hand and (self.relief.point(hand[0]), hand[1])
        )

    def tap(self, pixel: Vector) -> Point:
        x, y = (pixel + self.rng.normal(0, self.camera.size[1] / 600, 2)).round(1).tolist()
        return x, y

    def _tap_ground(self, at: Vector) -> Point:
        return self.tap(self.camera.pixel(self.relief.point(at)))

    def set_up(self, poses: Sequence[str] = ("standing", "standing", "fallen")) -> tuple[IslandSetup, dict[str, Image]]:
        """The set-up and its photos. The figures are off the board afterwards."""
        relief, photos = self.relief, {"setup/empty.jpg": self.photograph().image}
        figures: dict[str, list[Example]] = {name: [] for name in relief.figures}
        tokens = {}
        for index, pose in enumerate(poses):
            for _ in range(20):
                for name, space in zip(
                    figures, self.rng.choice(list(relief.spaces)[::3], 4, False).tolist(), strict=True
                ):
                    (self.stand if pose == "standing" else self.topple)(name, space)
                if min((photo := self.photograph()).visible.values()) > 0.95:
                    break
            photos[image := f"setup/{pose}-{index}.jpg"] = photo.image
            for name, examples in figures.items():
                examples.append(Example(image=image, at=self.tap(photo.middles[name]), **self.truth[name]))
        for name in figures:
            self.remove(name)
        lying = [
            (k, relief.socket(relief.slabs[s], i)) for s, kinds in self.tokens.items() for i, k in enumerate(kinds) if k
        ]
        for kind, at in sorted(lying, key=lambda token: min(np.hypot(*(token[1] - tree)) for _, tree in relief.trees)):
            tokens[kind] = [Example(image="setup/empty.jpg", at=self._tap_ground(at))]  # the one furthest from a tree
        setup = IslandSetup(
            empty="setup/empty.jpg",
            outline=[self.tap(corner) for corner in relief.outline(self.camera)],
            spaces={name: self._tap_ground(at) for name, at in relief.spaces.items()},
            links=relief.links,
            figures=figures,
            slabs={name: self._tap_ground(at) for name, at in relief.slabs.items()},
            tokens=tokens,
        )
        return setup, photos

    def play(self, name: str) -> None:
        """One figure moves, falls or leaves. It often ends next to another, and sometimes shares its space."""
        rng, spaces, chance = self.rng, list(self.relief.spaces), self.rng.random()
        others = {n: t["space"] for n, t in self.truth.items() if n != name and "space" in t}
        alone = [n for n, space in others.items() if list(others.values()).count(space) == 1]
        free = [space for space in spaces if space not in others.values()]
        if chance < 0.06:
            self.remove(name)
        elif chance < 0.32:
            self.topple(name, str(rng.choice(free)))
        elif chance < 0.42 and alone:
            aside = 0.5 * shapes.about("z", rng.uniform(0, 7))[0, :2]
            self.stand(alone[0], others[alone[0]], -aside)
            self.stand(name, others[alone[0]], aside)
        elif chance < 0.6 and alone:
            self.stand(name, min(free, key=lambda space: abs(spaces.index(space) - spaces.index(others[alone[0]]))))
        else:
            self.stand(name, str(rng.choice(free)), rng.normal(0, 0.1, 2))


def write_scene(folder: Path, seed: int, frames: int = 32, painted: bool = False) -> None:
    table = Table(seed)
    rng, names = table.rng, list(table.relief.figures)
    colours = [colour for _, colour in table.relief.figures.values()]
    for name, colour in zip(names, colours, strict=True) if painted else ():
        if seed % 4:
            table.paint(name, colour, art.paint(rng), up_to=rng.uniform(0.5, 1.3))
        else:
            table.paint(name, (0.8, 0.84, 0.86), colour)
    setup, photos = table.set_up(("standing", "standing", "fallen")[: 1 + seed // 2 % 3])
    for name in ("setup", "frames"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    (folder / "setup.json").write_text(setup.model_dump_json())
    for name, image in photos.items():
        (folder / name).write_bytes(encode(image))
    lines = []
    for index in range(frames):
        if index % 8 == 7:
            table.light = Light.random(rng)
        if index in (15, 23):  # a bump, then the board turned round
            turn = table.camera.turn + (rng.normal(0, 3) if index == 15 else rng.choice([90, 180]))
            table.camera = replace(table.camera, turn=turn, shift=tuple(rng.normal(0, 0.4, 2)))
        for name in rng.choice(names, 2, False).tolist() if index else names:
            table.play(name)
        table.marbles.clear()
        for at in rng.uniform(-13, 13, (4, 2)):
            table.roll(at, table.relief.figures[rng.choice(names)][1])
        if index % 3 == 2:
            table.tokens[rng.choice(list(table.tokens))][rng.integers(3)] = None
        reach = table.relief.spaces[rng.choice(list(table.relief.spaces))]
        hand = (reach, np.arctan2(reach[1], reach[0]) % (2 * np.pi) + rng.uniform(0, 0.5)) if index % 8 == 4 else None
        photo, frame = table.photograph(hand), f"{index + 1:04}.jpg"
        (folder / "frames" / frame).write_bytes(encode(photo.image))
        seen = {n: {"at": photo.middles[n], "visible": photo.visible[n]} for n in table.figures}
        figures = {name: truth | seen.get(name, {}) for name, truth in table.truth.items()}
        slabs = {slab: sorted(filter(None, kinds)) for slab, kinds in table.tokens.items()}
        lines.append(json.dumps({"frame": frame, "hand": bool(hand), "figures": figures, "slabs": slabs, "tags": []}))
    (folder / "truth.jsonl").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for number in (word for word in sys.argv[2:] if word != "--painted"):
        write_scene(Path(sys.argv[1]) / f"made-{number}", int(number), painted="--painted" in sys.argv)
