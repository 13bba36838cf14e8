"""The games that Emberwatch knows: one entry for each, with its rules, referee, practice table and calibration."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal, cast

from companion.games.classic.game import Classic
from companion.games.curse.game import Curse
from companion.games.errors import Malformed
from companion.games.game import Game
from companion.games.island.board import Mark
from companion.games.race.game import Race
from companion.games.tinderblox.game import Tinderblox

if TYPE_CHECKING:
    from companion.practice.game import PracticeGame
    from companion.referee.play import Play

MapPart = Literal["heart", "slabs", "snapshots", "copter", "pits"]


@dataclass(frozen=True)
class CalibrationNeeds:
    """What the owner must show and mark before the camera can referee one game."""

    table: Literal["island", "campfire"]
    card_places: Mapping[str, str] = field(default_factory=dict)  # besides the discard pile, with the players' words
    treasures: tuple[str, ...] = ()  # the kinds of token that the camera can tell apart
    single_marks: tuple[Mark, ...] = ()  # a map has exactly one space with each
    map_parts: tuple[MapPart, ...] = ()
    map_questions: tuple[str, ...] = ()  # asked in turn of a proposed map; see calibration/questions.py
    draft_map: str | None = None  # a file in companion/calibration
    island: str | None = None  # games that name the same one may share a calibration, if the owner says so


@dataclass(frozen=True)
class GameEntry:
    """Everything that belongs to one game. Its page is `web/static/NAME/page.js`.

    The referee and the practice table are named by import path. They sit in higher layers and load OpenCV,
    which scoring a tally or opening a stored match should not wait for.
    """

    rules: Game[Any]
    referee_path: str
    practice_path: str
    calibration: CalibrationNeeds

    @property
    def referee(self) -> "type[Play]":
        return cast("type[Play]", resolve_name(self.referee_path))

    @property
    def practice(self) -> "type[PracticeGame]":
        return cast("type[PracticeGame]", resolve_name(self.practice_path))


_CROSSINGS = ("bridges", "ladder", "river_ends")
_ENTRIES = (
    GameEntry(
        Curse(),
        "companion.referee.curse.play:CursePlay",
        "companion.practice.curse.game:CursePractice",
        CalibrationNeeds(
            "island",
            card_places={"tracker": "cataclysm tracker", "souvenirs": "souvenir pile"},
            treasures=("red", "blue", "gold"),
            single_marks=("helipad",),
            map_parts=("heart", "slabs", "snapshots", "copter"),
            map_questions=("slabs", "helipad", "copter", "caves", "heart", "snapshots", *_CROSSINGS),
            island="modern",
        ),
    ),
    GameEntry(
        Race(),
        "companion.referee.race.play:RacePlay",
        "companion.practice.race.game:RacePractice",
        CalibrationNeeds(
            "island",
            treasures=("back",),
            single_marks=("helipad",),
            map_parts=("heart", "slabs"),
            map_questions=("slabs", "helipad", "caves", "heart", *_CROSSINGS),
            island="modern",
        ),
    ),
    GameEntry(
        Classic(),
        "companion.referee.classic.play:ClassicPlay",
        "companion.practice.classic.game:ClassicPractice",
        CalibrationNeeds(
            "island",
            single_marks=("start", "altar", "summit", "dock"),
            map_parts=("pits",),
            map_questions=(
                "start",
                "altar",
                "summit",
                "dock",
                "caves_with_dead_end",
                "dark",
                "bridges",
                "pits",
                "water",
            ),
            draft_map="classic-draft-map.json",
        ),
    ),
    GameEntry(
        Tinderblox(),
        "companion.referee.tinderblox.play:TinderbloxPlay",
        "companion.practice.tinderblox.game:TinderbloxPractice",
        CalibrationNeeds("campfire", card_places={"tracker": "storm tracker"}),
    ),
)
CATALOG = {entry.rules.name: entry for entry in _ENTRIES}
FIRST_GAME = _ENTRIES[0].rules.name


def find_entry(name: str) -> GameEntry:
    if name not in CATALOG:
        raise Malformed(f'There is no game "{name}". Choose from: {", ".join(CATALOG)}.')
    return CATALOG[name]


def find_game(name: str) -> Game[Any]:
    return find_entry(name).rules
