"""The thresholds that decide what the island reader says, and whether it is sure."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """Scores are log odds, as `observe --explain` prints them: 0 is evens, 2.3 is ten to one, 4.6 a hundred to one."""

    # Is the figure there?
    hopeful: float = -2.5  # a candidate below this score is dropped
    seen: float = 0.0  # below this score a figure is reported absent
    sure: float = 2.3  # the score that is beyond doubt, unless the set-up photos move it within the next two
    lowest_sure: float = 1.0  # for a figure that nothing else in the set-up photos resembles
    highest_sure: float = 4.0  # for a figure that something else in them does resemble
    over_decoys: float = 1.5  # how far the sure score is set above that of the best look-alike in those photos
    sure_fall: float = 2.3  # a fallen figure needs this score too, since a lying shape could be many things
    plain_fall: float = -6.0  # unless its log odds of standing are below this: a whole figure is seen lying
    plain_fall_credit: float = 0.5  # and then it needs this much less than a standing one
    plain: float = 4.0  # at this score the search for a figure stops, and its score and pose need no second look
    outclassed: float = 7.0  # a candidate this far behind the best for its figure gets no second look
    printed: float = 0.68  # correlation of a candidate's edges with the empty board's above which it loses score

    # Is it the only one?
    lead: float = 2.5  # how far a sure figure must be ahead of another place, or of another figure in its place
    hint: float = 1.0  # added to a candidate on a space that the game expects
    too_alike: float = 0.8  # colour distance under which set-up warns about two figures
    two_paints: float = 1.1  # colour distance between a figure's two main colours above which it counts as painted
    twin: float = 1.5  # another figure's colour must be this many times further from a sure figure than its own

    # Does it stand?
    standing: float = 1.8  # log odds of standing above which that is sure. A fall away from the camera looks alike
    fallen: float = -1.5  # and below which a fall is sure

    # Where? In steps from one space to the next.
    on_space: float = 0.9  # a foot further than this from every space is on none
    next_space: float = 0.12  # how much further the second nearest space must be, at the least


LIMITS = Limits()
