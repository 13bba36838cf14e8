"""What the camera reports about a campfire."""

from dataclasses import dataclass
from typing import Literal

from vision.images import Point


@dataclass(frozen=True)
class FireObservation:
    """What one still picture shows of the campfire."""

    blocked: bool = False  # a hand is in the way, or the card is lost
    lost: bool = False  # the campfire card was not found in the picture
    state: Literal["standing", "fallen"] = "standing"
    sure: bool = False
    height_mm: float = 0
    at: Point | None = None  # in this frame: what has fallen, or what is in doubt
    card: tuple[Point, ...] = ()  # the campfire card's corners in this frame
    grew: bool = False  # something was added to the fire since the last observation
    snatched: bool = False  # the video showed a piece fall since the last observation, and it is gone again
    first: bool = False  # the reader has just started, and knows neither how the fire came to be nor what was overruled
    added: tuple[str, ...] = ()  # the kinds of the pieces that were plainly added to the fire; some may be missed
    cleared: bool = False  # a piece that had fallen, or seemed to have, has been taken away
    vanished: bool = False  # the only sign of this fall is that the fire has lost a piece
    why: str | None = None  # the reason for a doubt, in an owner's words
    dropped: bool = False  # what fell came from a hand: the fire has lost nothing
    untouched: bool = False  # the video showed the fire stand for a while, and then fall with no hand in view
    mislaid: bool = False  # the video showed a cube left at the fire, at `at`. It is hidden now, or was taken away


@dataclass(frozen=True)
class Glimpse:
    """A new piece in a frame of video, in which hands may be at work."""

    kind: int
    at: Point
    free: bool  # no hand or tweezers touch it
    lying: bool  # it surely fits the card better than the fire
    aloft: bool  # it is surely on the fire
    near_card: bool  # it is on the card, or on the fire but fits the card about as well
