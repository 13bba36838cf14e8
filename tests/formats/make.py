"""Writes the fixture of each format that has none yet: python -m tests.formats.make"""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from companion.app import backup
from companion.calibration import Calibrations, mapfile, store
from companion.calibration.album import Album
from companion.calibration.record import Record
from companion.catalog import find_game
from companion.games.island.board import Board
from companion.match import log
from companion.match.match import Match
from companion.storage import deck
from tests.support import classic, curse, race, tinderblox
from vision.images import encode

HERE = Path(__file__).parent
NEXT = {"type": "end_turn"}
WHOLE_GAME = [
    {"type": "play_card", "figure": "red", "card": {"move": 5}},
    {"type": "move", "figure": "red", "to": "e"},
    NEXT,
    {"type": "fall", "figure": "red", "by": "blue"},
    {"type": "give", "item": "gold", "giver": "island", "taker": "yellow"},
    {"type": "finish"},
    {"type": "count_up"},
]
FIRE = [{"type": "draw", "card": {"pieces": ["log", "red"]}}, {"type": "fall"}, {"type": "fall"}]


def write_matches(path):
    named = curse.setup()
    named["players"][0]["name"] = "Zoë"
    begun = [{"type": "play_card", "figure": "red", "card": {"move": 3, "rotates": 1}}, NEXT, NEXT]
    games = [
        ("curse", named, WHOLE_GAME),
        ("curse", curse.setup(2, mapped=False), begun),
        ("tinderblox", tinderblox.setup(), FIRE),
        ("race", race.setup(), [*WHOLE_GAME[:3], *WHOLE_GAME[-2:]]),
        ("classic", classic.setup(), [{"type": "begin"}, NEXT, {"type": "finish"}]),
    ]
    log.SNAPSHOT_EVERY = 3
    with closing(log.Log(path)) as stored:
        for game, setup, actions in games:
            match = Match.start(stored, game, setup)
            for action in actions:
                match.act([action | {"anyway": True}])
            if actions is begun:
                match.undo()
        stored.reopen(2)
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = DELETE; VACUUM")


def write_the_rest(data):
    board, empty = Board.model_validate(curse.board()), np.full((200, 860, 3), (60, 120, 50), np.uint8)
    for space in board.spaces.values():
        cv2.circle(empty, tuple(map(int, space.at)), 18, (170, 200, 220), -1)
    shown, album = cv2.circle(empty.copy(), (100, 100), 10, (30, 30, 220), -1), Album(data / "album")
    record = Record(
        photo=album.add(encode(empty)),
        from_camera=True,
        outline=[(0, 10), (850, 10), (850, 190), (0, 190)],
        board=board,
        shots=[{"photo": album.add(encode(shown)), "shows": "standing", "taps": [{"name": "red", "at": (100, 100)}]}],
        places={"size": (860, 200), "outlines": {"action": [(10, 10), (70, 10), (70, 80), (10, 80)]}},
    )
    Calibrations(data).save("curse", record, album)
    (data / "map.json").write_bytes(mapfile.write_map("curse", board, empty))
    cards = deck.Deck(find_game("curse"), data / "decks/curse.json")
    cards.learn("action", {"move": 4, "embers": 1}, encode(shown[60:140, 70:130].copy()))
    cards.learn("souvenir", {"title": "Café au lait"})
    with (data / "backup.zip").open("wb") as file:
        backup.write_backup(data, file)


def main():
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        write_matches(data / log.LOG_FILE)
        write_the_rest(data)
        for made, name in {
            log.LOG_FILE: f"matches-{log.FORMAT}.sqlite3",
            "calibration": f"calibration-{store.VERSION}",
            "map.json": "map-1.json",
            "decks/curse.json": f"deck-{deck.VERSION}.json",
            "backup.zip": f"backup-{backup.VERSION}.zip",
        }.items():
            if not (HERE / name).exists():
                shutil.move(data / made, HERE / name)
                print(f"Wrote {name}.")


if __name__ == "__main__":
    main()
