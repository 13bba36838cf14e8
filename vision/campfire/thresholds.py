"""The thresholds that decide whether a campfire stands, and whether the reader is sure."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FireThresholds:
    """Three units are used.

    A *score* is how well a box fits the picture's edges and colours: a cube in full view earns about 6.
    A *lead* is a piece's score as lying on the table, less its best score anywhere above the table.
    A *face* is the area of one side of a cube in the picture.
    """

    # Is there a piece?
    least: float = 1.0  # score below which a candidate is rejected
    least_lying_log: float = 2.2  # the same for a log on the table, where a shadow can look like part of one
    solid: float = 2.2  # score of a cube that is surely there
    solid_log: float = 3.52  # the same for a log
    solid_without_shadows: float = 2.64  # enough for a log too, when nothing happened that casts a new shadow
    log_beside_a_build: float = 5.3  # score of a sure log on the card, when a piece that was just built casts a shadow
    unexplained: float = 0.5  # faces of a piece's colour, new on the card, that no box fits: the reader is unsure
    unexplained_alone: float = 0.18  # the same, when nothing was built that could account for it
    missing: float = -0.5  # score below which a known piece is taken to be gone

    # Is it on the card, or on the fire?
    down: float = 1.0  # lead above which it surely lies on the table
    log_down: float = 2.0  # the same for a log, which can hide the cube that holds it up
    log_under_a_build: float = 3.5  # and for a log that touches, in the picture, a piece that was just built on
    built_on: float = -0.25  # lead below which a new piece is on the fire; between the two, the reader is unsure
    aloft: float = -0.8  # the same for one that fits poorly, vouches for another, or is glimpsed among hands
    contact_shade: float = 0.035  # darkening round its foot (a logarithm) above which the table is the likelier place
    contact_step: float = 0.025  # each such step above or below that changes the lead, by two up or one down at most
    contact_worth: float = 1.2  # the lead that one step is worth
    on_end: float = 1.2  # lead that a log loses for standing on end on the card, as a fallen one seldom does
    on_card_mm: float = 1.0  # how far it must reach over the card's edge to lie surely on the card
    held: float = 0.5  # a log whose support costs less score than this is not tried as a leaning one
    leaning: float = 1.0  # score by which a leaning log must beat a level one to be a sure fall
    level_log: float = 6.0  # score as a level log above which it is never surely a leaning one

    # Has the fire lost or gained something?
    loss: float = 2.5  # score that its vanished pieces must have lost between them
    bared: float = 0.3  # faces of table that must come into view where they were
    spread: float = 0.6  # faces by which its outline must grow, when no new piece was found

    # What does the video show?
    cube_colour: float = 2.5  # most that a pixel's colour may cost as a cube's: 0 is a match, and 7 nothing like it
    unlike_a_log: float = 1.0  # how much more it must cost as a log's, which is also a hand's
    settled_seconds: float = 0.95  # for which a fire must have stood with no hand in view, to fall by itself

    # Is a fallen piece still a fall, after the players have cleared up or built on?
    plainly_down: float = 1.5  # lead that it must have had
    still_there: float = 2.64  # score that a cube must still have
    log_still_there: float = 7.74  # the same for a log


FIRE = FireThresholds()
