"""Scores a proposed map against the true one."""

import math
import statistics
from typing import NamedTuple


class Tally(NamedTuple):
    found: int
    false: int
    wanted: int

    @property
    def share(self):
        return (self.found - self.false) / self.wanted

    def __str__(self):
        return f"{self.found} of {self.wanted}, {self.false} false ({self.share:.0%})"


def score(spaces, links, true_spaces, true_links):
    """Tallies of the spaces and of the links. A space is found if one is proposed within 0.4 of a step."""
    reach = 0.4 * statistics.median(math.dist(true_spaces[a], true_spaces[b]) for a, b in true_links)
    pairs = [(math.dist(at, real), name, true) for name, at in spaces.items() for true, real in true_spaces.items()]
    matched = {}
    for _, name, true in sorted(pair for pair in pairs if pair[0] < reach):
        if name not in matched and true not in matched.values():
            matched[name] = true
    said = {frozenset(matched.get(end, ("false", end)) for end in link) for link in links}
    wanted = set(map(frozenset, true_links))
    return (
        Tally(len(matched), len(spaces) - len(matched), len(true_spaces)),
        Tally(len(said & wanted), len(said - wanted), len(wanted)),
    )
