"""Race to Adventure on the small island of `curse.py`."""

from companion.games.race.game import Race
from tests.support import curse

RULES = Race()


def setup(players=3, mapped=True, **house):
    colours = ["red", "blue", "yellow", "green"][:players]
    seats = [{"name": name, "figures": [colour]} for name, colour in zip("ABCD", colours, strict=False)]
    return {"players": seats, "house": house, "board": curse.board() if mapped is True else mapped or None}


class Table(curse.Table):
    rules, setup = RULES, staticmethod(setup)

    def find_all_gold(self, colour="yellow"):
        self.grant(colour, "gold", "gold", "gold")
