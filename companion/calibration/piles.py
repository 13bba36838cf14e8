"""Works out a table's piles from where cards land."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from companion.calibration import areas
from vision.cards.played import Played, Spot
from vision.images import Point

DISCARD = "discard"
Outlines = dict[str, list[Point]]

_PROVEN = 5  # cards on a guessed discard pile, after which it is saved without a tap
_PATIENCE = 3  # cards played elsewhere, after which a spot is no longer asked about
_MOST_REFUSED = 3  # then the players plainly want no more piles
_BESIDE = 1.2  # of a place's reach: a card whose middle is this near it continues the row on a tracker


@dataclass(eq=False)
class Candidate:
    """A spot where cards land, and which is no known pile."""

    number: int
    spot: Spot  # of its first card
    last: Played
    last_at: int = 0  # how many cards had been seen anywhere, when its last one landed
    cards: int = 0
    refused: bool = False


class PileFinder:
    """The first spot where one card lands on another is guessed to be the discard pile. Others are only proposed."""

    def __init__(self, names: Sequence[str], first_number: int = 1) -> None:
        """`names` are all of the game's places."""
        self.guess: Candidate | None = None
        self.next_number = first_number
        self._names = names
        self._candidates: list[Candidate] = []
        self._used: Counter[str] = Counter()  # cards seen on each saved place
        self._seen = 0

    @property
    def unused(self) -> list[str]:
        """The places that a spot could be. One that was saved on another night may have moved since."""
        return [name for name in self._names if not self._used[name]]

    @property
    def proven(self) -> bool:
        return self.guess is not None and self.guess.cards >= _PROVEN

    @property
    def proposal(self) -> Candidate | None:
        if not self.unused or sum(each.refused for each in self._candidates) >= _MOST_REFUSED:
            return self.guess
        fresh = [
            each
            for each in self._candidates
            if not each.refused and each is not self.guess and self._seen - each.last_at < _PATIENCE
        ]
        return max(fresh, key=lambda each: each.last_at, default=self.guess)

    def count(self, played: Played) -> Candidate | None:
        """Takes every card that is seen. Gives its spot, unless it lies on a saved place."""
        self._seen += 1
        if (spot := played.spot) is None:
            self._used[played.place] += played.landed
            if self._used[DISCARD]:
                self.guess = None
            return None
        candidate = next((each for each in self._candidates if areas.overlap(each.spot.card, spot.card) > 0.25), None)
        if candidate is None:
            self._candidates.append(candidate := Candidate(self.next_number, spot, played))
            self.next_number += 1
        candidate.last, candidate.last_at, candidate.cards = played, self._seen, candidate.cards + 1
        # Most cards go on the discard pile, so a spot that overtakes the guess takes its place.
        needed = self.guess.cards + 2 if self.guess else 2
        if spot.stacked and not candidate.refused and not self._used[DISCARD] and candidate.cards >= needed:
            self.guess = candidate
        return candidate

    def settle(self, candidate: Candidate, place: str | None) -> None:
        """It has been saved as this place, or with None is no pile."""
        if candidate is self.guess or place == DISCARD:
            self.guess = None
        if place is None:
            candidate.refused = True
        else:
            self._used[place] += candidate.cards
            self._candidates.remove(candidate)


def continues(outline: Sequence[Point], spot: Spot) -> bool:
    """Whether a card lies just beside a place, as the next of a row does."""
    low, high = np.min(outline, axis=0), np.max(outline, axis=0)
    middle, reach = np.mean(spot.card, axis=0), math.dist(spot.card[0], spot.card[2]) / 2
    return bool(np.linalg.norm(middle - np.clip(middle, low, high)) < _BESIDE * reach)


def with_pile(saved: Mapping[str, Sequence[Point]], name: str, spot: Spot, extend: bool = False) -> Outlines:
    """The places, with one put round this card or, to `extend` it, stretched to take the card in."""
    from vision.cards.piles import place_around  # the server starts sooner without the readers

    points = np.array([*place_around(spot.card, spot.size), *(saved[name] if extend else ())])
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    outlines = {each: np.array(corners, float) for each, corners in saved.items() if each != name}
    new = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    for other in outlines.values():
        if areas.overlap(new.tolist(), other.tolist()) > 0:
            _part(new, other, np.mean(spot.card, axis=0))
    return {each: [(x, y) for x, y in corners.tolist()] for each, corners in (outlines | {name: new}).items()}


def _part(new: np.ndarray, other: np.ndarray, card: np.ndarray) -> None:
    """Cuts two overlapping places back to a line through the middle of what they share."""
    axis = int(np.abs(card - other.mean(axis=0)).argmax())
    first, second = (new, other) if card[axis] < other[:, axis].mean() else (other, new)
    line = (first[:, axis].max() + second[:, axis].min()) / 2
    first[:, axis], second[:, axis] = np.minimum(first[:, axis], line), np.maximum(second[:, axis], line)
