"""Reads an island through a measured lens. Points go in and come out in the camera's own pixels."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.errors import VisionError
from vision.explain import Explanation
from vision.images import Image, Point
from vision.island.experience import LESSONS_FILE
from vision.island.observation import Observation, Pose, Sighting
from vision.island.photos import read_scene
from vision.island.reader import IslandReader
from vision.island.setup import Example, IslandSetup
from vision.lens import LENS_FILE, Lens
from vision.registration import project


def open_scene(folder: Path, learning: bool = False) -> "IslandReader | StraightenedReader":
    """A reader for a scene, with its lens and its lessons from play. With `learning`, it saves new lessons there."""
    reader = _reader(folder)
    reader.experience.open(folder / LESSONS_FILE, writing=learning)
    return reader


def _reader(folder: Path) -> "IslandReader | StraightenedReader":
    if not (folder / LENS_FILE).exists():
        return IslandReader.from_scene(folder)
    try:
        lens = Lens.model_validate_json((folder / LENS_FILE).read_bytes())
    except (OSError, ValueError) as error:
        raise VisionError(f"The lens in {folder} cannot be read: {error}") from error
    return StraightenedReader(*read_scene(folder), lens)


def _size(image: Image) -> tuple[int, int]:
    return image.shape[1], image.shape[0]


class StraightenedReader:
    """An `IslandReader` that is shown each picture with the lens's distortion taken out."""

    def __init__(self, setup: IslandSetup, photos: Mapping[str, Image], lens: Lens) -> None:
        self.setup = setup
        self._lens = self._frame_lens = lens.at_size(_size(photos[setup.empty]))

        def places(named: Mapping[str, Point]) -> dict[str, Point]:
            return dict(zip(named, self._lens.straight_points(list(named.values())), strict=True))

        def tap(example: Example) -> Example:
            [at] = lens.at_size(_size(photos[example.image])).straight_points([example.at])
            return example.model_copy(update={"at": at})

        straight = {
            "outline": self._lens.straight_points(setup.outline),
            "spaces": places(setup.spaces),
            "slabs": places(setup.slabs),
            "figures": {name: [tap(each) for each in examples] for name, examples in setup.figures.items()},
            "tokens": {kind: [tap(each) for each in examples] for kind, examples in setup.tokens.items()},
        }
        pictures = {name: lens.straighten(photo) for name, photo in photos.items()}
        self._reader = IslandReader(setup.model_copy(update=straight), pictures)
        self.experience = self._reader.experience

    @property
    def outline(self) -> Sequence[Point]:
        return self.setup.outline

    def read(self, image: Image) -> Observation:
        return self._bent(self._reader.read(self._straighten(image)))

    def peek(self, image: Image) -> Observation:
        return self._bent(self._reader.peek(self._straighten(image)))

    def peek_past_hands(self, image: Image) -> Observation:
        return self._bent(self._reader.peek_past_hands(self._straighten(image)))

    def explain(self) -> Explanation:
        straight = self._reader.explain()
        marks = [replace(mark, points=self._frame_lens.bent_points(mark.points)) for mark in straight.marks]
        return replace(straight, marks=marks)

    def bear_out(self, figures: Mapping[str, Sighting]) -> None:
        self._reader.bear_out(
            {
                name: replace(seen, on_board=seen.on_board and self._lens.straight_points([seen.on_board])[0])
                for name, seen in figures.items()
            }
        )

    def expect(self, hints: Mapping[str, Collection[str]]) -> None:
        self._reader.expect(hints)

    def place(self, corners: Sequence[Point]) -> None:
        self._reader.place(self._frame_lens.straight_points(corners))

    def learn(self, image: Image, figure: str, pose: Pose, on_board: Point | None) -> None:
        where = self._lens.straight_points([on_board])[0] if on_board else None
        self._reader.learn(self._straighten(image), figure, pose, where)

    def too_alike(self) -> list[tuple[str, str]]:
        return self._reader.too_alike()

    def _straighten(self, image: Image) -> Image:
        self._frame_lens = self._lens.at_size(_size(image))
        return self._frame_lens.straighten(image)

    def _bent(self, seen: Observation) -> Observation:
        figures = {
            name: replace(
                figure,
                at=figure.at and self._frame_lens.bent_points([figure.at])[0],
                on_board=figure.on_board and self._lens.bent_points([figure.on_board])[0],
            )
            for name, figure in seen.figures.items()
        }
        if seen.to_frame is None:
            return replace(seen, figures=figures)
        # Between two bent pictures no homography is exact, so this is the nearest over the board.
        places = [*self.setup.outline, *self.setup.spaces.values()]
        moved = project(np.reshape(seen.to_frame, (3, 3)), self._lens.straight_points(places))
        nearest, _ = cv2.findHomography(np.array(places), np.array(self._frame_lens.bent_points(moved.tolist())))
        return replace(seen, figures=figures, to_frame=None if nearest is None else tuple(nearest.ravel().tolist()))
