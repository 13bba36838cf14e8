"""What the camera reports about a card."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Played:
    """One card has been put down."""

    place: str
    name: str | None  # None for a card that was never taught
    sure: bool  # of the name, and that a card was played at all
    photo: bytes  # JPEG of the place, from which the card can be taught
    picture: bytes  # JPEG of the top card alone, flat and large; the place, if its edges were not found
