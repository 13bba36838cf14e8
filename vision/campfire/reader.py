"""Reads a campfire from one still picture after another: standing or fallen, and how tall."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.campfire import boxes, reasons, rules, windows
from vision.campfire.aligned_frame import FireFrame
from vision.campfire.boxes import LOG, LONG
from vision.campfire.calibration import FireCalibration
from vision.campfire.camera_pose import CameraPose
from vision.campfire.certainty import perhaps_down, surely_down
from vision.campfire.comparison import Comparison
from vision.campfire.explanation import explain_fire
from vision.campfire.intruders import Intruders, Surroundings
from vision.campfire.light import relit
from vision.campfire.memory import Memory
from vision.campfire.model import Piece, drawn
from vision.campfire.model_update import Revision
from vision.campfire.observation import FireObservation, Glimpse
from vision.campfire.setup import CampfireSetup
from vision.campfire.starting_logs import starting_logs
from vision.campfire.thresholds import FIRE
from vision.campfire.verdict import Verdict
from vision.campfire.windows import Window
from vision.errors import VisionError
from vision.explain import Explanation
from vision.health import ADVICE, Health
from vision.images import Image, Point
from vision.registration import pixels, project
from vision.scene import read_photo, read_setup

_MOST_NEW, _MOST_AT_FIRST = 14, 55


class CampfireReader:
    """Keeps a model of every piece near the card, and updates it from each still picture.

    seen = CampfireReader.from_scene(folder).read(image)  # seen.state, seen.sure, seen.height_mm
    """

    def __init__(self, setup: CampfireSetup, photos: Mapping[str, Image]) -> None:
        self.setup = setup
        self._site = site = FireCalibration(setup, photos)
        self._intruders = Intruders(site)
        self._health = Health(photos[setup.empty], photos[setup.start])
        self._last: tuple[FireObservation, float] | None = None  # with the frame's width over the set-up's
        self._revision: Revision | None = None  # of the last frame, if pieces were fitted in it
        photo, moved = site.located(photos[setup.start], setup.start)
        view = site.view(site.crop(photo, moved), site.camera(moved))
        self._start, fit = starting_logs(site, view)
        if fit < 2 * FIRE.solid:
            raise VisionError(f"No starting logs were found on the card in {setup.start}. Take that photo again.")
        self._memory = Memory(view, moved, self._start, {piece.name: "fire" for piece in self._start}, first=True)
        self._intruders.remember(self._intruders.look(photo, moved, np.zeros_like(site.card)))

    @classmethod
    def from_scene(cls, folder: Path) -> "CampfireReader":
        setup = read_setup(folder, CampfireSetup, "a campfire's set-up")
        names = {setup.empty, setup.start, *(shown.image for shown in setup.pieces.values())}
        return cls(setup, {name: read_photo(folder, name) for name in sorted(names)})

    def read(self, image: Image, around_hands: bool = False) -> FireObservation:
        """A blocked picture is not remembered. With `around_hands`, a hand or other obstacle does not block it."""
        zoom = image.shape[1] / self._site.size[0] if image.ndim > 1 else 1
        seen = self._read(self._site.fitted(image), around_hands)
        card = tuple((x * zoom, y * zoom) for x, y in seen.card)
        seen = replace(seen, card=card, at=seen.at and (seen.at[0] * zoom, seen.at[1] * zoom))
        self._last = seen, zoom
        return seen

    def explain(self) -> Explanation:
        """The candidates and scores behind the last reading."""
        if self._last is None:
            return Explanation()
        seen, zoom = self._last
        return explain_fire(seen, self._site, self._memory, self._revision, zoom)

    def _read(self, image: Image, around_hands: bool) -> FireObservation:
        site, memory, self._revision = self._site, self._memory, None
        if trouble := self._health.check(image):
            return FireObservation(blocked=True, lost=True, why=ADVICE[trouble])
        moved = site.tracker.follow(image, memory.moved)
        fire = self._silhouette(memory.pieces)
        around = self._intruders.look(image, memory.moved if moved is None else moved, fire, memory.first)
        if moved is None:
            lost = around_hands or not around.in_the_way
            return FireObservation(blocked=True, lost=lost, why=reasons.LOST if lost else reasons.HAND)
        card = tuple((float(x), float(y)) for x, y in project(moved, site.corners))
        covered = bool((around.hand & (fire | site.card)).any())
        if around.in_the_way and not around_hands:
            return FireObservation(blocked=True, card=card, why=reasons.HAND)
        revision = self._revise(image, around, fire, _MOST_AT_FIRST if memory.first else _MOST_NEW)
        litter = [point for point in memory.litter if self._intruders.lies_at(around, point)]
        verdict = Verdict(site, self._start, memory, revision, around, litter)
        seen, self._memory = verdict.observation(), verdict.memory()
        self._intruders.remember(around)
        self._revision = revision
        if covered and seen.sure:
            seen = replace(seen, sure=False, why=reasons.COVERED)
        return replace(seen, card=card, first=memory.first)

    def peek(self, image: Image, near: Image) -> tuple[Point, bool] | None:
        """Where a new piece lies on the card, and whether surely: not if a hand touches it. Nothing is remembered.

        It is looked for near some points, which are given in shares of the picture's width.
        """
        for seen in self.glimpses(image, near):
            # A fingertip can pass for a log, but not for a cube.
            if (seen.lying and seen.kind != LOG) or (seen.free and seen.near_card):
                return seen.at, seen.lying and seen.free
        return None

    def glimpses(self, image: Image, near: Image) -> list[Glimpse]:
        """The new pieces near some points, as for `peek`."""
        site, memory = self._site, self._memory
        image, zoom = site.fitted(image), image.shape[1] / site.size[0]
        if memory.first or site.tracker.follow(image, memory.moved, search=False) is not memory.moved:
            return []
        fire = self._silhouette(memory.pieces)
        around = self._intruders.look(image, memory.moved, fire)
        points = project(site.to_view @ np.linalg.inv(memory.moved), near * site.size[0])
        wanted = np.zeros_like(fire)
        wanted[windows.around(points, site.side * memory.view.camera.scale / 2, site.shape)] = 1
        beside = around.hand & (1 - cv2.erode(wanted, np.ones((5, 5))))  # what is asked about may be joined to a hand
        revision = self._revise(image, replace(around, news=points, hand=beside), fire, 3, wanted)
        where = rules.place(site, revision.pieces, memory.where, self._start)
        held, found = cv2.dilate(around.hand, np.ones((7, 7))), []
        for piece in revision.added:
            free = not held[piece.sprite.window][piece.sprite.mask].any()
            lying = where[piece.name] == "card" and surely_down(site, piece)
            aloft = where[piece.name] == "fire" and piece.grounded < FIRE.aloft
            near_card = where[piece.name] in ("card", "fire") and perhaps_down(piece)
            x, y = site.point(piece.row, memory.view.camera, memory.moved)
            found.append(Glimpse(piece.kind, (x * zoom, y * zoom), free, lying, aloft, near_card))
        return found

    def as_it_stands(self) -> "CampfireReader":
        """A copy that later readings leave as it is, with which to look back at the frames before them."""
        other = copy(self)
        other._intruders, other._revision = copy(self._intruders), None
        return other

    def cube_colours(self, thumbnail: Image, where: Image | None = None) -> Image:
        """For each pixel of a small copy of a frame, the kind of cube whose colour it has.

        It is 0 for any other colour, in the tin, and outside the mask `where`.
        """
        site, size, kinds = self._site, thumbnail.shape[1::-1], np.zeros(thumbnail.shape[:2], np.uint8)
        wanted = kinds == 0 if where is None else where > 0
        log, *cubes = site.paints.costs(relit(thumbnail, site.empty_at(size))[wanted][None])
        least, best = np.minimum(log - FIRE.unlike_a_log, FIRE.cube_colour), np.zeros(log.shape, np.uint8)
        for kind, cost in enumerate(cubes, 1):
            best[cost < least], least = kind, np.minimum(cost, least)
        kinds[wanted] = best[0]
        if len(site.tin_outline):
            tin = project(self._memory.moved, site.tin_outline) * size[0] / site.size[0]
            cv2.fillConvexPoly(kinds, np.rint(tin).astype(np.int32), (0,))
        return kinds

    @property
    def kinds(self) -> list[str]:
        """The pieces' names, in the order of their numbers."""
        return self._site.kinds

    @property
    def cube_face(self) -> float:
        """The area of one side of a cube in the picture, as a share of the square of its width."""
        site = self._site
        return float(site.side * self._memory.view.camera.scale / site.to_view[0, 0] / site.size[0]) ** 2

    def overrule(self, image: Image) -> None:
        """Takes what this picture shows as no fall. Pieces that seemed to have fallen are ignored from now on."""
        self.read(image, around_hands=True)
        self._memory = self._memory.overruled()

    def _silhouette(self, pieces: list[Piece]) -> Image:
        return np.asarray(drawn(self._site.shape, pieces).owner >= 0, np.uint8)

    def _revise(
        self, image: Image, around: Surroundings, fire: Image, most: int, wanted: Image | None = None
    ) -> Revision:
        site, before, pieces = self._site, self._memory.view, self._memory.pieces
        foreign, camera = around.hand | around.tweezers, site.camera(around.moved)
        view = site.view(site.crop(image, around.moved), camera, fire, foreign, self._window(around, camera))
        if around.moved is not self._memory.moved:
            before, pieces = self._from(view.camera)
        revision = Revision(Comparison(site, before, view, (1 - foreign) & (1 - site.tin | site.column)), pieces)
        revision.run(most, wanted)
        return revision

    def _window(self, around: Surroundings, camera: CameraPose) -> Window:
        """The card, the known pieces, room for a log on end above them, and whatever else is new."""
        site, memory = self._site, self._memory
        height = rules.height([piece for piece in memory.pieces if memory.where[piece.name] == "fire"])
        top = camera.project(np.array([(0, 0, min(height + site.shapes[LOG, LONG], 0.75 * camera.eye[2]))]))
        known = windows.ends(piece.sprite.window for piece in memory.pieces)
        points = np.vstack([project(site.to_view, site.corners), top[:, :2], known, around.news])
        return windows.around(points, site.side * camera.scale, site.shape)

    def _from(self, camera: CameraPose) -> tuple[FireFrame, list[Piece]]:
        """The last view and its pieces, as a camera that has since been bumped would have seen them."""
        site, old = self._site, self._memory.view
        pieces = [replace(p, sprite=boxes.sprite(p.row, camera, site.shape)) for p in self._memory.pieces]
        depth = cv2.erode(drawn(site.shape, pieces).depth, np.ones((7, 7)))
        points = pixels(*site.shape[::-1])
        near = depth < depth.max()
        points[near] = old.camera.project(camera.eye + camera.rays(points[near]) * depth[near, None])[:, :2]
        crop = cv2.remap(old.raw, points, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return site.view(crop, camera, self._silhouette(pieces)), pieces
