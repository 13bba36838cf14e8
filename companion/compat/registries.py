"""The released tables of games, made from the catalog."""

from companion.catalog import CATALOG, find_game

__all__ = ["GAMES", "PLAYS", "PRACTICE", "find_game"]

CAMPFIRE_GAME = "tinderblox"
FACE_UP, FACE_DOWN = (CATALOG[game].calibration.treasures for game in ("curse", "race"))

GAMES = {name: entry.rules for name, entry in CATALOG.items()}
PLAYS = {name: entry.referee for name, entry in CATALOG.items()}
PRACTICE = {name: entry.practice for name, entry in CATALOG.items()}
