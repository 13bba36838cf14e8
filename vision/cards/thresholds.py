"""The thresholds that decide which card lies on a pile, whether it was just played, and whether the reader is sure."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CardThresholds:
    """A *difference* compares two flattened cards, once light is allowed for: 0 for the same picture."""

    # Is there a card?
    whole: float = 0.8  # share of an outline that must run along edges in the photo
    speck: float = 0.35  # a card to be taught that is smaller than this share of the others is only a printed panel

    # Which card is it?
    same: float = 1.0  # the largest difference between two photos of one card
    alike: float = 1.5  # beyond this difference they are surely two cards; in between, the reader is unsure
    lead: float = 1.2  # how many times more the next best card must differ
    part: float = 0.62  # share of the card's area that the matching face must cover

    # What makes a difference of 1, in each of the four ways in which cards differ
    spot: float = 0.08  # the brightness of one small spot, such as a digit or an icon
    patch: float = 0.09  # the colour of one small patch
    ink: float = 0.2  # the colour of all the print, relative to its contrast, which shows even in thin lines
    pattern: float = 0.18  # the brightness around all the print, relative to its contrast: a faint shading

    # Was it played, or only moved?
    trace: float = 0.001  # share of a place that must change before it is looked into
    nudge: float = 0.065  # of a card's size: a matching card this close to the last one is that card, nudged
    sliver: float = 0.004  # of a card's area: so much of the last card must still show beneath its twin
    corner: float = 0.06  # of a card's area: enough of it to tell whether it was covered or uncovered
    changed: float = 0.15  # share of a region that must change for the region to count as changed


CARDS = CardThresholds()
