"""The games that the practice table can play."""

from companion.practice.classic.game import ClassicPractice
from companion.practice.curse.game import CursePractice
from companion.practice.game import PracticeGame
from companion.practice.race.game import RacePractice
from companion.practice.tinderblox.game import TinderbloxPractice

PRACTICE: dict[str, type[PracticeGame]] = {
    "curse": CursePractice,
    "race": RacePractice,
    "classic": ClassicPractice,
    "tinderblox": TinderbloxPractice,
}
