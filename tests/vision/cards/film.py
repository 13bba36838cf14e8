"""Films the practice piles, and keeps what `Piles` reports."""

import math
import random
from functools import cache

import cv2
import numpy as np

from companion.practice import paint
from companion.practice.piles import DrawnPiles, Face, photo
from vision.cards.piles import Piles
from vision.cards.reader import CardReader
from vision.images import decode, encode

ROTATE_6, ROTATE_8 = (Face("Rotate", number, ("rotate",)) for number in (6, 8))
EMBER = Face("Ember", 3, ("ember",))
SKINS = ((150, 182, 228), (104, 144, 196), (58, 84, 128))
SHOULDERS = ((640, 1000), (-300, 400), (640, -300), (1820, 400))
PLACE = "discard"


def name(face):
    return " ".join(map(str, (face.title, face.number, *face.signs)))


def taught(*faces):
    reader = CardReader()
    for face in faces:
        reader.teach(name(face), decode(photo(face)))
    return reader


@cache
def wood():
    rng = np.random.default_rng(0)
    grain = sum(
        depth * cv2.resize(rng.normal(0, 1, cells), (1520, 720), interpolation=cv2.INTER_CUBIC)
        for cells, depth in (((140, 12), 0.07), ((200, 300), 0.03))
    )
    return np.clip((1 + grain[..., None]) * (70, 105, 145), 0, 255).astype(np.uint8)


def pile(*faces, seed=0):
    table, picture = DrawnPiles([PLACE], random.Random(seed)), wood().copy()
    for face in faces:
        table.drop(PLACE, face)
    table.draw(picture)
    return decode(encode(picture[240:480, 1280:], 85))


@cache
def _noise():
    return np.clip(np.random.default_rng(1).normal(16, 3, (784, 1520, 3)), 0, 32).astype(np.uint8)


class Film:
    """Only the part of the picture in `window` is filmed, since encoding the rest is slow."""

    def __init__(self, reader, seed=0, names=(PLACE,), window=(1200, 220, 1520, 500), places=None):
        self.rng = random.Random(seed)
        self.table = DrawnPiles(names, self.rng)
        left, top, right, bottom = window
        self._window = np.s_[top:bottom, left:right]
        places = {key: np.subtract(at, (left, top)).tolist() for key, at in (places or self.table.places).items()}
        self.piles = Piles(places, (right - left, bottom - top), reader)
        self.clock = self.rng.uniform(0, 200)
        self.light = 1.0
        self.hand = None
        self.effects = []  # each changes the picture in place
        self.zoom = 1
        self._picture = wood().copy()

    def frame(self):
        self._picture[self._window] = wood()[self._window]
        self.table.draw(self._picture)
        for effect in self.effects:
            effect(self._picture)
        if self.hand:
            paint.hand(self._picture, *self.hand, (70, 70, 70))
        light, warmth = self.light * (0.9 + 0.12 * math.sin(self.clock / 23)), 0.06 * math.sin(self.clock / 37)
        lit = cv2.transform(self._picture[self._window], np.diag([light * (1 - warmth), light, light * (1 + warmth)]))
        noise = _noise()[self.rng.randrange(64) :][: lit.shape[0], : lit.shape[1]]
        return encode(cv2.resize(cv2.addWeighted(lit, 1, noise, 1, -16), None, fx=self.zoom, fy=self.zoom), 85)

    def run(self, seconds):
        played = []
        for _ in range(round(10 * seconds)):
            self.clock += 0.1
            played += self.piles.feed(self.frame(), self.clock)
        return played

    def reach(self, place=PLACE, share=1.0):
        shoulder, skin = self.hand[1:] if self.hand else (self.rng.choice(SHOULDERS), self.rng.choice(SKINS))
        centre = np.array(self.table.centre(place))
        away = (shoulder - centre) / math.dist(shoulder, centre)
        self.hand = (tuple(centre + away * 200 * (1 - share)), shoulder, skin)
        return self.run(0.1)

    def visit(self, deed=None, place=PLACE):
        """A hand comes, does something and goes. Gives what was reported until the place had rested."""
        played = self.reach(place)
        if deed:
            deed()
        played += self.reach(place, 0.6)
        self.hand = None
        return played + self.run(0.4)

    def drop(self, face, place=PLACE):
        return self.visit(lambda: self.table.drop(place, face), place)
