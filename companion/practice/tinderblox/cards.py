"""The practice campfire's made-up cards."""

from companion.practice.game import PracticeCard
from companion.practice.piles import Face


def _card(*pieces: str, switch: bool = False, taught: bool = True) -> PracticeCard:
    face = Face("", None, (*pieces, *["switch"] * switch))
    return PracticeCard("fire", {"pieces": pieces, "switch_hands": switch}, face, taught)


STORM = PracticeCard("storm", {}, Face("Storm", None, ("storm",)))
BUILDS = (
    _card("log"),
    _card("log", switch=True),
    _card("red"),
    _card("yellow"),
    _card("yellow", switch=True),
    _card("log", "red"),
    _card("log", "yellow"),
    _card("log", "red", "yellow", taught=False),
)
