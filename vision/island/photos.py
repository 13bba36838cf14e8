"""Loads and checks the photos from which an island is taught."""

import itertools
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from vision.errors import VisionError
from vision.images import Image
from vision.island.setup import IslandSetup
from vision.scene import read_photo, read_setup


def photo_names(setup: IslandSetup) -> list[str]:
    examples = itertools.chain(*setup.figures.values(), *setup.tokens.values())
    return list(dict.fromkeys([setup.empty, *(example.image for example in examples)]))


def read_scene(folder: Path) -> tuple[IslandSetup, dict[str, Image]]:
    setup = read_setup(folder, IslandSetup, "an island's set-up")
    return setup, {name: read_photo(folder, name) for name in photo_names(setup)}


def check_setup(setup: IslandSetup, photos: Mapping[str, Image]) -> None:
    for name in photo_names(setup):
        if name not in photos:
            raise VisionError(f"The set-up photo {name} is missing.")
        check_picture(photos[name], name)
    for space in itertools.chain(*setup.links):
        if space not in setup.spaces:
            raise VisionError(f"A link leads to {space}, which is not a space.")
    for name, examples in (*setup.figures.items(), *setup.tokens.items()):
        if not examples:
            raise VisionError(f"No photo shows {name}.")
        for example in examples:
            height, width = photos[example.image].shape[:2]
            if not (0 <= example.at[0] <= width and 0 <= example.at[1] <= height):
                raise VisionError(f"The tap on {name} lies outside {example.image}.")


def check_picture(image: Image, name: str) -> None:
    if image.ndim != 3 or image.shape[2] != 3 or image.dtype != np.uint8 or min(image.shape[:2]) < 32:
        raise VisionError(f"{name} is not a colour picture of a usable size.")
