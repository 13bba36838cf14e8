"""The practice table's cards. They are made up."""

from companion.practice.game import PracticeCard
from companion.practice.piles import Face

CARDS = (
    PracticeCard("action", {"move": 0, "cataclysm": True}, Face("Cataclysm", None, ("cataclysm",))),
    PracticeCard("action", {"move": 5, "rotate": "earthquake"}, Face("Earthquake", 5, ("rotate", "rotate"))),
    PracticeCard("action", {"move": 4, "rotate": "steal"}, Face("Steal", 4, ("rotate",))),
    PracticeCard("action", {"move": 4, "embers": 1}, Face("Spark", 4, ("ember",))),
    PracticeCard("action", {"move": 3}, Face("Dash", 3)),
    PracticeCard("action", {"move": 6}, Face("Dash", 6)),
)
DECK = (*CARDS, *CARDS[3:], *CARDS[3:])
