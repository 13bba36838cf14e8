"""Keeps frames from a camera in trouble away from the watchers, and says when the trouble has lasted."""

import math
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from companion.camera.frame_gate import Shot
from vision.errors import VisionError
from vision.health import Health, Trouble
from vision.images import encode
from vision.scene import read_photo, read_setup
from vision.stillness import Shrinker

_CALM_SECONDS = 1.2  # between checks of a table on which nothing moves
_BUSY_SECONDS = 0.4  # less than a table takes to come to rest, so that no reading comes before the check
_SUSPECT_SECONDS = 0.1
_LASTING_SECONDS = 0.9  # someone who passes the lens is gone sooner


class _Scene(BaseModel):
    empty: str


class PictureCheck:
    """Compares the live picture with the scene's photo of the empty table. Without that photo it passes all."""

    def __init__(self, scene: Path | None) -> None:
        self.trouble: Trouble | None = None
        self._health: Health | None = None
        self._checked_at = -math.inf
        self._suspect_since: float | None = None
        with suppress(VisionError):  # the scene's reader names what is wrong with it
            if scene:
                photo = read_photo(scene, read_setup(scene, _Scene, "a set-up").empty)
                self._health = Health(Shrinker().thumbnail(encode(photo, 95)))  # shrunk just as the frames are

    def passes(self, shot: Shot, calm: bool) -> bool:
        suspect = self._suspect_since is not None
        gap = _SUSPECT_SECONDS if suspect else _CALM_SECONDS if calm else _BUSY_SECONDS
        if self._health is None or 0 <= shot.at - self._checked_at < gap:
            return not suspect
        self._checked_at, trouble = shot.at, self._health.check(shot.thumbnail)
        if trouble is None:
            self.trouble = self._suspect_since = None
        elif self._suspect_since is None:
            self._suspect_since = shot.at
        elif abs(shot.at - self._suspect_since) >= _LASTING_SECONDS:
            self.trouble = trouble
        return trouble is None
