"""Counts mistakes over long random games of practice video: python -m tests.vision.cards.long_run FIRST LAST"""

import random
import sys
from collections import Counter

import cv2

from companion.practice.piles import Face
from tests.vision.cards.film import PLACE, Film, name, taught
from vision.cards.reader import CardReader
from vision.images import decode

_ACTIONS = [
    Face(title, number, signs)
    for title, signs in (("Rotate", ("rotate",)), ("Rotate", ("rotate", "ember")), ("Cataclysm", ("cataclysm",)))
    for number in (1, 3, 5, 6, 7, 8, 9)
]
_BLOCKS = "log, red, yellow, log log, log red, log yellow, red yellow, red red, log red yellow, log yellow yellow"
_BUILDS = [
    Face("Build", None, (*blocks.split(), *switch)) for blocks in _BLOCKS.split(",") for switch in ((), ("switch",))
]


def play(seed, cards=35):
    """Two seeds in four start with no card taught, and teach each on first sight."""
    rng, tally = random.Random(seed), Counter()
    deck = rng.sample((_ACTIONS, _BUILDS)[seed % 2], rng.randint(6, 20))
    reader = taught(*deck) if seed % 4 < 2 else CardReader()
    film = Film(reader, seed)
    film.run(0.4)
    face = deck[0]
    for _ in range(cards):
        film.clock += film.rng.uniform(2, 20)
        chance = film.rng.random()
        if chance < 0.2:
            deed = film.table.straighten if chance < 0.17 else film.table.clear
            tally.update(tidied=1, extra=len(film.visit(lambda deed=deed: deed(PLACE))))
        face = face if film.rng.random() < 0.35 else film.rng.choice(deck)
        played = film.drop(face)
        tally.update(cards=1, missed=not played, extra=len(played[1:]))
        for card in played[:1]:
            known = name(face) if name(face) in reader.names else None
            tally.update(unsure=not card.sure, misnamed=card.sure and card.name != known)
            if card.name != name(face):
                reader.teach(name(face), decode(card.photo))
    return tally


if __name__ == "__main__":
    cv2.setNumThreads(1)
    total = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        total.update(tally := play(seed))
        print(seed, dict(+tally), flush=True)
    print("all", dict(total))
