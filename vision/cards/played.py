"""What the camera reports about a card."""

from dataclasses import dataclass

from vision.images import Point

LOOK = "look:"  # begins the name of a card that is known only by its look
UNPLACED = ""  # the place of a card that landed outside every known place


@dataclass(frozen=True)
class Spot:
    """Where a card landed outside every known place."""

    size: tuple[int, int]  # of the board photo, in whose pixels the corners are
    card: tuple[Point, ...]
    stacked: bool  # it covers a card that landed there earlier


@dataclass(frozen=True)
class Played:
    """One card has been put down."""

    place: str
    name: str | None  # None for a card that was never taught
    sure: bool  # of the name, and that a card was played at all
    photo: bytes  # JPEG of the place, from which the card can be taught
    picture: bytes  # JPEG of the top card alone, flat and large; the place, if its edges were not found
    landed: bool = False  # a card was surely put down, even if its name is in doubt
    look: str | None = None  # a new name under which to teach `photo`, if no known card surely matches
    why: str | None = None  # the reason for a doubt, in an owner's words
    spot: Spot | None = None  # only when the place is UNPLACED
    side: float | None = None  # from which the arm came that laid it, in degrees round the place

    def __post_init__(self) -> None:
        object.__setattr__(self, "landed", self.landed or self.sure)
