"""How the table differs from the last view that was accepted."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.referee.island.gestures import Gestures
from vision.island.observation import Observation, Passing, Sighting

UNSEEN = Sighting("absent")
_JOLT = 0.2  # steps; more than the reader's own scatter


def same(a: Sighting, b: Sighting, step: float) -> bool:
    """`step` is the distance between two spaces. A figure nudged on its space has not moved."""
    if a.pose != b.pose:
        return False
    if a.space or b.space:
        return a.space == b.space
    return not (a.on_board and b.on_board) or math.dist(a.on_board, b.on_board) < 0.6 * step


def jolted(a: Sighting, b: Sighting, step: float) -> bool:
    return bool(a.on_board and b.on_board and math.dist(a.on_board, b.on_board) > _JOLT * step)


@dataclass(frozen=True)
class Change:
    """One figure, as it was accepted and as it is seen now."""

    before: Sighting
    now: Sighting


@dataclass
class AcceptedView:
    """The table as far as the game has accounted for it."""

    figures: dict[str, Sighting] = field(default_factory=dict)
    slabs: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def accept(self, seen: Observation, subjects: set[str] | None = None) -> None:
        """Takes over the figures and slabs that are named, or all of them."""
        self.figures |= {name: s for name, s in seen.figures.items() if subjects is None or name in subjects}
        self.slabs |= {name: kinds for name, kinds in seen.slabs.items() if subjects is None or name in subjects}

    def second_guess(self, name: str, now: Sighting, step: float, marble: bool) -> Sighting:
        """A figure that fell towards the camera or away from it can pass for a standing one, but not for a sure one."""
        before = self.figures.get(name, UNSEEN)
        if now.pose != "standing" or now.sure or not (before.on_board and now.on_board):
            return now
        shifted = jolted(before, now, step)
        hit = marble and shifted and before.sure and same(before, now, step)
        # Its place is its middle when it lies and its foot when it stands, so the middles are compared too.
        unmoved = bool(before.at and now.at and math.dist(before.at, now.at) < _JOLT * step / 2)
        lies_on = before.pose == "fallen" and (unmoved or not shifted)
        return replace(now, pose="fallen", space=None) if hit or lies_on else now

    def moved(self, seen: Observation, step: float) -> dict[str, Change]:
        changes = {name: Change(self.figures.get(name, UNSEEN), now) for name, now in seen.figures.items()}
        return {name: change for name, change in changes.items() if not same(change.before, change.now, step)}

    def taken(self, seen: Observation) -> list[tuple[str, str]]:
        """The slab and kind of each token that has left. A slab that is no emptier than it was has lost nothing."""
        gone = []
        for slab, kinds in seen.slabs.items():
            before = self.slabs.get(slab, ())
            missing = list((Counter(before) - Counter(kinds)).elements())
            count = len(before) - len(kinds)
            gone += [(slab, kind) for kind in (missing if len(missing) == count else ["unknown"] * count)]
        return gone


@dataclass(frozen=True)
class Meanwhile:
    """What went on between the accepted view and this one."""

    first_turn: int
    marble: bool = False
    toppled: frozenset[str] = frozenset()
    gestures: Gestures = field(default_factory=Gestures)
    passing: tuple[Passing, ...] = ()
    struck: frozenset[str] = frozenset()
    before: Mapping[str, Sighting] = field(default_factory=dict)  # the figures at the last look, accepted or not
