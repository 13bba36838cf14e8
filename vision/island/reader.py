"""Reads an island from a frame: the figures, their spaces, the tokens, and whether a hand is in the way."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.errors import VisionError
from vision.explain import Explanation
from vision.health import ADVICE, Health
from vision.images import Image, Point
from vision.island import doubts
from vision.island.aligned_frame import AlignedFrame
from vision.island.arms import Arms
from vision.island.cache import ReadingCache
from vision.island.corrections import Corrections
from vision.island.examples import learn_looks
from vision.island.experience import Experience
from vision.island.explanation import Reading, explanation
from vision.island.finder import Finder, Glance, look_of
from vision.island.limits import LIMITS
from vision.island.looks import Look
from vision.island.observation import Observation, Pose, Sighting
from vision.island.photos import check_picture, check_setup, photo_names, read_scene
from vision.island.proposals import LastSeen, search
from vision.island.setup import IslandSetup
from vision.island.slabs import Slabs
from vision.island.verdict import Spaces, Verdict, alike, decide
from vision.registration import Placement, Pyramid, Tracker, project, sample

_GRASP = 25  # plan pixels: what lies within half of this from a hand may be in its fingers


class IslandReader:
    """Is taught a table by its set-up photos, and then reads its frames in order."""

    def __init__(self, setup: IslandSetup, photos: Mapping[str, Image]) -> None:
        check_setup(setup, photos)
        self.setup = setup
        self._tracker = Tracker(photos[setup.empty], setup.outline)
        self._placement = self._tracker.flat(np.eye(3))
        self._size = self._tracker.reference.size  # of the frame that the placement is for
        self._spaces, self._finder, self._lessons = Spaces(setup), Finder(), Corrections()
        self._hints: dict[str, frozenset[str]] = {}
        self._last: dict[str, LastSeen] = {}
        self._recall = ReadingCache()
        self._arms = Arms(self._tracker)
        self._steady: AlignedFrame | None = None  # a frame in which the board had not moved since the one before
        views = {}
        for name in photo_names(setup):
            if (view := self._view(photos[name], name)) is None:
                raise VisionError(f"The board is not in the set-up photo {name}.")
            views[name] = view
        shown = {name: [(views[e.image], e) for e in examples] for name, examples in setup.figures.items()}
        self.experience = Experience(learn_looks(self._finder, shown))
        self._health = Health(*(photos[name] for name in views))
        self._reading = Reading(self._lost())
        taps = [(kind, views[e.image], e.at) for kind, examples in setup.tokens.items() for e in examples]
        self._slabs = Slabs(setup.slabs, taps, views[setup.empty], self._spaces.step)

    @property
    def _looks(self) -> Mapping[str, Look]:
        return self.experience.looks

    @classmethod
    def from_scene(cls, folder: Path) -> "IslandReader":
        return cls(*read_scene(folder))

    def read(self, image: Image) -> Observation:
        """Reads the next frame, and remembers where the board and the figures are."""
        view = self._usable_view(image.copy())  # it may be kept, and cameras reuse their buffers
        if isinstance(view, Observation):
            self._reading = Reading(view)
            return view
        cover = self._arms.cover(view)
        verdict = self._figures(view, remember=not cover.any(), cover=cover)
        observation = self._observe(view, cover, verdict, reading=True)
        self._reading = Reading(observation, view, verdict, cover)
        self._arms.remember(view, cover)
        if not observation.blocked:
            if view.placement is not self._placement:
                settled = view.frame.size == self._size and self._tracker.stayed(view.placement, self._placement)
                self._steady = view if settled and not cover.any() else None
            self._placement, self._size = view.placement, view.frame.size
            for name, figure in observation.figures.items():
                if figure.sure and figure.at:
                    self._last[name] = LastSeen(view, view.placement.to_reference(figure.at))
        return observation

    def peek(self, image: Image) -> Observation:
        """Reads only the figures in a frame, and remembers nothing of it."""
        if isinstance(view := self._usable_view(image), Observation):
            return view
        cover = self._arms.cover(view)
        if self._arms.in_the_way(cover):
            return replace(self._lost(doubts.HAND), lost=False)
        return self._observe(view, cover, self._figures(view, remember=False, cover=cover), reading=False)

    def peek_past_hands(self, image: Image) -> Observation:
        """As `peek`, but a hand in the way hides only the figures that it is near."""
        if isinstance(view := self._usable_view(image), Observation):
            return view
        cover = self._arms.cover(view)
        seen = self._observe(view, cover, self._figures(view, remember=False, cover=cover), reading=False)
        return replace(seen, blocked=False)

    def explain(self) -> Explanation:
        """The candidates, scores and doubts of the frame last read."""
        return explanation(self._reading, self._looks)

    def bear_out(self, figures: Mapping[str, Sighting]) -> None:
        """The game agrees with these sightings in the frame last read, so their looks are worth remembering."""
        seen, view, verdict = self._reading.observation, self._reading.view, self._reading.verdict
        if view is None or verdict is None or seen.blocked:
            return
        for name, told in figures.items():
            own, find = seen.figures.get(name), verdict.chosen.get(name)
            if not (own and own.on_board and find) or find.taught or (own.pose, own.space) != (told.pose, told.space):
                continue
            if told.on_board is None or math.dist(own.on_board, told.on_board) < self._spaces.step:
                self.experience.add(name, look_of(find, view, own.pose == "standing"), own.on_board)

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
        self._steady = None

    def learn(self, image: Image, figure: str, pose: Pose, on_board: Point | None) -> None:
        """A player's correction. Without a point, it is about whatever was taken for the figure."""
        if figure not in self._looks:
            raise VisionError(f"No figure called {figure} was shown at set-up.")
        if (view := self._view(image)) is None:
            raise VisionError("The board is not in the picture, so nothing can be learned from it.")
        if trouble := self._health.check(image):
            raise VisionError(f"Nothing can be learned from this picture. {ADVICE[trouble]}")
        if on_board is not None and not all(
            0 <= v <= most for v, most in zip(on_board, self._tracker.reference.size, strict=True)
        ):
            raise VisionError(f"The point {on_board} is not on the board.")
        mistaken = self._figures(view, remember=False).sightings[figure]
        if mistaken.on_board:
            self.experience.take_back(figure, mistaken.on_board)
        look = self._looks[figure]
        if pose == "absent" or on_board is None:
            if mistaken.at is None:
                return
            middle, foot = np.array(mistaken.at, np.float32), None
        else:
            middle = foot = view.placement.to_frame(on_board)
            if pose == "standing":
                middle = foot + self._finder.rise(view, look, foot)
        find = self._finder.study(view, [Glance(figure, look, middle)])[0]
        taught = replace(find, middle=middle, foot=find.foot if foot is None else foot, colour=look.colour)
        self._lessons.add(view, taught, pose)
        if pose != "absent" and find.presence > LIMITS.hopeful:  # or else the camera cannot see what the player sees
            x, y = view.placement.to_reference(taught.foot).tolist()
            self.experience.add(figure, look_of(find, view, pose == "standing"), (x, y), corrected=True)
        self._last.pop(figure, None)
        self._recall.forget()

    def too_alike(self) -> list[tuple[str, str]]:
        """The pairs of figures that may be mistaken for each other."""
        return alike(self._looks)

    def _usable_view(self, image: Image) -> AlignedFrame | Observation:
        """The frame laid over the board, or else the observation that says why it cannot be read."""
        check_picture(image, "The frame")
        if trouble := self._health.check(image):
            return self._lost(ADVICE[trouble])
        return self._view(image) or self._lost()

    def _view(self, image: Image, name: str = "The frame") -> AlignedFrame | None:
        check_picture(image, name)
        frame, (width, height) = Pyramid(image), self._tracker.reference.size
        if abs(frame.size[0] * height / (frame.size[1] * width) - 1) > 0.015:
            raise VisionError(
                f"{name} is {frame.size[0]}x{frame.size[1]}, another shape than the empty board's photo, "
                f"{width}x{height}. Set the camera back, or photograph the board again."
            )
        self._latest_size = frame.size
        if self._steady and (view := self._steady.carried_to(frame)):
            return view
        placement = self._tracker.follow(frame, self._rescaled(frame.size))
        return AlignedFrame(self._tracker, frame, placement) if placement else None

    def _rescaled(self, size: tuple[int, int]) -> Placement:
        if size == self._size:
            return self._placement
        stretch = np.diag([size[0] / self._size[0], size[1] / self._size[1], 1])
        return replace(self._placement, homography=stretch @ self._placement.homography)

    def _figures(self, view: AlignedFrame, remember: bool, cover: Image | None = None) -> Verdict:
        known = self._recall.known(view)
        finds = search(self._finder, view, self._looks, self._last, known, cover)
        verdict = decide(self._lessons.apply(view, finds), view, self._looks, self._spaces, self._hints)
        if remember:
            self._recall.remember(view, finds, verdict.sightings, known)
        return verdict

    def _lost(self, why: str = doubts.LOST) -> Observation:
        return Observation(blocked=True, lost=True, figures=dict.fromkeys(self._looks, Sighting("absent", why=why)))

    def _observe(self, view: AlignedFrame, cover: Image, verdict: Verdict, reading: bool) -> Observation:
        figures, bodies = dict(verdict.sightings), []
        hidden = cv2.dilate(cover, np.ones((_GRASP, _GRASP))) | (1 - view.shown)
        for name, figure in figures.items():
            if figure.at:
                middle = view.placement.to_reference(figure.at)
                bodies.append((middle, 1.3 * self._looks[name].base))
                if cover.any() and sample(hidden, project(self._tracker.to_plan, middle)):
                    figures[name] = Sighting("absent", why=doubts.worded(doubts.IN_HAND, name))
        return Observation(
            blocked=self._arms.in_the_way(cover),
            figures=figures,
            slabs=self._slabs.read(view, hidden, bodies) if reading else {},
            to_frame=tuple(view.placement.homography.ravel().tolist()),
            glimpses=self._slabs.glimpses if reading else {},
        )
