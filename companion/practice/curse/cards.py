"""The practice table's cards. They are made up."""

from companion.practice.game import PracticeCard
from companion.practice.piles import Face


def _card(title: str, move: int, *signs: str) -> PracticeCard:
    card = {
        "move": move,
        "rotates": signs.count("rotate"),
        "embers": signs.count("ember"),
        "cataclysm": "cataclysm" in signs,
    }
    return PracticeCard("action", card, Face(title, move, signs))


CARDS = (
    _card("Rumble", 4, "cataclysm"),
    _card("Twist", 5, "rotate"),
    _card("Spark", 5, "ember"),
    _card("Hike", 6),
    _card("Spark", 6, "ember"),
    _card("Hike", 3),
)
SOUVENIR = PracticeCard("souvenir", {"title": "Postcard"}, Face("Postcard", None, ("souvenir",)))
