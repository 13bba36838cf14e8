"""A game of Tinderblox, for tests of the rules, the referee and the page."""


def setup(players=3, storm=True, **house):
    seats = [{"name": name, "handed": "left" if name == "B" else "right"} for name in "ABCDEFG"[:players]]
    return {"players": seats, "storm": storm, "house": house}
