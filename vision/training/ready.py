"""A made-up table that has been set up once, for tests to copy and play on."""

import copy
from functools import cache

import numpy as np

from vision.images import Image
from vision.island.observation import Observation, Pose
from vision.island.reader import IslandReader
from vision.island.setup import IslandSetup
from vision.training.generate import Table


@cache
def _original() -> tuple[Table, IslandSetup, dict[str, Image]]:
    table = Table(seed=2, size=(1280, 720), elevation=68)
    table.relief.trees = [(table.relief.trees[0][0], np.zeros(2))]  # clear of the path, so that nothing is hidden
    table.light.gloss = 0.02
    return table, *table.set_up()


def table_and_setup() -> tuple[Table, IslandSetup, dict[str, Image]]:
    return copy.deepcopy(_original())


@cache
def _taught() -> IslandReader:
    return IslandReader(*table_and_setup()[1:])


def table_and_reader(**changes: object) -> tuple[Table, IslandReader]:
    table, setup, photos = table_and_setup()
    if changes:
        return table, IslandReader(setup.model_copy(update=changes), photos)
    network = _taught()._finder._network  # it cannot be copied, and remembers nothing
    return table, copy.deepcopy(_taught(), {id(network): network})


def sure(observation: Observation) -> dict[str, tuple[Pose, str | None]]:
    """The pose and space of each figure that is beyond doubt."""
    return {name: (seen.pose, seen.space) for name, seen in observation.figures.items() if seen.sure}
