"""A plain drawn table to film, and a reader that goes by its colours, so that the watcher is tested alone."""

import math
import os
import time

import cv2
import numpy as np

from vision.errors import VisionError
from vision.images import encode
from vision.island.observation import Observation, Sighting
from vision.island.setup import IslandSetup
from vision.island.watcher import Watcher

OUTLINE = [(150, 20), (490, 20), (490, 340), (150, 340)]
FIGURE, SKIN = (255, 0, 255), (110, 150, 235)
SHOULDER = (320, 460)


class Table:
    def __init__(self):
        self.rng = np.random.default_rng(1)
        self.figure, self.lying = (250, 150), False
        self.hand = self.marble = self.shadow = self.fidget = self.idol = None
        self.covered = False
        self.gain, self.bands, self.noise = 1.0, 0.0, 3.0
        self.empty = np.full((360, 640, 3), (50, 70, 90), np.uint8)
        art = self.rng.integers((20, 60, 20), (130, 190, 120), (32, 34, 3), dtype=np.uint8)
        self.empty[20:340, 150:490] = cv2.resize(art, (340, 320), interpolation=cv2.INTER_CUBIC)
        self._grain = self.rng.standard_normal((400, 640, 3), np.float32)

    def photograph(self):
        image = self.empty.copy()
        x, y = map(round, self.figure)
        wide, tall = (11, 5) if self.lying else (5, 11)
        cv2.rectangle(image, (x - wide, y - tall), (x + wide, y + tall), FIGURE, -1)
        for at, radius in ((self.marble, 5), (self.fidget, 30)):
            if at:
                cv2.circle(image, _whole(at), radius, (20, 40, 250), -1)
        if self.idol is not None:
            cv2.circle(image, (400, 100), 20, (30, 30, 30), -1)
            eye = (400 + 14 * math.cos(self.idol), 100 + 14 * math.sin(self.idol))
            cv2.circle(image, _whole(eye), 4, (90, 220, 255), -1)
        light = np.full((360, 640), self.gain, np.float32)
        if self.shadow:
            cv2.line(light, SHOULDER, _whole(self.shadow), 0.55 * self.gain, 45)
            light = cv2.blur(light, (5, 5))
        if self.hand:
            cv2.line(image, SHOULDER, _whole(np.add(self.hand, (0, 28))), SKIN, 40)
        if self.covered:
            image[:] = 20
        light *= 1 + self.bands * np.sin(np.arange(360) / 12 + self.rng.uniform(0, 7))[:, None]
        grain = self._grain[self.rng.integers(40) :][:360]
        lit = cv2.multiply(image, cv2.merge([light] * 3), dtype=cv2.CV_32F)
        return encode(cv2.addWeighted(lit, 1, grain, self.noise, 0, dtype=cv2.CV_8U), 85)


class ColourReader:
    setup = IslandSetup(empty="empty.jpg", outline=OUTLINE)

    def __init__(self):
        self.reads = self.peeks = 0
        self.name = "pink"
        self.sees_hands = True

    def read(self, image):
        self.reads += 1
        return self._look(image)

    def peek(self, image):
        self.peeks += 1
        return self._look(image)

    def _look(self, image):
        if image.std() < 8:
            return Observation(blocked=True, lost=True)
        if self.sees_hands and cv2.inRange(image[20:340, 150:490], (90, 130, 210), (130, 170, 255)).sum() > 255 * 300:
            return Observation(blocked=True)
        x, y, wide, tall = cv2.boundingRect(cv2.inRange(image, (140, 0, 140), (255, 60, 255)))
        at = (x + wide / 2, y + tall / 2)
        if not wide:
            figure = Sighting("absent")
        elif wide > tall:
            figure = Sighting("fallen", True, None, at, at)
        else:
            figure = Sighting("standing", True, f"{round(at[0] / 50)},{round(at[1] / 50)}", at, at)
        return Observation(figures={self.name: figure}, to_frame=(1, 0, 0, 0, 1, 0, 0, 0, 1.0))


class TellingReader(ColourReader):
    """Runs in the eye's process, and shows what it was told in the name that it gives the figure."""

    def __init__(self, scene):
        super().__init__()
        if not scene.is_dir():
            raise VisionError(f"There is no table at {scene}.")
        self.scene = scene
        (scene / "pid").write_text(str(os.getpid()))

    def read(self, image):
        if (self.scene / "hang").exists():
            (self.scene / "hang").unlink()
            time.sleep(600)
        if image.shape[:2] != (360, 640):
            raise VisionError("The frame has another shape.")
        return super().read(image)

    def expect(self, hints):
        self.name = f"expected {hints}"

    def learn(self, image, figure, pose, on_board):
        if figure != "pink":
            raise VisionError(f"There is no {figure} figure.")
        self.name = f"learnt {pose} at {on_board} from {image.shape}"

    def place(self, corners):
        if len(corners) != 4:
            raise VisionError("The board has four corners.")
        self.name = "placed"


class Film:
    """Feeds a watcher on a simulated clock, and keeps what it says."""

    def __init__(self, rate):
        self.table, self.reader = Table(), ColourReader()
        self.watcher = Watcher(self.reader)
        self.rate, self.clock = rate, 0.0
        self.glances = []

    def roll(self, seconds, step=None):
        """`step` gets the share of the time that has passed, before each frame."""
        count = max(1, round(seconds * self.rate))
        for index in range(count):
            if step:
                step((index + 1) / count)
            self.clock += 1 / self.rate
            self.glances.append(self.watcher.feed(self.table.photograph(), self.clock))

    def slide(self, things, start, end, seconds):
        def step(share):
            for thing in things.split():
                setattr(self.table, thing, tuple(np.add(start, np.subtract(end, start) * share)))

        self.roll(seconds, step)

    def reach(self, to):
        self.slide("hand", SHOULDER, to, 0.5)

    def withdraw(self):
        self.slide("hand", self.table.hand, SHOULDER, 0.5)

    def cut(self):
        """The activities and observations since the last cut."""
        glances, self.glances = self.glances, []
        return [glance.activity for glance in glances], [glance.observation for glance in glances if glance.observation]


def _whole(point):
    return round(point[0]), round(point[1])
