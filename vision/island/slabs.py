"""Reads which treasure tokens lie on each slab."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.colours import log_colour
from vision.errors import VisionError
from vision.images import Image, Point
from vision.island.view import View, square
from vision.registration import project, sample

_RADIUS = 6  # of a token, in the pictures compared here
_DISC = square(2 * _RADIUS + 1)
_RINGS = np.rint(np.linalg.norm(_DISC, axis=2)).astype(int)
_FACE = (_RINGS < _RADIUS).astype(np.float32)
# A token's mark is small but tells it from art of its colour, so inner rings count for more than their area.
_WEIGHTS = _FACE / np.maximum(_RINGS, 1.5) / (_FACE / np.maximum(_RINGS, 1.5)).sum()
_MATCH, _NO_MATCH = 0.7, 1.0  # mean unlikeness to a token's face, in between which it is unclear


@dataclass(frozen=True)
class _Kind:
    name: str
    radius: float  # in the empty photo
    face: Image  # the same all the way round, as tokens lie at any angle


def _opponent(image: Image) -> Image:
    """Colours in which squared distance is `unlikeness`."""
    axes = np.array([[1, -1, 0], [1, 1, -2], [1, 1, 1]]) * 4 / np.sqrt([[2], [6], [45]])
    return cv2.transform(log_colour(image) - np.float32(4.5), axes)


def _learn(name: str, view: View, tap: Image, step: float) -> _Kind:
    """Finds the round thing under a tap: even all the way round, and unlike what lies beyond its edge."""
    spacing = step / 60
    picture = _opponent(view.of_board(square(81) * spacing + tap, spacing))
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    rays = np.arange(28)[:, None, None] * np.stack([np.cos(angles), np.sin(angles)], 1)
    centres = square(17).reshape(-1, 2)
    polar = sample(picture, centres[:, None, None] + rays + 40)
    profile = polar.mean(2, keepdims=True)
    uneven = np.minimum(np.linalg.norm(polar - profile, axis=3), 2).mean(2).cumsum(1) / np.arange(1, 29)
    edge = np.minimum(np.linalg.norm(polar[:, 4:] - profile[:, :-4], axis=3), 2).mean(2)
    radii = np.arange(2, 26)
    score = np.where((radii >= 7) & (np.linalg.norm(centres, axis=1)[:, None] < radii), edge - 2 * uneven[:, :-4], -9)
    centre, ring = np.unravel_index(score.argmax(), score.shape)
    if score.max() < 0:
        raise VisionError(f"No token can be made out where the {name} token was tapped. Tap its middle.")
    radius = float(radii[ring] * spacing)
    seen = _picture(view, tap + centres[centre] * spacing, radius, _DISC)
    rings = np.array([np.median(seen[_RINGS == ring], 0) for ring in range(_RINGS.max() + 1)])
    return _Kind(name, radius, rings[_RINGS].astype(np.float32))


def _picture(view: View, at: Image, radius: float, grid: Image) -> Image:
    spacing = radius / _RADIUS
    return _opponent(cv2.GaussianBlur(view.of_board(grid * spacing + at, spacing), (3, 3), 0.7))


def _misfit(picture: Image, face: Image) -> Image:
    """For each pixel, the weighted mean unlikeness to a face centred there."""
    total = cv2.filter2D((picture * picture).sum(2), -1, _WEIGHTS) + ((face * face).sum(2) * _WEIGHTS).sum()
    for channel, plane in enumerate(cv2.split(picture)):
        total -= 2 * cv2.filter2D(plane, -1, face[..., channel] * _WEIGHTS)
    return np.asarray(total)


class Slabs:
    def __init__(self, slabs: Mapping[str, Point], taps: Sequence[tuple[str, View, Point]], empty: View, step: float):
        self._slabs = {name: np.array(at, np.float32) for name, at in slabs.items()} if taps else {}
        self._kinds = [_learn(name, view, view.placement.to_reference(at), step) for name, view, at in taps]
        self._step = step
        self._radius = float(np.median([kind.radius for kind in self._kinds])) if taps else step
        self._grid = square(2 * round(_RADIUS * (step / self._radius + 1)) + 1)
        self._points = self._grid * self._radius / _RADIUS
        self._areas = {name: self._area(name) for name in self._slabs}
        self._sockets, self._grounds = {}, {}
        for name, at in self._slabs.items():
            picture = _picture(empty, at, self._radius, self._grid)
            self._sockets[name] = [place for _, place, misfit in self._tokens(name, picture) if misfit < _MATCH]
            self._grounds[name] = self._ground(picture, self._sockets[name])

    def _area(self, name: str) -> Image:
        """Where a token's middle belongs to this slab."""
        distances = {n: np.linalg.norm(self._points + self._slabs[name] - at, axis=2) for n, at in self._slabs.items()}
        return np.asarray(distances[name] <= np.minimum(np.min(list(distances.values()), 0), self._step))

    def _ground(self, picture: Image, sockets: Sequence[Image]) -> Image:
        """The colours round the tokens, which should show where one is taken."""
        distance = np.min(
            [np.linalg.norm(self._grid - at, axis=2) for at in sockets] or [np.zeros(picture.shape[:2])], 0
        )
        return np.asarray(picture[(distance > 1.25 * _RADIUS) & (distance < 2.2 * _RADIUS)][::2])

    def _tokens(self, name: str, picture: Image) -> list[tuple[str, Image, float]]:
        misfits = np.array([_misfit(picture, kind.face) for kind in self._kinds])
        best = misfits.min(0)
        left = np.where(self._areas[name] & (best <= cv2.erode(best, np.ones((5, 5)))), best, np.float32(99))
        tokens = []
        while (least := cv2.minMaxLoc(left))[0] < _NO_MATCH:
            x, y = least[2]
            tokens.append((self._kinds[misfits[:, y, x].argmin()].name, self._grid[y, x], least[0]))
            cv2.circle(left, (x, y), round(1.4 * _RADIUS), (99,), -1)
        return tokens

    def _read(self, name: str, view: View) -> tuple[str, ...] | None:
        picture = _picture(view, self._slabs[name], self._radius, self._grid)
        tokens = self._tokens(name, picture)
        if any(misfit > _MATCH for _, _, misfit in tokens):
            return None
        for socket in self._sockets[name]:
            if all(np.hypot(*(at - socket)) > 1.4 * _RADIUS for _, at, _ in tokens):
                there = picture[np.linalg.norm(self._grid - socket, axis=2) < 0.7 * _RADIUS]
                strange = ((there[:, None] - self._grounds[name]) ** 2).sum(2).min(1, initial=99) > 0.4
                if strange.mean() > 0.25:  # a marble, say, may be hiding the token
                    return None
        return tuple(sorted(kind for kind, _, _ in tokens))

    def read(self, view: View, hidden: Image, figures: Sequence[tuple[Image, float]]) -> dict[str, tuple[str, ...]]:
        """`hidden` is a mask in the plan; `figures` are the middle and the reach of each, in the empty photo."""
        if not self._slabs:
            return {}
        readings = {}
        for name, at in self._slabs.items():
            places = at + np.array(self._sockets[name] or [(0, 0)]) * self._radius / _RADIUS
            if sample(hidden, project(view.tracker.to_plan, places)).any():
                continue
            if (kinds := self._read(name, view)) is None:
                continue
            near = any(np.linalg.norm(places - middle, axis=1).min() < reach for middle, reach in figures)
            if not near or len(kinds) >= len(places):
                readings[name] = kinds
        return readings
