"""The referee of each game."""

from companion.referee.classic.play import ClassicPlay
from companion.referee.curse.play import CursePlay
from companion.referee.play import Play
from companion.referee.race.play import RacePlay
from companion.referee.tinderblox.play import TinderbloxPlay

PLAYS: dict[str, type[Play]] = {
    "curse": CursePlay,
    "race": RacePlay,
    "classic": ClassicPlay,
    "tinderblox": TinderbloxPlay,
}
