"""The draft map of the 1986 board. It is model-labelled from one slanting photo, and was never checked on a board."""

from importlib.resources import files

from companion.calibration.mapfile import read_map
from companion.catalog import find_entry
from companion.games.errors import Malformed
from companion.games.island.board import Board

# What to check at the spaces that the draft marks as doubtful.
DOUBTS: tuple[tuple[str, tuple[str, ...]], ...] = (
    ("Does the way to the summit branch off here?", ("SB2", "BR1")),
    ("Do three trails meet here?", ("LR7", "HR1", "GG1")),
    ("Do these two join, and is a space missing after them?", ("HR7", "FC1", "FC2")),
    ("Does the way to cave 3 start here?", ("HR8", "C3_1")),
    ("Is a space missing along here?", ("GG2", "GG3", "GG4")),
    ("Do these two join?", ("FORK1", "GSB5")),
    ("Does the first bridge start from this space?", ("GSB4", "bridge1")),
    ("Is cave 2 here, and reached from this space?", ("TA8", "cave2")),
    ("Is cave 4 here?", ("cave4",)),
    ("Is the second bridge here?", ("bridge2",)),
    ("Are there seven spaces here, on the way to the dock?", tuple(f"DR{number}" for number in range(1, 8))),
)


def shipped_map(game: str) -> Board:
    entry = find_entry(game)
    if not (name := entry.calibration.draft_map):
        raise Malformed(f"{entry.rules.title} comes with no map.")
    return read_map(files(__package__).joinpath(name).read_bytes(), game)[0]
