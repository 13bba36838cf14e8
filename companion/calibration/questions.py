"""The questions that finish a map, asked one at a time. A game's entry in the catalog lists its own."""

from dataclasses import dataclass
from typing import Literal

from companion.calibration.record import Record
from companion.catalog import find_entry
from companion.games.classic.state import DEAD_END


@dataclass(frozen=True)
class Question:
    """What the page asks, and what a tap on the picture then does."""

    name: str
    ask: str
    hint: str
    taps: Literal["one", "many"]  # after one tap the next question comes by itself
    stamp: str  # the editor's tool that does the same
    cave: int | None = None
    linked: bool = True  # whether a space that the tap adds is joined to the nearest


def _one(stamp: str, ask: str, hint: str) -> list[Question]:
    return [Question(stamp, ask, hint, "one", stamp)]


def _many(stamp: str, ask: str, hint: str) -> list[Question]:
    return [Question(stamp, ask, hint, "many", stamp)]


def _caves(unlinked: int | None = None) -> list[Question]:
    hint = "The space where a figure goes in. If it has no ring, tap there anyway."
    return [Question(f"cave{n}", f"Tap cave {n}", hint, "one", "cave", n, n != unlinked) for n in range(1, 7)]


_TRAILS = Question(
    "trails", "Check the trails", "Tap a space that is missing, or a ring that is no space.", "many", "draw"
)
_QUESTIONS = {
    "slabs": _many(
        "slab", "Check the treasure slabs", "Tap a slab that is missing. To change its spaces, tap it and then them."
    ),
    "helipad": _one("helipad", "Tap the helipad", "The space where everyone starts."),
    "copter": _one("copter", "Tap where the Hello-copter lands", "A spot beside the helipad, off the trail."),
    "caves": _caves(),
    "caves_with_dead_end": _caves(DEAD_END),
    "heart": _one("heart", "Tap the space that reaches the Heart", "It is beside the Heart's slab, near Vul-Kar."),
    "snapshots": _many("snapshot", "Tap each snapshot space", "Each one needs the colour of its snapshot cards."),
    "bridges": _many("bridge", "Tap each bridge", "A bridge ends a move."),
    "ladder": _one("ladder", "Tap the ladder", "The ladder ends a move too."),
    "river_ends": _many("river_end", "Tap where each river ends", "A figure that is swept down one stands up there."),
    "start": _one("start", "Tap the start", "The space where everyone starts."),
    "dark": _many("dark", "Tap each dark space", "Landing on one draws a card."),
    "altar": _one("altar", "Tap the altar", "The space where a figure collects its token."),
    "summit": _one("summit", "Tap the summit", "The space where the jewel lies."),
    "dock": _one("dock", "Tap the dock", "The space where the jewel's carrier wins."),
    "pits": _many("pit", "Tap each smolder pit", "Each is joined to the nearest space, which is its way out."),
    "water": _many("water", "Tap the water below the bridges", "Where a figure goes that is knocked off a bridge."),
}


def questions_of(game: str) -> list[Question]:
    names = find_entry(game).calibration.map_questions
    return [_TRAILS, *(question for name in names for question in _QUESTIONS[name])] if names else []


def stamps_of(game: str) -> list[str]:
    """The marks that the editor offers: all that are asked about, and spaces that the camera cannot see."""
    return [*dict.fromkeys(question.stamp for question in questions_of(game)[1:]), "unseen"]


def open_questions(record: Record, game: str) -> list[Question]:
    """A map that was imported or drawn by hand has none: its faults say what it lacks."""
    if record.board is None or record.answered is None:
        return []
    return [question for question in questions_of(game) if question.name not in record.answered]
