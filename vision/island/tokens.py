"""Learns what a kind of token looks like from a tap on one, and scores pictures against it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.colours import distances, palette, palette_codes
from vision.errors import VisionError
from vision.images import Image
from vision.island.aligned_frame import AlignedFrame, Window, square
from vision.registration import sample

RADIUS = 6  # of a token, in the pictures that are scored
_RINGS = np.linalg.norm(square(19), axis=2) / RADIUS
_RAYS, _FINE = 24, 60  # for measuring a token: directions, and pixels in a step


@dataclass(frozen=True)
class Token:
    """What one kind of token looks like."""

    kind: str
    radius: float  # in the middle of the empty photo
    likeness: Image  # of each colour of the palette to the token's
    pattern: Image  # weights: positive where the token has its colour, negative where it has not
    mark: tuple[Image, Image] | None = None  # the likeness and the pattern of a mark in its middle
    colour: Image | None = None

    def score(self, codes: Image) -> Image:
        """Near 1 where such a token is centred; near 0 on other colours, and on a broad patch of its own."""
        score = cv2.filter2D(self.likeness.take(codes), -1, self.pattern)
        if self.mark is None:
            return score
        return np.asarray(score * np.minimum(1, 0.3 + cv2.filter2D(self.mark[0].take(codes), -1, self.mark[1])))


def _likeness(colour: Image) -> Image:
    return np.asarray(1 / (1 + (distances(palette(), colour) / 1.3) ** 3), np.float32)


def _measure(picture: Image) -> tuple[Image, int] | None:
    """The centre and radius of the round thing in the middle: even all round, and unlike what lies beyond it."""
    angles = np.linspace(0, 2 * np.pi, _RAYS, endpoint=False)
    rays = np.arange(28)[:, None, None] * np.stack([np.cos(angles), np.sin(angles)], 1)
    centres = square(19).reshape(-1, 2) + len(picture) // 2
    polar = sample(picture.astype(np.float32), centres[:, None, None] + rays)
    rings = polar.mean(2, keepdims=True)
    uneven = np.linalg.norm(polar - rings, axis=3).mean(2)
    radii = np.arange(7, 25)
    inside = radii - np.maximum(2, radii // 5)
    edge = np.minimum(np.linalg.norm(polar[:, radii + 2] - rings[:, inside], axis=3), 90).mean(2)
    # A mark in the middle is round too, so the larger thing wins.
    scores = (edge - 1.5 * (uneven.cumsum(1) / np.arange(1, 29))[:, inside] - uneven[:, inside]) * radii
    scores[np.linalg.norm(centres - len(picture) // 2, axis=1)[:, None] > radii] = 0
    centre, radius = np.unravel_index(scores.argmax(), scores.shape)
    return (centres[centre], int(radii[radius])) if scores.max() > 0 else None


def learn_token(kind: str, view: AlignedFrame, tap: Image, ground: Image, step: float) -> Token:
    """`tap` is in the empty photo, and `ground` has the axes of something lying flat there."""
    picture = view.of_board(Window(tap, ground * step / _FINE, 81))
    if (measured := _measure(picture)) is None:
        raise VisionError(f"No token can be made out where the {kind} token was tapped. Tap its middle.")
    centre, radius = measured
    face = sample(picture, square(len(_RINGS)) * radius / RADIUS + centre)
    colour = np.median(face[_weights(0.5, 0.85) > 0], 0).astype(np.float32)
    own = distances(face.reshape(-1, 3).astype(np.float32), colour).reshape(_RINGS.shape) < 1
    edge = next((edge for edge in (0.45, 0.3, 0.2) if own[np.less(_RINGS, edge)].mean() < 0.15), 0)
    coloured = _weights(edge and max(0.45, edge + 0.05), 0.8)
    # Without a mark only its surroundings set it apart, and those may hold more of its kind.
    token = Token(kind, radius * step / _FINE, _likeness(colour), coloured - 0.7 * _weights(1.2, 1.5), colour=colour)
    if edge:
        middle = _weights(0, 0.2)
        mark = _likeness(np.average(face.reshape(-1, 3), 0, middle.ravel()).astype(np.float32)), middle
        token = replace(token, pattern=coloured - _weights(0, min(edge, 0.3)), mark=mark)
    as_taught = float(token.score(palette_codes(face))[len(face) // 2, len(face) // 2])
    return replace(token, pattern=token.pattern / max(0.5, as_taught))


def _weights(inner: float, outer: float) -> Image:
    ring = np.greater_equal(_RINGS, inner) & np.less(_RINGS, outer)
    return np.asarray(ring / ring.sum(), np.float32)
