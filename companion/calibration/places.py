"""Where each game's cards are played, and the edit of a draft that marks those places."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from companion.calibration import areas
from companion.calibration.draft import Changes
from companion.calibration.record import CardPlaces
from companion.catalog import find_entry
from companion.games.errors import Malformed
from vision.images import Point

_DISCARD = {"discard": "discard pile"}
_MOST_OVERLAP = 0.15  # more, and one card would be counted in both


def places_of(game: str) -> dict[str, str]:
    """Each place's name, and the players' words for it."""
    return _DISCARD | dict(find_entry(game).calibration.card_places)


def mark_places(game: str, size: tuple[int, int], outlines: Mapping[str, Sequence[Point]]) -> Changes:
    """Replaces them all. A place that is left out is out of view."""
    words = places_of(game)
    for name in outlines:
        if name not in words:
            raise Malformed(f'"{name}" is not one of this game\'s places: {", ".join(words)}.')
    marked = {name: tuple(areas.checked(corners, size, f"the {words[name]}")) for name, corners in outlines.items()}
    for one, other in combinations(marked, 2):
        if areas.overlap(marked[one], marked[other]) > _MOST_OVERLAP:
            raise Malformed(f"The {words[one]} and the {words[other]} overlap. Keep them apart.")
    return {"places": CardPlaces(size=size, outlines=marked) if marked else None}
