"""Reads an island from a frame: the figures, their spaces, the tokens, and whether a hand is in the way."""

import itertools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.errors import VisionError
from vision.images import Image, Point
from vision.island.aligned_frame import AlignedFrame
from vision.island.arms import Arms
from vision.island.cache import ReadingCache
from vision.island.corrections import Corrections
from vision.island.examples import learn_looks
from vision.island.finder import Finder, Glance
from vision.island.observation import Observation, Pose, Sighting
from vision.island.proposals import LastSeen, search
from vision.island.setup import IslandSetup
from vision.island.slabs import Slabs
from vision.island.verdict import Spaces, alike, judge
from vision.registration import Placement, Pyramid, Tracker, project, sample
from vision.scene import read_photo, read_setup

_GRASP = 25  # plan pixels: what lies within half of this from a hand may be in its fingers


def _photo_names(setup: IslandSetup) -> list[str]:
    examples = itertools.chain(*setup.figures.values(), *setup.tokens.values())
    return list(dict.fromkeys([setup.empty, *(example.image for example in examples)]))


def read_scene(folder: Path) -> tuple[IslandSetup, dict[str, Image]]:
    setup = read_setup(folder, IslandSetup, "an island's set-up")
    return setup, {name: read_photo(folder, name) for name in _photo_names(setup)}


def _check(setup: IslandSetup, photos: Mapping[str, Image]) -> None:
    for name in _photo_names(setup):
        if name not in photos:
            raise VisionError(f"The set-up photo {name} is missing.")
        _check_picture(photos[name], name)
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


def _check_picture(image: Image, name: str) -> None:
    if image.ndim != 3 or image.shape[2] != 3 or image.dtype != np.uint8 or min(image.shape[:2]) < 32:
        raise VisionError(f"{name} is not a colour picture of a usable size.")


class IslandReader:
    def __init__(self, setup: IslandSetup, photos: Mapping[str, Image]) -> None:
        _check(setup, photos)
        self.setup = setup
        self._tracker = Tracker(photos[setup.empty], setup.outline)
        self._placement = self._tracker.flat(np.eye(3))
        self._size = self._tracker.reference.size  # of the frame that the placement is for
        self._spaces, self._finder, self._lessons = Spaces(setup), Finder(), Corrections()
        self._hints: dict[str, frozenset[str]] = {}
        self._last: dict[str, LastSeen] = {}
        self._recall = ReadingCache()
        self._arms = Arms(self._tracker)
        views = {}
        for name in _photo_names(setup):
            if (view := self._view(photos[name], name)) is None:
                raise VisionError(f"The board is not in the set-up photo {name}.")
            views[name] = view
        shown = {name: [(views[e.image], e) for e in examples] for name, examples in setup.figures.items()}
        self._looks = learn_looks(self._finder, shown)
        taps = [(kind, views[e.image], e.at) for kind, examples in setup.tokens.items() for e in examples]
        self._slabs = Slabs(setup.slabs, taps, views[setup.empty], self._spaces.step)

    @classmethod
    def from_scene(cls, folder: Path) -> "IslandReader":
        return cls(*read_scene(folder))

    def read(self, image: Image) -> Observation:
        """Reads the next frame, and remembers where the board and the figures are."""
        if (view := self._view(image.copy())) is None:  # it may be kept, and cameras reuse their buffers
            return self._lost()
        cover = self._arms.cover(view)
        observation = self._observe(view, cover, reading=True)
        self._arms.remember(view, cover)
        if not observation.blocked:
            self._placement, self._size = view.placement, view.frame.size
            for name, figure in observation.figures.items():
                if figure.sure and figure.at:
                    self._last[name] = LastSeen(view, view.placement.to_reference(figure.at))
        return observation

    def peek(self, image: Image) -> Observation:
        """Reads only the figures in a frame, and remembers nothing of it."""
        if (view := self._view(image)) is None:
            return self._lost()
        cover = self._arms.cover(view)
        return (
            replace(self._lost(), lost=False)
            if self._arms.in_the_way(cover)
            else self._observe(view, cover, reading=False)
        )

    def expect(self, hints: Mapping[str, Collection[str]]) -> None:
        """The spaces where each figure is likely next. They tip a close call, and no more."""
        self._hints = {name: frozenset(spaces) for name, spaces in hints.items()}

    def place(self, corners: Sequence[Point]) -> None:
        """Says where the outline's corners are now, in their order, in pixels of the latest frame."""
        taps, outline = np.array(corners, np.float32), self._tracker.outline
        if taps.shape != outline.shape or not np.isfinite(taps).all():
            raise VisionError(f"Tap the board's {len(outline)} corners.")
        homography, _ = cv2.findHomography(outline, taps)
        if homography is None or not self._tracker.plausible(homography):
            raise VisionError("Those corners do not outline the board. Tap them in the same order as at set-up.")
        self._placement, self._size = self._tracker.flat(homography), self._latest_size

    def learn(self, image: Image, figure: str, pose: Pose, on_board: Point | None) -> None:
        """A player's correction. Without a point, it is about whatever was taken for the figure."""
        if figure not in self._looks:
            raise VisionError(f"No figure called {figure} was shown at set-up.")
        if (view := self._view(image)) is None:
            raise VisionError("The board is not in the picture, so nothing can be learned from it.")
        if on_board is not None and not all(
            0 <= v <= most for v, most in zip(on_board, self._tracker.reference.size, strict=True)
        ):
            raise VisionError(f"The point {on_board} is not on the board.")
        look = self._looks[figure]
        if pose == "absent" or on_board is None:
            if (at := self._figures(view, remember=False)[figure].at) is None:
                return
            middle, foot = np.array(at, np.float32), None
        else:
            middle = foot = view.placement.to_frame(on_board)
            if pose == "standing":
                middle = foot + self._finder.rise(view, look, foot)
        find = self._finder.study(view, [Glance(figure, look, middle)])[0]
        taught = replace(find, middle=middle, foot=find.foot if foot is None else foot, colour=look.colour)
        self._lessons.add(view, taught, pose)
        self._last.pop(figure, None)
        self._recall.forget()

    def too_alike(self) -> list[tuple[str, str]]:
        """The pairs of figures that may be mistaken for each other."""
        return alike(self._looks)

    def _view(self, image: Image, name: str = "The frame") -> AlignedFrame | None:
        _check_picture(image, name)
        frame, (width, height) = Pyramid(image), self._tracker.reference.size
        if abs(frame.size[0] * height / (frame.size[1] * width) - 1) > 0.015:
            raise VisionError(
                f"{name} is {frame.size[0]}x{frame.size[1]}, another shape than the empty board's photo, "
                f"{width}x{height}. Set the camera back, or photograph the board again."
            )
        self._latest_size = frame.size
        placement = self._tracker.follow(frame, self._rescaled(frame.size))
        return AlignedFrame(self._tracker, frame, placement) if placement else None

    def _rescaled(self, size: tuple[int, int]) -> Placement:
        if size == self._size:
            return self._placement
        stretch = np.diag([size[0] / self._size[0], size[1] / self._size[1], 1])
        return replace(self._placement, homography=stretch @ self._placement.homography)

    def _figures(self, view: AlignedFrame, remember: bool) -> dict[str, Sighting]:
        known = self._recall.known(view)
        finds = search(self._finder, view, self._looks, self._last, known)
        figures = judge(self._lessons.apply(view, finds), view, self._looks, self._spaces, self._hints)
        if remember:
            self._recall.remember(view, finds, figures, known)
        return figures

    def _lost(self) -> Observation:
        return Observation(blocked=True, lost=True, figures=dict.fromkeys(self._looks, Sighting("absent")))

    def _observe(self, view: AlignedFrame, cover: Image, reading: bool) -> Observation:
        figures, bodies = self._figures(view, remember=reading and not cover.any()), []
        hidden = cv2.dilate(cover, np.ones((_GRASP, _GRASP))) | (1 - view.shown)
        for name, figure in figures.items():
            if figure.at:
                middle = view.placement.to_reference(figure.at)
                bodies.append((middle, 1.3 * self._looks[name].base))
                if cover.any() and sample(hidden, project(self._tracker.to_plan, middle)):
                    figures[name] = Sighting("absent")  # it may be held in the air
        return Observation(
            blocked=self._arms.in_the_way(cover),
            figures=figures,
            slabs=self._slabs.read(view, hidden, bodies) if reading else {},
            to_frame=tuple(view.placement.homography.ravel().tolist()),
        )
