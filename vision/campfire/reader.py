"""Reads a campfire from one still picture after another: standing or fallen, and how tall."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np
from pydantic import ValidationError

from vision.campfire import boxes, rules
from vision.campfire.boxes import Z
from vision.campfire.camera import Camera
from vision.campfire.intruders import Intruders, Surroundings
from vision.campfire.laying import STARTING_LOGS, starting_logs
from vision.campfire.model import Piece, Revision, drawn
from vision.campfire.observation import FireObservation
from vision.campfire.rules import Where
from vision.campfire.setup import CampfireSetup
from vision.campfire.site import LOG, Site
from vision.campfire.view import View
from vision.errors import VisionError
from vision.images import Image, Point, load
from vision.registration import pixels, project

_MOST_NEW, _MOST_AT_FIRST = 14, 55
_CLEARLY = 0.45  # the lead that one seat needs over another
_SOLID = 1.8  # the score of a piece that is surely there
_LOSS = 2.5  # pieces that fitted this much better before have left the fire


@dataclass(frozen=True)
class _Memory:
    view: View
    moved: Image
    pieces: list[Piece]
    where: dict[object, Where]
    fallen: dict[object, bool] = field(default_factory=dict)  # the pieces that make a fall, and whether surely
    litter: list[Image] = field(default_factory=list)  # what fell further off than pieces are modelled
    first: bool = False


def _excusing(where: Mapping[object, Where], names: Iterable[object]) -> dict[object, Where]:
    excused: dict[object, Where] = dict.fromkeys(names, "excused")
    return {**where, **excused}


class CampfireReader:
    def __init__(self, setup: CampfireSetup, photos: Mapping[str, Image]) -> None:
        self.setup = setup
        self._site = site = Site(setup, photos)
        self._intruders = Intruders(site)
        photo, moved = site.located(photos[setup.start], setup.start)
        view = site.view(photo, moved)
        self._start, fit = starting_logs(site, view)
        if fit < 2 * _SOLID:
            raise VisionError(f"No starting logs were found on the card in {setup.start}. Take that photo again.")
        self._memory = _Memory(view, moved, self._start, {piece.name: "fire" for piece in self._start}, first=True)
        self._intruders.remember(self._intruders.look(photo, moved, np.zeros_like(site.card)))

    @classmethod
    def from_scene(cls, folder: Path) -> "CampfireReader":
        path = folder / "setup.json"
        try:
            setup = CampfireSetup.model_validate_json(path.read_bytes())
        except OSError as error:
            raise VisionError(f"Cannot read {path}: {error.strerror}.") from error
        except ValidationError as error:
            fault = error.errors()[0]
            part = ".".join(map(str, fault["loc"])) or "the file"
            raise VisionError(f"{path} is not a campfire's set-up: {part}: {fault['msg']}.") from error
        names = {setup.empty, setup.start, *(shown.image for shown in setup.pieces.values())}
        return cls(setup, {name: load(folder / name) for name in sorted(names)})

    def read(self, image: Image, around_hands: bool = False) -> FireObservation:
        """A blocked picture is not remembered. `around_hands` reads what can be seen past something that stays."""
        site, memory = self._site, self._memory
        image = site.fitted(image)
        moved = site.tracker.follow(image, memory.moved)
        fire = self._silhouette(memory.pieces)
        around = self._intruders.look(image, memory.moved if moved is None else moved, fire)
        if moved is None:
            return FireObservation(blocked=True, lost=around_hands or not around.in_the_way)
        card = tuple((float(x), float(y)) for x, y in project(moved, site.corners))
        covered = bool((around.hand & (fire | site.card)).any())
        if around.in_the_way and not around_hands:
            return FireObservation(blocked=True, card=card)
        revision, view = self._revise(image, around, fire, _MOST_AT_FIRST if memory.first else _MOST_NEW)
        seen, self._memory = self._judge(revision, view, around)
        self._intruders.remember(around)
        return replace(seen, card=card, sure=seen.sure and not covered)

    def peek(self, image: Image) -> Point | None:
        """Where a new piece surely lies on the card, touched by no hand, in a frame that is not remembered."""
        site, memory = self._site, self._memory
        image = site.fitted(image)
        if memory.first or site.tracker.follow(image, memory.moved, search=False) is not memory.moved:
            return None
        fire = self._silhouette(memory.pieces)
        around = self._intruders.look(image, memory.moved, fire)
        revision, _ = self._revise(image, around, fire, 3)
        where = rules.place(site, revision.pieces, memory.where, self._start)
        held = cv2.dilate(around.hand, np.ones((7, 7)))
        for piece in revision.added:
            free = not held[piece.sprite.window][piece.sprite.mask].any()
            if free and where[piece.name] == "card" and piece.row[Z] == 0 and self._surely_down(piece):
                return self._point(piece, memory.view.camera, memory.moved)
        return None

    def overrule(self, image: Image) -> None:
        """What is on the table now is no fall. A piece that seemed to be on the card may well be on the fire."""
        self.read(image, around_hands=True)
        memory = self._memory
        self._memory = replace(memory, where=_excusing(memory.where, memory.fallen), fallen={}, litter=[])

    def _silhouette(self, pieces: list[Piece]) -> Image:
        return np.asarray(drawn(self._site.shape, pieces).owner >= 0, np.uint8)

    def _revise(self, image: Image, around: Surroundings, fire: Image, most: int) -> tuple[Revision, View]:
        site, before, pieces = self._site, self._memory.view, self._memory.pieces
        view = site.view(image, around.moved, fire | around.hand)
        if around.moved is not self._memory.moved:
            before, pieces = self._from(view.camera)
        revision = Revision(site, before, view, pieces, (1 - around.hand) & (1 - site.tin | site.column))
        revision.run(most)
        return revision, view

    def _from(self, camera: Camera) -> tuple[View, list[Piece]]:
        """The last view and its pieces, as a camera that has since been bumped would have seen them."""
        site, old = self._site, self._memory.view
        pieces = [replace(p, sprite=boxes.sprite(p.row, camera, site.shape)) for p in self._memory.pieces]
        depth = cv2.erode(drawn(site.shape, pieces).depth, np.ones((7, 7)))
        points = pixels(*site.shape[::-1])
        near = depth < depth.max()
        points[near] = old.camera.project(camera.eye + camera.rays(points[near]) * depth[near, None])[:, :2]
        crop = cv2.remap(old.raw, points, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return site.view_of(crop, camera, self._silhouette(pieces)), pieces

    def _surely_down(self, piece: Piece) -> bool:
        return piece.score > _SOLID and piece.grounded > _CLEARLY and rules.onto_card(self._site, piece) > 1

    def _plainly_there(self, piece: Piece, revision: Revision) -> bool:
        return piece.row[Z] == 0 and piece.grounded > 2 * _CLEARLY and revision.presence(piece) > _SOLID * (4 if piece.kind == LOG else 2)

    def _point(self, piece: Piece, camera: Camera, moved: Image) -> Point:
        x, y = project(moved @ np.linalg.inv(self._site.to_view), boxes.middles(piece.row[None], camera)[0])
        return float(x), float(y)

    def _judge(self, revision: Revision, view: View, around: Surroundings) -> tuple[FireObservation, _Memory]:
        site, memory, pieces = self._site, self._memory, revision.pieces
        where = rules.place(site, pieces, memory.where, self._start)
        fire = [piece for piece in pieces if where[piece.name] == "fire"]
        fallen = {name: sure for name, sure in memory.fallen.items() if name in where}
        gained = [piece for piece in revision.added if where[piece.name] == "fire"]
        left = [piece for piece in revision.gone if memory.where[piece.name] == "fire"]
        litter = [point for point in memory.litter if self._intruders.lies_at(around, point)]
        if len(fallen) + len(litter) < len(memory.fallen) + len(memory.litter) or len(gained) > len(left):
            # The players have tidied up, or played on. What was only suspected, they would have seen.
            kept = {p.name: True for p in pieces if fallen.get(p.name) and self._plainly_there(p, revision)}
            where = rules.place(site, pieces, _excusing(memory.where, fallen.keys() - kept.keys()), self._start)
            fire = [piece for piece in pieces if where[piece.name] == "fire"]
            fallen, litter = kept, []
        was_down = bool(memory.fallen or memory.litter)
        lost = not memory.first and len(left) > len(gained) and revision.loss(left) > _LOSS
        doubts = []
        for piece in revision.added:
            if where[piece.name] == "card":
                fallen[piece.name] = lost or (piece.row[Z] == 0 and self._surely_down(piece))
            elif where[piece.name] == "table" and lost:
                fallen[piece.name] = piece.score > _SOLID
            elif where[piece.name] == "fire" and piece.row[Z] > 0 and piece.grounded > -_CLEARLY:
                doubts.append(piece)
        if lost:
            litter += around.litter
        cleared = len(fire) <= STARTING_LOGS and all(piece.kind == LOG for piece in fire)
        vanished = lost and not (fallen or litter or was_down or cleared)
        down = sorted((p for p in pieces if p.name in fallen), key=lambda p: (not fallen[p.name], -p.score))
        at = self._point((down or doubts or left)[0], view.camera, around.moved) if down or doubts or vanished else None
        if litter and not down:
            x, y = project(around.moved, litter[0])
            at = float(x), float(y)
        seen = FireObservation(
            state="fallen" if fallen or litter or vanished else "standing",
            sure=any(fallen.values()) or bool(litter) or not (fallen or doubts or vanished),
            height_mm=rules.height(fire),
            at=at,
            grew=not memory.first and len(gained) > len(left),
        )
        self.debug = revision, where, lost, left
        return seen, _Memory(view, around.moved, pieces, where, fallen, litter)
